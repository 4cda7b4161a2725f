// The part of a contest's conditions that entrants write to and judges apply. The contract knows only its hash.
import { z } from 'zod'

const maxEntryWords = 20_000

/** Text that a person wrote. The message suits a field that was left out or left empty. */
export function prose(length: number, what: string) {
  return z
    .string(`is missing. Give ${what}, in quotes`)
    .trim()
    .min(1, `is empty. Give ${what}`)
    .max(length, `is longer than ${length} characters`)
    .refine((text) => text.isWellFormed(), 'has a broken character')
}

export function whole(least: number, most: number, what: string) {
  const advice = `must be ${what}: a whole number from ${least} to ${most}`
  return z.int(advice).min(least, advice).max(most, advice)
}

const criterionSchema = z.strictObject({
  /** `covers` names a subject to deal with, `states` a statement to make, and `quality` anything that takes judgement. */
  kind: z.enum(['covers', 'states', 'quality'], 'must be "covers", "states" or "quality"'),
  text: prose(300, 'the criterion'),
  weight: whole(1, 100, 'its weight').default(1),
  /** An entry that misses it gets a no, whatever else it meets. */
  required: z.boolean('must be true or false').default(false),
})
export type Criterion = z.infer<typeof criterionSchema>

const safeguardSchema = z.strictObject({
  what: prose(300, 'what must not get worse'),
  breach: prose(300, 'a sentence that would be true if it got worse'),
})

function listOf<Item extends z.ZodType>(item: Item, most: number, table: string) {
  const advice = `needs from 1 to ${most} tables named [[${table}]]`
  return z.array(item, advice).min(1, advice).max(most, advice)
}

export const briefShape = {
  title: prose(200, "the contest's name"),
  problem: prose(8000, 'the problem that entrants are to solve'),
  deliverable: z.strictObject(
    {
      description: prose(2000, 'what an entry is to be'),
      maxWords: whole(1, maxEntryWords, 'the most words in an entry'),
    },
    'is missing. Add a [deliverable] table with description and maxWords',
  ),
  rubric: z.strictObject(
    {
      /** The share of the weights that an entry must meet for a judge's yes. */
      passPercent: whole(1, 100, 'the percentage of the weights that earns a yes'),
      criteria: listOf(criterionSchema, 12, 'rubric.criteria'),
    },
    'is missing. Add a [rubric] table with passPercent, and a [[rubric.criteria]] table for each criterion',
  ),
  mustNotWorsen: listOf(safeguardSchema, 6, 'mustNotWorsen'),
}

export type Brief = z.infer<z.ZodObject<typeof briefShape>>
