import { expect, test } from 'vitest'
import { plainScreen } from './screen.ts'

test('the end of indexing is told only to someone who was told of its progress', () => {
  const said = []
  const screen = plainScreen({ say: (line) => said.push(line) })
  screen.indexing({ done: 3, total: 3 })
  expect(said).toEqual([])

  screen.indexing({ done: 1, total: 3, name: 'scan.pdf', doing: 'Fetching OCR' })
  screen.indexing({ done: 3, total: 3 })
  screen.indexing({ done: 3, total: 3 })
  expect(said).toEqual(['Indexing 1 of 3 files. scan.pdf: Fetching OCR', 'Indexing is done.'])
})
