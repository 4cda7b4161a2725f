// The tables of the configuration that switch public services on.
import { attestedSchema } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { addressSchema } from './network.ts'
import { httpUrlSchema } from './search.ts'

const seconds = z.number().positive().max(86_400)

/** `[storage]`: 0G Storage. On 0G's own chains an empty table is enough. */
export const storageSettingsSchema = z.strictObject({
  indexer: httpUrlSchema.optional(),
  flow: addressSchema.optional(),
  /** For one upload, in 0G. */
  maxFee: z.number().nonnegative().max(1000).default(0.01),
  batchSeconds: seconds.default(20),
  timeoutSeconds: seconds.default(180),
  drainSeconds: seconds.default(120),
  /** Mirrors a researcher's working memory to 0G KV. */
  mirrorMemory: z.boolean().default(false),
})
export type StorageSettings = z.infer<typeof storageSettingsSchema>

/** `[models.zeroG]`: 0G Compute. Without `via`, it only says where attested replies are checked. */
export const computeSettingsSchema = z.strictObject({
  via: z.enum(['direct', 'router']).optional(),
  chain: z.string().optional(),
  rpcUrl: httpUrlSchema.optional(),
  contract: addressSchema.optional(),
  enclaveOnly: z.boolean().optional(),
})
export type ComputeSettings = z.infer<typeof computeSettingsSchema>

export const computePlanSchema = z.strictObject({
  via: z.enum(['direct', 'router']),
  rpcUrl: z.url(),
  contract: addressSchema,
  attests: attestedSchema.optional(),
  enclaveOnly: z.boolean().optional(),
})

/** `[keeperHub]`: who sends a node's settlements, claims and refunds. */
export const keeperHubSettingsSchema = z.strictObject({
  url: httpUrlSchema.default('https://app.keeperhub.com'),
  keyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, 'must be the name of an environment variable, not the key')
    .default('KEEPERHUB_API_KEY'),
  roles: z.array(z.enum(['keeper', 'planner'])).default(['keeper']),
  timeoutSeconds: seconds.default(240),
})
export type KeeperHubSettings = z.infer<typeof keeperHubSettingsSchema>

const tokens = z.number().positive().max(1e9)

/** `[x402]`: paid searches. Amounts are in whole tokens of the network's own. */
export const x402SettingsSchema = z.strictObject({
  /** What a librarian asks for one search. */
  searchPrice: tokens.optional(),
  /** What any other role pays at most for one search, and for all those of one bounty. */
  maxSearchPrice: tokens.default(0.05),
  bountyBudget: tokens.optional(),
})
export type X402Settings = z.infer<typeof x402SettingsSchema>
