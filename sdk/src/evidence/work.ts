import { z } from 'zod'
import { maxPassageLength, type Passage, passageRefSchema } from './source.ts'

export const maxClaimsPerFinding = 32
export const maxSentencesPerReport = 256

export const taskSchema = z.object({
  /** The part of the question that this task covers. It heads a section of the report; tasks may share one. */
  aspect: z.string().min(1).max(120),
  /** What the researcher must find out. It can be understood without the bounty's question. */
  question: z.string().min(1).max(2500),
  /** Searches that the planner suggests. */
  queries: z.array(z.string().min(1).max(400)).max(8),
  /** How many distinct approved claims earn the full price. */
  claims: z.int().min(1).max(maxClaimsPerFinding),
})
export type Task = z.infer<typeof taskSchema>

export const claimSchema = z.object({
  /** One statement that can be understood alone. */
  text: z.string().min(1).max(1200),
  /** The words of the passage that support it, verbatim and unbroken. */
  quote: z.string().min(1).max(maxPassageLength),
  passage: passageRefSchema,
})
export type Claim = z.infer<typeof claimSchema>

/** A claim with the passage that holds its quote. */
export type SourcedClaim = { text: string; quote: string; passage: Passage }

/** A claim that a majority of critics approved. Sentences cite it by `id`. */
export type ApprovedClaim = SourcedClaim & { id: string; task: Task }

export const judgementSchema = z.object({ vote: z.enum(['yes', 'no', 'abstain']), reason: z.string().max(500) })
/** One critic's vote on one claim or sentence. */
export type Judgement = z.infer<typeof judgementSchema>

const claimIdSchema = z.string().max(8)

const sentenceSchema = z.object({
  text: z.string().min(1).max(1500),
  /** The ids of the approved claims that it rests on. */
  claims: z.array(claimIdSchema).min(1).max(8),
  /** The task aspect whose section it belongs to. Sentences without one open the report, as its answer. */
  aspect: taskSchema.shape.aspect.optional(),
  /** It is a conclusion drawn from several claims, which no one of them states. */
  inference: z.boolean().optional(),
})
export type Sentence = z.infer<typeof sentenceSchema>

export const draftSchema = z.object({
  /** The claims answer the question, and do not merely touch its subject. */
  answered: z.boolean(),
  sentences: z.array(sentenceSchema).max(maxSentencesPerReport),
  /** Pairs of approved claims that cannot both be true of the same time. Code prints them with their dates. */
  disagreements: z.array(z.tuple([claimIdSchema, claimIdSchema])).max(16),
})
/** What a synthesizer hands in. Code makes the report from the sentences that pass. */
export type Draft = z.infer<typeof draftSchema>
