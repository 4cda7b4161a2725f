// Which rows a question is about.
import { type Bound, takeBounds } from './bounds.ts'
import { readPeriod } from './dates.ts'
import { type Column, type Condition, isAmong, type Sheet } from './sheet.ts'
import { oneOf, type Token, type Words } from './tokens.ts'
import { conditionsOn, type Named, takeBlanks, takeFlags, takeValues } from './values.ts'

export type Filter = { where: Condition[]; values: Named[]; bounds: Bound[]; time?: Column }

const isState = oneOf('status stage')
const isPastAuxiliary = oneOf('was were been got we')

/** In "closed in May" the period is that of the closing, which the status does not date. Nor does it say what was open then. */
export function isUndatedEvent({ by, column }: Named, words: Words): boolean {
  const isParticiple = /(?:ed|^paid|^sent|^won|^lost|^done)$/i.test(by.at(-1)?.text ?? '')
  const [next] = words.after(by)
  const isNoun = (word?: Token) => word && /s$/.test(word.text)
  return (isParticiple || isState(column.head)) && (words.before(by).slice(0, 2).some(isPastAuxiliary) || !isNoun(next))
}

/** `undefined` if some condition cannot be put to this table. */
export function readFilter(words: Words, sheet: Sheet): Filter | undefined {
  // "Shipped in May" is about the date of shipping, whatever the status has become since.
  const dated = sheet.columns.some(
    ({ holds, words: own }) =>
      holds === 'dates' && words.unread.some((word) => /ed$/.test(word.form) && isAmong(word, own)),
  )
  const early = dated ? readPeriod(words, sheet) : { where: [] }
  const values = takeValues(words, sheet)
  const named = values && conditionsOn(values, words, sheet)
  const period = early?.column ? early : early && readPeriod(words, sheet)
  if (!values || !named || !period) return undefined
  if (period.column && values.some((value) => isUndatedEvent(value, words))) return undefined
  const flags = takeFlags(words, sheet)
  if (period.column && flags.length > 0) return undefined
  const bounds = takeBounds(words, sheet, named)
  if (!bounds) return undefined
  const where = [
    ...named,
    ...flags,
    ...takeBlanks(words, sheet),
    ...bounds.flatMap((each) => each.where),
    ...period.where,
  ]
  const summary = sheet.withoutSummaries.filter(
    ({ column }) => !where.some((each) => each.column === column && each.is === '='),
  )
  return { where: [...where, ...summary], values, bounds, time: period.column }
}
