import { z } from 'zod'

/** `2019`, `2019-Q4`, `2019-H1`, `2019-07` or `2019-07-27`. A fiscal year goes by the name that its source gives it. */
export const periodSchema = z.string().regex(/^\d{4}(-Q[1-4]|-H[12]|(-\d\d){1,2})?$/)

export const amountSchema = z.object({
  /** An exact decimal, before its scale, with as many places as were written: `(1,204.50)` is `-1204.50`. */
  value: z.string().regex(/^-?\d{1,40}(\.\d{1,40})?$/),
  /** `$`, `€`, `£`, `¥`, `%`, or else as written: `CHF`, `GW`. */
  unit: z.string().min(1).max(40).optional(),
  /** The power of ten that the value is counted in: 6 for millions. */
  scale: z.int().min(1).max(15).optional(),
})
export type Amount = z.infer<typeof amountSchema>

const labelSchema = z.string().max(500)

const cellSchema = amountSchema.partial().extend({
  /** The headers above it, outermost first, joined by spaces. */
  column: labelSchema,
  /** As written, with its sign and brackets. A dash for nil has the value 0. */
  text: z.string().max(2000),
  period: periodSchema.optional(),
})
export type Cell = z.infer<typeof cellSchema>

const rowSchema = z.object({
  /** Its place in the table, from 0. A row too wide for one line comes in several parts with one index. */
  index: z.int().nonnegative(),
  label: labelSchema,
  /** The section rows above it, outermost first, joined by ` > `. */
  section: labelSchema.optional(),
  /** Empty cells are left out. */
  cells: z.array(cellSchema).max(256),
})
export type Row = z.infer<typeof rowSchema>

/** In a table of records the label is made of cells. Elsewhere it is a measure, and stands apart from them. */
export const isRecord = ({ label, cells: [first] }: Row) => first !== undefined && label.startsWith(first.text)

export const tablePartSchema = z.object({
  /** Which of its source's tables it is, from 0. */
  index: z.int().nonnegative(),
  /** Its title, or the sentence that introduces it. */
  caption: labelSchema.optional(),
  /** How many rows the whole table has. */
  rowCount: z.int().positive(),
  rows: z.array(rowSchema).min(1).max(256),
})
/** The rows of a table that one passage holds. */
export type TablePart = z.infer<typeof tablePartSchema>
