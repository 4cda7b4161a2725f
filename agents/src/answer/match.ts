import { areApart, areClose } from './amounts.ts'
import type { Fact, Stance } from './facts.ts'
import { areSynonyms, doubting, keyOf, keysOf, lightWords, nameEndings } from './lexicon.ts'
import { isContent, namesIn, type Term } from './terms.ts'
import { preposition, verbness } from './verbs.ts'

/** Where a fact has the terms of a question. */
export type Match = {
  fact: Fact
  /** Each term that the fact has, with the term that stands for it there. */
  found: Map<Term, Term>
  /** Those that only its setting has. */
  implied: Term[]
  missing: Term[]
  /** How much of the question that is, from 0 to 1. */
  coverage: number
}

const madeOf = keysOf('made composed consist form')

/** The terms that evidence has to have. */
export function required(terms: readonly Term[]): Term[] {
  const isLight = (term: Term, at: number) =>
    term.kind === 'word' &&
    (lightWords.has(term.key) ||
      term.lower === 'held' ||
      (madeOf.has(term.key) && terms.slice(at + 1, at + 3).some(({ lower }) => lower === 'of')))
  return terms.filter((term, at) => isContent(term) && !isLight(term, at))
}

export function standsFor(stated: Term, asked: Term): boolean {
  if (stated.amount && asked.amount) {
    const isAlike = stated.kind === asked.kind && stated.amount.measure.dimension === asked.amount.measure.dimension
    const isWithin =
      asked.kind === 'year' &&
      asked.amount.low <= stated.amount.value &&
      stated.amount.value <= asked.amount.high &&
      !asked.amount.bound
    return isAlike && (isWithin || (areClose(stated.amount, asked.amount) && !areApart(stated.amount, asked.amount)))
  }
  if (!isContent(stated)) return false
  // "Power" may stand for either of these, but they do not stand for each other.
  if ([stated.lower, asked.lower].sort().join() === 'electricity,energy') return false
  if (stated.isClipped && asked.kind === 'word' && asked.lower.startsWith(stated.lower)) return true
  if (stated.kind === 'degree' || asked.kind === 'degree')
    return stated.key === asked.key && stated.kind === asked.kind && (stated.rank === asked.rank || asked.rank === 0)
  return asked.kind === 'name' && stated.kind === 'name' ? stated.key === asked.key : areSynonyms(stated.key, asked.key)
}

const weightOf = ({ kind }: Term) => (kind === 'word' ? 1 : 1.5)

/** How far apart two terms of a fact are. A small word counts for little, a comma for more, and an aside for nothing. */
export function distance({ terms }: Fact, a: Term, b: Term): number {
  const [from = 0, to = 0] = [terms.indexOf(a), terms.indexOf(b)].sort((x, y) => x - y)
  let sum = 0
  let beforeAside: number | undefined
  for (const term of terms.slice(from + 1, to + 1)) {
    if (term.gap.includes(')') && beforeAside !== undefined) [sum, beforeAside] = [beforeAside, undefined]
    if (term.gap.includes('(')) beforeAside = sum
    sum += (isContent(term) ? 1 : 0.3) + (term.gap.includes(',') || term.lower === 'and' ? 1 : 0)
  }
  return sum
}

/** Of the places where a fact has each term, those that lie closest together. */
function place(asked: readonly Term[], fact: Fact): Map<Term, Term> {
  // A word that the question has itself cannot also stand in for another of its words.
  const isFree = (stated: Term, term: Term) =>
    stated.key === term.key || !asked.some(({ lower }) => lower === stated.lower)
  const options = asked.map((term) => ({
    term,
    at: fact.terms.filter((stated) => standsFor(stated, term) && isFree(stated, term)),
  }))
  // The "Lin" of "the Lin cell" is not that of "Ada Lin".
  const continuesPhrase = (term: Term, stated: Term) =>
    [-1, 1].some((step) => {
      const [next, there] = [asked[asked.indexOf(term) + step], fact.terms[fact.terms.indexOf(stated) + step]]
      return next && there && Math.max(next.start - term.end, term.start - next.end) <= 1 && standsFor(there, next)
    })
  let best = { found: new Map<Term, Term>(), spread: Infinity }
  for (const pivot of new Set(options.flatMap(({ at }) => at))) {
    const found = new Map<Term, Term>()
    let spread = 0
    for (const { term, at } of options) {
      const cost = (stated: Term) =>
        distance(fact, pivot, stated) +
        (stated.key === term.key ? 0 : 2) +
        (fact.stances.get(stated) === 'compared' ? 5 : 0) +
        (continuesPhrase(term, stated) ? 0 : 6)
      const [nearest] = at.toSorted((a, b) => cost(a) - cost(b))
      if (!nearest) continue
      found.set(term, nearest)
      spread += cost(nearest)
    }
    if (spread < best.spread) best = { found, spread }
  }
  return best.found
}

/** "Ada Lin" may be called "Lin", and "the Orrin Dam" may be "Orrin", but neither is "Tom Lin" or "the Tarn Dam". */
function isShortened(name: Term[], found: Map<Term, Term>, fact: Fact): boolean {
  const stated = name.flatMap((term) => found.get(term) ?? [])
  const isThing = name.some(({ key }) => nameEndings.has(key))
  const telling = isThing ? name.filter(({ key }) => !nameEndings.has(key)) : name.slice(-1)
  if (telling.length === 0 || !telling.every((term) => found.has(term))) return false
  const written = namesIn(fact.terms).find((each) => each.some((term) => stated.includes(term)))
  return written?.every((term) => stated.includes(term) || term.text.length === 1) ?? false
}

/** "GM" for "General Motors". */
const isShortFor = (short: Term[], long: Term[]) =>
  short.length === 1 && long.length > 1 && long.map(({ text }) => text[0]).join('') === short[0]?.text

/** Sources say "wind and solar" for "wind power and solar energy". */
function isUnderstood(term: Term, asked: readonly Term[], found: Map<Term, Term>, { terms }: Fact): boolean {
  const before = asked[asked.indexOf(term) - 1]
  const stated = before?.kind === 'word' && before.end + 1 === term.start ? found.get(before) : undefined
  const next = stated && terms.indexOf(stated) + 1
  if (!next || !/^(?:power|energy)$/.test(term.lower) || verbness(terms, next - 1) > 0) return false
  return terms[next]?.kind !== 'word' || terms[next].gap === ',' || verbness(terms, next) === 2
}

/** Whether a fact has its own word where the question has `term`, as "solar capacity" has for "wind capacity". */
function isDisplaced(term: Term, asked: readonly Term[], found: Map<Term, Term>, fact: Fact): boolean {
  const taken = new Set(found.values())
  const subject = fact.subject.filter((word) => fact.own.includes(word))
  if (term.kind === 'name') return namesIn(subject).some((name) => !name.some((word) => taken.has(word)))
  const next = asked[asked.indexOf(term) + 1]
  const head = next && next.start - term.end <= 1 ? found.get(next) : undefined
  const before = head && !head.gap ? fact.terms[fact.terms.indexOf(head) - 1] : undefined
  const isKnown = (word: Term) =>
    taken.has(word) || lightWords.has(word.key) || areSynonyms(word.key, keyOf('electricity'))
  return before?.kind === 'word' && !/(?:ed|al|ly|s)$/.test(before.lower) && !isKnown(before)
}

export function matchOf(asked: readonly Term[], fact: Fact): Match {
  const found = place(asked, fact)
  for (const name of namesIn(asked).filter((words) => !words.some((term) => found.has(term)))) {
    const stated = namesIn(fact.terms)
      .find((other) => isShortFor(other, name) || isShortFor(name, other))
      ?.at(-1)
    for (const term of name) if (stated) found.set(term, stated)
  }
  const excused = namesIn(asked).flatMap((name) => (isShortened(name, found, fact) ? name : []))
  const absent = asked.filter(
    (term) => !found.has(term) && !excused.includes(term) && !isUnderstood(term, asked, found, fact),
  )
  const isPronoun = fact.subject.some(({ lower }) => /^(?:it|they)$/.test(lower))
  const implied = absent.filter(
    (term) =>
      (term.kind === 'degree' ? (isPronoun ? fact.earlier : []) : [...fact.setting, ...fact.earlier]).some((stated) =>
        standsFor(stated, term),
      ) && !isDisplaced(term, asked, found, fact),
  )
  const missing = absent.filter((term) => !implied.includes(term))
  const sum = (terms: readonly Term[]) => terms.reduce((total, term) => total + weightOf(term), 0)
  return { fact, found, implied, missing, coverage: 1 - (sum(missing) + 0.3 * sum(implied)) / Math.max(1, sum(asked)) }
}

/** How a fact holds a term that was found. A doubt that the question shares, as in "Is a dam planned?", is none. */
export function stanceOf({ fact, found }: Match, term: Term): Stance | undefined {
  const stance = fact.stances.get(term)
  return stance === 'doubted' && [...found.values()].some(({ lower }) => doubting.test(lower)) ? undefined : stance
}

/** How close a term stands to what a match has found. */
export function affinity({ fact, found }: Match, term: Term): number {
  let sum = 0
  for (const [asked, stated] of found)
    if (stated !== term) sum += weightOf(asked) / (1 + distance(fact, stated, term) / 3)
  return sum
}

export function between({ terms }: Fact, a: Term, b: Term): Term[] {
  const [from = 0, to = 0] = [terms.indexOf(a), terms.indexOf(b)].sort((x, y) => x - y)
  return terms.slice(from + 1, to)
}

/** Whether no comma or "and" parts two terms. */
export function isSameItem({ terms }: Fact, a: Term, b: Term): boolean {
  const [from = 0, to = 0] = [terms.indexOf(a), terms.indexOf(b)].sort((x, y) => x - y)
  return !terms
    .slice(from + 1, to + 1)
    .some(({ gap, lower, kind }) => (/[,;]/.test(gap) && kind !== 'year') || lower === 'and')
}

/** The preposition that governs a term, looking past the words that describe it and the items listed before it. */
export function prepositionOf(terms: readonly Term[], term: Term): string | undefined {
  const before = terms.slice(0, terms.indexOf(term)).reverse()
  const describes = /^(?:the|an?|and|or|now|\w+ern|central|\w{3,}(?:ist|eer|ian|tor)|firm|company|architect)$/
  const stop = before.find(({ kind, lower }) => kind !== 'name' && !describes.test(lower))
  return stop && preposition.test(stop.lower) ? stop.lower : undefined
}

export function isPlace(terms: readonly Term[], [first, ...rest]: Term[]): boolean {
  if (!first) return false
  return (first.place !== undefined && rest.length === 0) || /^(?:in|at|near)$/.test(prepositionOf(terms, first) ?? '')
}

/** The names in a fact that the question does not have. */
export function otherNames({ fact, found }: Match): Term[][] {
  const taken = new Set([...found.values()].map(({ key }) => key))
  const stated = new Set(found.values())
  return namesIn(fact.terms).filter(
    // A name in brackets is another name for what stands before it.
    (name) =>
      !name[0]?.gap.endsWith('(') && !name.some((term) => stated.has(term)) && !name.every(({ key }) => taken.has(key)),
  )
}

/** Whether a figure or place belongs to some other name than the one that was asked about, which stands further off. */
export function belongsElsewhere(match: Match, term: Term): boolean {
  const { fact, found } = match
  const asked = [...found].flatMap(([{ kind, place }, stated]) =>
    kind === 'name' && !place && stated !== term ? stated : [],
  )
  if (asked.length === 0 || fact.isCell) return false
  const others = otherNames(match).filter((name) => !isPlace(fact.terms, name) && !name.includes(term))
  const next = fact.terms[fact.terms.indexOf(term) + 1]
  if (term.amount && others.some(([first]) => first === next && !next?.gap)) return true
  const isAgent = (name: Term) => term.kind === 'year' && prepositionOf(fact.terms, name) === 'by'
  const isListed = (name: Term) => fact.subject.includes(name) && !fact.subject.includes(term)
  // In "Orrin in 1979, Tarn in 1986" each item of the list has its own.
  const isBeside = (other: Term) => isSameItem(fact, other, term)
  if (
    !asked.some(isBeside) &&
    others.some(([first]) => first && isBeside(first) && !isAgent(first) && !isListed(first))
  )
    return true
  return asked.every((stated) =>
    others.some(
      ([first]) => first && between(fact, stated, term).includes(first) && !isAgent(first) && !isListed(first),
    ),
  )
}
