// The dates in a column of records, in whatever style an export wrote them.
import { findPeriods } from '../evidence/periods.ts'

export type DateOrder = 'dayFirst' | 'monthFirst'

const inDigits = /^(\d\d?)[/-](\d\d?)[/-](\d{4})(?!\d)/
const timeOfDay = /(?:,? |T)\d\d?:\d\d.*$/i

/** Which way round a date such as 31/01/2025 is, if it can only be read in one. */
export function orderOf(text: string): DateOrder | undefined {
  const [, first, second] = inDigits.exec(text) ?? []
  return Number(first) > 12 ? 'dayFirst' : Number(second) > 12 ? 'monthFirst' : undefined
}

/** The day or month that a whole text is, as `2025-03-04` or `2025-03`. 04/03/2025 is none without an `order`. */
export function dateIn(written: string, order?: DateOrder): string | undefined {
  const text = written.trim().replace(timeOfDay, '')
  if (/^\d{4}-(?:0[1-9]|1[0-2])$/.test(text)) return text
  const [, first = '', second = '', year] = inDigits.exec(text) ?? []
  const parts = (order === 'dayFirst' ? [second, first] : [first, second]).map((part) => part.padStart(2, '0'))
  const plain = year && order ? [year, ...parts].join('-') : text
  const [found] = /^\d+$/.test(plain) ? [] : findPeriods(plain)
  return found?.start === 0 && found.end === plain.length && /-\d/.test(found.period) ? found.period : undefined
}
