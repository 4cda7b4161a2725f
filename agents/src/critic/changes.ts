// How a claim that copies a sentence has changed its sense. A model is easily fooled here, because nearly every word agrees.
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

/** `added` are the claim's words that the sentence lacks. */
export type Copy = { line: Line; added: Token[]; isClose: boolean }

/** The sentence among `evidence` that a claim was copied from, if it is a copy. */
export function findCopy(claim: Line, evidence: readonly Line[]): Copy | undefined {
  const own = claim.tokens.filter(isContent)
  const [best] = evidence
    .map((line) => ({ line, added: own.filter((token) => !line.tokens.some((other) => matches(other, token))) }))
    .sort((a, b) => a.added.length - b.added.length)
  const shared = own.length - (best?.added.length ?? 0)
  if (!best || shared < Math.max(1, Math.min(own.length - 1, own.length * copyShare))) return undefined
  return { ...best, isClose: shared >= Math.max(4, Math.min(own.length - 2, own.length * closeShare)) }
}

const instead = (line: Line, stated: Token[], claim: Line, claimed: Token[]) =>
  `The source says ${cite(line.text, stated)} where the claim says ${cite(claim.text, claimed)}.`

/** A word that stands in the place of one or two others, between the same words. */
export function swapped(claim: Line, { line, added }: Copy): string | undefined {
  const placeOf = (token: Token, { tokens }: Line) => {
    const kept = tokens.filter((each) => each === token || (claim.keys.has(each.key) && line.keys.has(each.key)))
    return String([-1, 1].map((step) => kept[kept.indexOf(token) + step]?.key))
  }
  const dropped = line.tokens.filter((token) => isContent(token) && !token.figure && !claim.keys.has(token.key))
  for (const token of added.length <= 2 ? added : []) {
    const others = dropped.filter((each) => placeOf(each, line) === placeOf(token, claim))
    if (others.length === 1 || others.length === 2) return instead(line, others, claim, [token])
  }
  return undefined
}

/** A figure, a date or a whole name, with the words that lead up to it and that follow it. */
type Slot = { tokens: Token[]; before: string; after: string }

const isAside = (text: string, { start }: Token) => /\([^)]*$/.test(text.slice(0, start))

function slotsOf({ text, tokens: all }: Line, withAsides: boolean): Slot[] {
  const tokens = all.filter((token) => !/^(?:the|an?)$/.test(token.key) && (withAsides || !isAside(text, token)))
  const toContent = (some: Token[]) => String(some.slice(0, some.findIndex(isContent) + 1).map(({ key }) => key))
  return particularsOf({ text, tokens }).map((run) => {
    const at = tokens.findIndex((token) => run.includes(token))
    const before = toContent(tokens.slice(0, at).reverse())
    return { tokens: run, before, after: toContent(tokens.slice(at + run.length)) }
  })
}

/** A figure, date or name that stands where the sentence has another, and fits there better than anywhere that it has this one. */
function replaced(claim: Line, { line, isClose }: Copy, { about }: Reading): string | undefined {
  const stated = slotsOf(line, claim.text.includes('('))
  for (const { tokens: own, before, after } of slotsOf(claim, true)) {
    const count = (some: Token[]) => own.filter((token) => some.some((other) => matches(other, token))).length
    const isSame = ({ tokens }: Slot) =>
      count(tokens) >= Math.min(tokens.length, own.length) || abbreviates(tokens, own)
    // A sentence's edge is a sign only beside another, and so is a name that differs in one word.
    const fit = (slot: Slot) => {
      const isNamesake = count(slot.tokens) > 0 && !isSame(slot) && slot.tokens.length === own.length
      const signs = [slot.before === before, slot.after === after, isNamesake]
      return (signs[0] && before) || (signs[1] && after) ? signs.filter(Boolean).length : 0
    }
    const [same] = stated.filter(isSame).sort((a, b) => fit(b) - fit(a))
    // What the sentence has elsewhere may only have been moved, and a title's name may stand for a pronoun.
    const mayBeMoved = !isClose || count(about.tokens) > 0 || (same && line.tokens.length > 1.5 * claim.tokens.length)
    const least = Math.max(same ? fit(same) + 1 : 0, mayBeMoved ? 2 : 1)
    const other = stated.find((slot) => slot.tokens[0]?.kind === own[0]?.kind && !isSame(slot) && fit(slot) >= least)
    const between = line.text.slice(...[other, same].map((slot) => slot?.tokens[0]?.start ?? 0).sort((a, b) => a - b))
    const isOneList = same && /^(?:\p{Lu}\S*|[\d-]|,|and|or|the| )+$/u.test(between)
    if (other && !(isOneList && other.tokens.every(({ key }) => claim.keys.has(key))))
      return instead(line, other.tokens, claim, own)
  }
  return undefined
}

/** A negation of `text` on a word that `other` has, where `other` has fewer and nothing that does its work. */
function unmatchedNegation(text: Line, other: Line): Token[] | undefined {
  const reachOf = ({ tokens }: Line, at: number) => tokens.slice(at + 1, at + 5).filter(isContent)
  const negated = (line: Line) =>
    line.tokens.flatMap((token, at) => (isNegation(token) ? { token, reach: reachOf(line, at).slice(0, 2) } : []))
  const [own, theirs] = [negated(text), negated(other)]
  const fresh = other.tokens.filter((token) => isContent(token) && !text.keys.has(token.key))
  for (const { token, reach } of theirs.length < own.length || fresh.length === 0 ? own : []) {
    const next = reach.find(({ text: word }) => !/ly$/.test(word))
    const times = (all: typeof own) => all.filter((each) => each.reach.some(({ key }) => key === next?.key)).length
    const at = other.tokens.findIndex(({ key }) => key === next?.key)
    const isReworded = fresh.some(
      (each) => negativeWord.test(each.text) && Math.abs(other.tokens.indexOf(each) - at) <= 5,
    )
    if (next && at >= 0 && !isAside(text.text, token) && times(theirs) < times(own) && !isReworded) return [token, next]
  }
  return undefined
}

/** A "may" or an "up to" that was left out, or a change "to" a level given as a change "by" it. */
function hardened(claim: Line, { tokens, text }: Line): string | undefined {
  for (const [at, token] of tokens.entries()) {
    const own = claim.tokens.findIndex(({ key }) => key === token.key)
    const lead = tokens.slice(Math.max(0, tokens.slice(0, at).findLastIndex(isContent)), at)
    const isCeiling = /^(?:up to|at most)/i.test(token.text) && !claim.tokens[own]?.figure?.bound
    const isFirmer = (isCeiling || lead.some((each) => hedge.test(each.text))) && !anyHedge.test(claim.text)
    const isLevel =
      token.figure?.dimension && /^(?:to by|by to)$/.test(`${lead.at(-1)?.key} ${claim.tokens[own - 1]?.key}`)
    if (own >= 0 && isContent(token) && (isFirmer || isLevel))
      return `The source says ${cite(text, [...lead, token])}, which is not what the claim says.`
  }
  return undefined
}

export function findChange(claim: Line, copy: Copy, source: Reading): string | undefined {
  const { line } = copy
  const [put, taken] = [unmatchedNegation(claim, line), unmatchedNegation(line, claim)]
  if (put) return `The claim says ${cite(claim.text, put)}, but the source has no such negation.`
  if (taken) return `The source says ${cite(line.text, taken)}, and the claim drops the negation.`
  return replaced(claim, copy, source) ?? hardened(claim, line)
}
