// What is published about a contest.
import { z } from 'zod'
import { engineSchema } from '../protocol/fields.ts'
import { conditionsSchema } from './conditions.ts'
import { phases, rounds } from './rules/types.ts'

const count = z.int().nonnegative()
const amount = z.string().describe('Base units, as a decimal string.')
const entryNumber = z.int().positive().describe('From 1, in the order of entry.')

const voteSchema = z.object({
  label: z.literal('panel'),
  judge: z.string(),
  /** Absent where the rule has no endorsing. */
  endorsement: z.enum(['yes', 'no', 'abstain', 'conflict', 'missing', 'invalid']).optional(),
  /** The points that the judge's ranking gives it, or why that ranking does not count for it. */
  ranking: z.union([count, z.enum(['abstain', 'conflict', 'missing', 'invalid'])]).optional(),
  /** The judge found that the entry would harm a person. */
  harm: z.boolean(),
  reason: z.string().optional(),
  remarks: z.array(
    z.object({
      about: z.string(),
      note: z.string(),
      evidence: z.object({ label: z.literal('evidence'), quote: z.string() }).optional(),
    }),
  ),
})
export type ContestVote = z.infer<typeof voteSchema>

const countsSchema = z.object({
  label: z.literal('computed'),
  /** The panel disqualifies an entry that most of these ballots mark as harmful. */
  harm: z.object({ marks: count, ballots: count }),
  /** The five counts add up to the panel. The denominator is `yes + no`, and `absent` is missing or invalid ballots. */
  endorsement: z
    .object({ yes: count, no: count, abstained: count, conflicts: count, absent: count, passed: z.boolean() })
    .optional(),
  /** The denominator of `points` is `ballots`. The four counts add up to the panel. `conflicts` includes judges that could not judge it. */
  ranking: z.object({ points: count, ballots: count, abstained: count, conflicts: count, absent: count }).optional(),
  place: z.int().positive().optional(),
  tieBreak: z.enum(['ballots', 'score', 'draw', 'shared']).optional(),
  prize: amount,
})

const entrySchema = z.object({
  number: entryNumber,
  entrant: z.string(),
  enteredAt: z.iso.datetime(),
  /** Absent until the last ballot is in, if it was never opened, and while it stands disqualified as harmful. */
  content: z.object({ label: z.literal('evidence'), title: z.string(), text: z.string(), words: count }).optional(),
  /** Absent until the register is frozen. */
  eligibility: z
    .object({ label: z.enum(['computed', 'panel', 'organizer']), eligible: z.boolean(), reason: z.string() })
    .optional(),
  technicalScore: z.object({ label: z.literal('organizer'), score: count }).optional(),
  /** `counts` is absent and `votes` is empty until the last ballot is in. */
  counts: countsSchema.optional(),
  votes: z.array(voteSchema),
})
export type ContestEntryResult = z.infer<typeof entrySchema>

export const contestResultSchema = z.object({
  version: z.literal(1),
  contest: z.string(),
  /** The counts can change until it is `settled`. */
  phase: z.enum(phases),
  /** The next phase starts at this time, if not before. */
  phaseEndsAt: z.iso.datetime().optional(),
  conditions: conditionsSchema,
  conditionsHash: z.string(),
  registerHash: z.string().optional(),
  token: z.object({ address: z.string(), symbol: z.string(), decimals: count }),
  panel: z.array(
    z.object({
      judge: z.string(),
      engine: engineSchema.optional(),
      models: z.array(z.string()),
      ballots: z.array(
        z.object({
          round: z.enum(rounds),
          status: z.enum(['valid', 'abstained', 'missing', 'invalid']),
          problem: z.string().optional(),
        }),
      ),
    }),
  ),
  entries: z.array(entrySchema),
  /** Every appeal and every decision of the reviewer, oldest first. */
  corrections: z.array(
    z.object({
      label: z.enum(['evidence', 'organizer']),
      type: z.enum(['appeal', 'disqualify', 'reinstate']),
      entry: entryNumber,
      by: z.string(),
      at: z.iso.datetime(),
      reason: z.string(),
    }),
  ),
  /** Absent until the register is frozen. */
  seed: z.enum(['revealed', 'withheld']).optional(),
  /** What no entry qualifies for. Absent until the last ballot is in. */
  refund: amount.optional(),
  uncertain: z.array(z.object({ label: z.literal('uncertain'), entry: entryNumber.optional(), note: z.string() })),
  transactions: z.array(z.object({ hash: z.string(), gasUsed: z.string() })),
  markdown: z.string(),
})
export type ContestResult = z.infer<typeof contestResultSchema>

export const contestSummarySchema = z.object({
  ...contestResultSchema.pick({ contest: true, phase: true, phaseEndsAt: true, token: true }).shape,
  title: z.string(),
  publisher: z.string(),
  prizes: z.array(amount),
  closes: z.iso.datetime(),
})
export type ContestSummary = z.infer<typeof contestSummarySchema>
