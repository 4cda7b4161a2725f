import { writeAmount } from '../evidence/amounts.ts'
import { fullValue, roundsTo } from '../evidence/arithmetic.ts'
import type { Tally } from '../evidence/figure.ts'
import { findQuote } from '../evidence/quote.ts'
import type { Judgement, SourcedClaim } from '../evidence/work.ts'
import type { RowsResult } from '../ports/library.ts'

/** Holds a tally to the critic's own count. Gives nothing when they agree. What it could not repeat, it does not approve. */
export function objectionTo(
  { query, result: stated, hash }: Tally,
  { quote, passage }: SourcedClaim,
  own: RowsResult | undefined,
): Judgement | undefined {
  if (!own) return { vote: 'abstain', reason: 'The table could not be read again, so the count was not repeated.' }
  if (own.hash !== hash) return { vote: 'abstain', reason: 'The table is not the one that the researcher counted.' }
  const { result } = own
  if (!result) return { vote: 'no', reason: 'The query gives no number.' }
  if (stated.unit !== result.unit || !roundsTo(fullValue(result), stated) || (query.take === 'count' && stated.scale)) {
    return { vote: 'no', reason: `Over all rows it comes to ${writeAmount(result)}, not ${writeAmount(stated)}.` }
  }
  const lines = passage.text.split('\n')
  const holdsIt = passage.table?.rows.some(
    ({ index }, at) => own.rows.includes(index) && findQuote(quote, lines[at] ?? ''),
  )
  return (query.take === 'min' || query.take === 'max') && !holdsIt
    ? { vote: 'no', reason: 'The quoted row is not the one that holds the extreme.' }
    : undefined
}
