// The most that callers may spend of the node's money in a day.

import { formatMoney } from '@scholar-swarm/host'
import type { BountyRecord } from '@scholar-swarm/host/service'
import type { Token } from '@scholar-swarm/sdk'
import { Refusal } from './refusal.ts'

export const capWindowMs = 86_400_000

export type Cap = ReturnType<typeof capOf>

/** `posted` gives the records of this gateway's bounties. */
export function capOf(limit: bigint, token: Token, posted: () => BountyRecord[]) {
  const otherSpending: (() => bigint)[] = []

  /** A budget counts in full until its refund is known. */
  function left(): bigint {
    const counted = posted().filter(
      ({ shown }) =>
        !shown.payer && !shown.payment && (shown.status === 'running' || Date.now() - shown.postedAtMs < capWindowMs),
    )
    const elsewhere = otherSpending.reduce((sum, spent) => sum + spent(), 0n)
    const spent = counted.reduce((sum, { shown }) => sum + BigInt(shown.budget) - BigInt(shown.refund ?? 0), elsewhere)
    return spent < limit ? limit - spent : 0n
  }

  return {
    limit,
    left,
    /** Counts what callers have spent on something other than bounties. */
    share: (spent: () => bigint) => void otherSpending.push(spent),

    require(amount: bigint, fix: string): void {
      const rest = left()
      if (amount <= rest) return
      const cause = `The node's wallet may spend ${formatMoney(limit, token)} in 24 hours, and ${formatMoney(rest, token)} of that is left.`
      throw new Refusal('OverCap', cause, fix)
    },
  }
}
