// Whether a fact is about the thing that an assertion is about, and in the same role.
import type { Fact } from './facts.ts'
import { areSynonyms, keyOf } from './lexicon.ts'
import { type Match, prepositionOf, required, standsFor } from './match.ts'
import type { Assertion } from './question.ts'
import { isContent, type Term } from './terms.ts'
import { isPassive, preposition, verbness } from './verbs.ts'

const isWorld = ({ key }: Term) => areSynonyms(key, keyOf('world'))

export function sharesSubject({ subject }: Assertion, { fact, found, implied, missing }: Match): boolean {
  const asked = required(subject)
  const isAsked = (stated: Term) => asked.some((term) => standsFor(stated, term))
  const own = fact.subject.filter(isContent)
  if (asked.length === 0 || asked.some((term) => missing.includes(term))) return false
  if (asked.every((term) => implied.includes(term))) return own.length === 0
  if (asked.some((term) => implied.includes(term)) && !required(own).every(isAsked)) return false
  if (asked.some((term) => found.has(term) && !own.some((stated) => standsFor(stated, term)))) return false

  // Neither "coal ash", "its ash" nor "an alternative to coal" is coal, but "the burning of coal" may stand for it.
  const [first, last] = [fact.subject.findIndex(isAsked), fact.subject.findLastIndex(isAsked)]
  const [head, next] = fact.subject.slice(last)
  const isModifier =
    head?.kind === 'word' && next?.kind === 'word' && !next.gap && !/ly$|^(?:power|energy)$/.test(next.lower)
  const isOwner = fact.subject.slice(last).some(({ lower }) => /^(?:its|their|his|her)$/.test(lower))
  const governor = fact.subject
    .slice(0, first)
    .findLastIndex(({ lower }) => preposition.test(lower) || /^(?:where|that|which|when|whose)$/.test(lower))
  const isUseOf =
    fact.subject[governor]?.lower === 'of' && /ing$|ion$|^use$/.test(fact.subject[governor - 1]?.lower ?? '')
  return first >= 0 && !isModifier && !isOwner && (governor < 0 || isUseOf)
}

function roleOf(terms: readonly Term[], verb: Term, term: Term): 'agent' | 'patient' | undefined {
  const [at, place] = [terms.indexOf(verb), terms.indexOf(term)]
  const by = terms.findIndex(({ lower }, index) => index > at && lower === 'by')
  if (!isPassive(terms, at)) return place < at ? 'agent' : 'patient'
  if (by < 0) return undefined
  return place > by ? 'agent' : 'patient'
}

/** Whether the one who does a thing in the assertion has it done to them in the fact, or "for" is "against" there. */
export function isReversed({ terms, subject }: Assertion, { fact, found }: Match): boolean {
  const isAgainst = (within: readonly Term[], term: Term) => prepositionOf(within, term) === 'against'
  if (
    [...found].some(
      ([asked, stated]) => isAgainst(terms, asked) !== isAgainst(fact.terms, stated) && prepositionOf(terms, asked),
    )
  )
    return true
  const end = subject.findIndex(({ lower }, at) => at > 0 && preposition.test(lower))
  const head = required(subject.slice(0, end < 0 ? undefined : end)).at(-1)
  const verb = terms.find(
    (term, at) =>
      term.kind === 'word' && at >= subject.length && (verbness(terms, at) > 0 || at === subject.length + 1),
  )
  const [stated, statedVerb] = [head && found.get(head), verb && found.get(verb)]
  if (!verb || !head || !statedVerb || !stated || verbness(fact.terms, fact.terms.indexOf(statedVerb)) === 0)
    return false
  const [asked, said] = [roleOf(terms, verb, head), roleOf(fact.terms, statedVerb, stated)]
  return asked !== undefined && said !== undefined && asked !== said && (head.kind === 'name' || said === 'patient')
}

/** A record that was held longer ago than this may since have fallen. */
const recordYears = 10

/** Whether a question asks what is the largest, and a fact says what once was. */
function isFormerTitle({ terms, own, claim }: Fact, degree: Term, asked: readonly Term[]): boolean {
  if (
    degree.key === 'first' ||
    asked.some(({ kind, lower }) => kind === 'year' || /^(?:was|were|did|had)$/.test(lower))
  )
    return false
  const years = terms.flatMap(({ kind, amount }) => (kind === 'year' && amount ? amount.value : []))
  if (years.length === 0) return own.some(({ lower }) => /^(?:was|were|once|former)$/.test(lower))
  return (
    !own.some(({ lower }) => /^(?:is|are|remains)$/.test(lower)) &&
    Math.max(...years) < Number.parseInt(claim.passage.source.retrievedAt, 10) - recordYears
  )
}

/** Whether a fact's "largest" is that of one country, of the past or of several things, where the question's is not. */
export function hasOtherTitle(match: Match, asked: readonly Term[]): boolean {
  const { fact, found } = match
  const { terms, sentence } = fact
  const degree = [...found.values()].find(({ rank }) => rank)
  if (!degree) return false
  const isOwned = /\b(?:its|their|(?:country|nation|state|region|company|city)['’]s) $/i.test(
    sentence.slice(0, degree.start),
  )
  if (isFormerTitle(fact, degree, asked) || (isOwned && !asked.some(({ kind }) => kind === 'name'))) return true
  const at = terms.indexOf(degree)
  const end = terms.findIndex(
    (term, index) =>
      index > at && (term.gap.includes(',') || verbness(terms, index) === 2 || /^(?:at|by)$/.test(term.lower)),
  )
  const scope = terms.slice(/['’]s$/.test(terms[at - 1]?.text ?? '') ? at - 1 : at, end < 0 ? undefined : end)
  const places = scope.filter(({ place }) => place)
  const isElsewhere =
    places.length > 0 && !scope.some(isWorld) && !places.some((place) => [...found.values()].includes(place))
  return isElsewhere || /\band (?:the )?\S+(?: \S+)?,? (?:are|were) the $/.test(sentence.slice(0, degree.start))
}

/** Whether a fact's subject or title is narrower than the assertion's: "some dams", "the first commercial plant". */
export function isNarrower({ fact, found }: Match): boolean {
  const stated = [...found.values()]
  const isKnown = (term: Term) => stated.some((each) => each.key === term.key) || isWorld(term)
  const degree = stated.find(({ rank }) => rank)
  const phrase = degree ? fact.terms.slice(fact.terms.indexOf(degree) + 1) : fact.subject
  const end = phrase.findIndex((term) => !isContent(term) || term.gap.includes(','))
  const head = degree ? phrase.slice(0, end < 0 ? undefined : end).findLastIndex(isKnown) : phrase.findIndex(isKnown)
  if (degree ? head < 0 && end > 0 : phrase[head]?.kind === 'name') return Boolean(degree)
  const modifiers = required(phrase.slice(0, Math.max(0, head))).filter((term) => !term.amount && !isKnown(term))
  return modifiers.length > 0 || /^(?:some|many|few|certain|other)$/.test(fact.subject[0]?.lower ?? '')
}
