// The times that a question or a sentence names, in the form that cells and sources carry.

export type Period = { period: string; start: number; end: number }

const months = Array.from({ length: 12 }, (_, month) =>
  new Date(Date.UTC(2000, month)).toLocaleString('en', { month: 'long', timeZone: 'UTC' }),
)
const ordinals = ['first', 'second', 'third', 'fourth']

const month = `(?<month>${months.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)}|\\.)?`).join('|')})`
const day = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`
const year = String.raw`(?<year>(?:1[5-9]|20)\d\d)`
const fiscal = '(?:(?:fiscal|financial)(?: year)? |FY ?)?'
const part = `(?:(?<part>[QH][1-4])|(?<ordinal>${ordinals.join('|')})[ -](?<of>quarter|half))`
const patterns = [
  String.raw`${year}-(?<number>\d\d)-(?<day>\d\d)`,
  `${day} (?:of )?${month},? ${year}`,
  `${month} ${day},? ?${year}`,
  `${month}(?:,? |-| of )${year}`,
  `${part},? (?:of |in )?${fiscal}${year}`,
  `${fiscal}${year} ?(?<part>[QH][1-4])`,
  `(?<ordinal>first) six months of ${fiscal}${year}`,
  // A year that straddles two goes by the second.
  String.raw`${fiscal}${year}/(?:20)?(?<second>\d\d)`,
  `${fiscal}${year}`,
  String.raw`FY? ?'?(?<short>\d\d)`,
].map((pattern) => new RegExp(String.raw`(?<![\w$€£.]|\d,)${pattern}(?![\w%]|[.,]\d{3}\b|\.\d)`, 'gi'))

const twoDigits = (number: number | string) => String(number).padStart(2, '0')

function periodOf(groups: Partial<Record<string, string>>): string {
  const { short, second, number, ordinal } = groups
  const inYear = short ? `20${short}` : second ? `${groups.year?.slice(0, 2)}${second}` : groups.year
  const named = months.findIndex((name) => name.slice(0, 3).toLowerCase() === groups.month?.slice(0, 3).toLowerCase())
  const within = ordinal ? `${groups.of?.charAt(0) ?? 'H'}${ordinals.indexOf(ordinal.toLowerCase()) + 1}` : groups.part
  const parts = [
    inYear,
    within?.toUpperCase() ?? number ?? (named >= 0 && twoDigits(named + 1)),
    groups.day && twoDigits(groups.day),
  ]
  return parts.filter(Boolean).join('-')
}

/** @example findPeriods('from FY2018 to March 3, 2019') // 2018 and 2019-03-03 */
export function findPeriods(text: string): Period[] {
  const found: Period[] = []
  for (const pattern of /\d\d/.test(text) ? patterns : []) {
    for (const { 0: whole, index: start, groups = {} } of text.matchAll(pattern)) {
      const end = start + whole.length
      if (!found.some((other) => other.start < end && start < other.end))
        found.push({ period: periodOf(groups), start, end })
    }
  }
  return found.sort((a, b) => a.start - b.start)
}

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

/** @example writePeriod('2019-03-03') // '3 March 2019' */
export function writePeriod(period: string): string {
  const [inYear, within, onDay] = period.split('-')
  return [onDay && Number(onDay), months[Number(within) - 1] ?? within, inYear].filter(Boolean).join(' ')
}

const leadIn =
  /(?:\b(?:in|for|during|of|at|as|on|from|to|between|and|over|across|through|vs\.?|versus|compared (?:to|with)|the|fiscal|financial|years?|periods?|end(?:ed|ing)?)\b[\s,-]*|[-–,] ?)*$/i

/** A phrase without its periods and the small words that bring them in. */
export function withoutPeriods(phrase: string): string {
  return findPeriods(phrase)
    .reduceRight(
      (text, { start, end }) =>
        `${text.slice(0, start).replace(leadIn, (lead) => ' '.repeat(lead.length))} ${text.slice(end)}`,
      phrase,
    )
    .replace(/\s+/g, ' ')
    .trim()
}
