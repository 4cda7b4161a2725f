// What a question wants of the rows that it is about.
import type { RowQuery } from '@scholar-swarm/sdk'
import type { Filter } from './filter.ts'
import { type Measure, measureIn } from './measures.ts'
import type { Column, Sheet } from './sheet.ts'
import { isGrammar, oneOf, type Token, type Words } from './tokens.ts'

export type Grouping = { column: Column; unit?: 'month' | 'quarter' | 'year' }

export type Asking =
  | { wants: 'figure' }
  /** One field of the only row that fits. */
  | { wants: 'field'; column: Column }
  /** The name in the one row that holds an extreme. With `agrees`, that name must also lead when rows are added up. */
  | { wants: 'row'; column: Column; agrees: boolean }
  /** The name whose rows come to the most or the least. */
  | { wants: 'leader'; by: Grouping; extreme: 'max' | 'min' }
export type Plan = Asking & { take: RowQuery['take']; measure?: Column }
export type Reader = { words: Words; sheet: Sheet; filter: Filter }

/** Verbs that only tie a row to its values. */
export const isTie = oneOf(
  'placed place made make come came work working belong located based stored held take took get got go went give gave log logged',
)
export const isPerson = oneOf('people person employee staff')

export function measureOf({ words, sheet, filter }: Reader, asked = words.unread): Measure | undefined {
  const found = measureIn(
    asked,
    sheet,
    filter.values.flatMap(({ by }) => by),
  )
  words.read(found?.by ?? [])
  // "The total amount over 100" names one column for both purposes.
  const [bound] = filter.bounds
  const isShared =
    bound &&
    words
      .before(bound.by)
      .slice(0, 2)
      .some(({ form }) => /^(?:total|sum|average|mean|highest|lowest)$/.test(form))
  return found ?? (isShared ? bound : undefined)
}

/** The words from some on that make one noun phrase, up to its plural. */
export function phraseAfter(from: readonly Token[], words: Words): Token[] {
  const rest = words.after(from)
  const start = rest.findIndex(({ form }) => !/^(?:of|the|our|total)$/.test(form))
  const phrase = rest.slice(Math.max(0, start))
  const end = phrase.findIndex((word) => words.isUnread(word) && isGrammar(word))
  return phrase.slice(0, end < 0 ? undefined : end)
}
