import { expect, test } from 'vitest'
import { asserted } from './mooted.ts'

test.each([
  ['It has 8 ships and hopes to have 12.', 'How many ships has it?', 'It has 8 ships and …'],
  ['It has 8 ships and hopes to have 12.', 'How many does it hope for?', 'It has 8 ships and hopes to have 12.'],
  ['Against a target of 52, sales were 48.', 'What were sales?', 'Against a … , sales were 48.'],
  ['As expected, sales were 48.', 'What were sales?', 'As expected, sales were 48.'],
  ['We turned down $9 but paid $7.', 'What did we pay?', 'We … but paid $7.'],
  ['It was estimated at $9 but cost $12.', 'What did it cost?', 'It was … but cost $12.'],
  ['It was estimated at $9.', 'What did it cost?', 'It was estimated at $9.'],
  ['Orm will open in May.', 'When did Orm open?', 'Orm …'],
  ['Orm managed to open in May.', 'When did Orm open?', 'Orm managed to open in May.'],
  ['Orm wants half of its vans to be electric.', 'Are half of its vans electric?', 'Orm …'],
  ['Unions fear that 40 jobs will go.', 'How many jobs will go?', 'Unions …'],
])('%s, asked %s', (sentence, question, rest) => {
  expect(asserted(sentence, question).replace(/ +/g, ' ').trim()).toBe(rest)
})
