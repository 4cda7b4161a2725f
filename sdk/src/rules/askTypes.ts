// An ask as the contracts see it.
import type { Address, Hex } from 'viem'

/** What is asked, of whom, and from what. Its hash is the question hash, under which the registry keeps the answer. */
export type Query = {
  /** The hash of the question's text. */
  question: Hex
  /** An index into `answerTypes`. */
  answerType: number
  /** The hash of a Choice's options, or of a Uint's unit, scale and rounding. */
  options: Hex
  /** Zero unless the type is Choice. */
  optionCount: number
  /** The hash of the sources, and of who serves and selects the evidence. */
  sources: Hex
  panel: readonly Address[]
  /** How many equal answers settle. It is always more than half of the panel. */
  threshold: number
  validSeconds: number
}

/** An ask's id is the EIP-712 digest of these, for the registry. */
export type AskTerms = {
  asker: Address
  /** The bounty that does the research. */
  bounty: Hex
  token: Address
  /** The panel's share. Each member that gives the settled answer earns an equal part of it. */
  fee: bigint
  /** Unix seconds: the last in which answers can be handed in. */
  deadline: number
  /** A contract to tell of the outcome, or the zero address. */
  callback: Address
  query: Query
}

/** Signed by a member of the panel. An empty `value` is an abstention. `evidence` is the approved claims' root. */
export type Answer = { ask: Hex; value: Hex; evidence: Hex; payee: Address; details: Hex }

/** `critic` is an index into the panel. */
export type SignedAnswer = Omit<Answer, 'ask'> & { critic: number; signature: Hex }

export type AskStatus = 'attested' | 'split' | 'unanswered'

/** What the registry keeps of an attested ask. Times are Unix seconds. */
export type AgreedAnswer = {
  ask: Hex
  value: Hex
  evidence: Hex
  agreed: number
  panel: number
  /** When the ask was posted, so that an answer that is handed in late does not look fresh. */
  answeredAt: number
  /** The first second in which it is no longer valid. */
  validUntil: number
}
