import { factorOf, type Unit, unitOf } from '@scholar-swarm/sdk'

export type Figure = {
  /** Usually one. "1.200" has two readings, and the 95 of "1990–95" also stands for 1995. */
  values: number[]
  /** Half the last written place: how far the true value may be if this one was rounded. */
  slack: number
  unit?: Unit
  bound?: 'about' | 'above' | 'below'
  /** For "the 1980s" or "the 20th century": the first and last year. */
  years?: [number, number]
  /** "One", "first" and "second" are often no count at all. */
  vague: boolean
}

const table = (names: string, value: (index: number) => number) =>
  names.split(/\s+/).map((name, index): [string, number] => [name, value(index)])

const numberWords = new Map([
  ...table(
    `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen`,
    (index) => index,
  ),
  ...table(
    `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
    sixteenth seventeenth eighteenth nineteenth twentieth`,
    (index) => index + 1,
  ),
  ...table('twenty thirty forty fifty sixty seventy eighty ninety', (index) => 20 + 10 * index),
  ['twice', 2],
  ['dozen', 12],
])

const fractions = new Map([
  ['half', 50],
  ['third', 100 / 3],
  ['quarter', 25],
  ['fifth', 20],
  ['tenth', 10],
])

const scales = new Map([
  ...table('hundred', () => 100),
  ...table('thousand k', () => 1e3),
  ...table('million mn mio millionen millions millones', () => 1e6),
  ...table('billion bn mrd milliarden milliards', () => 1e9),
  ...table('trillion tn', () => 1e12),
  ['万', 1e4],
  ['亿', 1e8],
])

const bounds: [Figure['bound'], RegExp][] = [
  ['below', /\b(?:no|not) (?:more than|over)$/],
  ['above', /\b(?:no|not) (?:less|fewer) than$/],
  ['above', /(?:\b(?:(?:more|greater|higher) than|over|above|at least|exceed(?:s|ed|ing)?|upwards of)|[>≥])$/],
  ['below', /(?:\b(?:(?:less|fewer|lower) than|under|below|at most|up to|nearly|almost)|[<≤])$/],
  ['about', /(?:\b(?:about|around|roughly|approximately|some|close to|estimated|circa|etwa|rund|environ)|[~≈])$/],
]

function readings(digits: string, english: boolean): { values: number[]; slack: number } {
  const plain = digits.replace(/[−–]/, '-').replace(/\s|[a-z]+$/g, '')
  const pointed = plain.replace(/,(?=\d{3}(?!\d)|\d\d,\d{3})/g, '')
  const commaed = plain.replace(/\.(?=\d{3}(?!\d))/g, '').replace(',', '.')
  const valid = [pointed, commaed].filter((text) => !Number.isNaN(Number(text)))
  const [first = ''] = valid
  const decimals = first.split('.')[1]?.length ?? -(/0*$/.exec(first)?.[0].length ?? 0)
  return { values: (english ? valid.slice(0, 1) : valid).map(Number), slack: 10 ** -decimals / 2 }
}

/** "Half of" or "two thirds of", as a percentage. */
function readShare(lower: (offset: number) => string): { percent: number; length: number } | undefined {
  if (lower(0) === 'half' && lower(1) === 'of' && !/^(?:first|second|last|latter|\w+ern)$/.test(lower(-1)))
    return { percent: 50, length: 1 }
  const count = lower(0) === 'a' ? 1 : numberWords.get(lower(0))
  const part = fractions.get(lower(1).replace(/s$/, ''))
  return count && part && lower(2) === 'of' && !/^(?:first|second|third|fourth)$/.test(lower(0))
    ? { percent: count * part, length: 2 }
    : undefined
}

function yearsOf(word: string, value: number, next: string): Figure['years'] {
  if (/^\d{3}0s$/.test(word)) return [value, value + (value % 100 === 0 ? 99 : 9)]
  return next === 'century' ? [value * 100 - 100, value * 100] : undefined
}

/** Reads the figure that starts at `words[at]`, with its scale and unit, and says how many words it takes. */
export function readFigure(words: readonly string[], at: number, english: boolean) {
  const lower = (offset: number) => words[at + offset]?.toLowerCase() ?? ''
  // Most words can start no figure, and are spared the tests below.
  if (!/^(?:[-−–]?\d|[$€£¥]$|a$|half$)/.test(lower(0)) && !numberWords.has(lower(0))) return undefined
  const before = [lower(-3), lower(-2), lower(-1)].join(' ')
  const bound = bounds.find(([, pattern]) => pattern.test(before))?.[0]
  const share = english ? readShare(lower) : undefined
  if (share)
    return {
      figure: { values: [share.percent], slack: 1, unit: unitOf('%'), bound, vague: true } satisfies Figure,
      length: share.length,
    }

  const currency = /^[$€£¥]$/.test(lower(0)) ? unitOf(lower(0)) : undefined
  let length = currency ? 1 : 0
  const head = lower(length++)
  const spelled = english
    ? (numberWords.get(head) ?? (head === 'a' && scales.has(lower(1)) ? 1 : undefined))
    : undefined
  if (spelled === undefined && !/^[-−–]?\d/.test(head)) return undefined

  let { values, slack } = spelled === undefined ? readings(head, english) : { values: [spelled], slack: 0.5 }
  if (values.length === 0) return undefined
  const ones = numberWords.get(lower(length)) ?? 10
  if (spelled !== undefined && spelled >= 20 && ones < 10) {
    values = [spelled + ones]
    length++
  }
  const year = /^\d\d$/.test(head) && /^(?:1\d|20)\d\d$/.test(lower(-1)) ? lower(-1).slice(0, 2) + head : undefined
  if (year) values.push(Number(year))

  const scale = scales.get(lower(length)) ?? (currency && { m: 1e6, b: 1e9 }[lower(length)])
  if (typeof scale === 'number') {
    values = values.map((value) => value * scale)
    slack *= scale
    length++
  }
  // In "5 to 10 million", the scale may be that of both.
  const rest = /^(?:to|and|or)$/.test(lower(length)) ? length + 1 : length
  const shared = /^\d/.test(lower(rest)) ? scales.get(lower(rest + 1)) : undefined
  if (shared) values.push(...values.map((value) => value * shared))

  const pair = lower(length + 1).length > 0 && /^(?:per|degrees|percentage|\w*watt|amp\w*)$/.test(lower(length))
  const long = pair ? unitOf(lower(length) + lower(length + 1)) : undefined
  const unit = currency ?? long ?? unitOf(words[at + length] ?? '')
  if (unit && !currency) length += long ? 2 : 1

  const years = yearsOf(head, values[0] ?? 0, lower(length))
  const vague = length === 1 && /^(?:one|first|second|zero)$/.test(head)
  return { figure: { values, slack, unit, bound, years, vague } satisfies Figure, length }
}

/** Whether a figure in a source bears out a claimed one: the same, converted, or rounded and said to be. */
export function bearsOut(stated: Figure, claimed: Figure): boolean {
  const [from = 0, to = -1] = claimed.years ?? []
  if (!stated.unit && stated.values.some((year) => year >= from && year <= to)) return true
  const units = stated.unit && claimed.unit ? { from: stated.unit, to: claimed.unit } : undefined
  if (units && units.from.dimension !== units.to.dimension) return false
  const opposed = new Set([stated.bound, claimed.bound])
  if (opposed.has('above') && opposed.has('below')) return false
  const factor = units ? factorOf(units.from) / factorOf(units.to) : 1

  return stated.values.some((raw) =>
    claimed.values.some((value) => {
      const gap = raw * factor - value
      const size = Math.abs(value)
      if (Math.abs(gap) <= size * 1e-9) return true
      if (units?.to.dimension === 'share' && (stated.vague || claimed.vague))
        return Math.abs(gap) <= (claimed.vague && claimed.bound ? 4 : 1)
      // A year is never a rounded other year, and a bare number is no rounded quantity.
      const isYear = !claimed.unit && Number.isInteger(value) && value > 1000 && value < 2100 && !claimed.bound
      if (isYear || Boolean(stated.unit) !== Boolean(claimed.unit)) return false
      if (stated.slack * factor >= claimed.slack && factor === 1) return false
      if (claimed.bound === 'above') return gap > 0 && gap < 2 * claimed.slack
      if (claimed.bound === 'below') return gap < 0 && -gap < Math.min(2 * claimed.slack, size / 5)
      const saidRounded = claimed.bound === 'about' || factor !== 1 || claimed.slack >= 5000 || !Number.isInteger(raw)
      return saidRounded && Math.abs(gap) <= Math.min(claimed.slack, size / (claimed.bound ? 10 : 25))
    }),
  )
}
