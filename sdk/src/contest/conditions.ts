// A contest's conditions as they are frozen. They are published on the chain, and the contract's terms follow from them.
import { z } from 'zod'
import { addressSchema, amountSchema, hashSchema, signatureSchema } from '../protocol/fields.ts'
import { briefShape } from './brief.ts'
import { contestLimits, decisionRules } from './rules/types.ts'

const count = z.int().nonnegative()
const time = z.iso.datetime({ precision: 0 })

/** The judge signs its key, so that a publisher cannot put in one of its own and read the entries early. */
export const panelistSchema = z.strictObject({
  address: addressSchema,
  sealingKey: hashSchema,
  signature: signatureSchema,
})
export type Panelist = z.infer<typeof panelistSchema>

export const conditionsSchema = z.strictObject({
  version: z.literal(1),
  ...briefShape,
  eligibility: z
    .strictObject({
      /** If it is empty, anyone may enter. */
      invited: z.array(addressSchema).max(contestLimits.entries),
      maxEntries: count,
      minApproved: count,
      reason: z.string().min(1).max(1000).optional(),
    })
    .refine(({ minApproved, reason }) => minApproved === 0 || reason !== undefined),
  decision: z.strictObject({
    rule: z.enum(decisionRules),
    quorum: count,
    thresholdBps: count,
    ranks: count,
    /** What the register's technical score measures, if it is to have one. */
    technicalScore: z.string().min(1).max(1000).optional(),
  }),
  token: addressSchema,
  prizes: z.array(amountSchema).max(contestLimits.prizes),
  window: z.strictObject({
    opens: time,
    closes: time,
    stepSeconds: count,
    judgingSeconds: count,
    correctionSeconds: count,
  }),
  publisher: addressSchema,
  panel: z.array(panelistSchema).max(contestLimits.judges),
  reviewer: addressSchema,
  /** The hash of the draft that was activated. */
  draft: hashSchema,
  seedHash: hashSchema,
})
export type Conditions = z.infer<typeof conditionsSchema>

export const isoTime = (seconds: number) => new Date(seconds * 1000).toISOString().replace('.000', '')
