// A cited place as its own document has it. Only the poster's gateway can show one: no bundle holds it.
import { z } from 'zod'

const count = z.int().nonnegative()
const share = z.number().describe("A share of the picture's width or height.")

const pageSchema = z.object({
  page: count,
  width: count,
  height: count,
  jpeg: z.string().describe('The page, turned so that the cited text is upright, in base64.'),
  marks: z.array(z.object({ left: share, top: share, right: share, bottom: share })),
})
export type ApiOriginalPage = z.infer<typeof pageSchema>

const cellSchema = z.object({ text: z.string(), marked: z.literal(true).optional() })

export const originalSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('pages'),
    pages: z.array(pageSchema).describe('Two, where a quote runs on to the next page.'),
    pageCount: count,
  }),
  z.object({
    type: z.literal('table'),
    caption: z.string().optional(),
    columns: z.array(z.string()),
    rows: z.array(
      z.object({ index: count, section: z.string().optional(), label: z.string(), cells: z.array(cellSchema) }),
    ),
    rowCount: count.describe('Of the whole table, of which only the rows around the cell are given.'),
    columnCount: count,
  }),
  z.object({ type: z.literal('passage'), before: z.string(), quote: z.string(), after: z.string() }),
  z.object({
    type: z.literal('unavailable'),
    cause: z.enum(['changed', 'gone', 'unknown', 'unreadable']),
    reason: z.string(),
  }),
])
export type ApiOriginal = z.infer<typeof originalSchema>
