// Which period or row is highest, or lies beyond a bound.
import { findAmounts, fullValue } from '@scholar-swarm/sdk'
import { fitsPeriod, periodsIn, withoutPeriods, yearOf } from '../../text/periods.ts'
import { listOf } from '../../text/wording.ts'
import type { Located } from './cells.ts'
import type { Finder, Length } from './finder.ts'
import { opposite, type Sign } from './signs.ts'
import { outcomeOf, plainNumber, type Term, termOf } from './terms.ts'

const above = 'greater|more|higher|larger|bigger|above|over|exceed(?:s|ed)?|at least'
const below = 'less|lower|smaller|fewer|below|under|at most'

export const highest = /\b(?:larg|high|great|bigg)e(?:r|st)\b|\b(?:most|more|maximum)\b/i
export const lowest = /\b(?:small|low|few)e(?:r|st)\b|\b(?:least|less|lesser|minimum)\b/i

export function signOf(words: string): Sign {
  const sign = new RegExp(`^(?:${above})`, 'i').test(words) ? '>' : '<'
  return /^at /i.test(words) ? `${sign}=` : sign
}

export const comparing = new RegExp(String.raw`\b(${above}|${below})\b(?: than)? `, 'gi')

/** A bound such as "less than 10,000 thousand" or "negative", and the phrase without it. */
export function takeBound(phrase: string): { sign: Sign; bound: Term; written: string; rest: string } | undefined {
  for (const { 0: words, index } of phrase.matchAll(comparing)) {
    const after = phrase.slice(index + words.length)
    const [amount] = findAmounts(after)
    if (amount?.start !== 0) continue
    const rest = `${phrase.slice(0, index)} ${after.slice(amount.end)}`
    return { sign: signOf(words), bound: plainNumber(fullValue(amount)), written: after.slice(0, amount.end), rest }
  }
  const [word] = /\b(?:negative|positive)\b/i.exec(phrase) ?? []
  if (!word) return undefined
  return { sign: /^n/i.test(word) ? '<' : '>', bound: plainNumber('0'), written: '0', rest: phrase.replace(word, ' ') }
}

const bracketed = ({ parts }: Term) => (parts.length === 1 ? parts : ['(', ...parts, ')'])

export const compare = (left: Term, sign: Sign | '==', right: Term): Term => ({
  kind: 'number',
  parts: [...bracketed(left), ` ${sign} `, ...bracketed(right)],
})

const allOf = (tests: readonly Term[]): Term => ({
  kind: 'number',
  parts: tests.flatMap(({ parts }, at) => (at > 0 ? [' && ', ...parts] : parts)),
})

/** The one of some terms that is above, or below, all others, with the comparison that shows it. */
export function extremeOf(terms: readonly Term[], sign: '<' | '>'): { at: number; test: Term } | undefined {
  const tests = terms.map((term) =>
    allOf(terms.filter((other) => other !== term).map((other) => compare(term, sign, other))),
  )
  const at = terms.length > 1 ? tests.findIndex((test) => outcomeOf(test) === true) : -1
  const test = tests[at]
  return test && { at, test }
}

function periodNames(series: readonly Located[]): string[] {
  const years = series.map(({ period = '' }) => yearOf(period))
  return new Set(years).size === years.length
    ? years
    : series.map(({ cell, period }) => (cell.period ? cell.column : (period ?? '')))
}

/** "In which year was X highest?", or "… below 1,000?" `phrase` is what follows "which year". */
export async function whichPeriod(
  phrase: string,
  finder: Finder,
  length?: Length,
): Promise<{ text: string; test: Term } | undefined> {
  const bounded = takeBound(phrase)
  const among = periodsIn(bounded?.rest ?? phrase)
  const measure = withoutPeriods(bounded?.rest ?? phrase.replace(highest.test(phrase) ? highest : lowest, ' '))
  const all = await finder.series(measure, length)
  const isRange = among.length === 2 && !/\bor\b/.test(phrase)
  const [from = '', to = ''] = among.toSorted()
  const series = all.filter(
    ({ period = '' }) =>
      among.length === 0 || among.some((each) => fitsPeriod(each, period)) || (isRange && period > from && period < to),
  )
  const names = periodNames(series)
  if (series.length < Math.max(2, among.length)) return undefined
  if (!bounded) {
    if (!highest.test(phrase) && !lowest.test(phrase)) return undefined
    // Costs that are all shown as negative are spoken of by their size.
    const bySize = series.every(({ cell }) => cell.value?.startsWith('-'))
    const terms = series.map(
      (match): Term => (bySize ? { kind: 'amount', parts: ['abs(', match, ')'] } : termOf(match)),
    )
    const found = extremeOf(terms, highest.test(phrase) ? '>' : '<')
    return found && { text: names[found.at] ?? '', test: found.test }
  }
  // A bound is read in the table's own scale where, as written, it would part no figure from another.
  const inTable = plainNumber(
    fullValue({ value: findAmounts(bounded.written)[0]?.value ?? '0', scale: series[0]?.cell.scale }),
  )
  for (const bound of [bounded.bound, inTable]) {
    const holds = series.map((match) => outcomeOf(compare(termOf(match), bounded.sign, bound)) === true)
    if (!holds.includes(true) || !holds.includes(false)) continue
    const test = allOf(
      series.map((match, at) => compare(termOf(match), holds[at] ? bounded.sign : opposite[bounded.sign], bound)),
    )
    return { text: listOf(names.filter((_, at) => holds[at])), test }
  }
  return undefined
}
