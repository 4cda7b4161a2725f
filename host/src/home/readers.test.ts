import { appendFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { addressOf, scratchHome } from '../../../cli/test/scratchHome.ts'
import { noteReading, readersOf, readersPath } from './readers.ts'

test('readings are summed by agent and source, also around one that was cut short', () => {
  const { home } = scratchHome()
  const note = (digit, role, ...served) => noteReading(home, '0x1', { reader: addressOf(digit), role, served })
  note(1, 'planner', { source: 'a.pdf', characters: 30 })
  note(2, 'researcher', { source: 'a.pdf', index: 10, page: 4, characters: 500 })
  appendFileSync(readersPath(home, '0x1'), '\n{"reader":"0x')
  note(2, 'researcher', { source: 'a.pdf', index: 9, page: 4, characters: 200 })
  expect(readersOf(home, '0x1')).toEqual([
    {
      address: addressOf(1),
      role: 'planner',
      characters: 30,
      sources: [{ source: 'a.pdf', passages: [], pages: [], outline: true }],
    },
    {
      address: addressOf(2),
      role: 'researcher',
      characters: 700,
      sources: [{ source: 'a.pdf', passages: [9, 10], pages: [4], outline: false }],
    },
  ])
  expect(readersOf(home, '0x2')).toEqual([])
})
