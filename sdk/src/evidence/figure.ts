import { z } from 'zod'
import { maxPassageLength, type PassageRef, passageRefSchema } from './source.ts'
import { amountSchema, periodSchema } from './table.ts'

export const figureSchema = amountSchema.extend({
  /** What the number measures, in the source's words. */
  measure: z.string().min(1).max(500),
  subject: z.string().min(1).max(200).optional(),
  period: periodSchema.optional(),
  /** The row's `index` in its table, and the cell's place in that row's `cells`. Without it, the number is in the quote. */
  cell: z.object({ row: z.int().nonnegative(), place: z.int().nonnegative() }).optional(),
})
export type Figure = z.infer<typeof figureSchema>

const operandSchema = z.object({
  /** What the expression calls it. */
  name: z.string().regex(/^[a-z][a-z0-9_]{0,31}$/),
  figure: figureSchema,
  quote: z.string().min(1).max(maxPassageLength),
  passage: passageRefSchema,
})
export type Operand<Cited = PassageRef> = { name: string; figure: Figure; quote: string; passage: Cited }

export const calculationSchema = z.object({
  /**
   * Operands, plain numbers, `+ - * / ^`, brackets, `abs`, `min`, `max`, `sum` and `avg`, or comparisons of those joined
   * by `&&`. An operand stands for its value times its scale, and 21% for 21, so growth is `(b - a) / a * 100`.
   */
  expression: z.string().min(1).max(500),
  operands: z.array(operandSchema).min(1).max(24),
  /** Right to as many places as it has. A comparison has none, and must be true. */
  result: amountSchema.optional(),
})
export type Calculation<Cited = PassageRef> = Omit<z.infer<typeof calculationSchema>, 'operands'> & {
  operands: Operand<Cited>[]
}

const columnSchema = z.string().max(500)

export const rowQuerySchema = z.object({
  source: passageRefSchema.shape.source,
  /** The table's `index`. */
  table: z.int().nonnegative(),
  /** All must hold. Numbers compare as numbers, with their scale; other text compares whole, whatever its case. */
  where: z
    .array(
      z.object({
        column: columnSchema,
        is: z.enum(['=', '!=', '<', '<=', '>', '>=', 'contains']),
        value: z.string().max(500),
      }),
    )
    .max(8),
  take: z.enum(['rows', 'count', 'sum', 'average', 'min', 'max']),
  /** The column to sum, average or search for an extreme. */
  column: columnSchema.optional(),
})
export type RowQuery = z.infer<typeof rowQuerySchema>

export const tallySchema = z.object({
  query: rowQuerySchema,
  result: amountSchema,
  /** The table's hash, as `tools.rows` gave it. */
  hash: z.templateLiteral(['0x', z.string().regex(/^[0-9a-f]{64}$/)]),
})
export type Tally = z.infer<typeof tallySchema>
