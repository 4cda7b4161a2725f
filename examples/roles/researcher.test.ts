import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runBounty } from 'scholar-swarm/testing'
import mine from './researcher.ts'

const documents = { 'dams.txt': 'The valley is green. Pumped storage needs two reservoirs.' }

test('it finds the sentence that answers, and is paid for it', async () => {
  const { result, earned, warnings } = await runBounty({
    question: 'What does pumped storage need?',
    roles: { mine },
    documents,
  })
  assert.deepEqual(warnings, [])
  assert.deepEqual(
    result.claims.map(({ quote, verdict }) => [quote, verdict]),
    [['Pumped storage needs two reservoirs.', 'approved']],
  )
  assert.ok(earned.mine)
})
