import { expect, test } from 'vitest'
import { languageOf } from './language.ts'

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
