// What a column of numbers is, going by its header.
import { dateIn, orderOf } from '@scholar-swarm/sdk'
import { timesOf } from './dates.ts'
import {
  type Column,
  type Condition,
  holding,
  isAmong,
  isKind,
  namedAmong,
  only,
  rowsWhere,
  type Sheet,
  valuesIn,
} from './sheet.ts'
import { isGrammar, oneOf, type Token } from './tokens.ts'

const isMoneyWord = oneOf('amount amt value total cost price revenue sales spend salary pay wage fee usd eur gbp')
const isPlainAmount = oneOf('amount amt value total cost spend usd eur gbp')
/** Rows that are sums of money, so that "total expenses" adds up their amounts and does not count them. */
export const isMoneyRow = oneOf('expense sale payment donation refund purchase cost spending')
const isOutgoing = oneOf('expense purchase cost spend spending')
const isSpending = oneOf('spend spent spending')
const isEarning = oneOf('earn earned earning')
const isWage = oneOf('salary wage pay')
const isFlowWord = oneOf('revenue sales spend spending cost hours')
const isRateWord = oneOf('price rate per percent percentage pct average avg rating score age margin ratio')
const isLevelWord =
  oneOf(`balance running cumulative ytd stock inventory headcount active outstanding open closing opening
  user subscriber member employee staff customer population store cash debt asset arr mrr`)
export const isPiece = oneOf('unit piece item')

export const isMoney = ({ head, cells }: Column) =>
  isMoneyWord(head) || cells.some(({ unit = '' }) => /\p{Sc}|^[A-Z]{3}$/u.test(unit))

/** What builds up from row to row, so that a name's own figure is the sum of its rows. */
export const isFlow = ({ head }: Column) => isFlowWord(head)

/** The column that says how many things a row stands for. */
export const quantitiesOf = (sheet: Sheet) =>
  holding(sheet, 'numbers').filter(({ name }) =>
    /^(?:units|pieces|pcs|quantity|qty)(?![a-z])|(?<![a-z])(?:units|quantity|qty|count)$|^(?:in )?stock$|^on.hand$/i.test(
      name,
    ),
  )

/** The column that says what a row came to, where no other could. */
export function amountOf(sheet: Sheet): Column | undefined {
  const isPlain = (word: Token) => isPlainAmount(word) || word.form === 'line' || isKind(word, sheet)
  return only(holding(sheet, 'numbers').filter(({ words, head }) => isPlainAmount(head) && words.every(isPlain)))
}

/** A date of expiry or of the last count is not the time at which a row's figures were taken. */
export const isTime = ({ name }: Pick<Column, 'name'>) =>
  /date|month|quarter|year|period|week/i.test(name) &&
  !/last|expir|due|hire|start|join|sign|regist|birth|found|built/i.test(name)

export function spansTime(sheet: Sheet, where: readonly Condition[]): boolean {
  const times = sheet.columns.filter((column) => isTime(column) && column.holds !== 'numbers')
  return times.some((time) => valuesIn(time, sheet.isWhole ? rowsWhere(sheet, where) : sheet.rows).length > 1)
}

export function spansYears(sheet: Sheet, where: readonly Condition[]): boolean {
  const rows = sheet.isWhole ? rowsWhere(sheet, where) : sheet.rows
  return timesOf(sheet).some(
    (time) => isTime(time) && new Set(valuesIn(time, rows).map((text) => /\d{4}/.exec(text)?.[0])).size > 1,
  )
}

/** Whether the rows are single days' events, and not each the figure of a month or a year. */
export const isLedger = (sheet: Sheet) =>
  timesOf(sheet).some(({ cells }) =>
    cells.some(({ text }) => /-\d\d-(?:0[2-9]|1\d|2[0-7])$/.test(dateIn(text, orderOf(text) ?? 'dayFirst') ?? '')),
  )

/** Rates do not add up, and nor do levels that were taken at different times. */
export function addsUp({ name, words, cells }: Column, sheet: Sheet, where: readonly Condition[]): boolean {
  const isRate =
    words.some(isRateWord) || /^unit[ _]?(?:cost|value)/i.test(name) || cells.some(({ unit }) => unit === '%')
  const isLevel = words.some(isLevelWord) && !words.some(({ form }) => /^(?:new|added|lost)$/.test(form))
  return !isRate && !(isLevel && spansTime(sheet, where))
}

export type Measure = { column: Column; by: Token[] }

/** The column of numbers that words speak of, by its header or by what the rows are. */
export function measureIn(asked: readonly Token[], sheet: Sheet, filters: readonly Token[] = []): Measure | undefined {
  const numbers = holding(sheet, 'numbers')
  const named = namedAmong(numbers, asked, sheet)
  if (named) return { column: named, by: asked.filter((word) => isAmong(word, named.words)) }
  const amount = amountOf(sheet)
  const isOfSpending = [...sheet.titles, ...(amount?.words ?? [])].some(isOutgoing)
  const by = asked.filter(
    (word) =>
      /^(?:amount|value)$/.test(word.form) ||
      (isMoneyRow(word) && isKind(word, sheet)) ||
      (isSpending(word) && isOfSpending),
  )
  const isOfMoney = by.length > 0 || (filters.some(isMoneyRow) && asked.every((word) => isGrammar(word)))
  if (amount && isOfMoney) return { column: amount, by }
  const wage = only(numbers.filter(({ words }) => words.some(isWage)))
  if (wage && asked.some(isEarning)) return { column: wage, by: asked.filter(isEarning) }
  const quantity = only(quantitiesOf(sheet))
  const units = asked.filter(({ text, form }) => /^(?:units|pieces)$/i.test(text) || form === 'quantity')
  return quantity && units.length > 0 ? { column: quantity, by: units } : undefined
}
