// The period that a question names, as conditions on the column of dates that it means.
import { type DateOrder, dateIn, daysOf, type FoundPeriod, isDay, orderOf } from '@scholar-swarm/sdk'
import { findPeriods, writePeriod } from '../../../text/periods.ts'
import { type Column, type Condition, isAmong, isKind, only, type Sheet } from './sheet.ts'
import { isGrammar, oneOf, type Token, tokensOf, type Words } from './tokens.ts'

const dayMs = 86_400_000
const isTimeWord = oneOf('date datetime day time timestamp month year period week')
/** What happens to a record when it comes to be. Its date is the record's own. */
const origins = tokensOf(
  'created opened placed raised issued filed received posted submitted logged made transaction txn',
)
const isOrigin = (word: Token) => isAmong(word, origins)
const months = Array.from({ length: 12 }, (_, at) => String(at + 1).padStart(2, '0'))

export const timesOf = ({ columns }: Sheet) => columns.filter(({ holds }) => holds === 'dates' || holds === 'years')

function styleOf({ cells }: Column): { order?: DateOrder; dates: string[] } | undefined {
  const orders = new Set(cells.flatMap(({ text }) => orderOf(text) ?? []))
  const [order] = orders
  const written = cells.filter(({ text }) => /\d/.test(text))
  const dates = written.flatMap(({ text }) => (/^\d{4}$/.test(text) ? text : (dateIn(text, order) ?? [])))
  return orders.size > 1 || dates.length < written.length ? undefined : { order, dates }
}

/** The days, months or years in a column. None, if one of them can be read in two ways. */
export const datesIn = (column: Column) => styleOf(column)?.dates ?? []

function shifted(day: string, days: number): string {
  return new Date(Date.parse(day) + days * dayMs).toISOString().slice(0, 10)
}

function firstAndLast(period: string): { first: string; last: string } {
  const { first, last } = daysOf(period)
  // A 31st that the month lacks runs over into the next.
  const over = shifted(last, 0)
  return { first, last: over === last ? last : shifted(over, -Number(over.slice(8))) }
}

type Span = { first?: string; last?: string }

function conditionsOf(column: Column, { first, last }: Span): Condition[] | undefined {
  const { order, dates = [] } = styleOf(column) ?? {}
  const length = only([...new Set(dates.map((date) => date.length))])
  if (!length) return undefined
  // A column of months cannot be cut at a day, nor one of years at a month.
  const cutsUnit = (day: string | undefined, step: number) => day && shifted(day, step).startsWith(day.slice(0, length))
  if (cutsUnit(first, -1) || cutsUnit(last, 1)) return undefined
  const bound = (day: string | undefined, is: '>=' | '<='): Condition[] => {
    if (!day) return []
    if (!order) return [{ column: column.name, is, value: day.slice(0, length) }]
    // Only a day after the 12th tells the librarian which way round the column's dates are.
    const isClear = Number(day.slice(8)) > 12
    const [y, m, d] = (isClear ? day : shifted(day, is === '>=' ? -1 : 1)).split('-')
    const value = (order === 'dayFirst' ? [d, m, y] : [m, d, y]).join('/')
    return [{ column: column.name, is: isClear ? is : is === '>=' ? '>' : '<', value }]
  }
  const where = [...bound(first, '>='), ...bound(last, '<=')]
  if (order && where.some(({ value }) => !orderOf(value))) return undefined
  const [from, to] = where
  return from && column.holds === 'years' && from.value === to?.value ? [{ ...from, is: '=' }] : where
}

export const during = (column: Column, period: string) => conditionsOf(column, firstAndLast(period))

/** Whether a column dates the rows themselves, as "Ship date" does those of shipments. */
const isOwnDate = ({ words }: Column, sheet: Sheet) =>
  words.every(
    (word) =>
      isTimeWord(word) ||
      isOrigin(word) ||
      isKind(word, sheet) ||
      sheet.titles.some(({ form }) => form === `${word.form}ment`),
  )

/** The column that a question names by its event, as "hired" does, or else the only one that is the rows' own date. */
export function timeIn(words: Words, sheet: Sheet): Column | undefined {
  const eventOf = (column: Column) => column.words.filter((word) => !isTimeWord(word) && !isKind(word, sheet))
  const named = timesOf(sheet).filter(
    (column) => eventOf(column).length > 0 && eventOf(column).every((word) => isAmong(word, words.unread)),
  )
  const own = timesOf(sheet).filter((column) => isOwnDate(column, sheet))
  const days = own.filter(({ holds }) => holds === 'dates')
  return only(named.length > 0 ? named : days.length > 0 ? days : own)
}

/** Whether a column's figures belong to another's dates. "Amount paid" is not dated by "Date filed". */
export function isDatedBy({ words }: Column, time: Column, sheet: Sheet): boolean {
  const events = words.filter((word) => /(?:ed|^paid)$/.test(word.form) && !isKind(word, sheet))
  return time.words.every(isTimeWord) || events.every((word) => isAmong(word, time.words))
}

/** Reads the words for a column's event. "Closed in May" says nothing of when a ticket was created. */
export function readEvent(column: Column, words: Words, sheet: Sheet): void {
  const isOwn = isOwnDate(column, sheet)
  const isEvent = (word: Token) =>
    (isAmong(word, column.words) && !isAmong(word, sheet.titles) && !isKind(word, sheet)) ||
    word.form === 'dated' ||
    (isOwn && isOrigin(word) && /(?:ed|made)$/.test(word.form))
  words.read(words.unread.filter((word) => isEvent(word) && !/^(?:day|week|month|year)$/.test(word.form)))
}

/** Periods with their years. A month or a quarter without one takes that of the next period, or the column's only year. */
function periodsOf(words: Words, sheet: Sheet): FoundPeriod[] {
  const isUnread = ({ start, end }: FoundPeriod) => words.within(start, end).every((word) => words.isUnread(word))
  const full = findPeriods(words.text).filter(isUnread)
  const column = timeIn(words, sheet)
  const years = column && sheet.isWhole ? new Set(datesIn(column).map((date) => date.slice(0, 4))) : []
  const short = words.unread.flatMap(({ text, start, end }) => {
    const month = months.find((each) => writePeriod(`0-${each}`).startsWith(`${text} `))
    const part = month ?? /^(?:Q[1-4]|H[12])$/.exec(text)?.[0]
    const year = full.find((each) => each.start > start)?.period.slice(0, 4) ?? only([...years])
    const isInside = full.some((each) => each.start <= start && end <= each.end)
    return part && year && !isInside ? { period: `${year}-${part}`, start, end } : []
  })
  return [...full, ...short].sort((a, b) => a.start - b.start)
}

function spanOf(periods: readonly FoundPeriod[], words: Words): Span | undefined {
  const [from, to, third] = periods
  if (!from || third) return undefined
  const { first, last } = firstAndLast(from.period)
  const before = words.text.slice(0, from.start)
  const lead = /(?:on or )?\b(?:before|after|since|prior to|between|during) (?:the )?$/i.exec(before)
  words.read(words.within(lead?.index ?? from.start, (to ?? from).end))
  const word = lead?.[0].toLowerCase().replace(/ (?:the )?$/, '') ?? 'during'
  if (to) {
    const joint = word === 'between' ? /^ and $/ : word === 'during' ? /^ ?(?:[-–]|to|through) ?$/ : undefined
    const end = firstAndLast(to.period).last
    return joint?.test(words.text.slice(from.end, to.start)) && first < end ? { first, last: end } : undefined
  }
  // "As of May" and "by May" reach back, and "from 1 May" forward, by more than the question says.
  if (/\b(?:as (?:of|at)|by|to|at) $/i.test(before) || (/\bfrom $/i.test(before) && isDay(from.period)))
    return undefined
  const spans: Record<string, Span> = {
    during: { first, last },
    before: { last: shifted(first, -1) },
    'prior to': { last: shifted(first, -1) },
    'on or before': { last },
    after: { first: shifted(last, 1) },
    since: { first },
    'on or after': { first },
  }
  return spans[word]
}

/** `undefined` if the question names a period that the table cannot be cut to. */
export function readPeriod(words: Words, sheet: Sheet): { column?: Column; where: Condition[] } | undefined {
  const periods = periodsOf(words, sheet)
  const [first] = periods
  if (!first) return { where: [] }
  const column = timeIn(words, sheet)
  const written = words.within(first.start, first.end)
  if (!column) {
    const [lead] = words.before(written)
    const isTitled = periods.length === 1 && isGrammar(lead) && written.every((word) => isAmong(word, sheet.titles))
    if (isTitled && timesOf(sheet).length === 0) words.read(written)
    return { where: [] }
  }
  // A fiscal year has its own days, and 03/04/2025 in a question is read as no more than its year.
  const isUnclear = ({ period, start, end }: FoundPeriod) =>
    column.holds === 'dates' && period.length === 4 && end - start > 4
  const span =
    periods.some(isUnclear) || /\bFY|fiscal/i.test(words.text) !== /^fy|fiscal/i.test(column.name)
      ? undefined
      : spanOf(periods, words)
  const where = span && conditionsOf(column, span)
  readEvent(column, words, sheet)
  return where && { column, where }
}
