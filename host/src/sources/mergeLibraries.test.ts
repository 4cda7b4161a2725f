import { directTools } from '@scholar-swarm/sdk'
import { expect, test } from 'vitest'
import { mergeLibraries } from './mergeLibraries.ts'

function libraryOf(id, value, more) {
  const rows = [{ index: 0, label: 'Ada', cells: [{ column: 'Fee', text: value, value }] }]
  const passage = { source: { id }, index: 0, text: value, table: { index: 0, rowCount: 1, rows } }
  return {
    search: async (_, { source = id }) => (source === id ? [{ ...passage, score: 1 }] : []),
    read: async (refs) => refs.filter((ref) => ref.source === id && ref.index === 0).map(() => passage),
    ...more,
  }
}

test('each tool reaches the library that has the source, whichever tools that has itself', async () => {
  const libraries = [libraryOf('a', '1', { sources: async () => [{ id: 'a' }] }), libraryOf('b', '2')]
  const tools = directTools(mergeLibraries(libraries), { signal: new AbortController().signal })
  expect(await tools.sources('')).toEqual([{ id: 'a' }])
  expect(await tools.search('fee', { sources: ['b'] })).toMatchObject([{ text: '2' }])
  expect(await tools.section({ source: 'b', index: 0 })).toMatchObject([{ text: '2' }])
  expect((await tools.outline('b')).source).toEqual({ id: 'b' })
  const { result } = await tools.rows({ source: 'b', table: 0, where: [], take: 'max', column: 'Fee' })
  expect(result).toEqual({ value: '2' })
})
