import { areClose } from './amounts.ts'
import { judge } from './bool.ts'
import { exceeds, figuresOf } from './compare.ts'
import { holds } from './holds.ts'
import { conflicting, type Inquiry, type Outcome, silent } from './inquiry.ts'
import { keysOf } from './lexicon.ts'
import { required } from './match.ts'
import { type Assertion, assertionOf, type Question, readQuestion } from './question.ts'
import { termsOf } from './terms.ts'
import { lookUp } from './uint.ts'

/** An option that is no answer of its own, and that silence therefore cannot prove. */
const isCatchAll = (option: string) => /^(?:none|neither|other|unknown|all|both)(?: of .*)?$/i.test(option)
const age = keysOf('old')

/** The question without the options that it lists: "Which is larger, A or B?" */
export function withoutOptions(text: string, options: readonly string[]): string {
  const lists = (tail: string) =>
    /\bor\b/.test(tail) && options.filter((option) => tail.toLowerCase().includes(option.toLowerCase())).length > 1
  const cut = [...text.matchAll(/[,:?–—(] ?| - /g)].find(
    ({ index }) =>
      index > 0 &&
      lists(text.slice(index)) &&
      !/^\W*(?:is|are|was|were|do|does|did)\b/.test(text.slice(index)) &&
      /\b(?:which|what|who|where|when|how)\b/i.test(text.slice(0, index)),
  )
  return (cut ? text.slice(0, cut.index) : text).replace(/ of (?:these|those|the following|the two)\b/i, '')
}

/** One assertion for each option. In "Is it red or blue?" the option takes the place of the alternatives. */
export function assertionsFor(question: Question, options: readonly string[]): Assertion[] {
  const plain = options.map((option) => option.replace(/^(?:it|they) /i, ''))
  if (question.asks) return plain.map((option) => question.fill(option))
  const terms = termsOf(question.text)
  const places = plain.map((option) =>
    terms.filter((term) => required(termsOf(option)).some(({ key }) => key === term.key)),
  )
  const or = terms.findLast(({ lower }) => lower === 'or')
  const listed = places
    .flat()
    .filter((term) => or && Math.abs(terms.indexOf(term) - terms.indexOf(or)) <= 3 * options.length)
    .sort((a, b) => a.start - b.start)
  const [first, last] = [listed[0], listed.at(-1)]
  if (!first || !last || places.some((found) => found.length === 0)) return []
  return plain.map((option) =>
    readQuestion(question.text.slice(0, first.start) + option + question.text.slice(last.end)).fill(''),
  )
}

async function byFigures(
  question: Question,
  options: readonly string[],
  inquiry: Inquiry,
): Promise<Outcome<number> | undefined> {
  const figures = options
    .map((option) => termsOf(option))
    .flatMap((terms) => (terms[0]?.amount && !terms[0].amount.bound && terms.length <= 2 ? terms[0] : []))
  const [first] = figures
  if (!first || figures.length < options.length || !question.asks) return undefined
  const unit = first.kind === 'year' ? 'year' : first.amount?.quantity?.unit
  const { value: reading, ...outcome } = await lookUp(question, unit, inquiry)
  if (!reading) return outcome
  const isAlike = figures.every(
    ({ amount }) => !amount?.quantity?.unit || amount.measure.dimension === reading.amount.measure.dimension,
  )
  const fitting = figures.filter(
    ({ amount }) =>
      amount &&
      (amount.quantity
        ? reading.amount.quantity && areClose(amount, reading.amount, first.kind === 'year' ? 0 : 0.01)
        : amount.low <= reading.amount.low && reading.amount.high <= amount.high),
  )
  const [only] = fitting
  return only && fitting.length === 1 && isAlike
    ? { ...outcome, value: figures.indexOf(only) }
    : { ...outcome, reason: `${outcome.reason} No one option is that.` }
}

/** "Which is the oldest?" is settled by a figure for every option. */
function byRanking(question: Question, options: readonly string[], inquiry: Inquiry): Outcome<number> {
  const degree = question.terms.find(
    ({ kind, rank = 1, lower }) => (kind === 'degree' && rank === 1) || /^(?:earlier|later|last)$/.test(lower),
  )
  if (!degree) return silent
  const isAge = question.terms.some(({ key }) => age.has(key))
  const isTime = isAge || degree.key === 'first' || degree.kind !== 'degree'
  const wantsMost = /^(?:later|last)$/.test(degree.lower) || /^(?:more|most)$/.test(degree.key) !== isAge
  const quality = question.terms.filter((term) => term !== degree && !age.has(term.key))
  const readings =
    figuresOf(
      options.map((option) => termsOf(`so ${option}`)),
      { quality, isTime },
      inquiry,
    ) ?? []
  const value = readings.findIndex((reading) =>
    readings.every((other) => other === reading || exceeds(reading, other) === wantsMost),
  )
  const figures = readings.map(({ term }) => `“${term.text}”`).join(', ')
  return value < 0
    ? silent
    : {
        value,
        facts: readings.map(({ fact }) => fact),
        reason: `The sources give ${figures}, in the order of the options.`,
      }
}

export async function answerChoice(
  asked: string,
  options: readonly string[],
  inquiry: Inquiry,
): Promise<Outcome<number>> {
  const question = readQuestion(withoutOptions(asked, options))
  const [yes = -1, no = -1] = [/^(?:yes|true)$/i, /^(?:no|false)$/i].map((word) =>
    options.findIndex((option) => word.test(option)),
  )
  if (yes >= 0 && no >= 0 && !question.asks) {
    const { value, ...outcome } = await judge(question.fill(''), inquiry)
    return value === undefined ? outcome : { ...outcome, value: value ? yes : no }
  }
  const counted = await byFigures(question, options, inquiry)
  if (counted) return counted

  // Each of two things may be the first of its own kind.
  if (/\b(?:first|earlier|later|last)$/.test(question.text)) return byRanking(question, options, inquiry)

  const isPairwise =
    options.length === 2 &&
    question.terms.some(({ kind, rank }) => kind === 'degree' && rank === undefined) &&
    !/\bthan\b/.test(question.text)
  const outcomes: (Outcome<boolean> & { isWorded?: boolean })[] = []
  for (const [at, assertion] of assertionsFor(question, options).entries()) {
    const predicate = `${assertion.text.slice((assertion.predicate[0]?.start ?? 0) - (assertion.terms[0]?.start ?? 0))} than ${options[1 - at]}`
    const whole = isPairwise && question.asks ? assertionOf(options[at] ?? '', predicate) : assertion
    const outcome = isCatchAll(options[at] ?? '') ? silent : await judge(whole, inquiry)
    outcomes.push({ ...outcome, isWorded: outcome.facts.some((fact) => holds(whole, fact)) })
  }
  // An option that a source states outright goes before one that only a model reads into it.
  const borneOut = outcomes.filter(({ value }) => value)
  const [first, second] = borneOut.some(({ isWorded }) => isWorded)
    ? borneOut.filter(({ isWorded }) => isWorded)
    : borneOut
  if (first && second)
    return { ...conflicting(...first.facts, ...second.facts), reason: 'The claims bear out more than one option.' }
  return first
    ? { facts: first.facts, reason: first.reason, value: outcomes.indexOf(first) }
    : byRanking(question, options, inquiry)
}
