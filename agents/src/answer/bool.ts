import { type Amount, areApart, areClose, inBase } from './amounts.ts'
import { compare, comparisonIn } from './compare.ts'
import type { Fact } from './facts.ts'
import { agreedReading, trustedReadings } from './figure.ts'
import { holds } from './holds.ts'
import { conflicting, entailment, type Inquiry, isNear, type Outcome, silent } from './inquiry.ts'
import { contendersAmong, dimensionOf, nounsOf } from './lookup.ts'
import { type Match, matchOf, required, stanceOf } from './match.ts'
import { type Assertion, assertionOf } from './question.ts'
import { isUnique } from './rivals.ts'
import { isDefining } from './stated.ts'
import { hasOtherTitle, isNarrower, isReversed, sharesSubject } from './subject.ts'
import type { Term } from './terms.ts'

const claimsChecked = 4
/** How sure the entailment model must be where the words alone do not settle it. */
const sureOfYes = 0.9
const sureOfNo = 0.95

/** The offsets of an assertion's terms count a word that is not in its text. */
const textOf = ({ text, terms }: Assertion, part: readonly Term[]) => {
  const offset = terms[0]?.start ?? 0
  return text.slice((part[0]?.start ?? 0) - offset, (part.at(-1)?.end ?? 0) - offset)
}

/** The assertion with other words in the place of one of its terms. */
function replacing(assertion: Assertion, term: Term, words: string): Assertion {
  const reword = (part: Term[]) => {
    const at = part.indexOf(term)
    const pieces = at < 0 ? [part] : [part.slice(0, at), part.slice(at + 1)]
    return pieces.map((piece) => (piece.length > 0 ? textOf(assertion, piece) : '')).join(` ${words} `)
  }
  return assertionOf(reword(assertion.subject), reword(assertion.predicate))
}

/** Whether a stated amount is within an asked one, outside it, or too close to call. */
function isWithin(stated: Amount, asked: Amount, isYear: boolean): boolean | undefined {
  const [said, wanted] = [inBase(stated), inBase(asked)]
  const { side, strict } = asked.bound ?? {}
  if (side === 'above' || side === 'below') {
    if (stated.bound?.side === side && areClose(stated, asked)) return true
    const sign = side === 'above' ? 1 : -1
    const [least = 0, most = 0] = [said.low, said.high].map((end) => sign * (end - wanted.value)).sort((a, b) => a - b)
    if (strict ? least > 0 : least >= 0) return true
    return (strict ? most <= 0 : most < 0) ? false : undefined
  }
  if (stated.quantity && (areClose(stated, asked) || (wanted.low <= said.value && said.value <= wanted.high)))
    return true
  if (said.low === wanted.low && said.high === wanted.high) return true
  // 22 GW for 22.5 may be meant as the same.
  const isRounded =
    !isYear &&
    areClose(stated, asked, 0.03) &&
    ![stated, asked].every(({ measure, value }) => measure.dimension === 'count' && value < 1000)
  return areApart(stated, asked) && !isRounded ? false : undefined
}

/** Looks up the figure that an assertion gives, and compares the two. */
async function byFigure(assertion: Assertion, inquiry: Inquiry): Promise<Outcome<boolean> | undefined> {
  const { terms, predicate } = assertion
  const slot = terms.findLast(({ kind }) => kind === 'figure') ?? predicate.findLast(({ kind }) => kind === 'year')
  const asked = slot?.amount
  if (!slot || !asked) return undefined
  const isYear = slot.kind === 'year'
  const noun = nounsOf({ terms: predicate.includes(slot) ? predicate : assertion.subject, own: [] }, slot).at(-1)
  const sought = { terms: assertion.terms.filter((term) => term !== slot), dimension: dimensionOf(slot), noun }
  const wording = {
    fill: (figure: string) => replacing(assertion, slot, isYear && asked.bound ? `in ${figure}` : figure),
  }
  const readings = (await trustedReadings(sought, wording, inquiry)).filter((each) => !isReversed(assertion, each))
  // What may happen again is not ruled out by its having happened in another year.
  const recurs = isYear && !isUnique(assertion)
  const agreeing = readings.filter(({ amount }) => isWithin(amount, asked, isYear))
  // Figures that differ are no conflict if they lie on the same side of the question's.
  const verdicts = contendersAmong(readings).map((each) => ({ each, verdict: isWithin(each.amount, asked, isYear) }))
  const decided = verdicts.filter(({ verdict }) => verdict !== undefined)
  const isUnanimous =
    new Set(decided.map(({ verdict }) => verdict)).size === 1 &&
    (asked.bound !== undefined || decided.length === verdicts.length)
  const { value: reading, ...outcome } = agreedReading(
    recurs ? agreeing.slice(0, 1) : isUnanimous ? decided.slice(0, 1).map(({ each }) => each) : readings,
  )
  if (!reading) return outcome.facts.length > 0 ? outcome : undefined
  const value = isWithin(reading.amount, asked, isYear)
  return value === undefined
    ? { ...outcome, reason: `${outcome.reason} That does not settle it.` }
    : { ...outcome, value }
}

type Vote = { fact: Fact; value: boolean }

/** The entailment model overlooks "proposed" and "formerly", and takes a title for the subject of what stands under it. */
function mayConfirm(assertion: Assertion, match: Match): boolean {
  const { found, implied } = match
  const isDoubted = [...found.values()].some((term) => stanceOf(match, term) === 'doubted')
  const isNamed =
    assertion.subject.some((term) => found.has(term)) || !assertion.subject.some((term) => implied.includes(term))
  const isOfAnother =
    isDefining(assertion) && match.missing.length === 0 && !assertion.terms.some(({ kind }) => kind === 'name')
  return (
    isNamed && !isDoubted && !isOfAnother && !isReversed(assertion, match) && !hasOtherTitle(match, assertion.terms)
  )
}

/**
 * The entailment model takes any other use or deed for a contradiction. Its no counts only where a fact about this very
 * subject has a negation, or says what the subject is or what can only be one way.
 */
function mayRefute(assertion: Assertion, match: Match): boolean {
  const { fact, missing } = match
  if (isNarrower(match)) return false
  if (/\b(?:not|never|no|non|cannot|without|regardless)\b|n['’]t\b/.test(fact.sentence)) return true
  return sharesSubject(assertion, match) && (isDefining(assertion) || isUnique(assertion) || missing.length === 0)
}

/** Drops the votes that the entailment model disputes. If none is left, it may cast its own. */
async function withModel(assertion: Assertion, votes: Vote[], inquiry: Inquiry): Promise<Vote[]> {
  const kept: Vote[] = []
  for (const vote of votes) {
    if (kept.some(({ value }) => value === vote.value)) continue
    const read = await entailment(assertion, vote.fact.claim, inquiry)
    if (
      !read ||
      (vote.value
        ? read.supports >= 0.05 && read.contradicts < 0.5
        : read.contradicts > read.supports && read.contradicts >= 0.05)
    )
      kept.push(vote)
  }
  if (kept.length > 0) return kept
  const matches = inquiry.facts
    .map((fact) => matchOf(required(assertion.terms), fact))
    .filter((match) => isNear(match) && !assertion.subject.some((term) => match.missing.includes(term)))
    .sort((a, b) => b.coverage - a.coverage)
  for (const claim of [...new Set(matches.map(({ fact }) => fact.claim))].slice(0, claimsChecked)) {
    const own = matches.filter(({ fact }) => fact.claim === claim)
    const { supports = 0, contradicts = 0 } = (await entailment(assertion, claim, inquiry)) ?? {}
    const against = own.find((match) => mayRefute(assertion, match))
    const bearing = own.find((match) => mayConfirm(assertion, match))
    if (bearing && supports >= sureOfYes) kept.push({ fact: bearing.fact, value: true })
    else if (against && contradicts >= sureOfNo) kept.push({ fact: against.fact, value: false })
  }
  return kept
}

async function byWords(assertion: Assertion, inquiry: Inquiry): Promise<Outcome<boolean>> {
  const all = inquiry.facts.flatMap((fact) => {
    const value = holds(assertion, fact)
    return value === undefined ? [] : { fact, value, isNarrow: isNarrower(matchOf(required(assertion.terms), fact)) }
  })
  // What is true of one kind of a thing gives way to what is said of the thing itself, and never rules it out.
  const cast = all.filter((vote) => !vote.isNarrow || (vote.value && all.every(({ isNarrow }) => isNarrow)))
  const votes = inquiry.context.models.checker ? await withModel(assertion, cast, inquiry) : cast
  const [yes, no] = [true, false].map((wanted) => votes.find(({ value }) => value === wanted)?.fact)
  if (yes && no) return conflicting(yes, no)
  const fact = yes ?? no
  return fact
    ? { value: fact === yes, facts: [fact], reason: `The source says ${yes ? 'so' : 'otherwise'}: “${fact.sentence}”` }
    : silent
}

/** "Are coal and oil fossil fuels?" is settled for each by itself. */
async function byEach(assertion: Assertion, inquiry: Inquiry): Promise<Outcome<boolean>> {
  const subjects = textOf(assertion, assertion.subject)
    .replace(/^both | both$/gi, '')
    .split(/,? and |, /)
  if (subjects.length < 2 || !assertion.subject.some(({ lower }) => lower === 'and')) return silent
  const outcomes: Outcome<boolean>[] = []
  for (const subject of subjects)
    outcomes.push(await judge(assertionOf(subject, textOf(assertion, assertion.predicate)), inquiry))
  const refuted = outcomes.find(({ value }) => value === false)
  if (refuted || !outcomes.every(({ value }) => value)) return refuted ?? silent
  return { value: true, facts: outcomes.flatMap(({ facts }) => facts), reason: 'The sources say so of each.' }
}

/** Whether the claims show an assertion to be true or false. Silence shows neither. */
export async function judge(assertion: Assertion, inquiry: Inquiry): Promise<Outcome<boolean>> {
  const [negation, ...more] = assertion.terms.filter(({ kind }) => kind === 'negation')
  if (negation) {
    const isPlain =
      more.length === 0 &&
      /^(?:not|never|no|non|\w+n['’]t)$/.test(negation.lower) &&
      assertion.predicate.indexOf(negation) >= 0 &&
      assertion.predicate.indexOf(negation) <= 3
    if (!isPlain) return { facts: [], reason: 'The question has a negation that no rule here can read.' }
    const positive = await judge(
      replacing(assertion, negation, /^(\w+)n['’]t$/.exec(negation.lower)?.[1] ?? ''),
      inquiry,
    )
    return positive.value === undefined ? positive : { ...positive, value: !positive.value }
  }
  const comparison = comparisonIn(assertion)
  if (comparison) return compare(comparison, inquiry)
  const outcome = (await byFigure(assertion, inquiry)) ?? (await byWords(assertion, inquiry))
  return outcome === silent ? byEach(assertion, inquiry) : outcome
}
