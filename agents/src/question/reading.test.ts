import { expect, test } from 'vitest'
import { findDescription } from './description.ts'
import { readQuestion } from './reading.ts'

test.each([
  ['Which gas makes up most of the air?', 'fact'],
  ['When was the Orrin dam built?', 'fact'],
  ['How many turbines does the Orrin dam have?', 'fact'],
  ['Ada Lin studied at a college in which town?', 'fact'],
  ['Who was born first, Ada Lin or Tom Rey?', 'fact'],
  ['What is the height of the tallest dam?', 'fact'],
  ['What was staff turnover?', 'fact'],
  ['What was attendance last term?', 'fact'],
  ['What are the seals made of?', 'fact'],
  ['How soon must claims be made?', 'fact'],
  ['Who is responsible for security?', 'fact'],
  ['Why do dams silt up?', 'open'],
  ['What is a weir?', 'open'],
  ['Is tidal power cheaper than wave power?', 'fact'],
  ['What are the effects of dams on fish?', 'open'],
  ['Warum verlanden Stauseen?', 'open'],
  ['dam safety', 'open'],
  ['What holds tidal power back?', 'open'],
  ['Summarise this document', 'open'],
  ['For Acme: what were sales and costs in 2019 vs 2018?', 'fact'],
])('reads %j as %s', (question, shape) => {
  expect(readQuestion(question).shape).toBe(shape)
})

test.each([
  ['Analyze tidal power: cost, health and safety, and wildlife', ['cost', 'health and safety', 'wildlife']],
  ['What are the benefits and risks of tidal power?', ['benefits', 'risks']],
  ['How do dams affect fish, birds and farmers?', ['fish', 'birds', 'farmers']],
  ['How do weirs work, and why are they removed?', ['How do weirs work?', 'Why are weirs removed?']],
  ['What is tidal power? What are its risks?', ['What is tidal power?', 'What are the risks of tidal power?']],
  ['How do dams, tidal power and hydrogen store energy, and what limits each?', ['dams', 'tidal power', 'hydrogen']],
  ['What are the risks of dams, weirs and locks?', ['dams', 'weirs', 'locks']],
  ['How do weirs work and why are they removed?', ['How do weirs work?', 'Why are weirs removed?']],
  [
    'How many boats does Acme have, and what are its main risks?',
    ['How many boats does Acme have?', 'What are the main risks of Acme?'],
  ],
  ['What are the height and length of the dam?', ['What is the height of the dam?', 'What is the length of the dam?']],
  ['How do dams differ from weirs?', ['dams', 'weirs']],
  ['What is the difference between dams and weirs?', ['dams', 'weirs']],
  ['Gezeitenkraft: Kosten, Risiken und Zukunft', ['Kosten', 'Risiken', 'Zukunft']],
])('finds the aspects of %j', (question, aspects) => {
  expect(readQuestion(question).parts.map(([aspect]) => aspect)).toEqual(aspects)
})

test.each([
  'Compare dams and weirs on cost and safety',
  'Compare the cost and safety of dams and weirs.',
  'dams vs. weirs: cost, safety',
])('asks each aspect of each side of %j', (question) => {
  expect(readQuestion(question).parts).toEqual([
    ['cost', 'Dams: cost?', 'Weirs: cost?'],
    ['safety', 'Dams: safety?', 'Weirs: safety?'],
  ])
})

test('reads a question about kinds, with what it asks of each', () => {
  expect(readQuestion('Which methods of preserving food suit a hot climate, and what limits each?')).toMatchObject({
    kinds: 'methods of preserving food',
    ofEach: ['What limits each?'],
  })
})

test.each([
  ['When was the spouse of Ada Lin born?', 'When was X born?'],
  ['What is the capital of the state where Orrin Dam is located?', 'What is the capital of X?'],
  ['Who is the sister of the actor who played Tom Rey in Big Sky?', 'Who is the sister of X?'],
  ['Who founded the country Ada Lin is from?', 'Who founded X?'],
])('puts a lead into %j', (question, next) => {
  expect(question.replace(findDescription(question).text, 'X')).toBe(next)
})

test('sees no link where a description is the answer itself', () => {
  expect(findDescription('Who is the spouse of Ada Lin?')).toBeUndefined()
})
