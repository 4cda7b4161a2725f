// An ask's answer, from the approved claims alone and in the form that the ask wants.
import {
  type AnswerFormat,
  type ApprovedClaim,
  Exact,
  findAmounts,
  fullValue,
  measureOf,
  type Opinion,
  type Quantity,
  toUint,
} from '@scholar-swarm/sdk'
import type { Answer } from '../evidence/outcome.ts'
import { approvedAs, type Desk, deskOf } from '../evidence/shelf.ts'
import { assertionOf, expectedBy, soughtBy } from '../question/restate.ts'
import { periodsIn, yearOf } from '../text/periods.ts'
import { quantitiesIn } from '../text/quantities.ts'
import { answerFact } from './answer.ts'

type Uint = Extract<AnswerFormat, { type: 'uint' }>

/** The ways in which an answer's number and the words after it may be read, fullest first. A range or a bound is none. */
function quantitiesOf({ text, amount, claims }: Answer, question: string): Quantity[] {
  const [period, otherPeriod] = periodsIn(text)
  if (period && (expectedBy(question) === 'date' || text === period) && !amount?.unit)
    return otherPeriod ? [] : [{ amount: yearOf(period) }]
  if (amount) return [{ amount: fullValue(amount).toFixed(), ...(amount.unit && { unit: amount.unit }) }]
  const { text: sentence = '', passage } = claims[0] ?? {}
  const [figure, another] = quantitiesIn(text)
  const at = sentence.indexOf(text)
  const inPlace = quantitiesIn(sentence).find(({ start }) => figure && start === at + figure.start)
  const isRange =
    /\d ?(?:to|[-–]|and) ?$/.test(sentence.slice(0, at)) || /^ ?(?:to|[-–]) ?\d/.test(sentence.slice(at + text.length))
  if (!figure || another || isRange || inPlace?.bound === 'above' || inPlace?.bound === 'below') return []
  const [found] = findAmounts(text, passage?.source.language)
  const value = (found ? fullValue(found) : new Exact(figure.value)).toFixed()
  const after = sentence.slice(at + (found?.end ?? figure.start + (figure.text.split(' ')[0]?.length ?? 0)))
  const words =
    /^[\s-]*((?:[\p{L}°/][\p{L}\d²³°/-]* ?){0,3})/u.exec(after)?.[1]?.trim().split(' ').filter(Boolean) ?? []
  const units = words.map((_, cut) => [found?.unit, ...words.slice(0, words.length - cut)].filter(Boolean).join(' '))
  const isMeasured = units.some((unit) => measureOf(unit).dimension !== 'count')
  const readings = found?.unit || !isMeasured ? [...units, found?.unit] : units
  return readings.map((unit) => ({ amount: value, ...(unit && { unit }) }))
}

function quantityFor(answer: Answer, question: string, format: Uint): Quantity | undefined {
  // "How many metres" fixes the unit, even where the ask gives none to convert to.
  const sought = /\bhow many\b/i.test(question) ? measureOf(soughtBy(question)) : undefined
  const fits = (quantity: Quantity) => {
    if (typeof toUint(quantity, format) !== 'bigint') return false
    if (format.unit !== undefined || !sought || sought.dimension === 'count') return true
    const { dimension, ratio } = measureOf(quantity.unit ?? '')
    return dimension === sought.dimension && ratio.over * sought.ratio.under === sought.ratio.over * ratio.under
  }
  return quantitiesOf(answer, question).findLast(fits)
}

function inFormat(answer: Answer, question: string, format: AnswerFormat): Opinion['value'] {
  if (format.type === 'text') return answer.text
  if (format.type === 'uint') return quantityFor(answer, question, format)
  if (format.type === 'bool') return /^(?:Yes|No)$/.test(answer.text) ? answer.text === 'Yes' : undefined
  const at = format.options.findIndex((option) => option.trim().toLowerCase() === answer.text.trim().toLowerCase())
  return at < 0 ? undefined : at
}

export async function opine(
  question: string,
  format: AnswerFormat,
  claims: readonly ApprovedClaim[],
  desk: Desk,
): Promise<Opinion> {
  if (format.type === 'bool' && !assertionOf(question))
    return { claims: [], reason: 'The question cannot be answered with yes or no.' }
  const { answer, near, isContested } = await answerFact(question, deskOf(claims, desk), format)
  const idsOf = (some: Answer['claims']) => [...new Set(some.flatMap((each) => approvedAs(each, claims)?.id ?? []))]
  if (isContested) return { claims: idsOf(near), reason: 'The approved claims conflict.' }
  if (!answer?.claims.every((each) => approvedAs(each, claims)))
    return { claims: [], reason: 'No approved claim settles the question.' }
  const [value, cited] = [inFormat(answer, question, format), idsOf(answer.claims)]
  const unfit = `The claims give “${answer.text}”, which is not an answer of the kind that was asked for.`
  return value === undefined
    ? { claims: cited, reason: unfit }
    : { value, claims: cited, reason: answer.claims[0]?.text ?? '' }
}
