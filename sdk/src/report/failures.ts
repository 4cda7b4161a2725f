// The claims that were not approved. Browsers load it.
import { isWithheld } from '../evidence/withheld.ts'
import type { ResultClaim } from './result.ts'

/** Whether its quote is in its source. A bundle withholds a rejected quote, and names its source only if it is there. */
export function isInSource({ context, quote, source }: ResultClaim): boolean {
  return context !== undefined || (isWithheld(quote) && !isWithheld(source.id))
}

/** `rejected` are to be printed, each once. Words that no source holds are `invented`: counted, and never printed. */
export function failuresOf(claims: readonly ResultClaim[]): Record<'rejected' | 'invented', ResultClaim[]> {
  const said = new Set(claims.flatMap(({ verdict, text }) => (verdict === 'approved' ? text : [])))
  const failed = claims.filter(({ verdict }) => verdict !== 'approved')
  const rejected = failed.filter((claim) => isInSource(claim) && !said.has(claim.text) && said.add(claim.text))
  const isRepeat = ({ text, quote }: ResultClaim) => isWithheld(quote) && said.has(text)
  return { rejected, invented: failed.filter((claim) => !isInSource(claim) && !isRepeat(claim)) }
}
