import { factorOf, type Measure, measureOf, type Quantity } from '@scholar-swarm/sdk'

/** A figure, and what it leaves possible: "over 8%" is a little more than 8, and "by 1990" any year until then. */
export type Amount = {
  /** Absent where no one number is stated, as in a range. */
  quantity?: Quantity
  measure: Measure
  value: number
  low: number
  high: number
  /** The words before it that make it a bound, if there are any. */
  bound?: Bound
}
type Bound = { words: string; side: 'above' | 'below' | 'near'; strict: boolean }

/** Each with how far below and above the figure the truth may lie, as a multiple of it. */
const bounds: [pattern: string, side: Bound['side'], strict: boolean, low: number, high: number][] = [
  ['not? (?:more|greater|later) than|at most|up to|as (?:much|many|high) as', 'below', false, 0, 1],
  ['not? (?:less|fewer|earlier) than|at least', 'above', false, 1, Infinity],
  [
    '(?:more|greater|higher|larger|bigger|longer|taller|deeper|wider|heavier|faster|older|hotter) than|over|above|exceed(?:s|ed|ing)?|in excess of',
    'above',
    true,
    1.0001,
    1.3,
  ],
  ['(?:less|fewer|lower|smaller|shorter|lighter|slower|younger|cheaper) than|under|below', 'below', true, 0, 0.9999],
  ['nearly|almost', 'near', false, 0.9, 1],
  ['about|around|roughly|approximately|some|circa|~', 'near', false, 0.95, 1.05],
]
const yearBounds: typeof bounds = [
  ['before|prior to|earlier than', 'below', true, 0, 0.9999],
  ['by|until', 'below', false, 0, 1],
  ['after|later than', 'above', true, 1.0001, Infinity],
]
const ending = ([pattern, ...rest]: (typeof bounds)[number]) =>
  [new RegExp(`(?<![a-z])(?:${pattern})(?: the year)? ?(?:US)?$`, 'i'), ...rest] as const
const [ofFigures, ofYears] = [bounds.map(ending), yearBounds.map(ending)]

const decimal = (value: number) => value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 })

export function amountOf(value: number, unit: string | undefined, before: string, isYear: boolean): Amount {
  const exact = { measure: measureOf(unit ?? ''), value, low: value, high: value }
  // Beyond this a float has lost digits.
  const quantity = value >= 0 && value < 1e21 ? { amount: decimal(value), unit } : undefined
  for (const [pattern, side, strict, low, high] of isYear ? ofYears : ofFigures) {
    const words = pattern.exec(before)?.[0]
    if (words === undefined) continue
    const isOpen = isYear || (low === 0 && strict)
    const bound = { words, side, strict }
    return { ...exact, quantity: isOpen ? undefined : quantity, low: value * low, high: value * high, bound }
  }
  return { ...exact, quantity }
}

/** An amount's value and ends, in its dimension's base unit. */
export function inBase({ measure, value, low, high }: Amount) {
  const factor = factorOf(measure)
  return { value: value * factor, low: low * factor, high: high * factor }
}

/** Whether two amounts are the same, as far as `tolerance`, a share of their size. */
export function areClose(a: Amount, b: Amount, tolerance = 1e-9): boolean {
  const [first, second] = [inBase(a).value, inBase(b).value]
  return Math.abs(first - second) <= tolerance * Math.max(Math.abs(first), Math.abs(second))
}

/** Whether two amounts leave no value that both allow. */
export function areApart(a: Amount, b: Amount): boolean {
  const [first, second] = [inBase(a), inBase(b)]
  return !areClose(a, b) && (first.high < second.low || second.high < first.low)
}
