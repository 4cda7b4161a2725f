import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runBounty } from 'scholar-swarm/testing'
import mine from './planner.ts'

const documents = {
  Dams: 'Dams store energy as water.',
  Cells: 'Cells store energy in chemicals.',
  Cats: 'Cats sleep.',
}

test('it makes a task for each source that bears on the question', async () => {
  const { result, earned, warnings } = await runBounty({
    question: 'What can store energy?',
    roles: { mine },
    documents,
  })
  assert.deepEqual(warnings, [])
  assert.deepEqual(
    result.tasks.map(({ aspect }) => aspect),
    ['Dams', 'Cells'],
  )
  assert.ok(earned.mine)
})
