import { expect, test } from 'vitest'
import { findDescription } from './description.ts'
import { readQuestion } from './reading.ts'

test.each([
  ['When was the Orrin dam built?', 'fact'],
  ['How many turbines does the Orrin dam have?', 'fact'],
  ['Ada Lin studied at a college in which town?', 'fact'],
  ['Who was born first, Ada Lin or Tom Rey?', 'fact'],
  ['What is the height of the tallest dam?', 'fact'],
  ['Why do dams silt up?', 'open'],
  ['What is a weir?', 'open'],
  ['Is tidal power cheaper than wave power?', 'fact'],
  ['What are the effects of dams on fish?', 'open'],
  ['Warum verlanden Stauseen?', 'open'],
  ['dam safety', 'open'],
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
  ['Gezeitenkraft: Kosten, Risiken und Zukunft', ['Kosten', 'Risiken', 'Zukunft']],
])('finds the aspects of %j', (question, aspects) => {
  expect(readQuestion(question).parts.map(([aspect]) => aspect)).toEqual(aspects)
})

test.each([
  ['Compare dams and weirs on cost and safety', ['cost', 'safety']],
  ['Compare the cost and safety of dams and weirs.', ['cost', 'safety']],
  ['How do dams differ from weirs?', []],
  ['What is the difference between dams and weirs?', []],
  ['dams vs. weirs: cost, safety', ['cost', 'safety']],
])('finds what %j compares', (question, aspects) => {
  expect(readQuestion(question)).toEqual({ shape: 'comparison', subjects: ['dams', 'weirs'], aspects })
})

test('asks each aspect of the one subject', () => {
  expect(readQuestion('What are the costs and risks of dams?').parts).toEqual([
    ['costs', 'What are the costs of dams?'],
    ['risks', 'What are the risks of dams?'],
  ])
})

test('reads a question about kinds, with what it asks of each', () => {
  expect(readQuestion('Which methods of preserving food suit a hot climate, and what limits each?')).toMatchObject({
    shape: 'kinds',
    topic: 'preserving food',
    predicate: 'suit a hot climate',
    asks: ['What limits each?'],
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
