import type { Context, Entailment, SourcedClaim } from '@scholar-swarm/sdk'
import { attempt } from '../critic/support.ts'
import { capitalise } from '../text/wording.ts'
import type { Fact } from './facts.ts'
import type { Match } from './match.ts'
import type { Assertion } from './question.ts'

/** What there is to answer from. */
export type Inquiry = { facts: readonly Fact[]; context: Context }

/** An answer with the facts that it rests on, or the reason why there is none. */
export type Outcome<Value> = { value?: Value; facts: Fact[]; reason: string }

export const silent: Outcome<never> = { facts: [], reason: 'No approved claim settles the question.' }
export const conflicting = (...facts: Fact[]): Outcome<never> => ({ facts, reason: 'The approved claims conflict.' })

/** Whether all that a match lacks is a plain word or two, which a model may find said in other words. */
export function isNear({ missing, coverage }: Match): boolean {
  return missing.length <= 3 && coverage >= 0.45 && missing.every(({ kind }) => kind === 'word')
}

const premiseOf = ({ text, passage }: SourcedClaim) => `${passage.source.title}: ${text}`

/** What the entailment model makes of an assertion, given a claim. Nothing, where there is no model or it fails. */
export async function entailment(
  { text }: Assertion,
  claim: SourcedClaim,
  { context }: Inquiry,
): Promise<Entailment | undefined> {
  const pair = { premise: premiseOf(claim), claim: `${capitalise(text)}.` }
  const { result } = await attempt(context, () => context.models.checker?.check([pair], context))
  return result?.[0]
}
