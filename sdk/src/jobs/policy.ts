// What an operator decides, as opposed to what a role does: for whom the node works, and for how little.
import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { maxClaimsPerFinding } from '../evidence/work.ts'
import type { OnRead } from '../librarian/readings.ts'
import type { Docket } from '../protocol/docket.ts'
import { addressSchema, amountSchema, labelSchema } from '../protocol/fields.ts'
import type { Offer, Role } from '../roles/roles.ts'
import { criticFee, plannerFee } from '../rules/fees.ts'
import { limits } from '../rules/terms.ts'
import type { Terms } from '../rules/types.ts'
import type { BidRecord } from '../runtime/holdings.ts'

/** Those whom a node would be working with, and the token that it would be paid in. */
export type Engagement = {
  poster: Address
  critics: readonly Address[]
  token: Address
  /** Once there are terms: the least that they pay the planner for the bounty, and a critic for a review. */
  fees?: { planner: bigint; critic: bigint }
}

export function engagementIn(terms: Terms): Engagement {
  return { ...terms, fees: { planner: plannerFee(terms, 0n), critic: criticFee(terms, 0n) } }
}

/** What the cost of a piece of work depends on. */
export type Workload = Pick<Offer, 'claims' | 'searchPrice'> & { whole?: boolean }

export type Policy = {
  /**
   * What a piece of work would cost the node, with its margin, in base units: a worker's task or report, a critic's review,
   * or a planner's bounty.
   */
  cost?(work: Workload): bigint
  /**
   * Why the node will not work on a bounty. A poster hears it before escrow. After escrow a worker passes, a critic
   * recuses itself, and any other role refuses the terms.
   */
  declines?(engagement: Engagement): string | undefined
  /**
   * Why the node takes on nothing more for now. `load` counts a worker's open bids and undelivered awards, and any other
   * role's bounties. Terms that name the node are served all the same, since their money is in escrow by then.
   */
  unavailable?(load: number): string | undefined
  /** The price to bid, given what the role asks, or the reason to pass. */
  price?(asked: bigint, offer: Offer, under: { bounty: Hex; critics: readonly Address[] }): bigint | { pass: string }
  /** The shortest window for work or review, and grace period, that the node accepts. Shorter ones buy free work. */
  leastWindowMs?: number
  /** The shortest notice of an early exit that it accepts. A shorter one could run out before an objection is mined. */
  leastNoticeSeconds?: number
  /** Whether a librarian lacks a bounty's sources for now. A bounty that is waiting for them then goes on waiting. */
  isAway?(bounty: Hex): boolean
  onPass?(bounty: Hex, reason: string): void
  /** Is called after every step, with all of this node's bids in the bounty. */
  onChange?(bounty: Hex, bids: BidRecord[], ask?: Hex): void
  /** A librarian calls it before it serves anything new of a private bounty. If it throws, nothing is served. */
  onRead?: OnRead
  onEnd?(bounty: Hex): void
}

/** Why the node will not work on a bounty whose terms it has seen. */
export function declinesTerms(policy: Policy, { terms, posting }: Docket): string | undefined {
  const { workMs, reviewMs } = posting.body.timing
  const tooShort = Math.min(workMs, reviewMs, terms.graceSeconds * 1000) < (policy.leastWindowMs ?? 0)
  return tooShort || terms.noticeSeconds < (policy.leastNoticeSeconds ?? 0)
    ? 'The terms leave too little time to work, review or claim in.'
    : policy.declines?.(engagementIn(terms))
}

/** What a role is offered for work that costs this much. Bids compete below it, however large the budget is. */
export const goingRate = (cost: bigint) => 3n * cost

/**
 * The work whose cost a role quotes. A worker's cap must cover the largest task. The others' fees grow with the prices of
 * the work, so their floors need cover only the smallest.
 */
export function quotedWork(role: Role['role']): Workload {
  if (role === 'researcher' || role === 'synthesizer')
    return { claims: maxClaimsPerFinding, whole: role === 'researcher' }
  return { claims: 1 }
}

/** "Would you work on this, and for how little?" The answer binds nobody, and shows that the node is there. */
export const inquiry = {
  name: 'inquiry',
  request: z.object({
    poster: addressSchema,
    critics: z.array(addressSchema).max(limits.panel),
    token: addressSchema,
    searchPrice: amountSchema.optional(),
  }),
  reply: z.object({ declines: labelSchema.optional(), cost: amountSchema.optional() }),
}
