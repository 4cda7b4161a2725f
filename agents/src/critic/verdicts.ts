import type { Entailment, Judgement } from '@scholar-swarm/sdk'
import { coverageOf } from './omissions.ts'
import type { Case } from './support.ts'
import { cite, type Token } from './tokens.ts'

export function contradicted({ contradicts }: Entailment): boolean {
  return contradicts >= 0.9
}

function lackingReason({ claim }: Case, lacking: Token[]): string {
  const words = lacking.slice(0, 3).map((token) => cite(claim.text, [token]))
  return `The source does not say all of this${words.length > 0 ? `: nothing there bears out ${words.join(', ')}` : ''}.`
}

export function byEntailment(held: Case, { supports, contradicts }: Entailment): Judgement {
  const { share, lacking } = coverageOf(held.claim, held.evidence, held.source)
  if (contradicts > Math.max(0.5, supports)) return { vote: 'no', reason: 'The source says otherwise.' }
  if (supports >= 0.25) return { vote: 'yes', reason: 'The source says this in other words.' }
  return { vote: 'no', reason: lackingReason(held, lacking) }
}

export function byWords(held: Case): Judgement {
  const { claim, evidence, source } = held
  const { share, lacking } = coverageOf(claim, evidence, source)
  if (share >= 0.65) return { vote: 'yes', reason: 'Its words, names and figures are in the source.' }
  return { vote: 'no', reason: lackingReason(held, lacking) }
}
