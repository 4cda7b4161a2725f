import { bulletLabel } from './symbols.ts'

/** One level of a numbered list. `format` is named as in Word, and `pattern` has `%1` for the first level's number. */
export type Level = {
  format: string
  pattern: string
  start: number
  font?: string
  /** It shows the numbers of all levels in digits. */
  isLegal?: boolean
  /** How many of the outer levels start it again. By default all do. */
  restartedBy?: number
}

export const maxListLevels = 10

const romanDigits = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
})

function roman(count: number): string {
  const [digit, worth] = romanDigits.find(([, each]) => each <= count) ?? []
  return digit && worth ? digit + roman(count - worth) : ''
}

function letters(alphabet: string, count: number): string {
  return alphabet.charAt((count - 1) % alphabet.length).repeat(Math.ceil(count / alphabet.length))
}

function chinese(count: number): string {
  const digit = (value: number) => ' 一二三四五六七八九'.charAt(value).trim()
  return (count >= 20 ? digit(Math.floor(count / 10)) : '') + (count >= 10 ? '十' : '') + digit(count % 10)
}

/** A number as a list shows it. A format that is not known here gives digits, which still tell its place. */
export function numeral(count: number, format: string): string {
  if (format === 'none' || format === 'bullet') return ''
  if (format === 'decimalZero') return String(count).padStart(2, '0')
  let shown = String(count)
  if (count < 1 || count > 3999) return shown
  if (format.endsWith('Roman')) shown = roman(count)
  else if (format.endsWith('Letter')) shown = letters('abcdefghijklmnopqrstuvwxyz', count)
  else if (format.startsWith('russian')) shown = letters('абвгдежзиклмнопрстуфхцчшщыэюя', count)
  else if (/^(?:chinese|japanese|taiwanese)Counting/.test(format) && count < 100) shown = chinese(count)
  return /upper/i.test(format) ? shown.toUpperCase() : shown
}

/** Counts the items of one list. */
export class Counter {
  readonly #counts: (number | undefined)[] = []

  /** The label of the next item at a depth, counted from 0. `start` gives that item a number of its own. */
  next(levels: readonly (Level | undefined)[], depth: number, start?: number): string {
    const level = levels[depth]
    if (!level || depth >= maxListLevels) return ''
    const counts = this.#counts
    for (let outer = 0; outer < depth; outer++) counts[outer] ??= levels[outer]?.start ?? 1
    counts[depth] = start ?? (counts[depth] ?? level.start - 1) + 1
    for (let inner = depth + 1; inner < counts.length; inner++)
      if (depth < (levels[inner]?.restartedBy ?? inner)) counts[inner] = undefined
    if (level.format === 'bullet') return bulletLabel(level.pattern, level.font)
    return level.pattern.replace(/%(\d)/g, (_, place) => {
      const { format = 'decimal', start = 1 } = levels[place - 1] ?? {}
      return numeral(counts[place - 1] ?? start, level.isLegal && format !== 'decimalZero' ? 'decimal' : format)
    })
  }
}

/** One use of a list in Word. Uses of the same `list` count on from one another, but for the levels in `restarts`. */
export type ListUse = { list: string | number; levels: (Level | undefined)[]; restarts: Map<number, number> }

/** Returns a function that gives the label of each numbered paragraph of a Word document, in order. */
export function listLabeller(): (use: ListUse | undefined, depth: number) => string {
  const counters = new Map<string | number, Counter>()
  return (use, depth) => {
    if (!use) return ''
    const counter = counters.get(use.list) ?? new Counter()
    counters.set(use.list, counter)
    const start = use.restarts.get(depth)
    use.restarts.delete(depth)
    return counter.next(use.levels, depth, start)
  }
}
