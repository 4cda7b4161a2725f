import { cpSync, mkdtempSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { journalDamage } from './journalDamage.ts'
import { sqliteJournal } from './sqliteJournal.ts'

const lines = Array.from({ length: 60 }, (_, at) => `${at}`.padEnd(1500, '.'))

/** The files that a node leaves when it stops, or when it is killed. */
function left(how) {
  const root = mkdtempSync(join(tmpdir(), 'scholar-swarm-test-'))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  const journal = sqliteJournal(join(root, 'running/journal.sqlite'))
  for (const line of lines) journal.append('0x01', [line])
  if (how === 'stopped') journal.close()
  cpSync(join(root, 'running'), join(root, 'left'), { recursive: true })
  journal.close()
  return join(root, 'left/journal.sqlite')
}
const cut = (path, share) => truncateSync(path, Math.floor(statSync(path).size * share))

test.each(['stopped', 'killed'])('the journal of a node that was %s is whole', (how) => {
  expect(journalDamage(left(how))).toBeUndefined()
})

test.each([
  ['cut in half', 'stopped', (path) => cut(path, 0.5), /cut or overwritten/, 10],
  ['short of its last bytes', 'stopped', (path) => cut(path, 0.999), /cut or overwritten/, 50],
  ['emptied', 'stopped', (path) => cut(path, 0), /emptied/, 0],
  ['overwritten', 'stopped', (path) => writeFileSync(path, 'x'.repeat(8192)), /not a database/, 0],
  ['short of half its log', 'killed', (path) => cut(`${path}-wal`, 0.5), /lost its last \d+ of 60 writes/, 10],
])('a journal that is %s is named, and keeps what can be read', (_, how, damage, cause, least) => {
  const path = left(how)
  damage(path)
  expect(journalDamage(path)).toMatch(cause)
  sqliteJournal(path, { repair: true }).close()

  const journal = sqliteJournal(path, { repair: true })
  const kept = journal.read('0x01')
  expect(kept).toEqual(lines.slice(0, Math.max(least, kept.length)))
  expect(journal.takeDamage()).toMatch(cause)
  journal.close()
  expect(journalDamage(path)).toBeUndefined()
})

test('one that no peer can make whole is refused, and left as it is', () => {
  const path = left('stopped')
  cut(path, 0.5)
  const { size } = statSync(path)
  expect(() => sqliteJournal(path)).toThrow(expect.objectContaining({ name: 'Journal.DamagedError' }))
  expect(statSync(path).size).toBe(size)
})
