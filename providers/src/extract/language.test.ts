import { expect, test } from 'vitest'
import { languageOf, languageOfQuestion, withLanguages } from './language.ts'

const german = 'Die Brücke wurde im Frühjahr erneuert und ist seitdem wieder für den Verkehr frei. '
const english = 'The bridge was rebuilt in the spring, and has been open to traffic since then. '

test.each([
  [english, 'en'],
  [german, 'de'],
  ['Artikel;Preis;Menge\nSchraube;1.200;4\nMutter;5.500;2', 'de'],
  ['Мост был отремонтирован весной и снова открыт.', 'ru'],
  ['这座桥在春天重建，此后一直通车。', 'zh'],
  ['1,200;4;5.500;2019;17;88;A;B', undefined],
  ['', undefined],
])('the language of %j is %s', async (text, language) => {
  expect(await languageOf(text)).toBe(language)
})

test('an abstract in another language does not decide', async () => {
  expect(await languageOf(english.repeat(10) + german.repeat(100))).toBe('de')
})

test.each([
  [
    { [english]: 3, [german]: 2 },
    { en: 3, de: 2 },
  ],
  [{ [german]: 200 }, { de: 200 }],
  [
    { [german]: 100, 'Мост был отремонтирован весной и снова открыт.': 100 },
    { de: 100, ru: 100 },
  ],
  [
    { [english]: 400, [german]: 60 },
    { en: 400, undefined: 60 },
  ],
])('each row of a file has its own language, or none (%#)', async (texts, counts) => {
  const rows = Object.entries(texts).flatMap(([text, length]) =>
    Array.from({ length }, () => ({ passages: [{ text }] })),
  )
  const found = Map.groupBy(await withLanguages(rows), ({ language }) => language)
  expect(Object.fromEntries([...found].map(([language, { length }]) => [language, length]))).toEqual(counts)
})

test.each([
  ['Wie hoch war der Umsatz im Jahr 2023?', 'de'],
  ['¿Cuándo se construyó la presa?', 'es'],
  ['Orlin 大坝有多高？', 'zh'],
  ['Who built the Pont de la Concorde?', 'en'],
  ['Orlin revenue 2021', 'en'],
])('the question %s is in %s', async (question, language) => {
  expect(await languageOfQuestion(question)).toBe(language)
})
