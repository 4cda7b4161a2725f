import { lowerHex } from '@scholar-swarm/sdk'
import { z } from 'zod'

const address = z
  .string()
  .regex(/^0x[0-9a-fA-F]{40}$/, 'must be an address: 0x and 40 hex digits')
  .transform(lowerHex)

const uint32 = z
  .int()
  .min(0)
  .max(2 ** 32 - 1)

/** How many contest entries one key may make, and how many contests it may propose, in any period. 0 is no limit. */
export const RateLimits = z.object({ entries: uint32, proposals: uint32, periodSeconds: uint32.min(1) })

export type RateLimits = z.infer<typeof RateLimits>

/** Where the contracts are. It is all that another machine needs, besides an RPC address. */
export const Deployment = z.object({
  version: z.literal(1),
  chainId: z.int().positive(),
  factory: address,
  router: address,
  asks: address,
  contests: address,
  reputation: address,
  /** The token that bounties are paid in by default. */
  token: address,
  identityRegistry: address,
  reputationRegistry: address,
  /** What `contests` was deployed with, if it has any. */
  rateLimits: RateLimits.optional(),
  /** The factory has no logs before this block. */
  firstBlock: z.int().nonnegative(),
})

export type Deployment = z.infer<typeof Deployment>
