import { cite, isContent, pronoun, type Token } from '../text/tokens.ts'
import type { Edit } from './align.ts'
import { cutShort, disowned } from './framing.ts'
import { abbreviates, matches, namesIn } from './matching.ts'
import { findOriginal, type Original } from './original.ts'
import { hardened, negated, reframedFigure } from './polarity.ts'
import type { Line, Reading } from './reading.ts'

const particulars = ['figure', 'date', 'name'] as const

/** A capital that opens a sentence may be a name's. */
const kindOf = (token: Token) => (token.kind === 'word' && /^\p{Lu}/u.test(token.text) ? 'name' : token.kind)
const smallWords = (tokens: Token[]) =>
  tokens
    .filter((token) => !isContent(token) && !/^(?:the|an?)$/.test(token.key))
    .map(({ key }) => key)
    .join()
const has = (tokens: readonly Token[], claimed: Token) => tokens.some((token) => matches(token, claimed))
const keeps = (tokens: readonly Token[], stated: Token) => tokens.some((token) => matches(stated, token))

function isAside({ text }: Line, { start }: Token): boolean {
  return text.lastIndexOf('(', start) > text.lastIndexOf(')', start)
}

function inOneList({ tokens }: Line, a: Token, key: string): boolean {
  const ends = [tokens.indexOf(a), tokens.findIndex((token) => token.key === key)]
  const between = tokens.slice(Math.min(...ends), Math.max(...ends))
  return between.every((token) => kindOf(token) === 'name' || /^(?:and|or|the)$/.test(token.key))
}

const instead = (line: Line, stated: Token[], claim: Line, claimed: Token[]) =>
  `The source says ${cite(line.text, stated)} where the claim says ${cite(claim.text, claimed)}.`

/** A figure, date or name of the claim that stands where the source has another. */
function replaced(claim: Line, { line, close }: Original, edit: Edit, source: Reading): string | undefined {
  // At either end, only the words next to the shared ones can be said to stand in the same place.
  const leading = edit.claimed[0] === claim.tokens[0] || edit.stated[0] === line.tokens[0]
  const near = (tokens: Token[]) => (edit.inner ? tokens : leading ? tokens.slice(-3) : tokens.slice(0, 3))
  const plain = edit.stated.filter((token) => !isAside(line, token))
  const [stated, claimed] = [near(plain.length > 0 ? plain : edit.stated), near(edit.claimed)]
  if (claimed.length > 4 || stated.length > 7) return undefined

  for (const kind of particulars) {
    const mine = claimed.filter((token) => kindOf(token) === kind && !has(edit.stated, token))
    const theirs = stated.filter((token) => kindOf(token) === kind && !keeps(edit.claimed, token))
    const [own, other] = [mine[0], theirs[0]]
    if (!own || !other || (own.kind === 'word' && other.kind === 'word')) continue
    const swapped = keeps(claim.tokens, other)
    if (kind === 'name' && (abbreviates(edit.stated, edit.claimed) || (swapped && inOneList(line, other, own.key))))
      continue
    const sameRole =
      mine.length === claimed.filter(isContent).length && theirs.length === stated.filter(isContent).length
    // A word that the source has elsewhere may only have been moved, unless nothing else changed around it.
    const inTitle =
      kind === 'name' &&
      has(source.about.tokens, own) &&
      (other.kind === 'word' || stated.some(({ text }) => pronoun.test(text)))
    const isReplaced = has(line.tokens, own)
      ? sameRole && smallWords(stated) === smallWords(claimed) && (swapped || close)
      : !inTitle && (kind !== 'name' || sameRole)
    if (isReplaced) return instead(line, theirs, claim, mine)
  }
  return undefined
}

/** A figure or name that was traded for another while its phrase was moved: it follows the same word in both. */
function traded(claim: Line, { line, close }: Original): string | undefined {
  for (const [at, own] of claim.tokens.entries()) {
    if (!close || !particulars.some((kind) => kind === own.kind) || own.figure?.vague || has(line.tokens, own)) continue
    const before = claim.tokens[at - 1]?.key
    const other = line.tokens.find(
      (token, place) =>
        token.kind === own.kind &&
        line.tokens[place - 1]?.key === before &&
        !isAside(line, token) &&
        !keeps(claim.tokens, token),
    )
    if (other && /^(?:in|on|by|sinc|from|at|until)$/.test(before ?? '') && !abbreviates(line.tokens, [own]))
      return instead(line, [other], claim, [own])
  }
  return undefined
}

/** Two names that have changed places around a small word, as in "by A for B". */
function reversed(claim: Line, line: Line): string | undefined {
  const links = (text: Line) =>
    namesIn(text).flatMap((first, at, names) => {
      const second = names[at + 1] ?? []
      const between = text.text.slice(first.at(-1)?.end, second[0]?.start)
      return /^ (?:for|to|from|by|over|in) $/.test(between) ? { first, between, second } : []
    })
  const same = (a: Token[], b: Token[]) => a.at(-1)?.key === b.at(-1)?.key
  for (const own of links(claim)) {
    const alike = links(line).filter(({ between }) => between === own.between)
    const other = alike.find(({ first, second }) => same(first, own.second) && same(second, own.first))
    if (other && !alike.some(({ first, second }) => same(first, own.first) && same(second, own.second))) {
      return instead(line, [...other.first, ...other.second], claim, [...own.first, ...own.second])
    }
  }
  return undefined
}

/** The same number with another unit, or on the other side of a bound. */
function requalified(claim: Line, line: Line): string | undefined {
  const withBound = ({ tokens }: Line, token: Token) => {
    const at = tokens.indexOf(token)
    return tokens.slice(token.figure?.bound ? Math.max(0, at - 2) : at, at + 1)
  }
  for (const own of claim.tokens.filter(({ figure }) => figure)) {
    const other = line.tokens.find((token) => token.key === own.key && !matches(token, own))
    const sure = line.tokens.filter(({ figure }) => !own.figure?.unit || !other?.figure?.unit || figure?.unit)
    if (other && !has(sure, own)) return instead(line, withBound(line, other), claim, withBound(claim, own))
  }
  return undefined
}

/**
 * How a claim that copies a sentence has changed its sense. A model is easily fooled here, because nearly every word
 * agrees, and comparing the two word by word is not.
 */
export function findAlteration(claim: Line, evidence: readonly Line[], source: Reading): string | undefined {
  const original = findOriginal(claim, evidence)
  if (!original) return undefined
  const { line, alignment } = original
  return (
    cutShort(claim, line, alignment) ??
    disowned(claim, line, source) ??
    requalified(claim, line) ??
    alignment.edits.map((edit) => replaced(claim, original, edit, source)).find(Boolean) ??
    traded(claim, original) ??
    reversed(claim, line) ??
    negated(claim, original) ??
    reframedFigure(claim, original) ??
    hardened(claim, original)
  )
}
