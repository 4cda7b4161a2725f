import { type Measure, measureOf } from '@scholar-swarm/sdk'
import { type Amount, areApart, areClose } from './amounts.ts'
import type { Fact } from './facts.ts'
import { areSynonyms, keyOf, keysOf, singleEvents } from './lexicon.ts'
import {
  affinity,
  belongsElsewhere,
  between,
  distance,
  isSameItem,
  type Match,
  matchOf,
  otherNames,
  required,
  stanceOf,
  standsFor,
} from './match.ts'
import { hasOtherTitle, isNarrower } from './subject.ts'
import { isContent, type Term } from './terms.ts'
import { determiner, preposition, verbness } from './verbs.ts'

/** A figure that is sought: a year, one in a dimension such as `power`, or a `count` of `noun`. Without one, any. */
export type Sought = { terms: readonly Term[]; dimension?: string; noun?: Term }
/** A figure that a fact gives for it. */
export type Reading = Match & { term: Term; amount: Amount; score: number }

/** What a unit says by itself. "Tall" and "long" are not here, because a metre does not tell them apart. */
const saidByUnit: Record<string, Set<string>> = {
  power: keysOf('capacity output power powerful produce generate rating rated size big electricity installed'),
  energy: keysOf('energy electricity capacity'),
  share: keysOf('percentage percent share proportion fraction portion rate'),
  mass: keysOf('weigh weight mass heavy'),
  area: keysOf('area size big cover'),
  volume: keysOf('volume size big capacity'),
  voltage: keysOf('voltage'),
  frequency: keysOf('frequency'),
  pressure: keysOf('pressure'),
  celsius: keysOf('temperature hot'),
  fahrenheit: keysOf('temperature hot'),
  time: keysOf('long duration time period'),
  'length per time': keysOf('speed fast'),
  year: keysOf('date time'),
}

export function dimensionOf({ kind, amount }: Term): string | undefined {
  return kind === 'year' ? 'year' : amount?.measure.dimension
}

/** "100 TWh per year" answers a question in TWh. */
export function withoutRate(unit: string | undefined, wanted: Measure): string | undefined {
  const [amount] = unit?.split(/ ?\/| per /) ?? []
  return wanted.dimension.includes(' per ') || measureOf(unit ?? '').dimension === wanted.dimension ? unit : amount
}

/** The words that say what a figure counts: "civilian reactors" after it, or else its label. */
export function nounsOf({ terms, own }: Pick<Fact, 'terms' | 'own'>, figure: Term): Term[] {
  const after = terms.slice(terms.indexOf(figure) + 1)
  const following = after[0]?.lower === 'of' ? after.slice(determiner.test(after[1]?.lower ?? '') ? 2 : 1) : after
  const end = following.findIndex((term) => !isContent(term) || term.amount || /[,;:()]/.test(term.gap))
  const nouns = following.slice(0, end < 0 ? 4 : Math.min(4, end))
  return nouns.length > 0 ? nouns : own.slice(0, own.indexOf(figure)).filter(({ amount }) => !amount)
}

function fits(term: Term, fact: Fact, { dimension, noun }: Sought): boolean {
  const stated = dimensionOf(term)
  if (!stated || dimension === undefined) return stated !== undefined && stated !== 'year'
  if (stated !== dimension && !stated.startsWith(`${dimension} per `)) return false
  return dimension !== 'count' || !noun || nounsOf(fact, term).some((each) => standsFor(each, noun))
}

/** The year of a figure: the one right after it, as in "5 MW in 1990", or else the last one before it. */
function yearOf({ terms }: Fact, figure: Term): Term | undefined {
  const at = terms.indexOf(figure)
  const next = terms.slice(at + 1).find((term) => term.kind === 'year' || (term.amount && !term.gap.includes('(')))
  const after = terms.slice(at + 1).find(({ kind }) => kind === 'year')
  return next?.kind === 'year' ? next : (terms.slice(0, at).findLast(({ kind }) => kind === 'year') ?? after)
}

/** Whether a figure is said of what the match has found, and as a fact. */
function isAttached(match: Match, term: Term, isNegative: boolean): boolean {
  const { fact, found } = match
  if (/\brespectively\b/.test(fact.sentence) && fact.own.filter(({ kind }) => kind === term.kind).length > 1)
    return false
  // "Compared with 5 MW in 1990" states the figure of that year.
  const isDated = [...found.keys()].some(({ kind }) => kind === 'year')
  const isDenied = (each: Term) => fact.stances.get(each) === 'denied'
  const isAsserted = (each: Term) =>
    !stanceOf(match, each) || (isDated && fact.stances.get(each) === 'compared') || (isNegative && isDenied(each))
  if (isNegative && ![...found.values()].some(isDenied)) return false
  if (![term, ...found.values()].every(isAsserted) || belongsElsewhere(match, term)) return false
  const isAnchored = [...found.values()].some(
    (stated) => stated.kind !== 'year' && (fact.own.includes(stated) || fact.subject.includes(stated)),
  )
  if (
    (!isAnchored && found.size < 2) ||
    (term.kind === 'year' && match.implied.some(({ key }) => singleEvents.has(key)))
  )
    return false
  const next = fact.terms[fact.terms.indexOf(term) + 1]
  // The year of "a 1987 referendum" is the referendum's.
  const isLabel =
    term.kind === 'year' &&
    !preposition.test(fact.terms[fact.terms.indexOf(term) - 1]?.lower ?? 'in') &&
    fact.terms[fact.terms.indexOf(term) - 1]?.kind !== 'date' &&
    verbness(fact.terms, fact.terms.indexOf(term) + 1) === 0 &&
    next &&
    isContent(next) &&
    !next.gap
  if (isLabel && !nounsOf(fact, term).some((noun) => [...found.values()].includes(noun))) return false
  // A year is a thing's own only if the clause names the thing, or goes on about it.
  if (
    term.kind === 'year' &&
    !fact.terms.some((each) => each.kind === 'name' && [...found.values()].includes(each)) &&
    match.implied.some(({ kind }) => kind === 'name') &&
    !fact.own.some((each) => verbness(fact.terms, fact.terms.indexOf(each)) > 0 && [...found.values()].includes(each))
  )
    return false
  // An event that is only named, as in "months before the Orrin flood", has to stand by its year.
  const isNear = (stated: Term) =>
    distance(fact, stated, term) <= 4 &&
    !between(fact, stated, term).some(({ lower }) => /^(?:before|after|following)$/.test(lower))
  const isTold = (stated: Term) => fact.subject.includes(stated) || verbness(fact.terms, fact.terms.indexOf(stated)) > 0
  if (term.kind === 'year' && ![...found.values()].some((stated) => isTold(stated) || isNear(stated))) return false
  const years = [...found].filter(([{ kind }]) => kind === 'year' && term.kind !== 'year')
  if (years.length > 0 && !years.some(([asked, stated]) => standsFor(yearOf(fact, term) ?? stated, asked))) return false
  for (const stated of found.values()) {
    const at = fact.terms.indexOf(stated)
    if (term.kind !== 'year' || verbness(fact.terms, at) < 2 || at > fact.terms.indexOf(term)) continue
    // In "opened to acclaim before it was razed in 1990" the year is another verb's.
    const verbs = between(fact, stated, term)
      .slice(2)
      .filter((each) => each.kind === 'word' && verbness(fact.terms, fact.terms.indexOf(each)) === 2)
    if (verbs.some((verb) => ![...found.values()].includes(verb))) return false
  }
  return true
}

/** Of several figures in one fact, the one that is meant, or all that may be. */
function likeliest(match: Match, candidates: Term[]): Term[] {
  const { fact, found } = match
  // In "the Orrin prize (2011) and the Tarn medal (2016)" each bracket closes an item, and says nothing of the next.
  const bracketed = fact.own.filter(({ amount, gap }) => amount && gap.includes('('))
  const closesEarlierItem = (figure: Term) => {
    const next = bracketed.includes(figure) ? bracketed[bracketed.indexOf(figure) + 1] : undefined
    return (
      next && between(fact, figure, next).some((term) => term.kind === 'name' && [...found.values()].includes(term))
    )
  }
  const figures = candidates.filter((figure) => !closesEarlierItem(figure))
  const keys = [...found].flatMap(([asked, stated]) =>
    asked.kind === 'name' && !fact.subject.includes(stated) ? stated : [],
  )
  const beside = figures.filter((figure) => keys.some((key) => isSameItem(fact, key, figure)))
  // In "840 m long and 45 m wide" each figure has its word after it.
  const labelled = figures.filter((figure) =>
    [...found.values()].some((stated) => stated.kind === 'word' && stated.start === figure.end + 1),
  )
  const rated = ([beside, labelled].find(({ length }) => length === 1) ?? (beside.length > 0 ? beside : figures)).map(
    (term) => ({ term, affinity: affinity(match, term) }),
  )
  const best = Math.max(...rated.map((each) => each.affinity))
  return rated.filter((each) => each.affinity >= 0.88 * best).map(({ term }) => term)
}

/** Words that make a figure one of a part or a change, where the question asked for the whole. */
const narrowing = keysOf(
  'add additional increase decrease rise fall grow reduce new extra another remaining potential construction',
)

/** Every figure that may be the one sought, best first. */
export function readingsOf(sought: Sought, facts: readonly Fact[]): Reading[] {
  const readings = facts.flatMap((fact) => {
    const figures = fact.own.filter(
      (term) => fits(term, fact, sought) && !sought.terms.some((asked) => asked.amount && standsFor(term, asked)),
    )
    if (figures.length === 0) return []
    const said = saidByUnit[sought.dimension ?? (figures[0] && dimensionOf(figures[0])) ?? '']
    const inUnits = figures.flatMap(({ amount }) => amount?.quantity?.unit?.split(' ') ?? [])
    const all = required(sought.terms)
    const needed = all.filter((term) => term.kind !== 'word' || !(said?.has(term.key) || inUnits.includes(term.lower)))
    const match = matchOf(all, fact)
    match.missing = match.missing.filter((term) => needed.includes(term))
    if (needed.length === 0 || match.missing.length === needed.length || hasOtherTitle(match, sought.terms)) return []
    const { coverage } = matchOf(needed, fact)
    const attached = figures.filter((term) =>
      isAttached(
        match,
        term,
        sought.terms.some(({ kind }) => kind === 'negation'),
      ),
    )
    return likeliest(match, attached).flatMap((term) => {
      const near = fact.own.filter((each) => isSameItem(fact, each, term) && ![...match.found.values()].includes(each))
      const isNarrowed =
        term.kind !== 'year' &&
        near.some(
          (each) =>
            each.kind === 'word' && narrowing.has(each.key) && !all.some(({ key }) => areSynonyms(key, each.key)),
        )
      // A figure for some place or firm is none for the world, nor for a kind of thing at large.
      const isAnothers =
        term.kind !== 'year' &&
        !all.some(({ kind }) => kind === 'name') &&
        otherNames(match).some(
          ([first]) =>
            first &&
            (first.place || /\p{Ll}/u.test(first.text)) &&
            (near.includes(first) || fact.subject.includes(first)),
        )
      const isLocal = isAnothers && all.some(({ key }) => areSynonyms(key, keyOf('world')))
      const score = coverage - (isAnothers ? 0.2 : 0) - (all.some(({ rank }) => rank) && isNarrower(match) ? 0.1 : 0)
      return term.amount && !isNarrowed && !isLocal ? { ...match, term, amount: term.amount, score } : []
    })
  })
  return readings.sort((a, b) => b.score - a.score)
}

/** How much worse than the best a reading may fit, and still stand against it. */
const rivalry = 0.04

export const contendersAmong = (readings: readonly Reading[]) =>
  readings.filter(({ score }) => score >= (readings[0]?.score ?? 0) - rivalry)

/** The best of some readings, or the two that conflict. A rounder figure, or the same in other units, is no conflict. */
export function settle(readings: readonly Reading[]): { reading?: Reading; rival?: Reading } {
  const contenders = contendersAmong(readings)
  const digits = ({ amount }: Reading) => (amount.quantity ? (amount.bound ? 1 : 2) : 0)
  const [reading] = contenders.toSorted((a, b) => digits(b) - digits(a))
  if (!reading) return {}
  const isConverted = (other: Reading) =>
    other.amount.quantity?.unit !== reading.amount.quantity?.unit && areClose(other.amount, reading.amount, 0.01)
  const rival = contenders.find(
    (other) =>
      dimensionOf(other.term) !== dimensionOf(reading.term) ||
      (areApart(other.amount, reading.amount) && !isConverted(other)),
  )
  return { reading, rival }
}
