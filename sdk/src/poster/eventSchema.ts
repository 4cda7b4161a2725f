import { z } from 'zod'
import { noticeSchema } from '../evidence/source.ts'
import type { BountyEvent } from './bountyEvent.ts'

const count = z.int().nonnegative()
const amount = z.string().describe('Base units, as a decimal string.')
const event = <const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape })
const ofAward = { task: count, worker: z.string() }

const bidSchema = z.object({
  worker: z.string(),
  price: amount,
  good: count,
  total: count,
  score: amount.describe("The price over the bidder's reliability. The lowest wins."),
})

export const waitingSchema = z.object({
  agents: z.array(z.string()),
  to: z.string().describe('What they are to do, such as "review task 1".'),
  untilMs: count.describe('When the wait ends at the latest, in Unix milliseconds.'),
})

export const bountyEventSchema = z.discriminatedUnion('type', [
  event('posted', { bounty: z.string(), budget: amount, planner: z.string(), critics: z.array(z.string()) }),
  event('task', { task: count, aspect: z.string(), question: z.string(), claims: count }),
  event('award', { ...ofAward, bids: z.array(bidSchema).describe('Best first.') }),
  event('void', { ...ofAward, reason: z.string() }),
  event('work', {
    ...ofAward,
    attempt: count,
    count,
    texts: z.array(z.string()).describe('The claims or sentences, not yet checked. Empty if they have not arrived.'),
  }),
  event('verdict', {
    ...ofAward,
    attempt: count,
    approved: count,
    count,
    passed: z.array(z.object({ text: z.string(), reason: z.string() })),
    failed: z.array(z.object({ text: z.string(), reason: z.string() })),
  }),
  event('rework', ofAward),
  event('forfeit', { ...ofAward, reason: z.string() }),
  event('answer', {
    critic: z.string(),
    display: z.string().nullable(),
    reason: z.string(),
    caution: z.string().optional(),
  }),
  event('recusal', { critic: z.string(), reason: z.string() }),
  event('stopped', {}),
  event('absent', { role: z.enum(['planner', 'critics']) }),
  event('waiting', waitingSchema.shape),
  event('usage', { calls: count, inputTokens: count, outputTokens: count, costUsd: z.number().optional() }),
  event('notice', noticeSchema.shape),
]) satisfies z.ZodType<BountyEvent>
