import type { Address, Hex } from 'viem'
import type {
  ActivatedContest,
  ContestNetwork,
  ContestRecord,
  ContestStatus,
  ContestTerms,
  Filing,
  OpenBallot,
  Round,
} from './rules/types.ts'

type Call = { signal: AbortSignal }

/**
 * The contest contract, as one wallet sees it. Writes are safe to repeat, also after a restart: one whose effect is
 * already on the chain sends nothing and resolves. One that comes too early or too late fails with `Chain.WrongPhase`.
 */
export interface ContestLedger {
  readonly network: ContestNetwork
  readonly address: Address
  /** The publisher freezes the terms and escrows every prize. */
  activate(terms: ContestTerms, note: Hex, call: Call): Promise<void>
  /** Makes this wallet's one entry, and resolves to its number. The note names the sealed entry. */
  enter(terms: ContestTerms, note: Hex, call: Call): Promise<number>
  /** Freezes the register, which starts the judging: the publisher with its filing or, once that is late, anyone without. */
  freeze(terms: ContestTerms, filing: Filing | undefined, call: Call): Promise<void>
  /** Sends only the ballot's hash. A judge commits once in a round. */
  commit(terms: ContestTerms, round: Round, ballot: OpenBallot, call: Call): Promise<void>
  reveal(terms: ContestTerms, round: Round, ballot: OpenBallot, call: Call): Promise<void>
  /** An entrant's one appeal, about its own entry or another. */
  appeal(terms: ContestTerms, entry: number, note: Hex, call: Call): Promise<void>
  /**
   * The reviewer's decision. One that leaves an entry as it stands turns down the appeals about it.
   * In `appeals`, it must be about an entry whose appeal is waiting.
   */
  decide(
    terms: ContestTerms,
    decision: { type: 'disqualify' | 'reinstate'; entry: number; note: Hex },
    call: Call,
  ): Promise<void>
  /** Counts the ballots, pays the prizes and refunds the rest. Anyone may, once the contest is payable. */
  settle(terms: ContestTerms, call: Call): Promise<void>

  /** Cheap enough to poll. */
  status(terms: ContestTerms, call: Call): Promise<ContestStatus>
  record(id: Hex, call: Call): Promise<ContestRecord | undefined>
  /** Oldest first. */
  contests(filter: { publisher?: Address }, call: Call): Promise<ActivatedContest[]>
}
