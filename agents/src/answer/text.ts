import { attempt } from '../critic/support.ts'
import { findAnswers } from '../evidence/ranking.ts'
import { spellOut } from '../text/acronyms.ts'
import { concepts } from '../text/concepts.ts'
import { judge } from './bool.ts'
import type { Fact } from './facts.ts'
import { holds } from './holds.ts'
import { conflicting, entailment, type Inquiry, isNear, type Outcome, silent } from './inquiry.ts'
import { isPast, keysOf } from './lexicon.ts'
import { nounsOf } from './lookup.ts'
import { affinity, isPlace, type Match, matchOf, otherNames, prepositionOf, required, standsFor } from './match.ts'
import { assertionOf, type Question } from './question.ts'
import { isMain, widestGap } from './stated.ts'
import { hasOtherTitle, isNarrower, sharesSubject } from './subject.ts'
import type { Term } from './terms.ts'
import { asksForYear, lookUp } from './uint.ts'
import { copula, isAdjective, preposition } from './verbs.ts'

type Candidate = { text: string; fact: Fact }

const claimsRead = 4
const placeSorts = keysOf('country nation state continent city town place region')
const measures =
  /^how (?:many|much|long|tall|high|deep|wide|far|big|large|old|heavy|fast)\b|^what (?:is|was) the (?:\w+ )?(?:capacity|height|length|cost|price|share|efficiency|population)\b|^what (?:percentage|share)\b/i

const wordsOf = ({ sentence }: Fact, terms: Term[]) => sentence.slice(terms[0]?.start, terms.at(-1)?.end)
const isSame = (a: string, b: string) => concepts(a).isSubsetOf(concepts(b)) || concepts(b).isSubsetOf(concepts(a))

function agreed([best, ...others]: Candidate[]): Outcome<string> {
  if (!best) return silent
  const rival = others.find(({ text, fact }) => !isSame(text, best.text) && fact.claim !== best.fact.claim)
  return rival
    ? conflicting(best.fact, rival.fact)
    : { value: best.text, facts: [best.fact], reason: `The source says: “${best.fact.sentence}”` }
}

/** A name with those that are listed with it, or that say where it lies: "Ada Lin and Tom Reed", "Orrin, Peru". */
function withCompanions(name: Term[], fact: Fact): Term[] {
  const joins = (term: Term | undefined, at: number) =>
    term !== undefined &&
    fact.own.includes(term) &&
    !/[;:()]/.test(term.gap) &&
    (term.kind === 'name' ||
      (/^(?:and|of)$/.test(term.lower) && fact.terms[at + 1]?.kind === 'name' && fact.terms[at - 1]?.kind === 'name'))
  let [from, to] = [fact.terms.indexOf(name[0] as Term), fact.terms.indexOf(name.at(-1) as Term)]
  while (joins(fact.terms[from - 1], from - 1)) from--
  while (joins(fact.terms[to + 1], to + 1)) to++
  return fact.terms.slice(from, to + 1)
}

/** The name that makes the question's statement true of a fact. */
function nameIn(question: Question, match: Match): Candidate | undefined {
  const { fact } = match
  const sort = question.sort.at(-1)
  const wantsCountry = /^(?:country|nation)$/.test(sort?.lower ?? '')
  const wantsPlace = question.asks === 'where' || placeSorts.has(sort?.key ?? '')
  // Who did a thing is the subject of its clause, or follows its verb with "by".
  const isDeed = question.asks === 'who' && question.terms[0]?.kind === 'word'
  const hasVerb = [...match.found.values()].some(({ lower }) => isPast(lower))
  const fits = (name: Term[]) => {
    const [first] = name
    if (!first || isAdjective(fact.terms, name) || !fact.sentence.startsWith(first.text, first.start)) return false
    if (wantsCountry) return name.length === 1 && first.place === 'country'
    if (wantsPlace)
      return (
        isPlace(fact.terms, name) &&
        (question.asks === 'where' ||
          first.place === (/^(?:state|continent)$/.test(sort?.lower ?? '') ? sort?.lower : undefined))
      )
    const given = prepositionOf(fact.terms, first) ?? ''
    if (isDeed && !fact.subject.includes(first) && (given !== 'by' || !hasVerb)) return false
    return !isPlace(fact.terms, name) && (/^(?:by|as|)$/.test(given) || given === question.terms.at(-1)?.lower)
  }
  const closeness = (name: Term[]) => Math.max(...name.map((term) => affinity(match, term)))
  const name = otherNames(match)
    .filter(fits)
    .sort((a, b) => closeness(b) - closeness(a))
    .find((each) => holds(question.fill(wordsOf(fact, each)), fact))
  return name && { text: wordsOf(fact, wantsCountry ? name : withCompanions(name, fact)), fact }
}

/** The last words of "... is called a penstock". */
function labelIn({ fact }: Match): Candidate | undefined {
  const label =
    /\b(?:called|known as|termed|named|referred to as) ["“]?(.{2,80}?)["”]?(?:[,.;)]| (?:and|or|which|that) |$)/.exec(
      wordsOf(fact, fact.own),
    )?.[1]
  return label ? { text: label, fact } : undefined
}

/** What follows the verb that ends a question: "steel" for "What is the bridge made of?" */
function objectIn(question: Question, match: Match): Candidate | undefined {
  const { fact } = match
  const statement = question.fill('')
  const [verb, joint] = question.terms.slice(preposition.test(question.terms.at(-1)?.lower ?? '') ? -2 : -1)
  const at = verb?.kind === 'word' ? fact.own.findIndex((term) => standsFor(term, verb)) : -1
  if (
    at < 0 ||
    !/^(?:what|which)$/.test(question.asks ?? '') ||
    required(statement.subject).some(({ key }) => key === verb?.key)
  )
    return undefined
  const following = fact.own.slice(at + 1)
  const from = joint ? following.slice(0, 2).findIndex(({ lower }) => lower === joint.lower) + 1 : 0
  const object = following.slice(from)
  const isAbout = sharesSubject(statement, matchOf(required(statement.terms), fact))
  if (!isAbout || (joint && from === 0) || required(object).length === 0 || preposition.test(object[0]?.lower ?? ''))
    return undefined
  return { text: wordsOf(fact, object).replace(/\([^)]*$/, (aside) => `${aside})`), fact }
}

/** What follows "mostly". */
function stuffIn(question: Question, { fact, found }: Match): Candidate | undefined {
  const following = fact.terms.slice(
    fact.terms.findIndex((term) => isMain(term) && [...found.values()].includes(term)) + 1,
  )
  const [stuff] = required(following)
  return stuff && holds(question.fill(stuff.text), fact)
    ? { text: wordsOf(fact, nounsOf(fact, fact.terms[fact.terms.indexOf(stuff) - 1] ?? stuff)), fact }
    : undefined
}

/** Whether a clause says what its subject is: "is a rock" or "is thermal energy", and not "is mined" or "is more". */
function defines({ own, subject }: Fact): boolean {
  const at = own.findIndex(({ lower }) => /^(?:is|are|was|were)$/.test(lower))
  const [next, after] = own.slice(at + 1)
  const isNounPhrase =
    next?.kind === 'word' && after?.kind === 'word' && !/(?:ed|ly|ing)$/.test(next.lower) && !isPast(next.lower)
  return at >= 0 && subject.length > 0 && (/^(?:an?|the)$/.test(next?.lower ?? '') || isNounPhrase)
}

function byWords(question: Question, matches: Match[]): Outcome<string> {
  const whole = matches.filter(
    ({ missing, fact, found }) => missing.length === 0 && [...found.values()].every((term) => !fact.stances.has(term)),
  )
  const closest = whole.filter(({ coverage }) => coverage >= (whole[0]?.coverage ?? 0) - 0.04)
  const best = closest.every(isNarrower) ? closest : closest.filter((match) => !isNarrower(match))
  if (/ mostly made of$/.test(question.text))
    return agreed(whole.flatMap((match) => stuffIn(question, match) ?? []).slice(0, 1))
  if (/\b(?:called|known as|another name|the term for)\b/.test(question.text)) {
    const labels = best.flatMap((match) => labelIn(match) ?? [])
    return agreed(labels)
  }
  const isWhat = question.asks === 'what' && question.sort.length === 0
  const wantsName =
    !/^(?:why|how)$/.test(question.asks ?? '') &&
    (!isWhat || question.terms.some(({ rank, lower }) => rank || /^(?:name|capital)$/.test(lower)))
  const names = wantsName ? best.flatMap((match) => nameIn(question, match) ?? []) : []
  if (
    names.length > 0 ||
    /^(?:who|whom|whose|where)$/.test(question.asks ?? '') ||
    placeSorts.has(question.sort.at(-1)?.key ?? '')
  )
    return agreed(names)
  const objects = best.flatMap((match) => objectIn(question, match) ?? [])
  if (objects.length > 0) return agreed(objects.slice(0, 1))
  // What cannot be cut down to a name is given as the source's own sentence.
  const defined =
    isWhat && copula.test(question.terms[0]?.lower ?? '')
      ? assertionOf(question.text.replace(/^\S+ \S+ /, ''), 'is')
      : undefined
  const sentence = best
    .toSorted((a, b) => (defined ? a.fact.claim.passage.index - b.fact.claim.passage.index : 0))
    .find((match) => {
      const { fact, found } = match
      if (question.asks === 'why')
        return /\b(?:because|due to|as (?:they|it)|since (?:they|it)|so that|in order to|owing to)\b/i.test(
          fact.sentence,
        )
      if (defined && required(question.terms).length <= 3 && !question.terms.some(({ lower }) => lower === 'of'))
        return sharesSubject(defined, matchOf(required(defined.terms), fact)) && defines(fact)
      const [sort] = required(question.sort).slice(-1)
      const hasSort = !sort || fact.terms.some((term) => standsFor(term, sort))
      return (
        hasSort &&
        widestGap(match) <= 5 &&
        [...found.keys()].some(({ kind }) => kind !== 'name') &&
        match.implied.length <= found.size - 2 &&
        (found.size >= 3 || question.terms.some(({ kind }) => kind === 'name'))
      )
    })
  return sentence ? agreed([{ text: sentence.fact.sentence, fact: sentence.fact }]) : silent
}

/** The spans that the answering model finds, and that the entailment model agrees with. */
async function byModels(question: Question, matches: Match[], inquiry: Inquiry): Promise<Outcome<string>> {
  const { context } = inquiry
  // Asked for "the mayor of the town where she lives", the model names the town.
  if (
    /\bthe (?:\S+ ){1,2}(?:(?:at|in|of) which|that|where|who|whose)\b/.test(question.text) &&
    !/\bcalled$/.test(question.text)
  )
    return silent
  const near = matches.filter((match) => isNear(match) && match.missing.length <= 1)
  const best = near
    .filter((match, at) => near.findIndex(({ fact }) => fact.claim === match.fact.claim) === at)
    .slice(0, claimsRead)
  const texts = best.map(({ fact }) => fact.claim.text)
  const { result: spans = [] } = await attempt(context, () => findAnswers(`${question.text}?`, texts, context))
  const candidates: (Candidate & { score: number })[] = []
  for (const [at, { fact, missing, coverage }] of best.entries()) {
    const span = spans[at]
    if (
      !span ||
      span.score < 0.4 ||
      !fact.sentence.includes(span.text) ||
      concepts(span.text).isSubsetOf(concepts(question.text))
    )
      continue
    const isReason = /^(?:why|how)$/.test(question.asks ?? '')
    const { supports = 0 } = (await entailment(question.fill(isReason ? '' : span.text), fact.claim, inquiry)) ?? {}
    if (supports >= (missing.length > 0 ? 0.9 : 0.5))
      candidates.push({ text: span.text, fact, score: span.score + coverage })
  }
  candidates.sort((a, b) => b.score - a.score)
  return agreed(candidates.filter(({ score }) => score >= (candidates[0]?.score ?? 0) - 0.1))
}

function longFormIn(short: string, fact: Fact): Candidate | undefined {
  const text = fact.sentence.includes(short) ? spellOut(short, fact.sentence, fact.claim.passage.source.title) : short
  return text === short ? undefined : { text, fact }
}

/** "30 September 1882" for its year. */
function withDate({ fact, term }: { fact: Fact; term: Term }): string {
  const before = fact.own.slice(0, fact.own.indexOf(term))
  const date = before.slice(before.findLastIndex(({ kind }) => kind !== 'date') + 1)
  return wordsOf(fact, [...date, term])
}

export async function answerText(question: Question, inquiry: Inquiry): Promise<Outcome<string>> {
  if (!question.asks) {
    const { value, ...outcome } = await judge(question.fill(''), inquiry)
    return value === undefined ? outcome : { ...outcome, value: value ? 'Yes' : 'No' }
  }
  if (asksForYear(question) || measures.test(question.text)) {
    const { value: reading, ...outcome } = await lookUp(question, undefined, inquiry)
    return reading ? { ...outcome, value: withDate(reading) } : outcome
  }
  const short = /^what (?:does|do|is) (?:the \w+ )?["“]?(\p{Lu}{2,6})["”]? (?:stand for|short for|mean)\b/iu.exec(
    question.text,
  )?.[1]
  if (short) return agreed(inquiry.facts.flatMap((fact) => longFormIn(short, fact) ?? []).slice(0, 1))
  const asked = required(question.terms)
  const matches = inquiry.facts
    .map((fact) => matchOf(asked, fact))
    .filter((match) => !hasOtherTitle(match, question.terms))
    .sort((a, b) => b.coverage - a.coverage)
  const worded = byWords(question, matches)
  const isSentence = worded.value !== undefined && worded.value === worded.facts[0]?.sentence
  const isDefinition = /^what (?:is|are)(?: \S+){1,3}$/i.test(question.text)
  if (worded !== silent && (!isSentence || isDefinition)) return worded
  const read = await byModels(question, matches, inquiry)
  return read.value === undefined ? worded : read
}
