import { expect, test } from 'vitest'
import { findAmounts, readAmount, writeAmount } from './amounts.ts'

test.each([
  ['$(1,204.50)', 'en', { value: '-1204.50', unit: '$' }],
  ['(3.1)%', 'en', { value: '-3.1', unit: '%' }],
  ['5.500', 'de', { value: '5500' }],
  ['5.500', 'en', { value: '5.500' }],
  ['0,125', 'en', { value: '0.125' }],
  ['1.234.567,8 €', 'en', { value: '1234567.8', unit: '€' }],
  ['1 204,5', 'fr', { value: '1204.5' }],
  ['12,34,567', 'en', { value: '1234567' }],
  ['£4.2m', 'en', { value: '4.2', unit: '£', scale: 6 }],
  ['4.2 m', 'en', { value: '4.2', unit: 'm' }],
  ['KX-410', 'en', undefined],
  ['1.2.3', 'en', undefined],
  ['2018/19', 'en', undefined],
])('the cell %s in %s', (text, language, amount) => {
  expect(readAmount(text, language)).toEqual(amount)
})

test.each([
  ['It rose 4% to $1.5 billion in 2019.', 'en', ['4%', '$1.5 billion', '2,019']],
  ['Fault E-21.1 costs 1,000 euros, or $(3) a 5 m pipe.', 'en', ['€1,000', '-$3', '5']],
  ['Es hatte 5.500 Leute, 7,2 Prozent und 48 Mio. Euro.', 'de', ['5,500', '7.2%', '€48 million']],
  ['From 10-12 it was -4 (5), then 80k.', 'en', ['10', '12', '-4', '5', '80 thousand']],
])('the numbers in "%s"', (text, language, written) => {
  expect(findAmounts(text, language).map(writeAmount)).toEqual(written)
})
