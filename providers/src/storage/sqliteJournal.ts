import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type Journal, SwarmError } from '@scholar-swarm/sdk'

const schemaVersion = 1

/** A journal for one node. It holds the keys of private bounties, so only its owner can read the file. */
export function sqliteJournal(path: string): Journal & { close(): void } {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(path, '', { flag: 'a', mode: 0o600 })
  const db = new DatabaseSync(path, { timeout: 5000 })
  const version = Number(db.prepare('PRAGMA user_version').get()?.user_version)
  if (version > schemaVersion) {
    db.close()
    throw new SwarmError(`${path} was written by a later release.`, {
      fix: 'Upgrade Scholar Swarm. The journal has not been changed.',
    })
  }
  // With a write-ahead log, a commit outlives the process without waiting for the disk.
  db.exec(`
    PRAGMA synchronous = NORMAL;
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
  return {
    append(bounty, lines) {
      db.exec('BEGIN')
      try {
        for (const line of lines) insert.run(bounty, line)
        db.exec('COMMIT')
      } finally {
        if (db.isTransaction) db.exec('ROLLBACK')
      }
    },
    read: (bounty) => select.all(bounty).map(({ line }) => String(line)),
    bounties: () => list.all().map(({ bounty }) => `0x${String(bounty).slice(2)}` as const),
    drop: (bounty) => void remove.run(bounty),
    close() {
      if (db.isOpen) db.close()
    },
  }
}
