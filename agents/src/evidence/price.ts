import { goingRate, type Offer } from '@scholar-swarm/sdk'

/** With this much in hand, a worker could not deliver more in time. */
const maxLoad = 64

/**
 * A share of the going rate for the work, in base units, and never less than it costs. It passes when the worker is
 * swamped, or when the cap does not cover the cost.
 */
export function priceAt(share: number, { cost, priceCap, load }: Offer): bigint | undefined {
  const least = cost || 1n
  if (load >= maxLoad || least > priceCap) return undefined
  const rate = cost ? goingRate(cost) : priceCap
  const price = (rate * BigInt(Math.round(Math.min(1, share) * 10_000))) / 10_000n
  return price < least ? least : price > priceCap ? priceCap : price
}
