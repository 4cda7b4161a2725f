import { expect, test } from 'vitest'
import { faultOf } from './exact.ts'

const source = { id: 'a', uri: 'a', title: 'Alder', kind: 'document', retrievedAt: '2026-01-01' }
const quote = 'Sales — 2023: 1,500; 2022: 1,200.'
const cells = [
  { column: '2023', text: '1,500', value: '1500', unit: '$', scale: 6, period: '2023' },
  { column: '2022', text: '1,200', value: '1200', unit: '$', scale: 6, period: '2022' },
]
const passage = {
  source,
  index: 0,
  text: quote,
  table: { index: 0, rowCount: 1, rows: [{ index: 0, label: 'Sales', cells }] },
}
const figure = (place, changes) => {
  const { column, text, ...amount } = cells[place]
  return { ...amount, measure: 'Sales', cell: { row: 0, place }, ...changes }
}
const operands = ['a', 'b'].map((name, place) => ({ name, figure: figure(place), quote, passage }))
const calculated = (expression, result, more = []) =>
  faultOf({ text: '', quote, passage, calculation: { expression, operands: [...operands, ...more], result } })

test('a cell is checked for its value, scale, unit and period', () => {
  const fault = (changes) => faultOf({ text: '', quote, passage, figure: figure(0, changes) })
  expect(fault({})).toBeUndefined()
  expect(fault({ value: '1.5', scale: 9 })).toBeUndefined()
  expect(fault({ scale: undefined })).toBe('The cell holds $1,500 million, not $1,500.')
  expect(fault({ unit: '€' })).toMatch(/not €/)
  expect(fault({ period: '2022' })).toBe('The cell is for 2023, not 2022.')
  expect(fault({ cell: { row: 1, place: 0 } })).toMatch(/no number/)
  expect(fault({ cell: undefined })).toMatch(/must name its cell/)
})

test('arithmetic passes when it is right to its rounding', () => {
  expect(calculated('(a - b) / b * 100', { value: '25', unit: '%' })).toBeUndefined()
  expect(calculated('avg(a, b)', { value: '1.4', unit: '$', scale: 9 })).toBeUndefined()
  expect(calculated('((a / b) ^ (1 / 2) - 1) * 100', { value: '11.8', unit: '%' })).toBeUndefined()
  expect(calculated('a > b && b > 0')).toBeUndefined()
  expect(calculated('(a - b) / a * 100', { value: '25', unit: '%' })).toBe('It comes to 20%, not 25%.')
  expect(calculated('a < b')).toBe('The comparison is false.')
})

test.each([
  ['a / (b - b)', /divides by zero/],
  ['a.constructor(b)', /not arithmetic/],
  ['a + b + c', /not one of its operands/],
  ['a + 1', /Operand b/],
  ['a ^ b', /exponent/],
  ['a + (b', /cannot be made/],
])('%s is refused', (expression, reason) => {
  expect(calculated(expression, { value: '1' })).toMatch(reason)
})

test('amounts in two currencies are not added', () => {
  const text = 'It also made €5 million.'
  const euros = {
    name: 'c',
    figure: { value: '5', unit: '€', scale: 6, measure: 'Sales' },
    quote: text,
    passage: { source, index: 1, text },
  }
  expect(calculated('a + b + c', { value: '2705', scale: 6 }, [euros])).toMatch(/mixes \$ and €/)
})
