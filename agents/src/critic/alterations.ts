import { type Alignment, align, type Edit } from './align.ts'
import { bearsOut } from './figures.ts'
import { cutShort, disowned } from './framing.ts'
import type { Line, Reading } from './reading.ts'
import { cite, type Token } from './tokens.ts'

/** A claim counts as a copy of a sentence when this share of its words stand there in the same order. */
const copyShare = 0.6

/** `close` marks a copy of some length in which at most two words differ. */
type Original = { line: Line; alignment: Alignment; close: boolean }

export const negativeWord =
  /\b(?:lack\w*|fail\w*|absen\w+|free|unable|refus\w+|den(?:y|ies|ied)|rarely|seldom|hardly|few|little|zero|avoid\w*|prevent\w*|exclud\w+|instead|rather|yet to|only|except|(?:un|im|in|dis|ir)\w{3,}(?:ble|ed|ive|ent|ant|ate|al|ly|ar|wn)|\w{3,}less)\b/i

const isContent = ({ kind }: Token) => kind !== 'stop'
const isNegation = ({ kind }: Token) => kind === 'negation'

/** Whether a word of a source can be what a word of a claim was taken from. */
export function matches(stated: Token, claimed: Token): boolean {
  if (stated.figure && claimed.figure) return bearsOut(stated.figure, claimed.figure)
  if (stated.key === claimed.key) return true
  if (claimed.kind !== 'name' || stated.kind !== 'name') return false
  // An initial, or a short form such as "Dan" for "Daniel".
  const [short = '', long = ''] = [stated.key, claimed.key].sort((a, b) => a.length - b.length)
  return short.length !== 2 && long.startsWith(short) && (short.length === 1 || long.length - short.length >= 2)
}

/** Whether one list of names abbreviates the other, as "US" does "United States". */
export function abbreviates(a: readonly Token[], b: readonly Token[]): boolean {
  const initials = (tokens: readonly Token[]) =>
    tokens.map(({ kind, text }) => (kind === 'stop' ? '' : kind === 'name' ? text[0] : ' ')).join('')
  const within = (short: readonly Token[], long: readonly Token[]) =>
    short.some(({ text }) => /^(?:\p{Lu}\.?){2,}$/u.test(text) && initials(long).includes(text.replaceAll('.', '')))
  return within(a, b) || within(b, a)
}

function inOneList(line: Line, a: Token, key: string): boolean {
  const b = line.tokens.find((token) => token.key === key)
  if (!b) return false
  const between = line.tokens.filter(
    ({ start }) => start > Math.min(a.start, b.start) && start < Math.max(a.start, b.start),
  )
  return between.every(({ kind, key }) => kind === 'name' || /^(?:and|or|the)$/.test(key))
}

/** A figure, date or name of the claim that stands where the source has another. */
function replaced(claim: Line, { line, close }: Original, edit: Edit, source: Reading): string | undefined {
  // At either end, only the words next to the shared ones can be said to stand in the same place.
  const leading = edit.claimed[0] === claim.tokens[0] || edit.stated[0] === line.tokens[0]
  const near = (tokens: Token[]) => (edit.inner ? tokens : leading ? tokens.slice(-3) : tokens.slice(0, 3))
  const [stated, claimed] = [near(edit.stated), near(edit.claimed)]
  if (claimed.length > 4 || stated.length > 4) return undefined

  const kindOf = (token: Token) => (token.kind === 'word' && /^\p{Lu}/u.test(token.text) ? 'name' : token.kind)
  for (const kind of ['figure', 'date', 'name']) {
    const mine = claimed.filter(
      (token) => kindOf(token) === kind && !edit.stated.some((other) => matches(other, token)),
    )
    const theirs = stated.filter(
      (token) => kindOf(token) === kind && !edit.claimed.some((other) => matches(token, other)),
    )
    const [own, other] = [mine[0], theirs[0]]
    if (!own || !other || (own.kind === 'word' && other.kind === 'word')) continue
    if (kind === 'name' && (abbreviates(edit.stated, edit.claimed) || inOneList(line, other, own.key))) continue
    const sameRole =
      mine.length === claimed.filter(isContent).length && theirs.length === stated.filter(isContent).length
    const small = (tokens: Token[]) =>
      tokens
        .filter((token) => !isContent(token))
        .map(({ key }) => key)
        .join()
    // With other words changed around it, a word that the sentence has elsewhere may only have been moved.
    const elsewhere = [...line.tokens, ...(kind === 'name' ? source.about.tokens : [])].some((token) =>
      matches(token, own),
    )
    const swapped = claim.tokens.some((token) => matches(other, token))
    if (
      elsewhere ? !(sameRole && small(stated) === small(claimed) && (swapped || close)) : kind === 'name' && !sameRole
    )
      continue
    return `The source says ${cite(line.text, theirs)} where the claim says ${cite(claim.text, mine)}.`
  }
  return undefined
}

/** The same number with another unit, or on the other side of a bound. */
function requalified(claim: Line, line: Line): string | undefined {
  for (const own of claim.tokens.filter(({ figure }) => figure)) {
    const other = line.tokens.find(({ key }) => key === own.key)
    if (!other || line.tokens.some((token) => matches(token, own))) continue
    const withBound = ({ text, tokens }: Line, token: Token) => {
      const at = tokens.indexOf(token)
      return cite(text, tokens.slice(token.figure?.bound ? Math.max(0, at - 2) : at, at + 1))
    }
    return `The source says ${withBound(line, other)} where the claim says ${withBound(claim, own)}.`
  }
  return undefined
}

/** A negation that one text has and the other lacks, in front of a word that they share. */
function unmatchedNegation(text: Line, other: Line, edits: { own: Token[]; other: Token[] }[]): Token[] | undefined {
  for (const [at, token] of text.tokens.entries()) {
    const edit = edits.find(({ own }) => own.includes(token))
    if (!isNegation(token) || !edit || edit.other.some(isNegation)) continue
    const words = (tokens: Token[]) => tokens.map((each) => each.text).join(' ')
    const next = text.tokens.slice(at + 1, at + 5).find(isContent)
    const alone = edit.own.filter(isContent).length === 1 && !edit.other.some(isContent)
    const governsShared = next && !edit.own.includes(next)
    const moved =
      next &&
      other.tokens.some(
        (each, place) =>
          isNegation(each) && other.tokens.slice(place + 1, place + 5).some(({ key }) => key === next.key),
      )
    const balanced = other.tokens.filter(isNegation).length >= text.tokens.filter(isNegation).length
    if (moved || (!alone && balanced) || negativeWord.test(words(edit.other))) continue
    if (governsShared || (alone && edit.own.length <= 2)) return [text.tokens[at - 1] ?? token, next ?? token]
  }
  return undefined
}

function negated(claim: Line, line: Line, { edits }: Alignment): string | undefined {
  const added = unmatchedNegation(
    claim,
    line,
    edits.map(({ claimed, stated }) => ({ own: claimed, other: stated })),
  )
  if (added) return `The claim says ${cite(claim.text, added)}, but the source has no such negation.`
  const dropped = unmatchedNegation(
    line,
    claim,
    edits.map(({ claimed, stated }) => ({ own: stated, other: claimed })),
  )
  return dropped && `The source says ${cite(line.text, dropped)}, and the claim drops the negation.`
}

const hedge =
  /^(?:may|might|could|possibly|perhaps|allegedly|reportedly|supposedly|purportedly|rarely|seldom|hardly|almost|nearly)$/
const anyHedge =
  /\b(?:may|might|can|could|would|possib\w+|perhaps|potential\w*|likely|alleg\w+|report\w*|said|suggest\w*|appears?|seems?|thought|believed|about|around|roughly|close)\b/i

/** A word of doubt that was simply taken out. */
function hardened(claim: Line, line: Line, { edits }: Alignment): string | undefined {
  if (anyHedge.test(claim.text)) return undefined
  for (const { stated, claimed, inner } of edits) {
    const at = line.tokens.findIndex((token) => stated.includes(token) && hedge.test(token.text))
    const next = line.tokens[at + 1]
    if (
      at < 0 ||
      !inner ||
      stated.length > 3 ||
      claimed.some(isContent) ||
      next?.figure ||
      claim.text.includes(line.tokens[at]?.text ?? '')
    )
      continue
    return `The source says ${cite(line.text, line.tokens.slice(at, at + 2))}, and the claim leaves the qualification out.`
  }
  return undefined
}

/** The sentence among `evidence` that a claim was copied from, with the changes that were made, if it is a copy. */
export function findOriginal(claim: Line, evidence: readonly Line[]): Original | undefined {
  const size = claim.tokens.filter(isContent).length
  const [best] = evidence
    .map((line) => {
      const alignment = align(line.tokens, claim.tokens)
      return { line, alignment, shared: alignment.shared.filter(isContent).length }
    })
    .sort((a, b) => b.shared - a.shared || a.alignment.edits.length - b.alignment.edits.length)
  return best && best.shared >= Math.max(1, Math.min(size - 1, size * copyShare))
    ? { ...best, close: best.shared >= size - 2 && best.shared >= 5 }
    : undefined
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
    negated(claim, line, alignment) ??
    hardened(claim, line, alignment)
  )
}
