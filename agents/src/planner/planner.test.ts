import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { taskSchema } from '../../../sdk/src/evidence/work.ts'
import { contextOf, investigate, scriptedChat } from '../../test/research.ts'
import { planner } from './planner.ts'

const people = {
  'Big Sky (novel)': 'Big Sky is a 1971 novel written by Ada Lin. It sold well.',
  'Ada Lin': 'Ada Lin is a writer. She was born in Port Orrin.',
  'Tom Rey': 'Tom Rey is an author who was born in Tarn.',
}
const twoHops = 'Where was the author of Big Sky born?'
const aspects = (tasks) => tasks.map(({ aspect }) => aspect)

test('makes one task of a question of fact, and the report has each link that was found', async () => {
  const { tasks, draft } = await investigate(contextOf(twoHops, people))
  expect(tasks).toMatchObject([{ question: twoHops, claims: 1 }])
  expect(draft.sentences.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['Ada Lin was born in Port Orrin.', 'Big Sky is a 1971 novel written by Ada Lin.']),
  )
})

test('puts the aspects that there is no room for into the last task', async () => {
  const tasks = await planner().plan({ room: 2 }, contextOf('Analyze dams: cost, silt, fish', {}))
  expect(aspects(tasks)).toEqual(['Cost', 'Silt and fish'])
})

test('makes valid tasks within its room from any question', async () => {
  const word = fc.oneof(
    fc.constantFrom('Which', 'ways', 'of', 'Compare', 'and', 'the', 'Ada Lin', 'who', ':', ',', '?', 'cost'),
    fc.string({ unit: 'grapheme' }),
  )
  const questions = fc
    .array(word, { maxLength: 40 })
    .map((words) => words.join(' '))
    .filter((text) => /[\p{L}\p{N}]/u.test(text))
  await fc.assert(
    fc.asyncProperty(questions, fc.integer({ min: 1, max: 8 }), async (question, room) => {
      const { tasks } = await investigate(contextOf(question, people), { room })
      expect(tasks.length).toBeGreaterThan(0)
      expect(tasks.length).toBeLessThanOrEqual(room)
      for (const task of tasks) taskSchema.parse(task)
    }),
    { numRuns: 300, seed: 1 },
  )
})

describe('with a chat model', () => {
  const task = (aspect, question) => ({ aspect, question, queries: [question] })
  const plan = (question, chat, more = {}) =>
    planner().plan({ room: 8 }, contextOf(question, people, { models: { chat }, ...more }))

  test('shows it the sources, and drops its repeats and strays', async () => {
    const author = task('1. The author', 'Who wrote Big Sky?')
    const sales = task('Sales', 'How well did the novel sell?')
    const chat = scriptedChat({ tasks: [author, author, sales, task('string', 'lorem ipsum dolor')] })
    expect(aspects(await plan('Describe Big Sky', chat, { language: 'de' }))).toEqual(['The author', 'Sales'])
    expect(chat.requests[0].user).toContain('Big Sky is a 1971 novel')
    expect(chat.requests[0].system).toContain('German')
  })

  test('adds an aspect that the question names and the model forgot', async () => {
    const chat = scriptedChat({
      tasks: [task('Price', 'What do dams cost?'), task('Upkeep', 'How are dams kept in repair?')],
    })
    expect(aspects(await plan('Analyze dams: cost, silt', chat))).toEqual(['Price', 'Upkeep', 'Silt'])
  })

  test('plans by rule when it only hands a broad question on', async () => {
    const question = 'Analyze dams: cost, silt'
    expect(aspects(await plan(question, scriptedChat({ tasks: [task('Dams', question)] })))).toEqual(['Cost', 'Silt'])
  })

  test('takes its follow-ups, and stops when it has none', async () => {
    const context = contextOf(twoHops, people)
    const { tasks, claims } = await investigate(context, { room: 2 })
    const chat = scriptedChat({ tasks: [task('Birthplace', 'In which town was Ada Lin born?')] }, { tasks: [] })
    const followUp = () => planner().followUp({ tasks, claims, room: 3 }, { ...context, models: { chat } })
    expect(aspects(await followUp())).toEqual(['Birthplace'])
    expect(await followUp()).toEqual([])
  })

  test('gives the same report as without one when every reply is of no use', async () => {
    const { draft } = await investigate(contextOf(twoHops, people, { models: { chat: scriptedChat('Sure!') } }))
    expect(draft).toEqual((await investigate(contextOf(twoHops, people))).draft)
  })
})
