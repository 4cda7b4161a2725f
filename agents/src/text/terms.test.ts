import { expect, test } from 'vitest'
import { contentWords, stem } from './terms.ts'

test.each([
  ["The dam's gates were storing 1,200.5 litres", ['dam', 'gate', 'store', '1,200.5', 'litr']],
  ['The war of the Café', ['war', 'cafe']],
  ['Der Damm war nicht hoch', ['damm', 'hoch']],
  ['三峡大坝 2003', ['三峡', '峡大', '大坝', '2003']],
])('finds the terms of %j', (text, expected) => {
  expect(contentWords(text).map(stem)).toEqual(expected)
})
