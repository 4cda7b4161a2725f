import type { Amount, Bearing, SourcedClaim } from '@scholar-swarm/sdk'

export type Answer = {
  /** The thing that was asked for, and nothing else. */
  text: string
  /** What it rests on, the claim that holds it first. */
  claims: SourcedClaim[]
  /** Other sources that give the same answer. */
  witnesses?: SourcedClaim[]
  /** Present when the answer is one number. */
  amount?: Amount
}

/** What came of trying to answer a question of fact. */
export type Outcome = {
  answer?: Answer
  /** With an answer, what it overrules. Without one, what comes closest. */
  near: SourcedClaim[]
  /** Several answers did equally well. They are in `near`. */
  isContested?: boolean
  /** What the question takes for granted is denied by `near`. */
  falsePremise?: boolean
}

/** An outcome's claims, each saying how it bears on the question, so that a synthesizer need not answer that again. */
export function claimsOf({ answer, near, isContested, falsePremise }: Outcome): SourcedClaim[] {
  const marked = (bearing: Bearing, some: SourcedClaim[] = []) => some.map((claim) => ({ ...claim, bearing }))
  const proposal = answer && { text: answer.text, grounds: answer.claims.length }
  const as = falsePremise ? 'denial' : isContested ? 'rival' : 'near'
  const grounds = marked({ as: 'ground', answer: proposal }, answer?.claims)
  return [...grounds, ...marked({ as: 'witness' }, answer?.witnesses), ...marked({ as }, near)]
}

/** The reverse. `undefined` where a claim does not say how it bears, or a ground is missing. */
export function outcomeOf(claims: readonly SourcedClaim[]): Outcome | undefined {
  const {
    ground = [],
    witness,
    rival,
    denial,
    near = [],
    none,
  } = Object.groupBy(claims, (each) => each.bearing?.as ?? 'none')
  const { text, grounds = 0 } = ground[0]?.bearing?.answer ?? {}
  if (none || claims.length === 0 || ground.length !== grounds) return undefined
  const answer = text ? { text, claims: ground, witnesses: witness } : undefined
  return { answer, near: rival ?? denial ?? near, isContested: Boolean(rival), falsePremise: Boolean(denial) }
}
