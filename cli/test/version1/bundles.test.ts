import { resultSchema } from '@scholar-swarm/sdk'
import { phases } from '@scholar-swarm/sdk/contest'
import { expect, test } from 'vitest'
import { audit, bundleOf, names, resultOf } from './bundles.ts'

test('there is a bundle for every status and every phase', () => {
  const valuesOf = (kind, pick) =>
    new Set(
      names
        .filter((name) => name.startsWith(kind))
        .map(resultOf)
        .map(pick),
    )
  const statuses = new Set(resultSchema.shape.status.options)
  expect(valuesOf('bounty', ({ status }) => status)).toEqual(statuses)
  expect(valuesOf('ask', ({ status }) => status)).toEqual(statuses)
  expect(valuesOf('ask', ({ ask }) => ask.status)).toEqual(new Set(['attested', 'split', 'unanswered']))
  expect(valuesOf('contest', ({ phase }) => phase)).toEqual(new Set(phases.filter((phase) => phase !== 'unknown')))
})

test.each(names)('%s is sound', async (name) => {
  expect((await audit(name)).faults).toEqual([])
})

test.each(names)('a changed byte in any file of %s is a fault that names the file', async (name) => {
  const bundle = bundleOf(name)
  for (const [path, bytes] of bundle) {
    for (const at of [0, bytes.length >> 1, bytes.length - 1]) {
      const { faults } = await audit(name, new Map(bundle).set(path, bytes.with(at, bytes[at] ^ 1)))
      expect(faults.map(({ file }) => file)).toEqual([path])
    }
  }
})
