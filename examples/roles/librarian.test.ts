import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { describeLibrary, runBounty } from 'scholar-swarm/testing'
import mine from './librarian.ts'

describeLibrary({ describe, test }, 'mine', async () => mine.library, 'borrow books')

test('a report cites what it serves', async () => {
  const { result, warnings } = await runBounty({ question: 'How many books may members borrow?', roles: { mine } })
  assert.deepEqual(warnings, [])
  assert.deepEqual(
    result.claims.map(({ source, verdict }) => [source.id, verdict]),
    [['loans', 'approved']],
  )
})
