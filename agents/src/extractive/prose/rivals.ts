// Which of several confirmed answers stands: the one that they all come to, the latest, or none.
import type { SourcedClaim } from '@scholar-swarm/sdk'
import { whoseIs } from '../../evidence/scope.ts'
import type { Statement } from '../../evidence/statements.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import type { Evidence } from './evidence.ts'
import type { Inquiry } from './inquiry.ts'
import { mailOf } from './messages.ts'

export type Contender = { text: string; evidence: Pick<Evidence, 'sentences'>; score: number }

/** An answer that scores this far below the best is no rival to it. */
const margin = 0.3

export function isSameAnswer(first: string, second: string): boolean {
  const [a, b] = [wordsOf(first), wordsOf(second)]
  const numbers = (words: typeof a) => words.filter(({ key }) => /^\d/.test(key))
  if (numbers(a).length > 0 && numbers(b).length > 0)
    return lacking(numbers(a), second).length === 0 || lacking(numbers(b), first).length === 0
  if (numbers(a).length + numbers(b).length > 0) return false
  return (
    first === second ||
    (a.length > 0 && b.length > 0 && (lacking(a, second).length === 0 || lacking(b, first).length === 0))
  )
}

/** When a sentence's source speaks from, or nothing. */
export function dateOf(claim: SourcedClaim | undefined): string {
  const { effectiveFrom, period, publishedAt } = claim?.passage.source ?? {}
  return (claim && mailOf(claim.passage)?.date) ?? effectiveFrom ?? period ?? publishedAt ?? ''
}

/** A sentence as a claim. One that leaves its subject to its source says whose it is. */
export function claimOf({ text, quote, passage, adrift }: Statement): SourcedClaim {
  const whose = whoseIs(passage)
  const opensOnIt =
    passage.index < 2 && !passage.heading && lacking(wordsOf(whose), passage.text).length < wordsOf(whose).length
  const needsName = (adrift && opensOnIt) || (passage.source.subject && /\b(?:we|our)\b/i.test(text))
  const isLabelled = needsName && whose.length <= 80 && lacking(wordsOf(whose), text).length > 0
  return { text: isLabelled ? `${whose}: ${text}` : text, quote, passage }
}

const maxWitnesses = 3

/** What other sources say that comes to the same answer. */
export function witnessesOf(winner: Contender, contenders: readonly Contender[]): SourcedClaim[] {
  const agreeing = contenders.flatMap(({ text, evidence }) =>
    isSameAnswer(text, winner.text) && evidence.sentences.length === 1 ? evidence.sentences : [],
  )
  const bySource = new Map(agreeing.toReversed().map((sentence) => [sentence.passage.source.id, sentence]))
  for (const { passage } of winner.evidence.sentences) bySource.delete(passage.source.id)
  return [...bySource.values()].slice(0, maxWitnesses).map(claimOf)
}

/** `overruled` are the rivals that a later source settles. With no `winner`, they are all that contend. */
export function settle<T extends Contender>(
  contenders: readonly T[],
  { periods }: Inquiry,
): { winner?: T; overruled: T[] } {
  const [best] = contenders
  if (!best) return { overruled: [] }
  const when = ({ evidence }: T) => dateOf(evidence.sentences[0])
  const isOwnRecord = ({ evidence }: T) => evidence.sentences[0]?.passage.source.kind === 'document'
  const others = contenders.filter(({ text }) => !isSameAnswer(text, best.text))
  const later =
    periods.length === 0 && when(best) && isOwnRecord(best) ? others.filter((other) => when(other) > when(best)) : []
  const close = contenders.filter((each) => each.score > best.score - margin || later.includes(each))
  const [latest = best] = close.toSorted((a, b) => when(b).localeCompare(when(a)))
  const rivals = close.filter(({ text }) => !isSameAnswer(text, latest.text))
  if (rivals.length === 0) return { winner: when(latest) > when(best) ? latest : best, overruled: [] }
  const isSettled =
    periods.length === 0 &&
    rivals.every((rival) => when(rival) && when(rival) < when(latest) && !when(latest).startsWith(when(rival)))
  return isSettled ? { winner: latest, overruled: rivals } : { overruled: [latest, ...rivals] }
}
