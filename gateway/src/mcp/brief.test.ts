import { expect, test } from 'vitest'
import { briefResult, partOf } from './brief.ts'

test('a long report comes in bounded parts that make the whole', () => {
  const markdown = `${'A line. [1]\n'.repeat(1000)}${'収入😀'.repeat(3000)}\n`
  const parts = [partOf(markdown, 0)]
  while (parts.at(-1).next) parts.push(partOf(markdown, parts.at(-1).next))
  expect(parts.map(({ text }) => text).join('')).toBe(markdown)
  expect(parts[0].text.endsWith('[1]\n')).toBe(true)
  expect(parts.filter(({ text }) => Buffer.byteLength(text) > 8000 || !text.isWellFormed())).toEqual([])
})

test('so do its claims', () => {
  const claims = Array.from({ length: 200 }, (_, at) => ({ id: `c${at}`, text: 'word '.repeat(40), source: {} }))
  const result = { report: {}, settlement: {}, claims }
  const parts = [briefResult(result, 0)]
  while (parts.at(-1).next) parts.push(briefResult(result, parts.at(-1).next))
  expect(parts.flatMap((part) => part.claims.map(({ id }) => id))).toEqual(claims.map(({ id }) => id))
  expect(Math.max(...parts.map((part) => JSON.stringify(part.claims).length))).toBeLessThanOrEqual(8001)
})
