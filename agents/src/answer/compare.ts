import { inBase } from './amounts.ts'
import type { Fact } from './facts.ts'
import { agreedReading } from './figure.ts'
import { conflicting, type Inquiry, type Outcome, silent } from './inquiry.ts'
import { keysOf } from './lexicon.ts'
import { dimensionOf, type Reading, readingsOf } from './lookup.ts'
import { matchOf, required, standsFor } from './match.ts'
import type { Assertion } from './question.ts'
import { type Term, termsOf } from './terms.ts'

/** That `first` has more of a quality than `second`, or less. Without a quality it is time, and later is more. */
export type Comparison = { first: Term[]; second: Term[]; quality: Term[]; isMore: boolean; isTime: boolean }

const timeWords = /^(?:before|after|earlier|later|predate)$/
const age = keysOf('old')
const dimensions: [Set<string>, string[]][] = [
  [keysOf('powerful capacity output power'), ['power', 'energy']],
  [keysOf('tall long deep wide height length far'), ['length']],
  [keysOf('weigh heavy'), ['mass']],
]
/** A size can be any of these, and both sides have to give it in the same. */
const sizes = [
  'power',
  'energy',
  'area',
  'length',
  'volume',
  'mass',
  'dollars',
  'euros',
  'sterling',
  'share',
  'time',
  'celsius',
  'length per time',
]

export function comparisonIn({ subject, predicate }: Assertion): Comparison | undefined {
  const at = predicate.findIndex(({ lower }) => lower === 'than' || /^(?:before|after|predate)$/.test(lower))
  // In "less than coal when burned" the last words hold for both sides.
  const cut = predicate.findIndex(
    ({ lower }, place) =>
      place > at + 1 && /^(?:when|per|for|by|in)$/.test(lower) && predicate[place + 1]?.kind === 'word',
  )
  const second = predicate.slice(at + 1, cut < 0 ? undefined : cut)
  const before = [...predicate.slice(0, at), ...(cut < 0 ? [] : predicate.slice(cut))]
  const time = predicate.slice(0, at + 1).find(({ lower }) => timeWords.test(lower))
  const degree = before.find(({ kind, rank }) => kind === 'degree' && rank === undefined)
  if (at < 0 || required(second).length === 0 || !(time ?? degree)) return undefined
  const quality = before.filter((term) => term !== time && term !== degree)
  const isAge = quality.some(({ key }) => age.has(key))
  const isMore = time ? /^(?:after|later)$/.test(time.lower) : (degree?.key === 'more') !== isAge
  // In "higher in 2023 than in 2022" the subject is on both sides.
  const years = required(second).every(({ kind }) => kind === 'year')
    ? [...subject, ...quality].filter(({ kind }) => kind === 'year')
    : []
  const thing = years.length > 0 ? subject.filter((term) => !years.includes(term)) : []
  return {
    first: years.length > 0 ? [...thing, ...years] : subject,
    second: [...thing, ...second],
    quality: quality.filter((term) => !age.has(term.key) && !years.includes(term)),
    isMore,
    isTime: Boolean(time) || isAge,
  }
}

/** What a fact that itself compares the two says. */
function stated({ first, second, quality, isMore }: Comparison, fact: Fact): boolean | undefined {
  const { terms, stances } = fact
  const than = terms.findLastIndex(
    ({ lower }, at) => (lower === 'than' || lower === 'compared') && fact.own.includes(terms[at] as Term),
  )
  if (than < 0) return undefined
  const others = terms.filter((term) => stances.get(term) === 'compared')
  const rest = terms.filter((term) => !others.includes(term))
  const own = (side: Term[], other: Term[]) =>
    required(side).filter((term) => !other.some((each) => standsFor(each, term)))
  const [a, b] = [own(first, second), own(second, first)]
  const has = (within: readonly Term[], side: Term[]) =>
    side.length > 0 && side.every((term) => within.some((each) => standsFor(each, term)))
  const isSame = has(fact.subject, a) && has(others, b)
  if (isSame === (has(fact.subject, b) && has(others, a))) return undefined
  const match = matchOf(required(quality), { ...fact, terms: rest })
  if (match.missing.length > 0) return undefined
  // "Less visual impact and higher output" has two degrees, and the one before the quality counts.
  const graded = Math.max(...[...match.found.values()].map((term) => terms.indexOf(term)), -1)
  const all = rest.filter(({ kind, rank }) => kind === 'degree' && rank === undefined)
  const degree =
    all.findLast((term) => terms.indexOf(term) <= graded && graded - terms.indexOf(term) <= 5) ??
    (new Set(all.map(({ key }) => key)).size === 1 ? all[0] : undefined)
  if (!degree || [degree, ...match.found.values()].some((term) => stances.has(term))) return undefined
  const next = terms[terms.indexOf(degree) + 1]
  const gradesOther = next?.kind === 'word' && ![...match.found.values()].includes(next)
  return gradesOther ? undefined : ((degree.key === 'more') === isMore) === isSame
}

function readingFor(
  side: Term[],
  comparison: Pick<Comparison, 'quality'>,
  dimension: string,
  { facts }: Inquiry,
): Outcome<Reading> {
  const read = (quality: Term[]) =>
    readingsOf({ terms: [...side, ...quality], dimension }, facts).filter(({ missing }) => missing.length === 0)
  const isAge = dimension === 'year' && required(comparison.quality).length === 0
  const born = isAge ? termsOf('built opened founded invented born').flatMap((event) => read([event])) : []
  return agreedReading(born.length > 0 ? born : read(comparison.quality))
}

/** The figure of each side, in the first dimension that gives one for all. */
export function figuresOf(
  sides: Term[][],
  comparison: Pick<Comparison, 'quality' | 'isTime'>,
  inquiry: Inquiry,
): Reading[] | undefined {
  const named = dimensions.find(([words]) => comparison.quality.some(({ key }) => words.has(key)))?.[1]
  const counted = required(comparison.quality).length > 0 ? ['count'] : []
  for (const dimension of comparison.isTime ? ['year'] : (named ?? [...counted, ...sizes])) {
    const readings = sides.flatMap((side) => readingFor(side, comparison, dimension, inquiry).value ?? [])
    const isDistinct = new Set(readings.map(({ term }) => term)).size === sides.length
    if (isDistinct && new Set(readings.map(({ term }) => dimensionOf(term))).size === 1) return readings
  }
  return undefined
}

/** Whether one reading is surely more than another, surely less, or neither. */
export function exceeds(a: Reading, b: Reading): boolean | undefined {
  const [first, second] = [inBase(a.amount), inBase(b.amount)]
  if (first.low > second.high) return true
  return first.high < second.low ? false : undefined
}

/** Settles a comparison by a claim that makes it, or else by a figure for each side. */
export function compare(comparison: Comparison, inquiry: Inquiry): Outcome<boolean> {
  const direct = comparison.isTime ? [] : inquiry.facts.map((fact) => ({ fact, value: stated(comparison, fact) }))
  const [yes, no] = [true, false].map((wanted) => direct.find(({ value }) => value === wanted)?.fact)
  if (yes && no) return conflicting(yes, no)
  const fact = yes ?? no
  if (fact) return { value: fact === yes, facts: [fact], reason: `The source compares the two: “${fact.sentence}”` }
  const [a, b] = figuresOf([comparison.first, comparison.second], comparison, inquiry) ?? []
  const isMore = a && b && exceeds(a, b)
  if (!a || !b || isMore === undefined) return silent
  return {
    value: isMore === comparison.isMore,
    facts: [a.fact, b.fact],
    reason: `The sources give “${a.term.text}” against “${b.term.text}”.`,
  }
}
