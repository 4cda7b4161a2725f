import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { messageOf } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { ChainError } from '../errors.ts'

export type Journal = ReturnType<typeof openJournal>

const formatVersion = 1

/** Mined transactions are kept for this many more nonces, in case a reorg drops them. */
const keptNonces = 64

function openDatabase(path: string): DatabaseSync {
  if (path !== ':memory:') mkdirSync(dirname(path), { recursive: true })
  const db = new DatabaseSync(path, { timeout: 10_000 })
  try {
    const found = db.prepare('PRAGMA user_version').get()?.user_version
    if (found === formatVersion) return db
    if (found !== 0) throw new Error(`its format is version ${found}, not ${formatVersion}`)
    db.exec(`
      BEGIN IMMEDIATE;
      CREATE TABLE IF NOT EXISTS signed (
        scope TEXT, nonce INTEGER, version INTEGER, raw TEXT NOT NULL, PRIMARY KEY (scope, nonce, version)
      );
      PRAGMA user_version = ${formatVersion};
      COMMIT`)
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

/**
 * The transactions that a wallet has signed, by nonce. Each is written before it is sent. There is no status to go
 * stale: a transaction is unfinished for exactly as long as the chain expects its nonce.
 */
export function openJournal(path: string, scope: string) {
  let db: DatabaseSync
  try {
    db = openDatabase(path)
  } catch (cause) {
    throw new ChainError('JournalUnreadable', `The transaction journal ${path} cannot be used: ${messageOf(cause)}`, {
      fix: 'Make it writable, or move it away once its transactions have been mined. Nothing is paid twice without it.',
      cause,
    })
  }
  // The contracts never pay twice, so losing the last entry to a power cut costs at most some gas.
  db.exec('PRAGMA synchronous = OFF')
  const select = db.prepare('SELECT raw FROM signed WHERE scope = ? AND nonce = ? ORDER BY version')
  const insert = db.prepare('INSERT OR IGNORE INTO signed VALUES (?, ?, ?, ?)')
  const remove = db.prepare('DELETE FROM signed WHERE scope = ? AND nonce BETWEEN ? AND ?')
  return {
    /** One transaction at rising fees. Any of the versions may be the one that is mined. */
    versions: (nonce: number) => select.all(scope, nonce).map((row) => row.raw as Hex),
    /** False if another process has taken this nonce and version. */
    add(nonce: number, version: number, raw: Hex): boolean {
      remove.run(scope, 0, nonce - keptNonces)
      return insert.run(scope, nonce, version, raw).changes > 0
    },
    forget: (nonce: number) => void remove.run(scope, nonce, nonce),
    close: () => db.close(),
  }
}
