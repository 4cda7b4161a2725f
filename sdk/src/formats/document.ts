// A report's blocks, as a bundle stores them.
import { z } from 'zod'
import type { Block, Document, Item, Span } from '../report/blocks.ts'

const mark = z.int().positive()

const span: z.ZodType<Span> = z.lazy(() =>
  z.union([
    z.string(),
    z.discriminatedUnion('type', [
      z.strictObject({ type: z.literal('fact'), text: z.string() }),
      z.strictObject({ type: z.literal('cite'), marks: z.array(mark) }),
      z.strictObject({ type: z.enum(['strong', 'aside', 'mark']), text: line }),
      z.strictObject({ type: z.literal('link'), href: z.string(), text: line }),
      z.strictObject({ type: z.literal('label'), kind: z.string(), text: z.string() }),
    ]),
  ]),
)
const line = z.array(span)

const item: z.ZodType<Item> = z.lazy(() => z.strictObject({ text: line, items: z.array(item).optional() }))

const block: z.ZodType<Block> = z.lazy(() =>
  z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('heading'), level: z.literal([2, 3]), text: line }),
    z.strictObject({ type: z.literal('paragraph'), text: line, look: z.enum(['headline', 'caveat']).optional() }),
    z.strictObject({ type: z.literal('list'), items: z.array(item) }),
    z.strictObject({ type: z.literal('table'), columns: z.array(line), rows: z.array(z.array(line)) }),
    z.strictObject({
      type: z.literal('chart'),
      title: z.string(),
      unit: z.string(),
      over: z.enum(['periods', 'subjects']),
      points: z.array(z.strictObject({ label: z.string(), value: z.string() })),
    }),
    z.strictObject({ type: z.literal('quote'), text: line }),
    z.strictObject({ type: z.literal('group'), look: z.enum(['answer', 'appendix', 'footer']), blocks }),
    z.strictObject({ type: z.literal('details'), summary: line, blocks }),
  ]),
)
const blocks = z.array(block)

export const documentSchema: z.ZodType<Document> = z.strictObject({
  title: z.string(),
  language: z.string(),
  blocks,
  notes: z.array(z.strictObject({ mark, blocks })),
})
