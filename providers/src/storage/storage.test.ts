import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describeBlobStore, describeJournal } from '@scholar-swarm/sdk/testing'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { folderStore } from './folderStore.ts'
import { sqliteJournal } from './sqliteJournal.ts'

const root = mkdtempSync(join(tmpdir(), 'scholar-swarm-test-'))
const fresh = () => mkdtempSync(join(root, 'case-'))
const call = { signal: new AbortController().signal }
afterAll(() => rmSync(root, { recursive: true, force: true }))

describeBlobStore({ describe, test }, 'folder', async () => folderStore(fresh()))
describeJournal({ describe, test }, 'SQLite', async () => sqliteJournal(join(fresh(), 'journal.sqlite')))

test('a folder store refuses to return a file that has been changed', async () => {
  const folder = fresh()
  const store = folderStore(folder)
  const ref = await store.put(Buffer.from('a finding'), call)
  const name = readdirSync(folder, { recursive: true }).find((path) => path.endsWith(`${ref.root.slice(2)}-9`))
  writeFileSync(join(folder, name), 'a fimding')
  await expect(store.get(ref, call)).rejects.toMatchObject({ name: 'Store.CorruptBlobError' })
})

test('a journal is private to its owner, and opens again with all that it held', () => {
  const path = join(fresh(), 'journal.sqlite')
  sqliteJournal(path).append('0x01', ['never closed'])
  expect(statSync(path).mode & 0o077).toBe(0)
  expect(sqliteJournal(path).read('0x01')).toEqual(['never closed'])
})

describe('a journal keeps no byte of a bounty that it has dropped', () => {
  function dropped() {
    vi.useFakeTimers()
    onTestFinished(() => void vi.useRealTimers())
    const folder = fresh()
    const path = join(folder, 'journal.sqlite')
    const journal = sqliteJournal(path)
    journal.append('0x01', ['a secret key', 'secret '.repeat(3000)])
    journal.append('0x02', ['another bounty'])
    journal.drop('0x01')
    const holders = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('secret'))
    return { path, journal, holders }
  }

  test('five seconds later, while it is open', () => {
    const { journal, holders } = dropped()
    vi.advanceTimersByTime(5000)
    expect(holders()).toEqual([])
    expect(journal.read('0x02')).toEqual(['another bounty'])
  })

  test('once it is closed', () => {
    const { journal, holders } = dropped()
    journal.close()
    expect(holders()).toEqual([])
  })

  test('once it is opened again, if its process was killed before that', () => {
    const { path, holders } = dropped()
    vi.clearAllTimers()
    expect(holders()).not.toEqual([])
    sqliteJournal(path)
    vi.advanceTimersByTime(5000)
    expect(holders()).toEqual([])
  })
})

test('a journal of release 0.1 is rid of what that release had dropped, once it is opened', () => {
  const path = join(fresh(), 'journal.sqlite')
  const old = new DatabaseSync(path)
  old.exec(`PRAGMA secure_delete = OFF; PRAGMA user_version = 1; PRAGMA journal_mode = WAL;
    CREATE TABLE entries (id INTEGER PRIMARY KEY, bounty TEXT NOT NULL, line TEXT NOT NULL);
    INSERT INTO entries (bounty, line) VALUES ('0x01', 'a secret passage'), ('0x02', 'unfinished');
    DELETE FROM entries WHERE bounty = '0x01'`)
  old.close()
  expect(readFileSync(path, 'latin1')).toContain('secret passage')
  const journal = sqliteJournal(path)
  expect(readFileSync(path, 'latin1')).not.toContain('secret passage')
  expect(journal.read('0x02')).toEqual(['unfinished'])
  journal.close()
})
