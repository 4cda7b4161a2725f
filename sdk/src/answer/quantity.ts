import { maxUint256 } from 'viem'
import { measureOf } from '../units/measure.ts'
import { divided, type Ratio, ratioOf, tenTo, times } from '../units/units.ts'
import type { AnswerFormat, Quantity } from './format.ts'

/** What an amount in `given` is multiplied by to be in `wanted`, if the one can be made into the other. */
function conversion(given: string, wanted: string | undefined): Ratio | undefined {
  const from = measureOf(given)
  if (wanted === undefined) return from.multiple
  const to = measureOf(wanted)
  // A calendar year is written without a unit.
  const isBare = from.dimension === 'ad' || (from.dimension === 'count' && from.nouns.length === 0)
  if (isBare && /^(?:calendar )?years?$|^(?:AD|CE)$/i.test(wanted.trim())) return from.multiple
  if (from.dimension !== to.dimension) return undefined
  // Two words that are not in the table may be two units, such as barrels and bushels.
  const areNamed = from.nouns.length > 0 && to.nouns.length > 0
  if (areNamed && !from.nouns.some((noun) => to.nouns.includes(noun))) return undefined
  return divided(from.ratio, to.ratio)
}

/**
 * The whole number that a quantity comes to in a format's unit, scale and rounding, or why it comes to none. The
 * arithmetic is exact, and `nearest` rounds a half up.
 */
export function toUint(quantity: Quantity, format: Extract<AnswerFormat, { type: 'uint' }>): bigint | string {
  if (!/^\d+(\.\d+)?$/.test(quantity.amount)) return `"${quantity.amount}" is not a number of zero or more.`
  const factor = conversion(quantity.unit ?? '', format.unit)
  if (!factor)
    return `A number ${quantity.unit ? `in ${quantity.unit}` : 'with no unit'} cannot be given in ${format.unit}.`
  const { over, under } = times(times(ratioOf(quantity.amount), factor), tenTo(format.scale))
  const value = { down: over / under, up: (over + under - 1n) / under, nearest: (2n * over + under) / (2n * under) }[
    format.rounding
  ]
  return value > maxUint256 ? 'The number does not fit in 256 bits.' : value
}
