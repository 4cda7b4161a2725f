// Whether the words that a fact shares with an assertion say there what they say in the assertion.
import type { Fact } from './facts.ts'
import { areAntonyms, areSynonyms, keyOf } from './lexicon.ts'
import {
  belongsElsewhere,
  between,
  distance,
  isPlace,
  type Match,
  otherNames,
  prepositionOf,
  required,
  stanceOf,
  standsFor,
} from './match.ts'
import type { Assertion } from './question.ts'
import { hasOtherTitle, isReversed, sharesSubject } from './subject.ts'
import { isContent, type Term } from './terms.ts'
import { copula, isAdjective, isPassive, preposition, verbness } from './verbs.ts'

/** The furthest apart that two terms may be, as `distance` counts: in one phrase, and in one statement. */
const widestPhrase = 5
const widestStatement = 9

export const isMain = ({ key }: Term) => areSynonyms(key, keyOf('main'))

/** Whether the assertion says what its subject is, and not what it does or where it is. */
export function isDefining({ predicate }: Assertion): boolean {
  const [verb, ...rest] = predicate.filter(({ kind }) => kind !== 'negation')
  const [first] = required(rest)
  if (!first || !copula.test(verb?.lower ?? '')) return false
  return !prepositionOf(rest, first) && !isPassive(predicate, predicate.indexOf(first))
}

/** Whether a term is what the fact says its subject is. */
export function isComplement(fact: Fact, term: Term): boolean {
  if (fact.isCell) return fact.own.includes(term)
  const verb = fact.own.slice(0, Math.max(0, fact.own.indexOf(term))).findLast(({ lower }) => copula.test(lower))
  const words = verb ? between(fact, verb, term) : []
  const leadsOn = ({ lower }: Term, at: number) =>
    (preposition.test(lower) || /^(?:that|which|when|where)$/.test(lower)) &&
    !/^(?:type|kind|form|one|source|considered|classified|regarded|known|made|composed|mix|mixture|blend)$/.test(
      words[at - 1]?.lower ?? '',
    )
  return verb !== undefined && !words.some(leadsOn)
}

/** Whether a fact's "mostly" says what its subject is made of, and not what something else in it is. */
export function isOfSubject(fact: Fact, main: Term): boolean {
  const before = fact.terms[fact.terms.indexOf(main) - 1]?.lower ?? ''
  return !main.gap.includes('(') && (isComplement(fact, main) || /^consist(?:s|ing)?$/.test(before))
}

/** "Fossil fuels such as coal", or "coal and other fossil fuels". */
export function isExample({ subject, predicate }: Assertion, { fact, found }: Match): boolean {
  const [member = [], kind = []] = [subject, predicate].map((terms) => terms.flatMap((term) => found.get(term) ?? []))
  const [first, last] = [member[0], kind.at(-1)]
  if (!first || !last || kind.some((term) => distance(fact, term, last) > kind.length + 1)) return false
  const words = between(fact, first, last)
  const text = words.map(({ lower }) => lower).join(' ')
  if (fact.terms.indexOf(first) < fact.terms.indexOf(last))
    return /^(?:\S+ ){0,4}(?:and|or) other(?: \S+){0,2}$/.test(text)
  const endsList = (term: Term) => preposition.test(term.lower) || verbness(fact.terms, fact.terms.indexOf(term)) === 2
  return /^(?:\w+ )?(?:such as|like|including|includes?)\b/.test(text) && !words.slice(3).some(endsList)
}

/** Whether a term that was found is tied to its neighbours in the fact as it is in the assertion. */
function isInPlace(asked: Term, stated: Term, { terms, subject }: Assertion, match: Match): boolean {
  const { fact, found } = match
  const at = terms.indexOf(asked)
  const [next] = required(terms.slice(at + 1))
  const following = next && found.get(next)
  const apart = following ? distance(fact, stated, following) : 0
  const isMadeOf = copula.test(terms[at - 1]?.lower ?? '') || terms[at - 1]?.lower === 'made'
  if (isMain(asked) && /ly$/.test(asked.lower) && (apart > 2 || (isMadeOf && !isOfSubject(fact, stated)))) return false
  if (asked.rank && next === terms[at + 1] && apart > widestPhrase) return false
  // In "prices rise and sales fall" the subject's verb is the nearer one.
  const [head] = subject.flatMap((term) => found.get(term) ?? []).slice(-1)
  if (
    head &&
    !subject.includes(asked) &&
    between(fact, head, stated).some((term) => areAntonyms(term, stated) && isContent(term))
  )
    return false
  if (asked.kind !== 'name') return true
  if (asked.place && isPlace(terms, [asked]) && belongsElsewhere(match, stated)) return false
  const [wanted, given] = [prepositionOf(terms, asked), prepositionOf(fact.terms, stated)]
  const verb = found.get(required(terms.slice(0, at)).at(-1) ?? asked)
  const isObject = !wanted && !subject.includes(asked) && verb && verbness(fact.terms, fact.terms.indexOf(verb)) > 0
  return !(isObject ? /^(?:in|at|near|of)$/ : wanted === 'in' ? /^(?:by|to|for|from|with)$/ : /^$/).test(given ?? '-')
}

/** Whether too much of what is said of the subject is only in the fact's title or in the sentences before it. */
function isLeftToSetting({ terms, predicate }: Assertion, { fact, found, implied }: Match): boolean {
  const said = required(predicate)
  const absent = said.filter((term) => implied.includes(term) && !(term.kind === 'name' && prepositionOf(terms, term)))
  const isTitled = (term: Term) => term !== said[0] && fact.setting.some((each) => standsFor(each, term))
  return !said.some((term) => found.has(term)) || absent.length > said.length / 2 || !absent.every(isTitled)
}

/** The greatest distance between two neighbours among the terms that were found. */
export function widestGap({ fact, found }: Match): number {
  const stated = fact.terms.filter((term) => [...found.values()].includes(term))
  return Math.max(0, ...stated.slice(1).map((term, at) => distance(fact, stated[at] ?? term, term)))
}

/** Whether someone else's name stands between the terms that were found, and so may be whom some of them are about. */
function isInterrupted({ subject }: Assertion, match: Match): boolean {
  const { fact, found } = match
  const places = [...found.values()].map((term) => fact.terms.indexOf(term))
  const subjects = subject.flatMap((term) => found.get(term) ?? [])
  const isCompanion = (name: Term) =>
    subjects.some((term) => between(fact, term, name).every(({ kind, lower }) => kind === 'name' || lower === 'and'))
  return otherNames(match).some((name) => {
    const at = fact.terms.findIndex((term) => name.includes(term))
    const isWithin = at > Math.min(...places) && at < Math.max(...places)
    return isWithin && !isPlace(fact.terms, name) && !isAdjective(fact.terms, name) && !name.some(isCompanion)
  })
}

/** Whether the assertion's subject is a name that the fact has neither as its subject nor beside the rest. */
function isAdrift({ subject, predicate }: Assertion, { fact, found }: Match): boolean {
  const [names = [], rest = []] = [subject.filter(({ kind }) => kind === 'name'), predicate].map((terms) =>
    terms.flatMap((term) => found.get(term) ?? []),
  )
  const isBeside = (name: Term, term: Term) =>
    distance(fact, name, term) <= widestPhrase &&
    !/, and /.test(fact.sentence.slice(Math.min(name.end, term.end), Math.max(name.start, term.start)))
  return (
    names.length > 0 && !names.some((name) => fact.subject.includes(name) || rest.some((term) => isBeside(name, term)))
  )
}

/** `isUnique` says that only one thing can be what the assertion describes, so that its sides can change places. */
export function isStated(assertion: Assertion, match: Match, isUnique: boolean): boolean {
  const { fact, found } = match
  const stated = [...found.values()]
  if (
    isReversed(assertion, match) ||
    isLeftToSetting(assertion, match) ||
    !stated.some((term) => fact.own.includes(term))
  )
    return false
  if (hasOtherTitle(match, assertion.terms)) return false
  if (![...found].every(([asked, term]) => isInPlace(asked, term, assertion, match))) return false
  const [first] = assertion.predicate.flatMap((term) => found.get(term) ?? [])
  const isDefined = isDefining(assertion)
  if (sharesSubject(assertion, match) && (!isDefined || (first && isComplement(fact, first)))) return true
  if (isDefined && isExample(assertion, match)) return true

  // Otherwise the words must be too many, and too close together, to have met by chance.
  const hasName = assertion.terms.some(({ kind }) => kind === 'name')
  const widest = widestGap(match)
  if (isInterrupted(assertion, match) || isAdrift(assertion, match)) return false
  const isIdentity =
    isDefined && isUnique && match.implied.length === 0 && fact.terms.some(({ lower }) => copula.test(lower))
  const isSpecific = hasName ? stated.length >= 3 : stated.length >= 4 && !isDefined
  return isSpecific || isIdentity ? widest <= widestStatement : hasName && !isDefined && widest <= 3
}

/** Whether the fact asserts what was found in it, denies it, or does neither. */
export function polarityOf(match: Match): boolean | undefined {
  const { fact, found } = match
  const stated = [...found.values()]
  const stances = new Set(stated.map((term) => stanceOf(match, term)))
  if (stances.has('doubted') || stances.has('compared')) return undefined
  if (!stances.has('denied')) return true
  const first = fact.terms.findIndex((term) => stated.includes(term) && fact.stances.has(term))
  const negation = fact.terms.slice(0, first).findLastIndex(({ kind }) => kind === 'negation')
  const denied = required(fact.terms.slice(negation + 1).filter((term) => fact.stances.get(term) === 'denied'))
  const last = denied.findLastIndex((term) => stated.includes(term))
  const [end, after] = denied.slice(last)
  // Neither "has no large dams" nor "has no dams in the north" denies that it has dams.
  const isWhole = denied.slice(0, last).every((term) => stated.includes(term) || term.lower === 'regard')
  const joint = end && after ? between(fact, end, after).map(({ lower }) => lower) : []
  const isNarrowed =
    joint.some((word) => preposition.test(word)) &&
    !joint.some((word) => /^(?:or|nor|and|because)$/.test(word)) &&
    after?.lower !== 'due'
  return isWhole && !isNarrowed ? false : undefined
}
