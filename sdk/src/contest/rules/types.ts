// A contest as its contract sees it. Addresses are in lower case, times are Unix seconds, and an entry is named by its
// number: its position, from 0, in the order of entry.
import type { Address, Hex } from 'viem'
import type { Transaction } from '../../ports/ledger.ts'

/** One deployment of the contest contract. Every id is bound to it. `previous` is an earlier one that stands beside it. */
export type ContestNetwork = { chainId: number; contests: Address; previous?: { contests: Address } }

export const contestLimits = {
  judges: 15,
  entries: 100,
  prizes: 20,
  ranks: 20,
  decisions: 200,
  noteBytes: 32_768,
  /** From activation to the close of the window. */
  windowSeconds: 365 * 86_400,
  phaseSeconds: 30 * 86_400,
} as const

/** `Rule` in Solidity. */
export const decisionRules = ['ranked', 'endorsed', 'both'] as const
export type DecisionRule = (typeof decisionRules)[number]

/** `Round` in Solidity. */
export const rounds = ['endorse', 'rank'] as const
export type Round = (typeof rounds)[number]

/** `Phase` in Solidity, in the order in which they come. A contest passes over those that it has no use for. */
export const phases = [
  'unknown',
  'upcoming',
  'entering',
  'registering',
  'endorse-commit',
  'endorse-reveal',
  'rank-commit',
  'rank-reveal',
  'corrections',
  'appeals',
  'payable',
  'settled',
] as const
export type Phase = (typeof phases)[number]

/** The part of the conditions that the contract enforces. A contest's id is its hash. */
export type ContestTerms = {
  publisher: Address
  token: Address
  /** First place first. None is zero, or larger than the one before. */
  prizes: readonly bigint[]
  opensAt: number
  closesAt: number
  /** For each of: filing the register, revealing a round's ballots, and answering late appeals. */
  stepSeconds: number
  /** For committing a round's ballots. */
  judgingSeconds: number
  correctionSeconds: number
  judges: readonly Address[]
  reviewer: Address
  rule: DecisionRule
  /** K: first place on a ballot earns this many points. */
  ranks: number
  /** Q: the fewest ballots that must count for an entry. */
  quorum: number
  /** T: the least share of yes among yes and no. */
  thresholdBps: number
  /** The window closes early once there are this many entries. */
  maxEntries: number
  /** Who may enter. If it is empty, anyone may. */
  invited: readonly Address[]
  /** The approved claims that an entrant must have on its record as a researcher. */
  minApproved: number
  /** `seedHash` of the seed of the draw. */
  seedHash: Hex
  /** The hash of the conditions. */
  conditions: Hex
}

// A `note` is any bytes, up to `contestLimits.noteBytes`. The contract publishes it in a log and never reads it.

export type ContestEntry = { entrant: Address; note: Hex; time: number }

/** What the publisher adds to the chain's list of entries, to make the register. */
export type Filing = {
  /** Technical scores, below 2^32, of which the higher is better: one for each entry, or none. */
  scores: readonly number[]
  /** It is given up before any ballot is cast, so that nobody knows whom withholding it would favour. */
  seed?: Hex
}

/**
 * To endorse, `yes` and `no` list entries, and any other is an abstention. To rank, `ranking` lists entries, best first,
 * and a ballot with no vote at all abstains. A conflict that is declared when endorsing holds when ranking too.
 */
export type ContestBallot = {
  yes: readonly number[]
  no: readonly number[]
  /** Entries that would harm a person. It counts only in a contest's first round. */
  harmful: readonly number[]
  conflicts: readonly number[]
  ranking: readonly number[]
}

/** All that a commitment hides. `salt` must be secret until the reveal, and the same after a restart. */
export type OpenBallot = ContestBallot & { salt: Hex; note: Hex }

export type CastBallot = { round: Round; judge: Address; commitment: Hex; revealed?: OpenBallot }

/** An entrant's appeal about any entry, or the reviewer's decision. The note gives the reason. */
export type Correction = { entry: number; note: Hex; time: number } & (
  | { type: 'appeal'; entrant: Address }
  | { type: 'disqualify' | 'reinstate' }
)

export type ContestStatus = {
  phase: Phase
  /**
   * The next phase starts at this time, if not before. It is 0 when nothing is waited for. Only `registering` outlasts
   * it: from then on, anyone may freeze the register.
   */
  endsAt: number
  /** `registerHash`, once the register is frozen. */
  register?: Hex
}

export type ActivatedContest = { id: Hex; terms: ContestTerms; note: Hex }

/** All that the chain holds about a contest. Each list is in the chain's order. */
export type ContestRecord = ActivatedContest &
  ContestStatus & {
    entries: ContestEntry[]
    /** If someone else had to freeze the register, there is none: no entry has a score, and the seed is withheld. */
    filing?: Filing
    ballots: CastBallot[]
    corrections: Correction[]
    settlement?: { payouts: { entry: number; entrant: Address; amount: bigint }[]; refund: bigint }
    /** The activation first. */
    transactions: Transaction[]
  }
