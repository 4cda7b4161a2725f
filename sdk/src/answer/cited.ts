// Code has checked the number of a figure, a calculation or a tally. An answer that cites one may not give another.
import { writeAmount } from '../evidence/amounts.ts'
import { fullValue } from '../evidence/arithmetic.ts'
import type { Amount } from '../evidence/table.ts'
import type { SourcedClaim } from '../evidence/work.ts'
import { type AnswerFormat, askLimits, type Opinion, type Quantity } from './format.ts'
import { toUint } from './quantity.ts'

type Uint = Extract<AnswerFormat, { type: 'uint' }>
export type Cited = Pick<SourcedClaim, 'quote' | 'figure' | 'calculation' | 'tally'>

/** A comparison has no result, so it stands for the figures that it compares. */
function amountsOf({ figure, calculation, tally }: Cited): Amount[] {
  const own = figure ?? calculation?.result ?? tally?.result
  return own ? [own] : (calculation?.operands.map((operand) => operand.figure) ?? [])
}

/** "In which year was it highest?" is answered by a figure's period, or by the row that it stands in. */
function yearsOf(claim: Cited): string[] {
  const dated = [claim, ...(claim.calculation?.operands ?? [])]
  return dated.flatMap(
    ({ figure, quote }) => `${figure?.period ?? ''} ${quote}`.match(/(?<![\d.,])(?:1\d|2[01])\d\d(?![.,]?\d)/g) ?? [],
  )
}

function comesTo(amount: Amount, given: Quantity, format: Uint): boolean {
  // Where the claim names no unit, the critic has read it off the page, and only the number can be held.
  const asked: Uint = amount.unit ? format : { type: 'uint', scale: askLimits.scale, rounding: 'down' }
  const due = toUint({ amount: fullValue(amount).toFixed(), unit: amount.unit }, asked)
  return typeof due === 'bigint' && due === toUint(given, asked)
}

/** How a number departs from the claims that it cites, or `undefined` if it is one of theirs or they are only quotes. */
export function departureFrom(
  cited: readonly Cited[],
  format: AnswerFormat,
  value: Opinion['value'],
): string | undefined {
  if (format.type !== 'uint' || typeof value !== 'object') return undefined
  const amounts = cited.flatMap(amountsOf)
  if (amounts.length === 0 || amounts.some((amount) => comesTo(amount, value, format))) return undefined
  const mayBeYear = [format.unit, value.unit].every((unit) => /^(?:(?:calendar )?years?|AD|CE)?$/i.test(unit ?? ''))
  if (mayBeYear && cited.flatMap(yearsOf).includes(value.amount)) return undefined
  const held = amounts.slice(0, 2).map(writeAmount).join(' or ')
  return `The claims that it cites give ${held}, not ${writeAmount({ value: value.amount, unit: value.unit })}.`
}
