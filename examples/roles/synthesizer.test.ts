import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runBounty } from 'scholar-swarm/testing'
import mine from './synthesizer.ts'

const documents = { 'survey.txt': 'Dams store water.', 'census.txt': 'Dams store water.' }

test('it says a thing once, and cites both of its sources', async () => {
  const { result, earned, warnings } = await runBounty({ question: 'What do dams store?', roles: { mine }, documents })
  assert.deepEqual(warnings, [])
  assert.deepEqual(
    result.report.sentences.map(({ text, sources }) => [text, sources]),
    [['Dams store water.', 2]],
  )
  assert.ok(earned.mine)
})
