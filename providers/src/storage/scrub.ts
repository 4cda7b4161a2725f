import { DatabaseSync } from 'node:sqlite'
import { SwarmError } from '@scholar-swarm/sdk'

const busyMs = 10_000

/** It only reads, so it may be asked of the journal of a node that is running. */
export function journalHolds(path: string, bounty: string): boolean {
  using db = new DatabaseSync(path, { timeout: busyMs })
  const isBegun = db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'entries'").get()
  return Boolean(isBegun && db.prepare('SELECT 1 FROM entries WHERE bounty = ?').get(bounty))
}

/** Rewrites a database without its free pages, and empties its log, so that no deleted row is left in either. */
export function scrubDatabase(path: string): void {
  using db = new DatabaseSync(path, { timeout: busyMs })
  db.exec('VACUUM')
  if (db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy) {
    throw new SwarmError(`Another program is reading ${path}, so its log cannot be emptied.`, {
      fix: 'Close that program, and try again.',
    })
  }
}
