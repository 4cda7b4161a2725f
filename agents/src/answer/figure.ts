import { attempt } from '../critic/support.ts'
import { findAnswers } from '../evidence/ranking.ts'
import { conflicting, entailment, type Inquiry, isNear, type Outcome, silent } from './inquiry.ts'
import { type Reading, readingsOf, type Sought, settle } from './lookup.ts'
import type { Assertion } from './question.ts'

/** How a model is asked about a figure: by the open question, if there is one, and by the statement that it makes. */
export type Wording = { question?: string; fill(figure: string): Assertion }

const readingsChecked = 4

async function isConfirmed({ fact, term }: Reading, wording: Wording, inquiry: Inquiry): Promise<boolean> {
  const { question } = wording
  const { context } = inquiry
  const { supports = 0 } = (await entailment(wording.fill(term.text), fact.claim, inquiry)) ?? {}
  if (supports < 0.8 || !question) return supports >= 0.9
  const { result: [span] = [] } = await attempt(context, () => findAnswers(question, [fact.claim.text], context))
  return span ? span.text.includes(term.text) || term.text.includes(span.text) : supports >= 0.95
}

/** The readings that have all the question's words or, failing those, that the models take to mean the same. */
export async function trustedReadings(
  sought: Sought,
  wording: Wording | undefined,
  inquiry: Inquiry,
): Promise<Reading[]> {
  const readings = readingsOf(sought, inquiry.facts)
  const whole = readings.filter(({ missing }) => missing.length === 0)
  if (whole.length > 0 || !wording) return whole
  const confirmed: Reading[] = []
  for (const reading of readings.filter(isNear).slice(0, readingsChecked)) {
    if (await isConfirmed(reading, wording, inquiry)) confirmed.push(reading)
  }
  return confirmed
}

export function agreedReading(readings: readonly Reading[]): Outcome<Reading> {
  const { reading, rival } = settle(readings)
  if (!reading) return silent
  if (rival) return conflicting(reading.fact, rival.fact)
  return { value: reading, facts: [reading.fact], reason: `The source gives “${reading.term.text}”.` }
}
