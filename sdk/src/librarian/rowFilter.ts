import { InputError } from '../errors.ts'
import { readAmount } from '../evidence/amounts.ts'
import { fullValue } from '../evidence/arithmetic.ts'
import type { RowQuery } from '../evidence/figure.ts'
import type { Cell } from '../evidence/table.ts'
import { dateIn, orderOf } from './dates.ts'

/** A query does not fit the table that it was put to. */
export class RowQueryError extends InputError {
  override readonly name = 'Rows.QueryError'
}

type Condition = RowQuery['where'][number]

const isoDate = /^\d{4}(?:-\d\d){1,2}(?!\d)/

/** Text without what does not change its meaning: its case, its spacing, and a stop at its end. */
export function fold(text: string): string {
  return text
    .normalize('NFKC')
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})[.,;]$/u, '')
    .toLowerCase()
}

const orders: Record<Exclude<Condition['is'], 'contains' | '=' | '!='>, (sign: number) => boolean> = {
  '<': (sign) => sign < 0,
  '<=': (sign) => sign <= 0,
  '>': (sign) => sign > 0,
  '>=': (sign) => sign >= 0,
}

/**
 * A test of one cell, which is `undefined` where it is empty. Numbers in `value` are written as in English.
 *
 * @throws RowQueryError when a cell can be put neither before nor after the value.
 */
export function cellTest({ column, is, value }: Condition): (cell: Cell | undefined) => boolean {
  const text = fold(value)
  const amount = readAmount(value)
  const number = amount && fullValue(amount)
  const isDate = /^\d{4}(?:-\d\d){0,2}$/.test(text)

  function compare(cell: Cell): number | undefined {
    if (cell.value && number && (!amount.unit || !cell.unit || amount.unit === cell.unit)) {
      return fullValue({ value: cell.value, scale: cell.scale }).cmp(number)
    }
    // A day lies within its month and its year.
    const date = isDate ? isoDate.exec(cell.text)?.[0].slice(0, text.length) : undefined
    if (date) return date < text ? -1 : Number(date > text)
    // A year or a number that serves as a label has no value of its own.
    const written = number && !cell.value && /^\d+$/.test(cell.text) && readAmount(cell.text)
    return written ? fullValue(written).cmp(number) : undefined
  }

  if (is === 'contains') return (cell) => fold(cell?.text ?? '').includes(text)
  if (is === '=' || is === '!=') {
    const isEqual = (cell?: Cell) =>
      cell ? (compare(cell) ?? Number(fold(cell.text) !== text)) === 0 || (!number && fold(cell.text) === text) : !text
    return (cell) => isEqual(cell) === (is === '=')
  }
  const order = orderOf(text)
  const day = isDate || order ? (dateIn(text) ?? text) : undefined
  /** A date in another style has an order only where it is as exact as the value. */
  function compareWritten(cell: Cell): number | undefined {
    const date = day && dateIn(cell.text, order)?.slice(0, day.length)
    return date && date.length === day.length ? (date < day ? -1 : Number(date > day)) : undefined
  }

  if (!number && !day) {
    throw new RowQueryError(`"${value}" is neither a number nor a date, so "${is}" cannot be applied to it.`, {
      fix: 'Give a number such as 1,200.5 or a date such as 2024-03-31, or use =, != or contains.',
    })
  }
  return (cell) => {
    if (!cell || !/\d/.test(cell.value ?? cell.text)) return false
    const sign = compare(cell) ?? compareWritten(cell)
    if (sign !== undefined) return orders[is](sign)
    throw new RowQueryError(
      `"${cell.text.slice(0, 80)}" in the column "${column}" cannot be compared with "${value}".`,
      {
        fix: 'Only dates, and numbers of one unit, have an order. For dates such as 04/03/2024, give a day after the 12th in their style.',
      },
    )
  }
}
