import { type AnswerFormat, measureOf, type Quantity } from '@scholar-swarm/sdk'
import { agreedReading, trustedReadings } from './figure.ts'
import { type Inquiry, type Outcome, silent } from './inquiry.ts'
import { keysOf } from './lexicon.ts'
import { type Reading, readingsOf, type Sought, withoutRate } from './lookup.ts'
import { required } from './match.ts'
import type { Question } from './question.ts'
import { type Term, termsOf } from './terms.ts'

const impliedDimensions: [Set<string>, string][] = [
  [keysOf('percentage percent share proportion'), 'share'],
  [keysOf('tall deep wide far height length depth width distance'), 'length'],
  [keysOf('weigh heavy'), 'mass'],
]
/** These ask for a sum or a difference, which no one figure of a source is. */
const arithmetic =
  /\b(?:combined|together|altogether|difference|sum of|times (?:as|more|\w+er)|how (?:many|much) (?:more|less|fewer|(?:larg|bigg|small|high|low|tall|long|short|old|young|deep|wid|heavi|fast|cheap|earli|lat|great)er)\b|ago|years? (?:after|before|later|earlier))\b/i

export const asksForYear = ({ asks, sort, text }: Question) =>
  asks === 'when' ||
  /^(?:year|date)$/.test(sort[0]?.lower ?? '') ||
  /\bthe year (?:of|in which|that|when)\b|\b\w+ing year\b/i.test(text)

/** The unit that a question names for its answer, as in "how many megawatts" or "in km", with its words. */
function unitIn({ sort, terms }: Question): { unit: string; words: Term[] } | undefined {
  const phrases = [sort, ...terms.flatMap(({ lower }, at) => (lower === 'in' ? [terms.slice(at + 1)] : []))]
  for (const phrase of phrases) {
    for (const length of [3, 2, 1]) {
      const words = phrase.slice(0, length)
      const unit = words.map(({ text }) => text).join(' ')
      const isOnlyUnit = words.every(
        ({ amount, text }, at) =>
          !amount &&
          (at === words.length - 1
            ? measureOf(text).dimension !== 'count'
            : /^(?:square|cubic|metric|US|degrees|per|\w*illion|\w*watt)$/.test(text) ||
              words[at + 1]?.lower === 'per'),
      )
      if (words.length === length && isOnlyUnit && measureOf(unit).dimension !== 'count') return { unit, words }
    }
  }
  return undefined
}

/** What figure a question is after, given the unit that its answer is to have. */
export function soughtBy(question: Question, unit?: string): Sought {
  const named = unitIn(question)
  const terms = [...question.sort, ...question.terms].filter((term) => !named?.words.includes(term))
  const isCalendar =
    /^(?:calendar )?year$|^(?:AD|CE)$/i.test(unit ?? '') && question.asks !== 'how many' && question.asks !== 'how'
  if (asksForYear(question) || isCalendar) return { terms, dimension: 'year' }
  const wanted = unit ?? named?.unit
  const end = question.sort.findIndex(({ kind }) => kind === 'stop')
  const counted = question.asks === 'how many' ? question.sort.slice(0, end < 0 ? undefined : end).at(-1) : undefined
  const implied = impliedDimensions.find(([words]) => terms.some(({ key }) => words.has(key)))?.[1]
  const dimension = wanted ? measureOf(wanted).dimension : counted ? 'count' : implied
  if (dimension !== 'count') return { terms, dimension }
  const numberOf = terms[terms.findIndex(({ lower }) => lower === 'number') + 2]
  const noun =
    counted ?? (terms.some(({ lower }) => lower === 'number') ? numberOf : required(termsOf(unit ?? '')).at(-1))
  return { terms, dimension, noun }
}

export async function lookUp(
  question: Question,
  unit: string | undefined,
  inquiry: Inquiry,
): Promise<Outcome<Reading>> {
  if (arithmetic.test(question.text))
    return { facts: [], reason: 'The question needs arithmetic that no rule here can do.' }
  const sought = soughtBy(question, unit)
  const { asks, sort } = question
  const thing = sort
    .filter((term) => sought.terms.includes(term) && term.lower !== 'year')
    .map(({ text }) => text)
    .join(' ')
  const fill = (figure: string) =>
    question.fill(
      asks === 'how many'
        ? `${figure} ${thing}`
        : asks === 'how much' && thing
          ? `${figure} of ${thing}`
          : asks === 'how'
            ? `${figure} ${thing}`
            : figure,
    )
  return agreedReading(await trustedReadings(sought, { question: `${question.text}?`, fill }, inquiry))
}

/** The two events of "How many years passed between A and B?" */
export function spanIn({ text }: Question): string[] | undefined {
  return /^how many years\b.*? (?:between (.+?) and|from (.+?) to) (.+)$/i.exec(text)?.slice(1).filter(Boolean)
}

function yearsBetween(events: string[], { facts }: Inquiry): Outcome<Quantity> {
  const [a, b] = events.map(
    (event) =>
      agreedReading(
        readingsOf({ terms: termsOf(event), dimension: 'year' }, facts).filter(({ missing }) => missing.length === 0),
      ).value,
  )
  if (!a?.amount.quantity || !b?.amount.quantity || a.term === b.term) return silent
  const value = { amount: String(Math.abs(a.amount.value - b.amount.value)), unit: 'years' }
  return { value, facts: [a.fact, b.fact], reason: `The sources give ${a.term.text} and ${b.term.text}.` }
}

export async function answerUint(
  question: Question,
  format: Extract<AnswerFormat, { type: 'uint' }>,
  inquiry: Inquiry,
): Promise<Outcome<Quantity>> {
  const events = spanIn(question)
  if (events) return yearsBetween(events, inquiry)
  const { value: reading, ...outcome } = await lookUp(question, format.unit, inquiry)
  const { quantity } = reading?.amount ?? {}
  if (!reading) return outcome
  if (!quantity) return { ...outcome, reason: `${outcome.reason} That is no one number of zero or more.` }
  const named = format.unit || reading.term.kind === 'year' ? undefined : unitIn(question)?.unit
  const unit = withoutRate(quantity.unit, measureOf(format.unit ?? named ?? quantity.unit ?? ''))
  const [given, wanted] = [measureOf(unit ?? '').ratio, measureOf(named ?? unit ?? '').ratio]
  // Without a unit in the terms nothing is converted, so the source's number would be taken for one in the question's unit.
  if (given.over * wanted.under !== wanted.over * given.under)
    return { ...outcome, reason: `${outcome.reason} The ask sets no unit to convert it to.` }
  return { ...outcome, value: { amount: quantity.amount, ...(unit && { unit }) } }
}
