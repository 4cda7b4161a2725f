// The numbers of a sentence as sizes that can be compared: with their units, their rounding and words such as "over".
import { type FoundAmount, factorOf, findAmounts, fullValue, unitOf } from '@scholar-swarm/sdk'
import { findPeriods } from './periods.ts'
import type { Span } from './sentences.ts'

export type Quantity = Span & {
  /** As written, at its scale. */
  value: number
  /** In its dimension's base unit. */
  size: number
  /** Half the last written place: how far the true size may be if this one was rounded. */
  slack: number
  dimension?: string
  bound?: 'about' | 'above' | 'below'
  /** The words that say so, up to the number. */
  lead: string
  /** "One" and "second" are often no count at all, and "half" is no exact share. */
  isVague: boolean
}

const cardinals = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/)
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const ordinals = 'zeroth first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ')
const parts: Record<string, number> = { half: 2, third: 3, quarter: 4, fifth: 5, tenth: 10 }
const scales = ['hundred', 'thousand', 'million', 'billion']
const numberWord = `(?:${[...tens, ...cardinals, ...ordinals].join('|')})\\b`
const fraction = `(?:(?<count>a|one|two|three|four)[- ]|(?=half))(?<part>${Object.keys(parts).join('|')})s?(?= of\\b)`
const run = `${numberWord}(?: (?:${scales.join('|')})\\b|(?:(?<=ty)[- ]|(?<=[dn]) (?<=(?:${scales.join('|')}) )(?:and )?)${numberWord})*`
const spelled = new RegExp(`\\b(?:${fraction}|${run})`, 'gi')

const bounds: [Quantity['bound'], RegExp][] = [
  ['below', /\b(?:no|not) (?:more than|over) $/i],
  ['above', /\b(?:no|not) (?:less|fewer) than $/i],
  [
    'above',
    /(?:\b(?:(?:more|greater|higher|larger|bigger|longer|taller) than|over|above|at least|exceed(?:s|ed|ing)?) |[>≥] ?)$/i,
  ],
  ['below', /(?:\b(?:(?:less|fewer|lower|smaller|shorter) than|under|below|at most|up to|nearly|almost) |[<≤] ?)$/i],
  ['about', /(?:\b(?:about|around|roughly|approximately|some|close to|estimated|circa) |[~≈] ?)$/i],
]

/** @example spelledValue('two hundred and fifty thousand') // 250000 */
function spelledValue(words: string): number {
  let [total, group] = [0, 0]
  for (const word of words.split(/[- ]/)) {
    if (word === 'hundred') group *= 100
    else if (scales.includes(word)) [total, group] = [total + group * 1000 ** scales.indexOf(word), 0]
    else
      group += tens.includes(word)
        ? 20 + 10 * tens.indexOf(word)
        : Math.max(0, cardinals.indexOf(word), ordinals.indexOf(word))
  }
  return total + group
}

function spelledAmounts(text: string): FoundAmount[] {
  return [...text.matchAll(spelled)].flatMap(({ 0: words, index: start, groups: { count = 'a', part } = {} }) => {
    const place = { start, end: start + words.length }
    // The Three Gorges are a name.
    if (/^\p{Lu}\S* \p{Lu}/u.test(text.slice(start, place.end + 2))) return []
    const share = part && (100 * Math.max(1, spelledValue(count.toLowerCase()))) / (parts[part.toLowerCase()] ?? 1)
    return {
      ...place,
      ...(share ? { value: String(share), unit: '%' } : { value: String(spelledValue(words.toLowerCase())) }),
    }
  })
}

/** @example quantitiesIn('It makes over 1.5 GW.') // size 1.5e9, dimension 'power', bound 'above' */
export function quantitiesIn(text: string, language = 'en'): Quantity[] {
  const written = findAmounts(text, language)
  const words = language === 'en' ? spelledAmounts(text) : []
  const all = [...written, ...words].sort((a, b) => a.start - b.start)
  return all.map((amount, at) => {
    // In "5 to 10 million tonnes", the scale and the unit are those of both.
    const next = all[at + 1]
    const isRange = next && !amount.scale && /^ ?(?:[-–]|to) ?$/.test(text.slice(amount.end, next.start))
    const last = isRange ? next : amount
    const [, gap = '', first = '', second = ''] =
      /^([- ]?)(° ?[CF]|\p{L}+)(?:[- ](\p{L}+))?/u.exec(text.slice(last.end)) ?? []
    const long = second && first.length > 2 ? unitOf(first + second) : undefined
    const named = amount.unit || last.unit ? undefined : (long ?? unitOf(first.replace(' ', '')))
    const unit = named ?? unitOf(amount.unit ?? last.unit ?? '')
    const end = amount.end + (named && !isRange ? gap.length + first.length + (long ? second.length + 1 : 0) : 0)
    const before = text.slice(Math.max(0, amount.start - 20), amount.start)
    // The 95 of "1990–95" is a year.
    const century = /^\d\d$/.test(amount.value) ? (/(1\d|20)\d\d[-–/]$/.exec(before)?.[1] ?? '') : ''
    const value = fullValue({ value: century + amount.value, scale: last.scale }).toNumber()
    const [bound, sign] = bounds.find(([, each]) => each.test(before)) ?? []
    const places = amount.value.split('.')[1]?.length ?? -(/(?<=[1-9])0*$/.exec(amount.value)?.[0].length ?? 0)
    const said = text.slice(amount.start, end)
    return {
      text: said,
      start: amount.start,
      end,
      value,
      size: value * factorOf(unit),
      slack: (10 ** ((last.scale ?? 0) - places) / 2) * factorOf(unit),
      dimension: unit?.dimension,
      bound,
      lead: sign?.exec(before)?.[0] ?? '',
      isVague: words.includes(amount) && (amount.unit === '%' || /^(?:one|first|second|zero)$/i.test(said)),
    }
  })
}

/** Those of the things found in a text that are no part of a date. */
export function undated<Found extends Omit<Span, 'text'>>(found: readonly Found[], text: string): Found[] {
  const dates = findPeriods(text)
  return found.filter(({ start, end }) => !dates.some((date) => date.start < end && start < date.end))
}

/** What a text counts or measures. */
export const measuresIn = (text: string) => undated(quantitiesIn(text), text).filter(({ isVague }) => !isVague)
