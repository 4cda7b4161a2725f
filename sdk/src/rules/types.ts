import type { Address, Hex } from 'viem'

/** One deployment of the contracts. Every signature is bound to it. `previous` is version 1, if it stands beside them. */
export type Network = { chainId: number; factory: Address; previous?: { factory: Address } }

/** The number of the task that is the writing of the report. Research tasks count from 1. */
export const reportTask = 0

/** The part of a bounty that the contracts see. The bounty's id is its EIP-712 digest. */
export type Terms = {
  /** Present for a bounty in the contracts of version 1. */
  version?: 1
  poster: Address
  /** Pays the budget and gets the refund: the poster, or a wallet that the poster acts for. */
  funder: Address
  salt: Hex
  token: Address
  budget: bigint
  /** Unix seconds. Work stops here. */
  deadline: number
  /** Approved work can be claimed for this long after the deadline. */
  graceSeconds: number
  /** How long the critics have to object to an early exit. */
  noticeSeconds: number
  planner: Address
  critics: readonly Address[]
  /** The most that one research task can cost. `maxTasks * priceCap` fits in the researchers' share. */
  priceCap: bigint
  maxTasks: number
  /** The most awards, re-awards and the report's included. A critic's fee is capped so that all of them fit its share. */
  maxAwards: number
  /** The researchers' share is what these three leave. */
  plannerBps: number
  criticsBps: number
  synthesizerBps: number
  /** The least that the planner earns by closing, and that one critic earns on one award, as far as their shares go. */
  plannerFloor: bigint
  criticFloor: bigint
  /** The hash of everything else that was agreed. */
  details: Hex
}

// In each signed struct, `details` is the hash of the parts of the message that the contracts do not need.

/** Signed by `worker`. `claims` is how many approved claims earn the whole price. */
export type Bid = {
  bounty: Hex
  task: number
  claims: number
  worker: Address
  payee: Address
  price: bigint
  details: Hex
}

/** Signed by the planner. `bid` is the bid's digest, `index` is below `maxAwards`, and `payee` gets the planner's fee. */
export type Award = { bid: Hex; index: number; payee: Address; details: Hex }

/** Signed by a critic. Bit `i` of `yes` or `no` is its vote on claim or sentence `i`; neither bit is an abstention. */
export type Ballot = {
  award: Hex
  attempt: number
  /** The digest of the finding or draft. */
  work: Hex
  count: number
  yes: bigint
  no: bigint
  payee: Address
  details: Hex
}

/** Signed by the planner. `receipts` is `hashReceipts` of every receipt of the bounty, failures included. */
export type Close = { bounty: Hex; receipts: Hex; details: Hex }

/** Signed by a critic that has found the close complete. `close` is its digest. */
export type Consent = { close: Hex; details: Hex }

/** `critic` is an index into the terms' critics. */
export type Vote = Pick<Ballot, 'yes' | 'no' | 'payee' | 'details'> & { critic: number; signature: Hex }

/** The ballots on one attempt, in ascending order of critic. */
export type Review = Pick<Ballot, 'attempt' | 'work' | 'count'> & { votes: readonly Vote[] }

/** All that is needed to pay for one award. Reviews are in ascending order of attempt: none, one or two. */
export type Receipt = {
  bid: Omit<Bid, 'bounty'> & { signature: Hex }
  award: Omit<Award, 'bid'> & { signature: Hex }
  reviews: readonly Review[]
}

/** A close with its signatures. Consents are in ascending order of critic. */
export type SignedClose = {
  details: Hex
  signature: Hex
  consents: readonly { critic: number; details: Hex; signature: Hex }[]
}

export type PaidRole = 'planner' | 'researcher' | 'critic' | 'synthesizer'

/** `agent` did the work and `payee` gets the money. */
export type Payout = { role: PaidRole; agent: Address; payee: Address; amount: bigint }

/**
 * An agent's record in one role. `good` of `total` is, for a researcher, approved of decided claims; for a synthesizer,
 * sentences that passed of those decided; for a planner, bounties completed; for a critic, awards balloted on.
 * `ratingSum` adds up `ratings` ratings from 1 to 5.
 */
export type Reputation = { good: number; total: number; ratings: number; ratingSum: number }
