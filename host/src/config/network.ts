// The tables of the configuration that matter on a network.
import { lowerHex } from '@scholar-swarm/sdk'
import { isAddress, zeroAddress } from 'viem'
import { z } from 'zod'
import { httpUrlSchema } from './search.ts'

/** An address in mixed case must pass its checksum, which catches a slip of the hand before money follows it. */
export const addressSchema = z
  .string('must be an address in quotes')
  .refine(
    (text) => isAddress(text) && text !== zeroAddress,
    'must be an address: 0x and 40 hexadecimal digits, with a right checksum if its case is mixed',
  )
  .transform(lowerHex)

const addresses = z.array(addressSchema).max(1000).optional()
const multiaddrs = z.array(z.string().startsWith('/', 'must be a multiaddr, such as /ip4/0.0.0.0/tcp/0')).max(16)
const dollars = z.number().nonnegative().max(1e9)

/** `[network]`. With it, commands use that network in place of the embedded swarm. */
export const networkSettingsSchema = z.strictObject({
  /** The network file, relative to the home. */
  file: z.string().min(1).default('network.json'),
  rpcUrl: httpUrlSchema.optional(),
  /** Besides those in the network file. */
  bootstrap: z.array(z.string().max(300)).max(16).optional(),
  /** A standing yes, for a service that cannot be asked. */
  spendRealMoney: z.boolean().optional(),
})

/** `[mesh]` */
export const meshSettingsSchema = z.strictObject({
  listen: multiaddrs.optional(),
  mdns: z.boolean().optional(),
  /** With this table the mesh is AXL. A daemon is one identity, so each node of the home names its own. */
  axl: z.record(z.string(), z.strictObject({ api: httpUrlSchema, routerPort: z.int().min(1).max(65_535) })).optional(),
})

/** `[node]`: the operator's policy. */
export const nodeSettingsSchema = z.strictObject({
  payout: addressSchema.optional(),
  marginPercent: z.number().nonnegative().max(10_000).default(20),
  concurrency: z.int().min(1).max(1000).default(32),
  dailyCapUsd: dollars.optional(),
  searchCostUsd: dollars.default(0),
  machineHourUsd: dollars.default(1),
  /** Of the coin that gas is paid in. */
  coinUsd: dollars.default(1),
  tokenUsd: z.number().min(1e-9).max(1e9).default(1),
  posters: addresses,
  blockedPosters: addresses,
  critics: addresses,
  blockedCritics: addresses,
  /** The most tasks a day that may go unpaid under critics that the home does not know. With play money, any number. */
  unpaidTasks: z.int().min(0).max(1e6).optional(),
  /** Whether a critic sits on contests' panels. By default it does only where money is play money. */
  judgesContests: z.boolean().optional(),
  /** Entrants whose entries it must not judge. */
  conflicts: addresses,
  drainSeconds: z.int().min(0).max(86_400).default(300),
  logLevel: z.enum(['info', 'warn']).default('info'),
})
export type NodeSettings = z.infer<typeof nodeSettingsSchema>

/** `[poster]`: whom this home's bounties name, unless a flag says otherwise. */
export const posterSettingsSchema = z.strictObject({
  planner: addressSchema.optional(),
  critics: z.array(addressSchema).max(15).optional(),
  librarians: z.array(addressSchema).max(8).optional(),
  /** Agents that the home has not chosen to trust may read its documents. */
  trustAnyone: z.boolean().optional(),
})
export type Pins = z.infer<typeof posterSettingsSchema>
