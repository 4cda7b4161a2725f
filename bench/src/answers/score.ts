import { findAmounts, fullValue } from '@scholar-swarm/sdk'

export type Mark = 'right' | 'wrong' | 'withheld'

/** Whole words, without case, accents, punctuation or articles. Scripts without spaces are compared as they run. */
function plain(text: string): string {
  const all =
    text
      .toLowerCase()
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}+/gu) ?? []
  return ` ${all.filter((word) => !['a', 'an', 'the'].includes(word)).join(' ')} `
}

/** Whether a text has each required answer, by one of its aliases. */
export function holds(text: string, answers: readonly (readonly string[])[]): boolean {
  return answers.every((aliases) => aliases.some((alias) => plain(text).includes(plain(alias))))
}

export const cutTo = (text: string, words: number) => text.split(/\s+/).slice(0, words).join(' ')

const isYear = (value: number) => Number.isInteger(value) && value >= 1900 && value <= 2100

/** The first figure that is not a year must be within 1% of the value or within its rounding, at any usual scale and of either sign. */
export function hasValue(text: string, value: number): boolean {
  const found = findAmounts(text).map((amount) => ({
    amount,
    isDate: /^(?:19|20)\d\d$/.test(text.slice(amount.start, amount.end)),
  }))
  if (isYear(value) && found[0]?.isDate) return Number(found[0].amount.value) === value
  const amount = found.find(({ isDate }) => !isDate)?.amount
  if (!amount) return false
  const places = String(value).split('.')[1]?.length ?? 0
  const slack = Math.max(Math.abs(value) / 100, places > 0 ? 10 ** -places / 2 : 0)
  const size = fullValue(amount).abs().toNumber()
  return [1, 1e3, 1e6, 1e9].some((scale) => Math.abs(size / scale - Math.abs(value)) <= slack)
}

export function tally(marks: readonly Mark[]): string {
  const share = (mark: Mark) => {
    const count = marks.filter((each) => each === mark).length
    return `${count} ${mark} (${Math.round((100 * count) / marks.length)}%)`
  }
  return `${share('right')}, ${share('wrong')}, ${share('withheld')}`
}

/** Rules and thresholds are set with the first half of a set in view, and the second half is the one that is published. */
export function halfOf<Row>(rows: readonly Row[], half: 'first' | 'second'): Row[] {
  const middle = Math.ceil(rows.length / 2)
  return half === 'first' ? rows.slice(0, middle) : rows.slice(middle)
}
