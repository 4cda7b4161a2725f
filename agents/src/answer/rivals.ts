// What a fact has in the place of something that an assertion says.
import type { Fact } from './facts.ts'
import { areAntonyms, areExclusive, isPast, singleEvents } from './lexicon.ts'
import {
  affinity,
  belongsElsewhere,
  between,
  isPlace,
  type Match,
  matchOf,
  otherNames,
  prepositionOf,
  required,
  standsFor,
} from './match.ts'
import type { Assertion } from './question.ts'
import { isDefining, isMain, isOfSubject } from './stated.ts'
import { isContent, namesIn, type Term } from './terms.ts'
import { copula, isAdjective, isPassive } from './verbs.ts'

/** Whether only one thing can fill the place of `name`, so that another in that place rules it out. */
export function isUnique({ terms, subject, predicate }: Assertion, name: Term[] = []): boolean {
  const [verb, article] = predicate
  const isOfNamed = namesIn(subject).length > 0 && copula.test(verb?.lower ?? '')
  const isLocated = isPlace(terms, name) && required(predicate).every((term) => name.includes(term))
  const isSingle = (term: Term) =>
    (term.rank ?? 0) > 0 ||
    term.lower === 'only' ||
    isMain(term) ||
    (term.kind === 'word' && singleEvents.has(term.key) && required(terms).includes(term))
  return (isOfNamed && (isLocated || article?.lower === 'the')) || terms.some(isSingle)
}

/** Whether another name is of the sort of the asked one, and stands in the fact where that does in the assertion. */
function isCounterpart(other: Term[], name: Term[], assertion: Assertion, rest: Match): boolean {
  const { fact } = rest
  const [[stated], [asked]] = [other, name]
  if (!stated || !asked || fact.stances.has(stated)) return false
  const sortOf = (words: Term[]) => (words.length === 1 ? words[0]?.place : undefined)
  const wantsPlace = isPlace(assertion.terms, name)
  if (sortOf(other) !== sortOf(name) || (wantsPlace && belongsElsewhere(rest, stated))) return false
  if (fact.isCell) return wantsPlace && sortOf(name) !== undefined
  if (isPlace(fact.terms, other) !== wantsPlace) return false
  const given = prepositionOf(fact.terms, stated) ?? ''
  const isPatient = assertion.predicate.some((_, at) => isPassive(assertion.predicate, at))
  if (assertion.subject.includes(asked))
    return !isAdjective(fact.terms, other) && (given === '' || (given === 'by' && !isPatient))
  const wanted = prepositionOf(assertion.terms, asked) ?? ''
  const isDoer = wanted === 'by' && fact.subject.includes(stated)
  return given === wanted || isDoer || (wantsPlace && (/^(?:in|at|near|of)$/.test(given) || stated.gap.includes(',')))
}

/** The name that the fact has where the assertion has `name`. */
export function rivalName(name: Term[], assertion: Assertion, fact: Fact): Term | undefined {
  const rest = matchOf(
    required(assertion.terms).filter((term) => !name.includes(term)),
    fact,
  )
  if (rest.missing.length > 0 || rest.found.size === 0) return undefined
  const closeness = (other: Term[]) => Math.max(...other.map((term) => affinity(rest, term)))
  const [rival = []] = otherNames(rest)
    .filter((other) => isCounterpart(other, name, assertion, rest))
    .sort((a, b) => closeness(b) - closeness(a))
  const [stated] = rival
  const isWithin = (part: Term[], whole: Term[]) => part.every((term) => whole.some((each) => each.key === term.key))
  if (!stated || isWithin(rival, name) || isWithin(name, rival)) return undefined
  const isListed = (term: Term) =>
    between(fact, term, stated).every(({ kind, lower }) => kind === 'name' || /^(?:and|or|the)$/.test(lower))
  const mentions = fact.terms.filter((term) => !rival.includes(term) && name.some((word) => standsFor(term, word)))
  return mentions.some(isListed) ? undefined : stated
}

/** The word that the fact has against one that it lacks: "fell" for "rise", another month, or "second" for "first". */
export function rivalWord(asked: Term, assertion: Assertion, { fact, found }: Match): Term | undefined {
  const isDated = isUnique(assertion) || [...found.keys()].some(({ kind }) => kind === 'year')
  const isKind =
    isDefining(assertion) ||
    isUnique(assertion) ||
    asked.kind === 'name' ||
    prepositionOf(assertion.terms, asked) === 'of'
  const opposes = (stated: Term) => {
    if (asked.kind === 'date')
      return isDated && stated.kind === 'date' && stated.key.split(' ')[0] === asked.key.split(' ')[0]
    if (asked.rank)
      return stated.key === asked.key ? Boolean(stated.rank) : stated.rank === 1 && areAntonyms(stated, asked)
    return areAntonyms(stated, asked) || (isKind && areExclusive(stated, asked))
  }
  return fact.own.find((stated) => isContent(stated) && ![...found.values()].includes(stated) && opposes(stated))
}

/** Whether the assertion has its subject be mostly one stuff, and the fact another. */
export function hasRivalStuff({ predicate }: Assertion, { fact, found }: Match): boolean {
  const [main, stuff, ...more] = required(predicate)
  const stated = main && isMain(main) ? found.get(main) : undefined
  if (
    !stated ||
    !isOfSubject(fact, stated) ||
    !stated.lower.endsWith('ly') ||
    stuff?.kind !== 'word' ||
    more.length > 0
  )
    return false
  const following = fact.terms.slice(fact.terms.indexOf(stated) + 1).filter(({ lower }, at) => at > 0 || lower !== 'of')
  const end = following.findIndex((term) => (!isContent(term) && term.lower !== 'and') || term.gap.includes('('))
  const named = following.slice(0, end < 0 ? undefined : end)
  return named.length > 0 && !isPast(named[0]?.lower ?? '') && !named.some((term) => standsFor(term, stuff))
}
