// How a claim that copies a sentence has changed its sense. A model is easily fooled here, because nearly every word agrees.
import { areOpposites } from '../text/opposites.ts'
import { cutShort, disowned } from './framing.ts'
import { abbreviates, particularsOf } from './omissions.ts'
import type { Line, Reading } from './reading.ts'
import { cite, isContent, isNegation, matches, type Token } from './tokens.ts'

/** A claim is a copy of a sentence that has this share of its words, and a close one of one that has the second. */
const copyShare = 0.6
const closeShare = 0.8

/** Words that can do the work of a negation in a rewording. */
export const negativeWord =
  /\b(?:lack\w*|fail\w*|absen\w+|free|unable|refus\w+|den(?:y|ies|ied)|rarely|seldom|hardly|few|little|zero|avoid\w*|prevent\w*|exclud\w+|instead|rather|yet to|only|except|(?:un|im|in|dis|ir)\w{3,}(?:ble|ed|ive|ent|ant|ate|al|ly|ar|wn)|\w{3,}less)\b/i
const hedge = /^(?:may|might|could|possibly|perhaps|allegedly|reportedly|supposedly|rarely|seldom|hardly)$/
const anyHedge =
  /\b(?:may|might|can|could|would|possib\w+|perhaps|potential\w*|likely|alleg\w+|report\w*|said|suggest\w*|appears?|seems?|thought|believed|about|around|roughly|rarely|seldom|hardly|reach\w*|maxim\w+)\b/i

/** `added` are the claim's words that the sentence lacks, and `swaps` pairs those that took the place of one other word. */
export type Copy = { line: Line; added: Token[]; swaps: [stated: Token, claimed: Token][]; isClose: boolean }

/** The sentence among `evidence` that a claim was copied from, if it is a copy. */
export function findCopy(claim: Line, evidence: readonly Line[]): Copy | undefined {
  const own = claim.tokens.filter(isContent)
  const [best] = evidence
    .map((line) => ({ line, added: own.filter((token) => !line.tokens.some((other) => matches(other, token))) }))
    .sort((a, b) => a.added.length - b.added.length)
  const shared = own.length - (best?.added.length ?? 0)
  if (!best || shared < Math.max(1, Math.min(own.length - 1, own.length * copyShare))) return undefined
  const stated = best.line.tokens.filter(isContent)
  const placeOf = (token: Token, all: Token[]) => {
    const kept = all.filter((each) => each === token || (claim.keys.has(each.key) && best.line.keys.has(each.key)))
    return String([-1, 1].map((step) => kept[kept.indexOf(token) + step]?.key))
  }
  const swaps = best.added.flatMap((token): Copy['swaps'] => {
    const others = stated.filter((each) => !claim.keys.has(each.key) && placeOf(each, stated) === placeOf(token, own))
    return others.length > 2 ? [] : others.filter(({ figure }) => !figure).map((other) => [other, token])
  })
  return { ...best, swaps, isClose: shared >= Math.max(4, Math.min(own.length - 2, own.length * closeShare)) }
}

export const instead = (line: Line, stated: Token[], claim: Line, claimed: Token[]) =>
  `The source says ${cite(line.text, stated)} where the claim says ${cite(claim.text, claimed)}`

/** A figure, a date or a whole name, with the words that lead up to it and that follow it. */
type Slot = { tokens: Token[]; before: string; after: string }

function slotsOf({ text, tokens: all }: Line, withAsides: boolean): Slot[] {
  const tokens = all.filter(
    ({ key, start }) => !/^(?:the|an?)$/.test(key) && (withAsides || !/\([^)]*$/.test(text.slice(0, start))),
  )
  const toContent = (some: Token[]) => String(some.slice(0, some.findIndex(isContent) + 1).map(({ key }) => key))
  return particularsOf({ text, tokens }).map((run) => {
    const at = tokens.findIndex((token) => run.includes(token))
    return {
      tokens: run,
      before: toContent(tokens.slice(0, at).reverse()),
      after: toContent(tokens.slice(at + run.length)),
    }
  })
}

/** A figure, date or name that stands where the sentence has another, and fits there better than anywhere that it has this one. */
function replaced(claim: Line, { line, isClose }: Copy, { about }: Reading): string | undefined {
  const stated = slotsOf(line, claim.text.includes('('))
  for (const { tokens: own, before, after } of slotsOf(claim, true)) {
    const count = (tokens: readonly Token[]) =>
      own.filter((token) => tokens.some((other) => matches(other, token))).length
    const isSame = ({ tokens }: Slot) =>
      count(tokens) >= Math.min(tokens.length, own.length) || abbreviates(tokens, own)
    // The sentence's edge is a sign only beside another, and so is a name that differs in one word.
    const fit = (slot: Slot) => {
      const signs = [
        slot.before === before,
        slot.after === after,
        count(slot.tokens) > 0 && !isSame(slot) && slot.tokens.length === own.length,
      ]
      return (signs[0] && before) || (signs[1] && after) ? signs.filter(Boolean).length : 0
    }
    const [same] = stated.filter(isSame).sort((a, b) => fit(b) - fit(a))
    // What the sentence has elsewhere may only have been moved, and a title's name may stand for a pronoun.
    const least = Math.max(
      same ? fit(same) + 1 : 0,
      isClose && count(about.tokens) === 0 && !(same && line.tokens.length > 1.5 * claim.tokens.length) ? 1 : 2,
    )
    const other = stated.find((slot) => slot.tokens[0]?.kind === own[0]?.kind && !isSame(slot) && fit(slot) >= least)
    const [from, to] = [other, same].map((slot) => slot?.tokens[0]?.start ?? 0).sort((a, b) => a - b)
    const isReordered =
      other?.tokens.every(({ key }) => claim.keys.has(key)) &&
      /^(?:\p{Lu}\S*|[\d-]|,|and|or|the| )+$/u.test(line.text.slice(from, to))
    if (other && !(same && isReordered)) return `${instead(line, other.tokens, claim, own)}.`
  }
  return undefined
}

/** A negation of `text` on a word that `other` has, where nothing in `other` negates it. */
function unmatchedNegation(text: Line, other: Line): Token[] | undefined {
  const negated = ({ tokens }: Line) =>
    tokens.flatMap((token, at) =>
      isNegation(token)
        ? [
            [
              token,
              ...tokens
                .slice(at + 1, at + 5)
                .filter(isContent)
                .slice(0, 2),
            ],
          ]
        : [],
    )
  const [own, theirs] = [negated(text), negated(other)]
  const fresh = other.tokens.filter((token) => isContent(token) && !text.keys.has(token.key))
  const unmatched = own.find(([, next, second]) => {
    const times = (all: Token[][]) => all.filter((run) => run.some(({ key }) => key === next?.key)).length
    const at = other.tokens.findIndex(({ key }) => key === next?.key)
    const isReworded = fresh.some((token) =>
      negativeWord.test(token.text)
        ? Math.abs(other.tokens.indexOf(token) - at) <= 5
        : [next, second].some((each) => each && areOpposites(each.text, token.text)),
    )
    return (
      next &&
      other.keys.has(next.key) &&
      times(theirs) < times(own) &&
      !isReworded &&
      (theirs.length < own.length || fresh.length === 0)
    )
  })
  return unmatched?.slice(0, 2)
}

/** A "may" or an "up to" that was left out, or a change "to" a level given as a change "by" it. */
function hardened(claim: Line, { line }: Copy): string | undefined {
  const isHedged = anyHedge.test(claim.text)
  for (const [at, token] of line.tokens.entries()) {
    const own = claim.tokens.findIndex(({ key }) => key === token.key)
    const lead = line.tokens.slice(
      line.tokens.findLastIndex((each, place) => place < at && isContent(each)),
      at,
    )
    const joints = `${line.tokens[at - 1]?.key} ${claim.tokens[own - 1]?.key}`
    const isCeiling = /^(?:up to|at most)/i.test(token.text) && !claim.tokens[own]?.figure?.bound
    const isFirmer = !isHedged && (isCeiling || lead.some(({ text }) => hedge.test(text)))
    if (own >= 0 && isContent(token) && (isFirmer || (token.figure?.dimension && /^(?:to by|by to)$/.test(joints))))
      return `The source says ${cite(line.text, [...lead, token])}, which is not what the claim says.`
  }
  return undefined
}

export function findChange(claim: Line, evidence: readonly Line[], source: Reading): string | undefined {
  const copy = findCopy(claim, evidence)
  if (!copy) return undefined
  const { line, swaps } = copy
  const [put, taken] = [unmatchedNegation(claim, line), unmatchedNegation(line, claim)]
  const isNegatedOnce = claim.tokens.some(isNegation) !== line.tokens.some(isNegation)
  const opposed = swaps.find(([stated, claimed]) => !isNegatedOnce && areOpposites(stated.text, claimed.text))
  return (
    cutShort(claim, line) ??
    disowned(claim, line, source) ??
    replaced(claim, copy, source) ??
    (put && `The claim says ${cite(claim.text, put)}, but the source has no such negation.`) ??
    (taken && `The source says ${cite(line.text, taken)}, and the claim drops the negation.`) ??
    (opposed ? `${instead(line, [opposed[0]], claim, [opposed[1]])}.` : hardened(claim, copy))
  )
}
