// The public part of every message. Whatever could tell of the question is in the message's artifact instead.
import { z } from 'zod'
import { answerTypes, askLimits } from '../answer/format.ts'
import { maxClaimsPerFinding, maxSentencesPerReport } from '../evidence/work.ts'
import { limits } from '../rules/terms.ts'
import { attestedSchema } from './attestation.ts'
import {
  addressSchema,
  amountSchema,
  bitsSchema,
  bytesSchema,
  engineSchema,
  hashSchema,
  labelSchema,
} from './fields.ts'

export const maxArtifactBytes = 512 * 1024
export const maxInvited = 64

const count = z.int().nonnegative()
/** Small enough that the sum over all agents is still a safe integer. */
const tally = count.max(1e12)
const task = count.max(limits.tasks)
const claims = z.int().min(1).max(maxClaimsPerFinding)
const attempt = z.int().min(1).max(limits.attempts)
const items = count.max(maxSentencesPerReport)
const windowMs = z.int().min(100)

/** `root` and `length` name the bytes as stored, which may be ciphertext. `digest` is the hash of the plain bytes' skeleton. */
const artifact = z.strictObject({ root: hashSchema, length: z.int().min(1).max(maxArtifactBytes), digest: hashSchema })
export type ArtifactRef = z.infer<typeof artifact>

const usage = z.strictObject({ inputTokens: count, outputTokens: count, costUsd: z.number().nonnegative().optional() })
export type Usage = z.infer<typeof usage>

export const maxAccounts = 512
export const lapseSteps = ['planning', 'research', 'checking', 'writing'] as const
export const lapseCauses = ['cap', 'unpriced', 'failed', 'filtered', 'unusable'] as const

/** An agent that has a chat model did a step without it. */
const lapse = z.strictObject({ step: z.enum(lapseSteps), cause: z.enum(lapseCauses) })
export type Lapse = z.infer<typeof lapse>

/** How a piece of work was made, on its maker's word. */
const made = { engine: engineSchema, models: z.array(labelSchema).max(4), usage: usage.optional() }

const hiringSchema = z.strictObject({
  /** Only these workers may be hired. */
  workers: z.array(addressSchema).max(maxInvited).optional(),
  /** A worker needs this many approved claims or sentences, and this share of its decided ones. */
  reputation: z.strictObject({ good: count, shareBps: count.max(10_000) }).optional(),
  engine: engineSchema.optional(),
  /** Findings and drafts must come with model replies that their provider signed. */
  attested: attestedSchema.optional(),
})
export type Hiring = z.infer<typeof hiringSchema>

/** Each window runs from the moment a node sees what opens it, so clocks need not agree. */
const timing = z.strictObject({ bidMs: windowMs, workMs: windowMs, reviewMs: windowMs, lateMs: windowMs })
export type Timing = z.infer<typeof timing>

/** The ballots on one attempt that a planner relies on. Naming them gives everyone the same tally. */
const pin = z.strictObject({ work: hashSchema, ballots: z.array(hashSchema).max(limits.panel) })
export type Pin = z.infer<typeof pin>

/** What makes a bounty an ask: the terms of a second escrow, from which its critics are paid for a typed answer. */
const ask = z.strictObject({
  registry: addressSchema,
  fee: amountSchema,
  callback: addressSchema,
  question: hashSchema,
  answerType: count.max(answerTypes.length - 1),
  options: hashSchema,
  optionCount: count.max(askLimits.options),
  sources: hashSchema,
  threshold: count.max(limits.panel),
  validSeconds: count.max(2 ** 32 - 1),
})

function body<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape })
}

export const bodySchema = z.discriminatedUnion('type', [
  body('terms', {
    escrow: z.strictObject({
      poster: addressSchema,
      funder: addressSchema,
      salt: hashSchema,
      token: addressSchema,
      budget: amountSchema,
      deadline: count.max(2 ** 32 - 1),
      graceSeconds: count.max(2 ** 32 - 1),
      noticeSeconds: count.max(2 ** 32 - 1),
      planner: addressSchema,
      critics: z.array(addressSchema).min(1).max(limits.panel),
      priceCap: amountSchema,
      maxTasks: task,
      maxAwards: count.max(limits.awards),
      plannerBps: count.max(10_000),
      criticsBps: count.max(10_000),
      synthesizerBps: count.max(10_000),
      plannerFloor: amountSchema,
      criticFloor: amountSchema,
    }),
    librarians: z.array(addressSchema).min(1).max(8),
    hiring: hiringSchema,
    timing,
    /** The poster sees the first plan before it is auctioned. */
    reviewPlan: z.boolean(),
    /** Its first task carries over earlier claims, for no pay. */
    carries: z.literal(true).optional(),
    /** Present in a private bounty: the hash of the key that encrypts its artifacts. */
    keyHash: hashSchema.optional(),
    ask: ask.optional(),
    artifact,
  }),
  body('proposal', { artifact }),
  body('amendment', { artifact }),
  body('stop', {}),
  body('vacancy', {}),
  /** The poster has given notice on the chain, which runs out at this Unix second. */
  body('exit', { at: count.max(2 ** 33) }),
  body('auction', {
    round: count.max(limits.tasks),
    lots: z.array(z.strictObject({ task, claims })).min(1).max(limits.tasks),
    invited: z.array(addressSchema).max(maxInvited),
    /** The accepted findings so far. */
    evidence: z.array(pin).max(limits.tasks),
    artifact,
  }),
  body('bid', { auction: hashSchema, task, claims, price: amountSchema, payee: addressSchema, engine: engineSchema }),
  /** `needs` is the price that the worker would have bid, if only the cap kept it from bidding. */
  body('pass', { auction: hashSchema, task, needs: amountSchema.optional() }),
  body('award', {
    bid: hashSchema,
    index: count.max(limits.awards - 1),
    payee: addressSchema,
    /** Every bid that was in the running, with the reputation that it was scored on. */
    field: z
      .array(z.strictObject({ bid: hashSchema, good: count, total: count }))
      .min(1)
      .max(maxInvited),
  }),
  body('ack', { award: hashSchema }),
  body('refusal', { award: hashSchema, reason: labelSchema }),
  body('recusal', { artifact }),
  body('work', { award: hashSchema, attempt, count: items, ...made, artifact }),
  body('release', { award: hashSchema }),
  body('silence', { award: hashSchema, attempt }),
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
  body('spending', {
    /** Of an agent's accounts, the one with the highest stands. */
    serial: count.max(maxAccounts - 1),
    /** A worker names an award of its own. */
    hiredBy: hashSchema.optional(),
    calls: tally,
    usage: z
      .strictObject({ inputTokens: tally, outputTokens: tally, costUsd: z.number().nonnegative().max(1e12).optional() })
      .optional(),
    without: z.array(lapse).max(lapseSteps.length * lapseCauses.length),
  }),
  body('close', {
    receipts: hashSchema,
    awards: z
      .array(z.strictObject({ award: hashSchema, reviews: z.array(pin).max(limits.attempts) }))
      .max(limits.awards),
    /** The research was cut short: there was no plan, the bounty was stopped, or its planner went away. */
    failed: z.boolean(),
    usage: usage.optional(),
  }),
  body('consent', { close: hashSchema }),
  body('settled', {}),
  body('answer', {
    registry: addressSchema,
    ask: hashSchema,
    /** Empty for an abstention. */
    value: bytesSchema(askLimits.textBytes),
    evidence: hashSchema,
    payee: addressSchema,
    ...made,
    artifact,
  }),
])

export type MessageType = z.infer<typeof bodySchema>['type']
export type Body<Type extends MessageType = MessageType> = Extract<z.infer<typeof bodySchema>, { type: Type }>

/** A body before its artifact has been packed. */
export type BodyDraft<B = Body> = B extends unknown ? Omit<B, 'artifact'> : never
