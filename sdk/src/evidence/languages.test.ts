import { expect, test } from 'vitest'
import { isEnglish, isForeign, stemmerOf } from './languages.ts'

test.each([
  ['When did the war end, and who was the son of the king?', true],
  ['Where was Miguel de la Torre born?', true],
  ['harbour dredging cost 2021', true],
  ['Wann wurde die Brücke eröffnet?', false],
  ['¿Quién fundó Orrin?', false],
  ['Quel est le prix du billet ?', false],
  ['Когда открыли мост?', false],
  ['Orrin Tools有多少员工？', false],
])('tells whether %j is English', (text, expected) => {
  expect(isEnglish(text)).toBe(expected)
})

test('a text with no telling word is what its setting is', () => {
  expect([isEnglish('Orrin 2021', true), isEnglish('Orrin 2021', false)]).toEqual([true, false])
})

test('a tag counts by its first part, and an unknown language is not foreign', () => {
  expect(['en-GB', 'de-CH', undefined].map(isForeign)).toEqual([false, true, false])
  expect(stemmerOf('de-CH')?.('brücken')).toBe(stemmerOf('de')?.('brücke'))
  expect(stemmerOf('de')?.('brücken')).not.toBe('brücken')
})
