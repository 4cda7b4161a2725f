import { z } from 'zod'
import { noticeSchema, sourceSchema } from '../evidence/source.ts'
import { engineSchema } from '../ports/models.ts'

const amount = z.string().describe('Base units, as a decimal string.')
const count = z.int().nonnegative()

const votesSchema = z.object({
  panel: count,
  yes: count,
  no: count,
  abstain: count,
  missing: count,
  invalid: count,
  /** How many distinct models cast the ballots. */
  models: count,
  ballots: z.array(
    z.object({ critic: z.string(), vote: z.enum(['yes', 'no', 'abstain']), reason: z.string(), snapshot: z.boolean() }),
  ),
})
export type Votes = z.infer<typeof votesSchema>

const claimSchema = z.object({
  id: z.string(),
  text: z.string(),
  quote: z.string(),
  source: sourceSchema.partial({ kind: true, retrievedAt: true }),
  /** The passage that holds the quote, and where. Absent when the quote is not in the source. */
  context: z
    .object({ text: z.string(), start: count, end: count, heading: z.string().optional(), page: count.optional() })
    .optional(),
  task: count,
  researcher: z.string(),
  verdict: z.enum(['approved', 'rejected', 'unverifiable']),
  reason: z.string(),
  votes: votesSchema,
})
export type ResultClaim = z.infer<typeof claimSchema>

const sentenceSchema = z.object({
  text: z.string(),
  claims: z.array(z.string()),
  /** The section that it stands in. The opening answer has none. */
  aspect: z.string().optional(),
  inference: z.boolean(),
  /** How many distinct sources its claims come from. */
  sources: count,
})
export type ResultSentence = z.infer<typeof sentenceSchema>

export const resultSchema = z.object({
  version: z.literal(1),
  status: z.enum(['answered', 'partial', 'unanswered', 'expired']),
  bounty: z.string(),
  question: z.string(),
  language: z.string(),
  postedOn: z.iso.date(),
  private: z.boolean(),
  report: z.object({
    markdown: z.string(),
    sentences: z.array(sentenceSchema),
    /** Aspects of the question on which nothing passed. */
    notEstablished: z.array(z.string()),
    disagreements: z.array(z.tuple([z.string(), z.string()])),
    /** Sentences that the synthesizer wrote and the critics did not pass. */
    dropped: count,
  }),
  claims: z.array(claimSchema),
  tasks: z.array(z.object({ task: count, aspect: z.string(), question: z.string() })),
  notices: z.array(noticeSchema),
  agents: z.array(
    z.object({
      role: z.string(),
      address: z.string(),
      peer: z.string(),
      engine: engineSchema,
      models: z.array(z.string()),
    }),
  ),
  librarians: z.array(z.object({ address: z.string(), peer: z.string() })),
  /** What chat models were used for, on their users' word. */
  usage: z.object({ inputTokens: count, outputTokens: count, costUsd: z.number().optional() }).optional(),
  settlement: z.object({
    /** While it is open, the remainder is still in escrow. */
    state: z.enum(['open', 'closed']),
    token: z.object({ address: z.string(), symbol: z.string(), decimals: count }),
    budget: amount,
    refund: amount,
    payouts: z.array(z.object({ role: z.string(), address: z.string(), payee: z.string(), amount })),
    transactions: z.array(z.object({ hash: z.string(), gasUsed: amount })),
  }),
})
/** What a bounty came to. It is plain JSON, and the bundle's `result.json`. */
export type Result = z.infer<typeof resultSchema>

/** A result before its report is rendered. */
export type Findings = Omit<Result, 'report'> & { report: Omit<Result['report'], 'markdown'> }
