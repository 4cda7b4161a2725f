import { mkdtempSync, readFileSync, rmSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { uploadsIn } from './uploads.ts'

const upload = (name: string, text: string) => ({ name, bytes: Buffer.from(text) })

test("uploads stay however old they are, a follow-up's file replaces its namesake, and a full store refuses", () => {
  const folder = mkdtempSync(join(tmpdir(), 'uploads-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const before = uploadsIn(folder, () => true)
  before.store('old', [upload('fees.md', 'five'), upload('map.md', 'north')])
  before.store('cut-off', [upload('lost.md', 'text')])
  utimesSync(before.homeOf('old'), 0, 0)

  const uploads = uploadsIn(folder, (key) => key === 'old', 15)
  expect(uploads.namesOf('cut-off')).toEqual([])
  expect(uploads.store('next', [upload('Fees.md', 'six')], 'old')).toEqual(['map.md', 'Fees.md'])
  expect(readFileSync(join(uploads.filesOf('old'), 'fees.md'), 'utf8')).toBe('five')
  expect(() => uploads.store('more', [upload('big.md', 'four')])).toThrow('This gateway keeps at most')
  expect(uploads.store('more', [upload('small.md', 'two')])).toEqual(['small.md'])
})
