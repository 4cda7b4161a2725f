import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { taskSchema } from '../../../sdk/src/evidence/work.ts'
import { folderOf } from '../../test/folder.ts'
import { contextOf, investigate } from '../../test/research.ts'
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

const dams = [
  'The cost of dams is mostly paid before any power is sold.',
  'Long delays in building raise the cost of large dams by half.',
  'Moving whole villages adds greatly to the cost of dams.',
  'Dams trap silt that would have fed the fields downstream.',
]
const folder = await folderOf({ 'Dams.txt': dams.join('\n\n') })

test('asks for no more claims than the documents hold, so that a researcher can earn its whole bid', async () => {
  const { tasks, claims } = await investigate(folder.context('Analyze dams: cost, silt'))
  expect([tasks.map((task) => task.claims), claims.length]).toEqual([[3, 2], 4])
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
