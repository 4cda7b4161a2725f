import { areOpposites } from '../text/opposites.ts'
import { cite, isContent, isNegation, type Token } from '../text/tokens.ts'
import type { Original } from './original.ts'
import type { Line } from './reading.ts'

/** Words that can do the work of a negation in a rewording. */
export const negativeWord =
  /\b(?:lack\w*|fail\w*|absen\w+|free|unable|refus\w+|den(?:y|ies|ied)|rarely|seldom|hardly|few|little|zero|avoid\w*|prevent\w*|exclud\w+|instead|rather|yet to|only|except|(?:un|im|in|dis|ir)\w{3,}(?:ble|ed|ive|ent|ant|ate|al|ly|ar|wn)|\w{3,}less)\b/i

type Side = { own: Token[]; other: Token[]; inner: boolean }

const isNegative = (tokens: Token[]) => tokens.some((token) => isNegation(token) || negativeWord.test(token.text))

/** The word that the negation at a place in a text applies to. */
const governed = ({ tokens }: Line, at: number) => tokens.slice(at + 1, at + 5).find(isContent)

/** A negation that one text has and the other lacks, with the words around it. */
function unmatchedNegation(text: Line, other: Line, sides: Side[], close: boolean): Token[] | undefined {
  const negations = ({ tokens }: Line) => tokens.filter(isNegation).length
  const negatedThere = new Set(other.tokens.flatMap((token, at) => (isNegation(token) ? governed(other, at)?.key : [])))
  for (const [at, token] of text.tokens.entries()) {
    const side = sides.find(({ own }) => own.includes(token))
    if (!isNegation(token) || !side || isNegative(side.other)) continue
    // "Not economically feasible" is "economically unfeasible".
    const reach = text.tokens.slice(at + 1, at + 5)
    if (
      other.tokens.some((word) => !text.keys.has(word.key) && reach.some((each) => areOpposites(each.text, word.text)))
    )
      continue
    const next = governed(text, at)
    const alone = side.own.filter(isContent).length === 1 && !side.other.some(isContent)
    const moved = negations(other) >= negations(text) && (!alone || (next && negatedThere.has(next.key)))
    if (moved) continue
    const governsShared = next && !side.own.includes(next)
    const inRewordedPlace = close && side.inner && side.own.length <= 4 && side.other.some(isContent)
    if (governsShared || inRewordedPlace || (alone && side.own.length <= 2))
      return [text.tokens[at - 1] ?? token, next ?? token]
  }
  return undefined
}

/** A negation that was put in or taken out. */
export function negated(claim: Line, { line, alignment: { edits }, close }: Original): string | undefined {
  const ofClaim = edits.map(({ claimed, stated, inner }) => ({ own: claimed, other: stated, inner }))
  const added = unmatchedNegation(claim, line, ofClaim, close)
  if (added) return `The claim says ${cite(claim.text, added)}, but the source has no such negation.`
  const dropped = unmatchedNegation(
    line,
    claim,
    ofClaim.map(({ own, other, inner }) => ({ own: other, other: own, inner })),
    close,
  )
  return dropped && `The source says ${cite(line.text, dropped)}, and the claim drops the negation.`
}

const hedge =
  /^(?:may|might|could|possibly|perhaps|allegedly|reportedly|supposedly|purportedly|rarely|seldom|hardly|almost|nearly)$/
const anyHedge =
  /\b(?:may|might|can|could|would|possib\w+|perhaps|potential\w*|likely|alleg\w+|report\w*|said|suggest\w*|appears?|seems?|thought|believed|about|around|roughly|close)\b/i

/** A ceiling given as the figure itself, or a change "to" a level given as a change "by" it. */
export function reframedFigure(claim: Line, { line, alignment: { edits } }: Original): string | undefined {
  const wording = (tokens: Token[]) => tokens.map(({ text }) => text.toLowerCase()).join(' ')
  for (const { stated, claimed } of edits) {
    const next = line.tokens.find(({ start }) => start >= (stated.at(-1)?.end ?? 0))
    if (!stated[0] || !next?.figure?.unit || !claim.keys.has(next.key)) continue
    const change = `${wording(stated)}>${wording(claimed)}`
    const isCeiling =
      /^(?:up to|at most|less than|under)>$/.test(change) &&
      !anyHedge.test(claim.text) &&
      !/reach|peak|maxim/i.test(claim.text)
    if (isCeiling || /^(?:to>by|by>to)$/.test(change))
      return `The source says ${cite(line.text, [...stated, next])}, which is not what the claim says.`
  }
  return undefined
}

/** A word of doubt that was simply taken out. */
export function hardened(claim: Line, { line, alignment: { edits } }: Original): string | undefined {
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
