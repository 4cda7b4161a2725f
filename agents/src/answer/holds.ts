// Whether one fact bears out an assertion or rules it out, going by words and their order alone.
import type { Fact } from './facts.ts'
import { areAntonyms, areExclusive, areSynonyms, isPast, keyOf, singleEvents } from './lexicon.ts'
import {
  affinity,
  belongsElsewhere,
  between,
  distance,
  isPlace,
  isSameItem,
  type Match,
  matchOf,
  otherNames,
  prepositionOf,
  required,
  standsFor,
} from './match.ts'
import type { Assertion } from './question.ts'
import { isContent, namesIn, type Term } from './terms.ts'
import { copula, isPassive, preposition, verbness } from './verbs.ts'

const isMain = ({ key }: Term) => areSynonyms(key, keyOf('main'))

/** The word that a subject is about: "terminal" in "the terminal of a battery". */
function headOf(subject: Term[]): Term | undefined {
  const end = subject.findIndex(({ lower }, at) => at > 0 && preposition.test(lower))
  return required(subject.slice(0, end < 0 ? undefined : end)).at(-1)
}

/** Whether the assertion says what its subject is, and not what it does or where it is. */
export function isDefining({ predicate }: Assertion): boolean {
  const [verb, ...rest] = predicate.filter(({ kind }) => kind !== 'negation')
  const first = required(rest)[0]
  return (
    copula.test(verb?.lower ?? '') &&
    first !== undefined &&
    !prepositionOf(rest, first) &&
    !isPassive(predicate, predicate.indexOf(first))
  )
}

/** Whether only one thing can fill the place of `name`, so that another in that place rules it out. */
export function isUnique(assertion: Assertion, name: Term[] = []): boolean {
  const { terms, subject, predicate } = assertion
  const isLocated =
    isPlace(terms, name) &&
    namesIn(subject).length > 0 &&
    copula.test(predicate[0]?.lower ?? '') &&
    required(predicate).every((term) => name.includes(term))
  return (
    isLocated ||
    terms.some(
      (term) =>
        (term.rank ?? 0) > 0 ||
        term.lower === 'only' ||
        isMain(term) ||
        (term.kind === 'word' && singleEvents.has(term.key)),
    )
  )
}

/** Whether the fact's subject is the assertion's. */
export function sharesSubject({ subject }: Assertion, { fact, found, implied, missing }: Match): boolean {
  const asked = required(subject)
  if (asked.length === 0 || asked.some((term) => missing.includes(term))) return false
  const own = fact.subject.filter(isContent)
  const isOwnAsked = required(own).every((stated) => asked.some((term) => standsFor(stated, term)))
  if (asked.every((term) => implied.includes(term))) return own.length === 0
  if (asked.some((term) => implied.includes(term)) && !isOwnAsked) return false
  const head = own.findLast((stated) => asked.some((term) => standsFor(stated, term)))
  const [first, next] = [
    own.find((stated) => asked.some((term) => standsFor(stated, term))),
    head && fact.subject[fact.subject.indexOf(head) + 1],
  ]
  if (!head || !first || !asked.every((term) => !found.has(term) || own.some((stated) => standsFor(stated, term))))
    return false
  // Neither "coal ash" nor "an alternative to coal" is coal.
  const isModifier =
    next?.kind === 'word' && !next.gap && !/ly$|^(?:power|energy)$/.test(next.lower) && head.kind === 'word'
  const governor = fact.subject
    .slice(0, fact.subject.indexOf(first))
    .findLast(({ lower }) => preposition.test(lower) || /^(?:where|that|which|when|whose)$/.test(lower))
  return (
    !isModifier &&
    (!governor ||
      (governor.lower === 'of' &&
        /ing$|ion$|^use$/.test(fact.subject[fact.subject.indexOf(governor) - 1]?.lower ?? '')))
  )
}

/** Whether a term is what the fact says its subject is. */
function isComplement(fact: Fact, term: Term): boolean {
  const verb = fact.own.slice(0, Math.max(0, fact.own.indexOf(term))).findLast(({ lower }) => copula.test(lower))
  const words = verb ? between(fact, verb, term) : []
  const leadsOn = ({ lower }: Term, at: number) =>
    (preposition.test(lower) || /^(?:that|which|when|where)$/.test(lower)) &&
    !/^(?:type|kind|form|one|source|considered|classified|regarded|known|made|composed)$/.test(
      words[at - 1]?.lower ?? '',
    )
  return fact.isCell ? fact.own.includes(term) : verb !== undefined && !words.some(leadsOn)
}

/** "Fossil fuels such as coal", or "coal and other fossil fuels". */
function isExample({ subject, predicate }: Assertion, { fact, found }: Match): boolean {
  const statedAt = (terms: Term[]) => required(terms).flatMap((term) => found.get(term) ?? [])
  const [member, kind] = [statedAt(subject), statedAt(predicate)]
  const [first, last] = [member[0], kind.at(-1)]
  if (!first || !last || kind.some((term) => distance(fact, term, last) > kind.length + 1)) return false
  const words = between(fact, first, last)
  const text = words.map(({ lower }) => lower).join(' ')
  if (fact.terms.indexOf(first) < fact.terms.indexOf(last))
    return /^(?:\S+ ){0,4}(?:and|or) other(?: \S+){0,2}$/.test(text)
  const list = /^(?:sources? |resources? )?(?:such as|like|including|includes?)\b/.test(text)
  return (
    list &&
    !words.slice(2).some((term) => preposition.test(term.lower) || verbness(fact.terms, fact.terms.indexOf(term)) === 2)
  )
}

type Role = 'agent' | 'patient' | undefined

function roleOf(terms: readonly Term[], verb: Term, term: Term): Role {
  const [at, place] = [terms.indexOf(verb), terms.indexOf(term)]
  const by = terms.findIndex(({ lower }, index) => index > at && lower === 'by')
  if (!isPassive(terms, at)) return place < at ? 'agent' : 'patient'
  if (by < 0) return undefined
  return place > by ? 'agent' : 'patient'
}

/** Whether the one who does a thing in the assertion has it done to them in the fact. */
function isReversed({ terms, subject }: Assertion, { fact, found }: Match): boolean {
  const verb = terms.find(
    (term, at) =>
      term.kind === 'word' && !subject.includes(term) && (verbness(terms, at) > 0 || at === subject.length + 1),
  )
  const [head, statedVerb] = [headOf(subject), verb && found.get(verb)]
  const stated = head && found.get(head)
  if (!verb || !head || !statedVerb || !stated || verbness(fact.terms, fact.terms.indexOf(statedVerb)) === 0)
    return false
  const [asked, said] = [roleOf(terms, verb, head), roleOf(fact.terms, statedVerb, stated)]
  return asked !== undefined && said !== undefined && asked !== said && (head.kind === 'name' || said === 'patient')
}

const isListedWith = (fact: Fact, a: Term, b: Term) =>
  between(fact, a, b).every(({ kind, lower }) => kind === 'name' || /^(?:and|or|the)$/.test(lower))

/** The name that the fact has where the assertion has `name`, if it is another of the same sort. */
function rivalOf(name: Term[], assertion: Assertion, fact: Fact): Term | undefined {
  const rest = matchOf(
    required(assertion.terms).filter((term) => !name.includes(term)),
    fact,
  )
  const [asked] = name
  if (!asked || rest.missing.length > 0 || rest.found.size === 0) return undefined
  const wantsPlace = isPlace(assertion.terms, name)
  const isSubject = assertion.subject.includes(asked)
  const isAlike = (other: Term[]) => {
    const [first] = other
    if (
      !first ||
      fact.stances.has(first) ||
      (name.length === 1 && other.length === 1
        ? first.place !== asked.place
        : wantsPlace && Boolean(first.place) !== Boolean(asked.place))
    )
      return false
    if (isPlace(fact.terms, other) !== wantsPlace || (wantsPlace && belongsElsewhere(rest, first))) return false
    if (!isSubject)
      return (
        prepositionOf(fact.terms, first) === prepositionOf(assertion.terms, asked) ||
        (wantsPlace && /^(?:in|at|near)$/.test(prepositionOf(fact.terms, first) ?? '')) ||
        first.gap.includes(',')
      )
    const isAdjective =
      other.length === 1 &&
      fact.terms[fact.terms.indexOf(first) + 1]?.kind === 'word' &&
      verbness(fact.terms, fact.terms.indexOf(first) + 1) === 0 &&
      !fact.terms[fact.terms.indexOf(first) + 1]?.gap &&
      fact.terms[fact.terms.indexOf(first) + 1]?.lower !== 'first'
    return !isAdjective && /^(?:by|)$/.test(prepositionOf(fact.terms, first) ?? '')
  }
  const rated = otherNames(rest)
    .filter(isAlike)
    .map((other) => ({ other, affinity: Math.max(...other.map((term) => affinity(rest, term))) }))
  const [best] = rated.sort((a, b) => b.affinity - a.affinity)
  const stated = best?.other[0]
  const own = fact.terms.filter((term) => name.some((word) => standsFor(term, word) && !best?.other.includes(term)))
  const isSame =
    best?.other.every((term) => name.some((word) => standsFor(term, word))) ||
    name.every((word) => best?.other.some((term) => standsFor(term, word)))
  return !stated || isSame || own.some((term) => isListedWith(fact, term, stated)) ? undefined : stated
}

/** Whether "the largest" is said of one country, or of several things at once, where the question says neither. */
function isNarrowerTitle(match: Match, degree: Term): boolean {
  const { fact, found } = match
  const stated = [...found.values()]
  const at = fact.terms.indexOf(degree)
  const following = fact.terms.slice(at + 1)
  const end = following.findIndex(
    (term) =>
      term.gap.includes(',') || verbness(fact.terms, fact.terms.indexOf(term)) === 2 || /^(?:at|by)$/.test(term.lower),
  )
  const scope = [
    ...fact.terms.slice(Math.max(0, at - 1), at).filter(({ text }) => /['’]s$/.test(text)),
    ...following.slice(0, end < 0 ? undefined : end),
  ]
  const isWorldwide = fact.terms
    .slice(Math.max(0, at - 1), at + 1 + scope.length)
    .some(({ key }) => areSynonyms(key, keyOf('world')))
  const asksWhere = [...found.keys()].some(
    ({ place }, _, all) => place && all.length > 0 && scope.some((term) => stated.includes(term) && term.place),
  )
  const isShared = /\band (?:the )?\S+(?: \S+)?,? (?:are|were) the $/.test(fact.sentence.slice(0, degree.start))
  return isShared || (!isWorldwide && !asksWhere && scope.some((term) => term.place && !stated.includes(term)))
}

/** How many words make a fact's subject or title narrower than the assertion's: "the first commercial plant". */
export function narrowings({ fact, found }: Match): number {
  const stated = [...found.values()]
  const degree = stated.find(({ rank }) => rank)
  const following = degree ? fact.terms.slice(fact.terms.indexOf(degree) + 1) : []
  const phrase = following.slice(
    0,
    Math.max(
      0,
      following.findIndex((term) => stated.includes(term) || !isContent(term)),
    ),
  )
  const head = fact.subject.findIndex((term) => stated.includes(term))
  const isNamed = fact.subject.some((term) => term.kind === 'name' && stated.includes(term))
  const modifiers =
    isNamed || degree
      ? []
      : fact.subject.slice(0, Math.max(0, head)).filter(({ kind }) => kind === 'word' || kind === 'name')
  const isKnown = (term: Term) => stated.some((each) => standsFor(term, each)) || areSynonyms(term.key, keyOf('world'))
  const isSome = /^(?:some|many|few|certain|other)$/.test(fact.subject[0]?.lower ?? '')
  return required([...phrase, ...modifiers]).filter((term) => !isKnown(term)).length + Number(isSome)
}

/** Whether the terms that were found say together what the assertion says. */
function isStated(assertion: Assertion, match: Match): boolean {
  const { fact, found } = match
  const stated = [...found.values()].sort((a, b) => fact.terms.indexOf(a) - fact.terms.indexOf(b))
  const predicate = required(assertion.predicate)
  const implied = predicate.filter((term) => match.implied.includes(term))
  const isLeftToSetting =
    implied.length > predicate.length / 3 ||
    implied.some((term) => term === predicate[0] || !fact.setting.some((each) => standsFor(each, term)))
  if (isReversed(assertion, match) || !stated.some((term) => fact.own.includes(term))) return false
  if (predicate.every((term) => !found.has(term)) || isLeftToSetting) return false
  for (const [asked, term] of found) {
    const [next] = required(assertion.terms.slice(assertion.terms.indexOf(asked) + 1))
    const following = next && found.get(next)
    if (isMain(asked) && following && /ly$/.test(asked.lower) && distance(fact, term, following) > 2) return false
    if (asked.rank && isNarrowerTitle(match, term)) return false
    if (asked.place && isPlace(assertion.terms, [asked]) && belongsElsewhere(match, term)) return false
    const wantsLocation = asked.kind === 'name' && prepositionOf(assertion.terms, asked) === 'in'
    if (wantsLocation && /^(?:by|to|for|from|with)$/.test(prepositionOf(fact.terms, term) ?? '')) return false
  }
  const [first] = predicate.flatMap((term) => found.get(term) ?? [])
  const hasName = assertion.terms.some(({ kind }) => kind === 'name')
  const isDefined = isDefining(assertion)
  if (sharesSubject(assertion, match) && (!isDefined || (first && isComplement(fact, first)))) return true
  if (isDefined && isExample(assertion, match)) return true
  const widest = Math.max(0, ...stated.slice(1).map((term, at) => distance(fact, stated[at] ?? term, term)))
  const isSpecific = hasName ? stated.length >= 3 : stated.length >= 4 && !isDefined
  const isIdentity =
    isDefined &&
    match.implied.length === 0 &&
    fact.terms.some(({ lower }) => copula.test(lower) || lower === 'called') &&
    isUnique(assertion)
  return ((isSpecific || isIdentity) && widest <= 9) || (hasName && !isDefined && widest <= 3)
}

/** Whether the fact denies what was found in it, asserts it, or does neither. */
function polarityOf({ fact, found }: Match, assertion: Assertion): boolean | undefined {
  const stated = [...found.values()]
  const stances = new Set(stated.map((term) => fact.stances.get(term)))
  if (stances.has('doubted') || stances.has('compared')) return undefined
  if (!stances.has('denied')) return true
  const negation = fact.terms
    .slice(
      0,
      fact.terms.findIndex((term) => stated.includes(term) && fact.stances.has(term)),
    )
    .findLast(({ kind }) => kind === 'negation')
  // "Has no large dams" does not deny that it has dams.
  const governed = required(
    fact.terms.filter(
      (term) =>
        negation && term.start > negation.start && fact.own.includes(term) && fact.stances.get(term) === 'denied',
    ),
  )
  const last = governed.findLastIndex((term) => stated.includes(term))
  const isWhole = governed.slice(0, last).every((term) => stated.includes(term) || /^(?:any|regard)$/.test(term.lower))
  const after = governed[last + 1]
  const isNarrowed =
    after !== undefined &&
    assertion.predicate.length > 0 &&
    !between(fact, governed[last] ?? after, after).some(({ lower }) => /^(?:or|nor|and|because|due)$/.test(lower)) &&
    (after.kind !== 'word' || distance(fact, governed[last] ?? after, after) > 1)
  return isWhole && !isNarrowed ? false : undefined
}

/** The word that the fact has against one that it lacks: "fell" for "rise", another month, or "second" for "first". */
function opposedBy(asked: Term, assertion: Assertion, match: Match): Term | undefined {
  const { fact, found } = match
  const opposes = (stated: Term) => {
    if (asked.kind === 'date')
      return (
        stated.kind === 'date' &&
        stated.key.split(' ')[0] === asked.key.split(' ')[0] &&
        (isUnique(assertion) || [...found.keys()].some(({ kind }) => kind === 'year'))
      )
    if (asked.rank)
      return stated.key === asked.key ? Boolean(stated.rank) : stated.rank === 1 && areAntonyms(stated, asked)
    return (
      areAntonyms(stated, asked) ||
      (areExclusive(stated, asked) && (isDefining(assertion) || isUnique(assertion) || asked.kind === 'name'))
    )
  }
  return fact.own.find((stated) => isContent(stated) && ![...found.values()].includes(stated) && opposes(stated))
}

/** Whether the assertion has its subject be mostly one stuff, and the fact another. */
function isMostlyOther(assertion: Assertion, match: Match): boolean {
  const [main, stuff, ...more] = required(assertion.predicate)
  const { fact, found } = match
  const stated = main && isMain(main) ? found.get(main) : undefined
  if (
    !stated ||
    stuff?.kind !== 'word' ||
    more.length > 0 ||
    !sharesSubject(assertion, match) ||
    !polarityOf(match, assertion)
  )
    return false
  const following = fact.terms.slice(fact.terms.indexOf(stated) + 1)
  const [other] = required(following)
  const isStuff =
    other &&
    /ly$/.test(stated.lower) &&
    !isPast(other.lower) &&
    (following[0] === other || following[0]?.lower === 'of')
  return (
    Boolean(isStuff) &&
    !following
      .slice(0, 4)
      .some(
        (term) =>
          standsFor(term, stuff) &&
          (isSameItem(fact, stated, term) || following.some(({ lower }, at) => lower === 'and' && at < 3)),
      )
  )
}

/** What a fact says of an assertion that has no negation: that it is true, that it is false, or neither. */
export function holds(assertion: Assertion, fact: Fact): boolean | undefined {
  const match = matchOf(required(assertion.terms), fact)
  const { missing, found } = match
  const names = namesIn(assertion.terms)
  if (missing.length === 0) {
    const isOutdone = names.some(
      (name) =>
        !isPlace(assertion.terms, name) === assertion.subject.includes(name[0] as Term) &&
        !sharesSubject(assertion, match) &&
        rivalOf(name, assertion, fact),
    )
    const isSwapped =
      isReversed(assertion, match) && names.length > 1 && isUnique(assertion) && polarityOf(match, assertion)
    if (isSwapped || isMostlyOther(assertion, match)) return false
    return !isOutdone && isStated(assertion, match) ? polarityOf(match, assertion) : undefined
  }
  if (missing.length === 1 && isMostlyOther(assertion, match)) return false
  const name = names.find((each) => missing.every((term) => each.includes(term)))
  for (const asked of missing) {
    const opposite = assertion.subject.includes(asked) ? undefined : opposedBy(asked, assertion, match)
    if (!opposite) continue
    // To be one of two exclusive kinds is enough, whatever else the question adds: "a renewable source of energy".
    const isKind =
      isDefining(assertion) &&
      areExclusive(opposite, asked) &&
      sharesSubject(assertion, match) &&
      isComplement(fact, opposite)
    const swapped = { ...match, missing: [], found: new Map([...found, [asked, opposite]]) }
    if (isKind || (missing.length === 1 && isStated(assertion, swapped)))
      return polarityOf(swapped, assertion) ? false : undefined
  }
  const rival = name && isUnique(assertion, name) && rivalOf(name, assertion, fact)
  if (!name || !rival || !polarityOf(match, assertion) || narrowings(match) > 0) return undefined
  const others = new Map([...found].filter(([asked]) => !name.includes(asked)))
  const swapped = {
    ...match,
    missing: [],
    found: new Map([...others, ...name.slice(-1).map((term) => [term, rival] as const)]),
  }
  return isStated(assertion, swapped) ? false : undefined
}
