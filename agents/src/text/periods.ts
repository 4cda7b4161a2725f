// The times that a question or a sentence names, in the form that cells and sources carry.
import { type FoundPeriod, findPeriods as findSince } from '@scholar-swarm/sdk'
import { remembering } from './terms.ts'

/** @example findPeriods('from FY2018 to March 3, 1790') // 2018 and 1790-03-03 */
export const findPeriods = remembering(4000, (text): readonly FoundPeriod[] => findSince(text, 'en', '1500'))

export const periodsIn = (text: string) => [...new Set(findPeriods(text).map(({ period }) => period))]

export const yearOf = (period: string) => period.slice(0, 4)

/** The same time, a year before. A fiscal year need not end on the same day twice, so a date becomes its year. */
export function yearBefore(period: string): string {
  return `${Number(yearOf(period)) - 1}${/-[QH]/.test(period) ? period.slice(4) : ''}`
}

/** Whether what is stated for one period answers for another. A quarter is not its year, though a date may stand for it. */
export function fitsPeriod(asked: string, stated: string): boolean {
  if (/[QH]/.test(asked + stated)) return asked === stated
  return stated.startsWith(asked) || asked.startsWith(stated)
}

export const months = 'January February March April May June July August September October November December'.split(' ')

/** @example writePeriod('2019-03-03') // '3 March 2019' */
export function writePeriod(period: string): string {
  const [inYear, within, onDay] = period.split('-')
  return [onDay && Number(onDay), months[Number(within) - 1] ?? within, inYear].filter(Boolean).join(' ')
}

const leadIn =
  /(?:\b(?:in|for|during|of|at|as|on|from|to|between|and|over|across|through|vs\.?|versus|compared (?:to|with)|the|fiscal|financial|years?|periods?|end(?:ed|ing)?)\b[\s,-]*|[-–,] ?)*$/i

/** A phrase without its periods and the small words that bring them in. */
export function withoutPeriods(phrase: string): string {
  const cut = (text: string, { start, end }: FoundPeriod) =>
    `${text.slice(0, start).replace(leadIn, (lead) => ' '.repeat(lead.length))} ${text.slice(end)}`
  return findPeriods(phrase).reduceRight(cut, phrase).replace(/\s+/g, ' ').trim()
}
