import { expect, test } from 'vitest'
import { claimFrom, contextOf, investigate, scriptedChat } from '../../test/research.ts'
import { planner } from '../planner/planner.ts'

const documents = { Dams: 'Dams cost a great deal. Dams silt up.', Weirs: 'Weirs are low dams.' }
const proposal = (aspect, more = {}) => ({
  aspect,
  question: `What of the ${aspect} of dams?`,
  queries: [aspect],
  ...more,
})
const contextWith = (chat, more = {}) => contextOf('Tell me of dams', documents, { models: { chat }, ...more })

test('a fact is one task in the words of the question, and is not followed up', async () => {
  const chat = scriptedChat({ kind: 'fact', tasks: [proposal('cost', { sources: [1, 9] }), proposal('silt')] })
  const tasks = await planner().plan({ room: 8 }, contextWith(chat))
  expect(tasks).toEqual([
    { aspect: 'cost', question: 'Tell me of dams', queries: ['cost', 'silt'], claims: 1, sources: ['Dams'] },
  ])
  const claims = [{ ...claimFrom('Dams', 'Dams silt up.'), id: 'c1', task: tasks[0] }]
  expect(await planner().followUp({ tasks, claims, room: 7 }, contextWith(chat))).toEqual([])
  expect(chat.requests).toHaveLength(1)
})

test('a longer report asks for more claims and gets another round, and nothing is asked twice', async () => {
  const first = { kind: 'report', tasks: [proposal('cost'), proposal('cost'), proposal('silt')] }
  async function rounds(words) {
    const context = contextWith(scriptedChat(first, { tasks: [proposal('silt'), proposal('safety')] }), { words })
    const tasks = await planner().plan({ room: 8 }, context)
    const claims = tasks.flatMap((task) => Array(task.claims).fill({ ...claimFrom('Dams', 'Dams silt up.'), task }))
    const more = await planner().followUp({ tasks, claims, room: 6 }, context)
    return [...tasks, ...more].map(({ aspect, claims: count }) => `${aspect} ${count}`)
  }
  expect(await rounds(600)).toEqual(['cost 8', 'silt 8'])
  expect(await rounds(3000)).toEqual(['cost 28', 'silt 28', 'safety 14'])
})

test('a model that is of no use gives the same report as none, and each step says so', async () => {
  const said = []
  const { draft } = await investigate(
    contextWith(scriptedChat('Sure!'), { withoutModel: (reason) => said.push(reason) }),
  )
  expect(draft).toEqual((await investigate(contextWith(undefined))).draft)
  expect(said.length).toBeGreaterThanOrEqual(3)
})
