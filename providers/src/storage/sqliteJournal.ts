import { closeSync, constants, existsSync, mkdirSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type Journal, messageOf, SwarmError } from '@scholar-swarm/sdk'
import { countPath, damageOf, notePath, salvage, textIn, writesIn } from './journalDamage.ts'

const schemaVersion = 1
const countDigits = 10
/** Emptying the log waits for the disk, so it is done once for all that is dropped in this time. */
const scrubDelayMs = 5000

class JournalDamagedError extends SwarmError {
  override readonly name = 'Journal.DamagedError'
}

/**
 * A journal for one node. It holds the keys of private bounties, so only its owner can read the file. With `repair`,
 * one that is damaged keeps what can still be read. That is for a node that can get the rest from its peers.
 */
export function sqliteJournal(path: string, { repair = false } = {}): Journal & { close(): void } {
  try {
    const damage = damageOf(path)
    if (damage && repair) writeFileSync(notePath(path), damage.cause, { mode: 0o600 })
    if (!damage || damage.isReadable) return open(path)
    if (!repair) {
      const fix = 'Restore it from a backup, or move it away to begin an empty one.'
      throw new JournalDamagedError(`${damage.cause}.`, { fix })
    }
    const rows = salvage(path)
    for (const ending of ['-wal', '-shm', '']) rmSync(`${path}${ending}`, { force: true })
    const journal = open(path)
    for (const [bounty, own] of Map.groupBy(rows, (row) => row.bounty))
      journal.append(
        asId(bounty),
        own.map(({ line }) => line),
      )
    return journal
  } catch (cause) {
    if (cause instanceof SwarmError) throw cause
    throw new SwarmError(`The journal ${path} cannot be opened: ${messageOf(cause)}.`, {
      fix: 'Free some space on its disk, and make its folder writable.',
      cause,
    })
  }
}

const asId = (bounty: unknown) => `0x${String(bounty).slice(2)}` as const

function open(path: string): Journal & { close(): void } {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  if (!existsSync(path)) rmSync(countPath(path), { force: true })
  writeFileSync(path, '', { flag: 'a', mode: 0o600 })
  const db = new DatabaseSync(path, { timeout: 5000 })
  const version = Number(db.prepare('PRAGMA user_version').get()?.user_version)
  if (version > schemaVersion) {
    db.close()
    throw new SwarmError(`${path} was written by a later release.`, {
      fix: 'Upgrade Scholar Swarm. The journal has not been changed.',
    })
  }
  // Release 0.1 counted no writes, and left the text of what it had dropped in the free pages.
  if (version > 0 && writesIn(db) === 0) db.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')
  // With a write-ahead log, a commit outlives the process without waiting for the disk.
  db.exec(`
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA journal_mode = WAL;
    BEGIN;
    CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, bounty TEXT NOT NULL, line TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS entries_by_bounty ON entries (bounty);
    PRAGMA user_version = ${schemaVersion};
    COMMIT;
  `)
  const insert = db.prepare('INSERT INTO entries (bounty, line) VALUES (?, ?)')
  const select = db.prepare('SELECT line FROM entries WHERE bounty = ? ORDER BY id')
  const list = db.prepare('SELECT bounty FROM entries GROUP BY bounty ORDER BY min(id)')
  const remove = db.prepare('DELETE FROM entries WHERE bounty = ?')
  const countFile = openSync(countPath(path), constants.O_WRONLY | constants.O_CREAT, 0o600)
  // It is overwritten in place, which takes no room on a disk that is full.
  const count = (writes: number) => writeSync(countFile, `${writes}`.padStart(countDigits, '0'), 0)
  count(writesIn(db))

  let scrubbing: NodeJS.Timeout | undefined
  /** Dropped rows are overwritten with zeros, and the log still holds them as they were. Closing empties it too. */
  function scrubSoon(): void {
    scrubbing ??= setTimeout(() => {
      scrubbing = undefined
      try {
        if (db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy) scrubSoon()
      } catch {
        // The disk is full or failing, which the next write reports.
        scrubSoon()
      }
    }, scrubDelayMs).unref()
  }
  // The last to have it open may have been killed.
  if (version > 0) scrubSoon()

  return {
    append(bounty, lines) {
      db.exec('BEGIN')
      try {
        for (const line of lines) insert.run(bounty, line)
        const writes = writesIn(db) + 1
        db.exec(`PRAGMA application_id = ${writes}; COMMIT`)
        count(writes)
      } finally {
        if (db.isTransaction) db.exec('ROLLBACK')
      }
    },
    read: (bounty) => select.all(bounty).map(({ line }) => String(line)),
    bounties: () => list.all().map(({ bounty }) => asId(bounty)),
    drop(bounty) {
      remove.run(bounty)
      scrubSoon()
    },
    takeDamage() {
      const cause = textIn(notePath(path))
      rmSync(notePath(path), { force: true })
      return cause
    },
    close() {
      if (!db.isOpen) return
      clearTimeout(scrubbing)
      db.close()
      closeSync(countFile)
    },
  }
}
