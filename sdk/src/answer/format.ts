import { z } from 'zod'

/** In the order of `AnswerType` in Solidity. */
export const answerTypes = ['bool', 'uint', 'choice', 'text'] as const
export type AnswerType = (typeof answerTypes)[number]

const roundings = ['nearest', 'down', 'up'] as const

export const askLimits = { options: 256, optionLength: 200, unitLength: 60, scale: 18, textBytes: 2048 }

export const answerFormatSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('bool') }),
  z.strictObject({
    type: z.literal('uint'),
    /** Such as `MW`, `km`, `%`, `year` or `turbines`. Without one, the number is taken as the source gives it. */
    unit: z.string().min(1).max(askLimits.unitLength).optional(),
    /** How many decimal places are kept: the answer is the amount times ten to this power. */
    scale: z.int().min(0).max(askLimits.scale),
    rounding: z.enum(roundings),
  }),
  z.strictObject({
    type: z.literal('choice'),
    options: z.array(z.string().min(1).max(askLimits.optionLength)).min(2).max(askLimits.options),
  }),
  z.strictObject({ type: z.literal('text') }),
])
/** What kind of answer an ask wants. */
export type AnswerFormat = z.infer<typeof answerFormatSchema>

const quantitySchema = z.object({
  /** Decimal digits with an optional point, such as `3.6` or `22500000`. */
  amount: z.string().regex(/^\d{1,78}(\.\d{1,78})?$/),
  unit: z.string().max(askLimits.unitLength).optional(),
})
/** A number in the unit that its source gives it in. Code converts, scales and rounds it. */
export type Quantity = z.infer<typeof quantitySchema>

export const opinionSchema = z.object({
  /** A boolean, a quantity, an option's index or a text, as the format asks. Left out, the critic abstains. */
  value: z.union([z.boolean(), quantitySchema, z.int().nonnegative(), z.string()]).optional(),
  /** The ids of the approved claims that it rests on. An answer needs at least one. */
  claims: z.array(z.string().max(8)).max(16),
  reason: z.string().transform((text) => text.slice(0, 500)),
})
/** What one critic makes of an ask. */
export type Opinion = z.infer<typeof opinionSchema>
