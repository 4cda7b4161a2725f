import { writeAmount } from '../evidence/amounts.ts'
import { fullValue, roundsTo } from '../evidence/arithmetic.ts'
import type { Tally } from '../evidence/figure.ts'
import { findQuote } from '../evidence/quote.ts'
import type { Judgement, SourcedClaim } from '../evidence/work.ts'
import { RowQueryError } from '../librarian/rowFilter.ts'
import type { Tools } from '../ports/library.ts'

/** Repeats a tally, and gives nothing if it is right. What could not be repeated is not approved. */
export async function recount(
  { query, result: stated, hash }: Tally,
  { quote, passage }: SourcedClaim,
  tools: Pick<Tools, 'rows'>,
): Promise<Judgement | undefined> {
  const own = await tools.rows(query).catch((error) => (error instanceof RowQueryError ? error : undefined))
  if (own instanceof RowQueryError) return { vote: 'no', reason: own.message.slice(0, 500) }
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
