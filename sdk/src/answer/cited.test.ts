import { expect, test } from 'vitest'
import { departureFrom } from './cited.ts'

const revenue = { value: '11588', unit: '$', scale: 6, measure: 'Revenue', period: '2023' }
const cell = { quote: 'Revenue | 11,588', figure: revenue }
const operands = [{ name: 'a', ...cell }]
const growth = { quote: cell.quote, calculation: { operands, result: { value: '4.25', unit: '%' } } }
const compared = { quote: cell.quote, calculation: { operands } }
const count = { quote: 'Ardel | 1974 | steel', tally: { result: { value: '12' } } }
const loss = { quote: 'Net income | (40)', figure: { value: '-40', unit: '$' } }
const quoted = { quote: 'It has 7 spans.' }
const uint = (unit, scale = 0) => ({ type: 'uint', unit, scale, rounding: 'nearest' })

test.each([
  ['a figure in other words', [cell], uint('USD', 2), '11.588', 'billion dollars'],
  ['a result', [cell, growth], uint('%', 2), '4.25', 'per cent'],
  ['a figure that is compared', [compared], uint('million USD'), '11588000000', '$'],
  ['a count, with what is counted', [count], uint('bridges'), '12', 'bridges'],
  ["a figure's year", [cell], uint('year'), '2023', undefined],
  ["a row's year", [count], uint(), '1974', undefined],
  ['a number from a mere quote', [quoted], uint(), '7', undefined],
])('%s stands', (_, cited, format, amount, unit) => {
  expect(departureFrom(cited, format, { amount, unit })).toBeUndefined()
})

test.each([
  ['a rounded figure', [cell], uint('million USD'), '11.6', 'billion USD'],
  ['a figure without its scale', [cell], uint('USD'), '11588', 'USD'],
  ['another currency', [cell], uint('EUR'), '11588', 'million EUR'],
  ['an operand for the result', [growth], uint(), '11588', 'million USD'],
  ['another count', [count, quoted], uint(), '7', undefined],
  ['a count with a scale of its own', [count], uint(), '12', 'thousand'],
  ['a loss without its sign', [loss], uint('USD'), '40', 'USD'],
  ['a year as money', [cell], uint('USD'), '2023', 'USD'],
])('%s departs', (_, cited, format, amount, unit) => {
  expect(departureFrom(cited, format, { amount, unit })).toMatch(/^The claims that it cites give .+, not /)
})
