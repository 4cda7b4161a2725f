import { expect, test } from 'vitest'
import { findQuote } from './quote.ts'
import { countWords } from './words.ts'

const found = (quote, text) => {
  const span = findQuote(quote, text)
  return span && text.slice(span.start, span.end)
}

test.each([
  ['“the ﬁrst  dam”', 'It was "the first dam".', '"the first dam"'],
  ['costs 10-20 %', 'It costs 10–20% more.', 'costs 10–20%'],
  ['pumped storage', 'Pumped\n\u00a0stor\u00adage works.', 'Pumped\n\u00a0stor\u00adage'],
  ['Cafe\u0301 prices', 'Café prices rose.', 'Café prices'],
  ['抽水 蓄能', '中国的抽水蓄能电站', '抽水蓄能'],
  ['and so on...', 'and so on…', 'and so on…'],
  ['legal', 'It is illegal, not legal.', 'legal'],
])('forgives typography: %j', (quote, text, expected) => {
  expect(found(quote, text)).toBe(expected)
})

test.each([
  ['it is safe', 'it is not safe'],
  ['legal in Spain', 'illegal in Spain'],
  ['notable to', 'not able to'],
  ['5 percent', '12.5 percent'],
  ['rose by 12', 'rose by 12.5'],
  ['000 homes', '10,000 homes'],
  ['102 m', '10² m'],
  ['resume', 'résumé'],
  ['...', 'wait...'],
])('never forgives words: %j in %j', (quote, text) => {
  expect(findQuote(quote, text)).toBeUndefined()
})

test('counts words in scripts with and without spaces', () => {
  expect([' Dams hold  12.5 GW. ', '抽水蓄能电站。', ''].map(countWords)).toEqual([4, 3, 0])
})
