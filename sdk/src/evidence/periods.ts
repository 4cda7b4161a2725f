// Days, months, quarters and years, as names, covers, sentences and questions write them.

/** `period` is `2019`, `2019-Q4`, `2019-H1`, `2019-07` or `2019-07-27`, and stands in the text from `start` to `end`. */
export type FoundPeriod = { period: string; start: number; end: number }

const year = '((?:1[5-9]|20)\\d\\d)'
const fiscal = '(?:FY|CY|(?:fiscal|financial)(?: year)?)'
const shortOrLongYear = `(?:(?:${fiscal} ?)?${year}|(?:FY ?|['’])(\\d\\d))`
const ordinals = ['first', 'second', 'third', 'fourth']

type Shape = [RegExp, (parts: (string | undefined)[]) => string | undefined]

function shape(pattern: string, read: Shape[1]): Shape {
  return [new RegExp(`(?<![\\p{sc=Latin}\\d$€£]|\\d[.,])(?:${pattern})(?![\\p{sc=Latin}\\d%]|[.,]\\d)`, 'giu'), read]
}

function dateOf(...parts: (string | number | undefined)[]): string | undefined {
  const date = parts.map((part) => String(part).padStart(2, '0')).join('-')
  return new Date(date).toJSON()?.startsWith(date) ? date : undefined
}

function fullYear(long?: string, short?: string): string {
  return long ?? `${Number(short) < 70 ? 20 : 19}${short}`
}

function monthNames(language: string): Map<string, number> {
  const names = new Map([['sept', 9]])
  for (const tag of new Set(['en', language])) {
    // With a day, a name takes the form that it has in a date.
    for (const options of [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const) {
      const format = new Intl.DateTimeFormat(tag, { ...options, timeZone: 'UTC', calendar: 'gregory' })
      for (let month = 0; month < 12; month++) {
        const name = format.formatToParts(Date.UTC(2001, month)).find(({ type }) => type === 'month')?.value ?? ''
        if (/^\p{L}+\.?$/u.test(name)) names.set(name.toLowerCase().replace('.', ''), month + 1)
      }
    }
  }
  return names
}

/** The longest way of writing comes first, so that it takes its year from the shorter ones. */
function shapesOf(language: string): Shape[] {
  const months = monthNames(language)
  const month = `(${[...months.keys()].join('|')})\\.?`
  const number = (name = '') => months.get(name.toLowerCase())
  const day = '(\\d\\d?)(?:st|nd|rd|th|er|\\.)?'
  return [
    shape(`${year}(?:[-./ ](\\d\\d)[-./ ](\\d\\d)|(\\d\\d)(\\d\\d))`, ([y, m, d, m2, d2]) =>
      dateOf(y, m ?? m2, d ?? d2),
    ),
    shape(`${year}年(\\d\\d?)月(?:(\\d\\d?)日)?`, ([y, m, d]) => (d ? dateOf(y, m, d) : dateOf(y, m))),
    shape(`${day}[ -](?:of |de )?${month},?[ -](?:de )?${year}`, ([d, m, y]) => dateOf(y, number(m), d)),
    shape(`${month}[ -]${day}(?:, ?| )${year}`, ([m, d, y]) => dateOf(y, number(m), d)),
    shape(`(\\d\\d?)\\.(\\d\\d?)\\.${year}`, ([d, m, y]) => dateOf(y, m, d)),
    // 01/02/2024 reads two ways, and gives its year only.
    shape(`(\\d\\d?)[/-](\\d\\d?)[/-]${year}`, ([a, b, y]) =>
      Number(a) > 12 || a === b ? dateOf(y, b, a) : Number(b) > 12 ? dateOf(y, a, b) : y,
    ),
    shape(`${month},?[ -](?:de |of )?${year}`, ([m, y]) => dateOf(y, number(m))),
    shape(
      `(Q[1-4]|H[12])(?: of| in|,)?[ -]?${shortOrLongYear}`,
      ([part, ...y]) => `${fullYear(...y)}-${part?.toUpperCase()}`,
    ),
    shape(
      `${shortOrLongYear}[ -]?(Q[1-4]|H[12])`,
      ([long, short, part]) => `${fullYear(long, short)}-${part?.toUpperCase()}`,
    ),
    shape(`([1-4])Q ?(?:${year}|(\\d\\d))`, ([quarter, ...y]) => `${fullYear(...y)}-Q${quarter}`),
    shape(
      `(${ordinals.join('|')})[ -](quarter|half)(?: of| in|,)? ${shortOrLongYear}`,
      ([nth = '', part = '', ...y]) => {
        const place = ordinals.indexOf(nth.toLowerCase()) + 1
        const letter = part.charAt(0).toUpperCase()
        return letter === 'H' && place > 2 ? undefined : `${fullYear(...y)}-${letter}${place}`
      },
    ),
    shape(`first six months of ${shortOrLongYear}`, (y) => `${fullYear(...y)}-H1`),
    // A year that straddles two goes by the second.
    shape(`(?:${fiscal} ?)?${year}/(?:19|20)?(\\d\\d)`, ([y, next]) =>
      Number(next) === (Number(y) + 1) % 100 ? String(Number(y) + 1) : undefined,
    ),
    // 2011-12 may be a month or a season, and 2023-24 is no month.
    shape(`${year}-(\\d\\d)`, ([y, m]) => (Number(m) === (Number(y) + 1) % 100 ? undefined : dateOf(y, m))),
    shape(`(?:${fiscal} ?)?${year}|FY ?['’]?(\\d\\d)`, (y) => fullYear(...y)),
  ]
}

const shapes = new Map<string, Shape[]>()

/**
 * The periods in a text, in its order. Months are named in English or in `language`. A number below `earliest` is no
 * year: in a file's name or on its cover, 1604 is more likely a code.
 */
export function findPeriods(text: string, language = 'en', earliest = '1900'): FoundPeriod[] {
  if (!/(?:1[5-9]|20|(?:FY|Q) ?|['’])\d\d/i.test(text)) return []
  const tag = /^[a-z]{2,3}(?=-|$)/.exec(language)?.[0] ?? 'en'
  const known = shapes.get(tag) ?? shapesOf(tag)
  shapes.set(tag, known)
  const found: FoundPeriod[] = []
  for (const [pattern, read] of known) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const { 0: whole, index: start } = match
      const end = start + whole.length
      const period = read(match.slice(1))
      if (period && period >= earliest && found.every((other) => other.end <= start || other.start >= end))
        found.push({ period, start, end })
    }
  }
  return found.sort((a, b) => a.start - b.start)
}

/** The first and last day of a period, which sort as text. Every month is given 31 days. */
export function daysOf(period: string): { first: string; last: string } {
  const [y, part, day] = period.split('-')
  const length = part === undefined ? 12 : ({ Q: 3, H: 6 }[part.charAt(0)] ?? 1)
  const lastMonth = part === undefined ? 12 : Number(part.replace(/^[QH]/, '')) * length
  const month = (number: number) => `${y}-${String(number).padStart(2, '0')}`
  return { first: `${month(lastMonth - length + 1)}-${day ?? '01'}`, last: `${month(lastMonth)}-${day ?? '31'}` }
}

export function isDay(period: string): boolean {
  return period.length === 10
}
