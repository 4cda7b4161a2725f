import { z } from 'zod'
import { askOutcomeSchema, type Result, resultSchema } from '../report/result.ts'
import { warningKinds } from './warnings.ts'

export const askWarningSchema = z.object({ kind: z.enum(warningKinds), message: z.string() })

export const askResultSchema = askOutcomeSchema.extend({
  question: z.string(),
  bounty: z.string().describe('The bounty that did the research.'),
  reused: z.boolean().describe('It is an earlier answer that is still valid. Nothing was paid.'),
  warnings: z.array(askWarningSchema).describe('What in the question invites a split.'),
  claims: resultSchema.shape.claims.describe("The claims that the panel cited. Empty without the ask's bundle."),
  settlement: resultSchema.shape.settlement.optional().describe('Absent when the answer is reused.'),
})
/** What an asker is given. It is plain JSON. */
export type AskResult = z.infer<typeof askResultSchema>

/** The answer in the result of an ask's bounty, or `undefined` if the bounty was for a report. */
export function askResultOf(result: Result, warnings: AskResult['warnings'] = []): AskResult | undefined {
  const { ask, question, bounty, settlement } = result
  const claims = result.claims.filter(({ id }) => ask?.answers.some((answer) => answer.claims.includes(id)))
  return ask && { ...ask, reused: false, question, bounty, warnings, claims, settlement }
}
