// The messages and cards of protocol version 1, as released.
import { z } from 'zod'
import {
  addressSchema,
  amountSchema,
  bitsSchema,
  bytesSchema,
  hashSchema,
  labelSchema,
  signatureSchema,
} from '../../protocol/fields.ts'

const engine = z.enum(['llm', 'local', 'lexical'])
const count = z.int().nonnegative()
const task = count.max(15)
const claims = z.int().min(1).max(32)
const attempt = z.int().min(1).max(2)
const items = count.max(256)
const windowMs = z.int().min(100)
const artifact = z.strictObject({
  root: hashSchema,
  length: z
    .int()
    .min(1)
    .max(512 * 1024),
  digest: hashSchema,
})
const usage = z.strictObject({ inputTokens: count, outputTokens: count, costUsd: z.number().nonnegative().optional() })
const made = { engine: engine, models: z.array(labelSchema).max(4), usage: usage.optional() }
const hiringSchema = z.strictObject({
  workers: z.array(addressSchema).max(64).optional(),
  reputation: z.strictObject({ good: count, shareBps: count.max(10_000) }).optional(),
  engine: engine.optional(),
  attested: z.enum(['signed', 'enclave']).optional(),
})
const timing = z.strictObject({ bidMs: windowMs, workMs: windowMs, reviewMs: windowMs, lateMs: windowMs })
const pin = z.strictObject({ work: hashSchema, ballots: z.array(hashSchema).max(15) })
const ask = z.strictObject({
  registry: addressSchema,
  fee: amountSchema,
  callback: addressSchema,
  question: hashSchema,
  answerType: count.max(3),
  options: hashSchema,
  optionCount: count.max(256),
  sources: hashSchema,
  threshold: count.max(15),
  validSeconds: count.max(2 ** 32 - 1),
})

function body<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape })
}
const bodySchema = z.discriminatedUnion('type', [
  body('terms', {
    escrow: z.strictObject({
      poster: addressSchema,
      salt: hashSchema,
      token: addressSchema,
      budget: amountSchema,
      deadline: count.max(2 ** 32 - 1),
      graceSeconds: count.max(2 ** 32 - 1),
      planner: addressSchema,
      critics: z.array(addressSchema).min(1).max(15),
      priceCap: amountSchema,
      maxTasks: task,
      maxAwards: count.max(32),
      plannerBps: count.max(10_000),
      criticsBps: count.max(10_000),
      synthesizerBps: count.max(10_000),
    }),
    librarians: z.array(addressSchema).min(1).max(8),
    hiring: hiringSchema,
    timing,
    reviewPlan: z.boolean(),
    keyHash: hashSchema.optional(),
    ask: ask.optional(),
    artifact,
  }),
  body('proposal', { artifact }),
  body('amendment', { artifact }),
  body('auction', {
    round: count.max(15),
    lots: z.array(z.strictObject({ task, claims })).min(1).max(15),
    invited: z.array(addressSchema).max(64),
    evidence: z.array(pin).max(15),
    artifact,
  }),
  body('bid', { auction: hashSchema, task, claims, price: amountSchema, payee: addressSchema, engine: engine }),
  body('pass', { auction: hashSchema, task }),
  body('award', {
    bid: hashSchema,
    index: count.max(31),
    payee: addressSchema,
    field: z
      .array(z.strictObject({ bid: hashSchema, good: count, total: count }))
      .min(1)
      .max(64),
  }),
  body('ack', { award: hashSchema }),
  body('refusal', { award: hashSchema, reason: labelSchema }),
  body('recusal', { artifact }),
  body('work', { award: hashSchema, attempt, count: items, ...made, artifact }),
  body('release', { award: hashSchema }),
  body('ballot', {
    award: hashSchema,
    attempt,
    work: hashSchema,
    count: items,
    yes: bitsSchema,
    no: bitsSchema,
    payee: addressSchema,
    ...made,
    artifact,
  }),
  body('notice', { artifact }),
  body('close', {
    receipts: hashSchema,
    awards: z.array(z.strictObject({ award: hashSchema, reviews: z.array(pin).max(2) })).max(32),
    failed: z.boolean(),
    usage: usage.optional(),
  }),
  body('consent', { close: hashSchema }),
  body('settled', {}),
  body('answer', {
    registry: addressSchema,
    ask: hashSchema,
    value: bytesSchema(2048),
    evidence: hashSchema,
    payee: addressSchema,
    ...made,
    artifact,
  }),
])

export const envelopeSchema = z.strictObject({
  version: z.literal(1),
  bounty: hashSchema,
  from: addressSchema,
  body: bodySchema,
  signature: signatureSchema,
})

export const cardSchema = z.strictObject({
  version: z.literal(1),
  address: addressSchema,
  role: z.enum(['poster', 'planner', 'researcher', 'critic', 'synthesizer', 'librarian', 'keeper']),
  peer: z.strictObject({ id: labelSchema, routes: z.array(labelSchema).max(16) }),
  engine,
  searchPrice: amountSchema.optional(),
  issuedAtMs: count,
  signature: signatureSchema,
})
