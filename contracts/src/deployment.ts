import type { Address } from 'viem'
import { z } from 'zod'

const address = z
  .string()
  .regex(/^0x[0-9a-fA-F]{40}$/, 'must be an address: 0x and 40 hex digits')
  .transform((text) => text.toLowerCase() as Address)

/** Where the contracts are. It is all that another machine needs, besides an RPC address. */
export const Deployment = z.object({
  version: z.literal(1),
  chainId: z.int().positive(),
  factory: address,
  router: address,
  asks: address,
  reputation: address,
  /** The token that bounties are paid in by default. */
  token: address,
  identityRegistry: address,
  reputationRegistry: address,
  /** The factory has no logs before this block. */
  firstBlock: z.int().nonnegative(),
})

export type Deployment = z.infer<typeof Deployment>
