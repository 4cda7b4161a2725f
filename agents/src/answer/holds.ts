import type { Fact } from './facts.ts'
import { areExclusive } from './lexicon.ts'
import { isPlace, type Match, matchOf, required } from './match.ts'
import type { Assertion } from './question.ts'
import { hasRivalStuff, isUnique, rivalName, rivalWord } from './rivals.ts'
import { isComplement, isDefining, isExample, isStated, polarityOf } from './stated.ts'
import { hasOtherTitle, isNarrower, isReversed, sharesSubject } from './subject.ts'
import { namesIn, type Term } from './terms.ts'

/** The match as it would be if the assertion had the fact's own word. */
function swapping(match: Match, asked: Term[], stated: Term): Match {
  const kept = [...match.found].filter(([term]) => !asked.includes(term))
  return { ...match, missing: [], found: new Map([...kept, ...asked.slice(-1).map((term) => [term, stated] as const)]) }
}

/** Whether a fact gives to another thing, which is no name, the title that the assertion gives to its subject. */
function hasRivalSubject(assertion: Assertion, match: Match): boolean {
  const { fact, missing, implied } = match
  const [asked, stated] = [required(assertion.subject), required(fact.subject)]
  const degree = [...match.found.values()].find(({ rank, key }) => rank === 1 && key !== 'first')
  const isPlain = (terms: Term[]) => terms.length > 0 && terms.length <= 3 && terms.every(({ kind }) => kind === 'word')
  if (!degree || !isPlain(asked) || !isPlain(stated) || !missing.includes(asked[0] as Term) || implied.length > 0)
    return false
  if (!missing.every((term) => asked.includes(term)) || !isComplement(fact, degree)) return false
  return !isNarrower(match) && !hasOtherTitle(match, assertion.terms) && polarityOf(match) === true
}

/** Whether a fact that lacks a word or a name of the assertion states the rest with a rival in its place. */
function isRefuted(assertion: Assertion, match: Match): boolean {
  const { fact, missing } = match
  const unique = isUnique(assertion)
  for (const asked of missing.filter((term) => !assertion.subject.includes(term))) {
    const rival = rivalWord(asked, assertion, match)
    if (!rival) continue
    const swapped = swapping(match, [asked], rival)
    // To be of another kind is enough, whatever else the question adds: "a renewable source of energy".
    const isKind =
      isDefining(assertion) && areExclusive(rival, asked) && !assertion.subject.some((term) => missing.includes(term))
    const isOtherKind =
      isKind && ((sharesSubject(assertion, match) && isComplement(fact, rival)) || isExample(assertion, swapped))
    if (isOtherKind || (missing.length === 1 && isStated(assertion, swapped, unique)))
      return polarityOf(swapped) === true
  }
  if (hasRivalSubject(assertion, match)) return true
  const name = namesIn(assertion.terms).find((each) => missing.every((term) => each.includes(term)))
  const rival = name && isUnique(assertion, name) && rivalName(name, assertion, fact)
  if (!name || !rival || isNarrower(match) || !polarityOf(match)) return false
  return isStated(assertion, swapping(match, name, rival), true)
}

/** What one fact says of an assertion that has no negation, by words and their order alone: true, false, or neither. */
export function holds(assertion: Assertion, fact: Fact): boolean | undefined {
  const match = matchOf(required(assertion.terms), fact)
  const isAbout = sharesSubject(assertion, match)
  if (isAbout && hasRivalStuff(assertion, match) && polarityOf(match)) return false
  if (match.missing.length > 0) return isRefuted(assertion, match) ? false : undefined
  const names = namesIn(assertion.terms)
  const unique = isUnique(assertion)
  if (isReversed(assertion, match)) return names.length > 1 && unique && polarityOf(match) ? false : undefined
  // The fact has the name, but it may be another name there that the rest is said of.
  const isAtStake = (name: Term[]) =>
    isPlace(assertion.terms, name) !== name.some((term) => assertion.subject.includes(term))
  const isOutdone = !isAbout && names.some((name) => isAtStake(name) && rivalName(name, assertion, fact))
  return !isOutdone && isStated(assertion, match, unique) ? polarityOf(match) : undefined
}
