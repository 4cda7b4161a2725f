import { expect, test } from 'vitest'
import { checkBeforePaying } from './askCheck.ts'

const bool = { type: 'bool' }
const metres = { type: 'uint', unit: 'm', scale: 0, rounding: 'nearest' }
const check = (question, format, ...engines) =>
  checkBeforePaying(question, format, { engines, threshold: Math.floor(engines.length / 2) + 1 }, '2026-06-15')

test.each([
  ['The dam opened in 1974.', bool, /opens with a verb/],
  ['Ist die Talsperre für Besucher geöffnet?', bool, /English/],
  ['Wie hoch ist die Mauer der Talsperre?', metres, /a number only to a question in English/],
  ['大坝有多高？', metres, /in English/],
])('%j cannot work without a chat model', async (question, format, message) => {
  const warning = { kind: 'engine', message: expect.stringMatching(message) }
  expect((await check(question, format, 'local', 'lexical', 'llm')).warnings).toEqual([warning])
  expect((await check(question, format, 'local', undefined, 'llm')).warnings).toEqual([])
})

test('an open question asked as a bool is warned of once', async () => {
  expect((await check('Who built the dam?', bool, 'local')).warnings).toMatchObject([{ kind: 'wrong-type' }])
})

test.each([
  ['Did the dam open in 1974?', bool, 'local', []],
  ['How high is the dam?', metres, 'lexical', [/own words/]],
  ["What was the change in the lake's level in 2020?", metres, 'llm', [/cannot be negative/]],
])('%j may work, so it has no warning', async (question, format, engine, notes) => {
  expect(await check(question, format, engine)).toEqual({
    warnings: [],
    notes: notes.map((note) => expect.stringMatching(note)),
  })
})
