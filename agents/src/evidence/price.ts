import type { Offer } from '@scholar-swarm/sdk'

/** With this much in hand, a worker could not deliver more in time. */
const maxLoad = 64

/** A share of the price cap, in base units, or a pass when the worker is swamped. */
export function priceAt(share: number, { priceCap, load }: Offer): bigint | undefined {
  if (load >= maxLoad) return undefined
  const price = (priceCap * BigInt(Math.round(Math.min(1, share) * 10_000))) / 10_000n
  return price > 0n ? price : priceCap
}
