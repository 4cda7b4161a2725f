// What the gateway tells, as it goes, of someone else's report.
import { z } from 'zod'

const sentenceSchema = z.object({ text: z.string(), heading: z.string().optional().describe('The nearest above it.') })

const verdictSchema = z.object({
  type: z.literal('verdict'),
  at: z.int().nonnegative().describe("The sentence's place, from 0."),
  verdict: z.enum(['supported', 'unsupported', 'unverifiable']),
  reason: z.string(),
  quote: z.string(),
  sources: z.array(z.string()).describe('The one that holds the quote, or else all that were read.'),
  page: z.int().positive().optional(),
})

export const reportCheckEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('report'), sentences: z.array(sentenceSchema) }),
  z.object({
    type: z.literal('sources'),
    engine: z.string(),
    unread: z.array(z.object({ subject: z.string(), message: z.string() })),
  }),
  verdictSchema,
  z.object({ type: z.literal('failed'), error: z.object({ name: z.string(), message: z.string(), fix: z.string() }) }),
])
export type ApiReportCheckEvent = z.infer<typeof reportCheckEventSchema>
