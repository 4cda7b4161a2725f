import type { Amount, SourcedClaim } from '@scholar-swarm/sdk'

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
