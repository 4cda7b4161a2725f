import { expect, test } from 'vitest'
import { passageOf } from '../../test/research.ts'
import { isWhole, statementsOf } from './statements.ts'

const whole = (title, text, heading?) =>
  statementsOf(passageOf(title, text, heading))
    .filter(isWhole)
    .map((each) => each.text)

test('spells out an opening pronoun and drops a connective', () => {
  expect(
    whole('Ada Lin', 'Ada Mei Lin (born 1950) is an engineer. However, she never built a dam. Her firm makes pumps.'),
  ).toEqual(['Ada Mei Lin (born 1950) is an engineer.', 'Ada Lin never built a dam.', "Ada Lin's firm makes pumps."])
})

test('keeps a sentence with the one that it leans on, and quotes both', () => {
  const text = 'Silt settles behind a wall. This shortens the life of a reservoir.'
  expect(statementsOf(passageOf('Dams', text)).filter(isWhole).at(-1)).toMatchObject({ text, quote: text })
})

test('does not guess at a pronoun when the sentence before is about something else', () => {
  expect(whole('Orrin dam', 'A flood came in 1970. It killed nine people.')).toEqual([
    'A flood came in 1970.',
    'A flood came in 1970. It killed nine people.',
  ])
})

test.each([
  'It was raised twice.',
  'The plant was closed in 1990.',
  'In dry years, most of these gates stay shut.',
  'Dams fail in three main ways.',
  'Why do dams fail so often?',
  'Gates of several kinds',
])('takes nothing from %j', (text) => {
  expect(whole('Dams', text)).toEqual([])
})

test('takes a table row whole, and nothing from a list of references', () => {
  const row = 'Dam: Orrin; Note: Raised in 1970. Raised again later; Height: 90 m.'
  expect(whole('Dams', row)).toEqual([row])
  expect(whole('Dams', 'Dams of the world, a survey in maps.', 'Further reading')).toEqual([])
})
