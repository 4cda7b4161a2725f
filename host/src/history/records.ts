// What the gateway remembers across restarts: its bounties and their timelines.
import { EventEmitter } from 'node:events'
import { DatabaseSync } from 'node:sqlite'
import { type Result, SwarmError } from '@scholar-swarm/sdk'
import type { ApiBounty, TimelineEntry } from '@scholar-swarm/sdk/api'
import type { Hex } from 'viem'

const formatVersion = 1

export type BountyRecord = {
  /** Names the record and its uploads, from before the bounty has an id. */
  key: string
  /** Until the terms are drafted, `id` is empty, or the transfer that paid. */
  shown: ApiBounty
  bounty?: Hex
  /** The id of an ask's second escrow. */
  ask?: Hex
  idempotency?: { key: string; request: string }
  /** Absent if the network's librarians serve it, or another command posted it. */
  sources?: { docs: string[]; search: string[] }
  /** It was posted here, on the node's money. */
  capped: boolean
  outcome?: { agents: Result['agents']; payouts: Result['settlement']['payouts'] }
}

type Event = TimelineEntry['event']

/** A resumed bounty tells its events again, and each must be kept once. */
function identityOf(event: Event): string {
  if (!('task' in event)) return event.type === 'posted' ? event.type : JSON.stringify(event)
  return [event.type, event.task, 'worker' in event && event.worker, 'attempt' in event && event.attempt].join('/')
}

export type Records = ReturnType<typeof openRecords>

/** The caller holds the folder's lock, so the records in memory are the truth, and every change is written through. */
export function openRecords(path: string) {
  const db = new DatabaseSync(path)
  const found = db.prepare('PRAGMA user_version').get()?.user_version
  if (found !== 0 && found !== formatVersion) {
    db.close()
    throw new SwarmError(`${path} was written by a later release.`, { fix: 'Upgrade Scholar Swarm.' })
  }
  db.exec(`
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS events (
      key TEXT, id INTEGER, identity TEXT, atMs INTEGER, json TEXT, PRIMARY KEY (key, id), UNIQUE (key, identity)
    );
    PRAGMA user_version = ${formatVersion}`)
  const insertEvent = db.prepare(
    'INSERT OR IGNORE INTO events SELECT :key, count(*) + 1, :identity, :atMs, :json FROM events WHERE key = :key',
  )
  const selectEvents = db.prepare('SELECT id, atMs, json FROM events WHERE key = ? AND id > ? ORDER BY id')
  const stored: BountyRecord[] = db
    .prepare('SELECT json FROM records')
    .all()
    .map(({ json }) => JSON.parse(`${json}`))
  const records = new Map(stored.map((record) => [record.key, record]))
  /** Emits a record's key whenever its timeline grows. */
  const news = new EventEmitter().setMaxListeners(0)

  return {
    news,
    all: () => [...records.values()],
    save(record: BountyRecord): void {
      db.prepare('INSERT OR REPLACE INTO records VALUES (?, ?)').run(record.key, JSON.stringify(record))
      records.set(record.key, record)
    },
    remove({ key }: BountyRecord): void {
      db.prepare('DELETE FROM records WHERE key = ?').run(key)
      records.delete(key)
    },
    tell({ key }: BountyRecord, event: Event, atMs = Date.now()): void {
      insertEvent.run({ key, identity: identityOf(event), atMs, json: JSON.stringify(event) })
      news.emit(key)
    },
    timeline: ({ key }: BountyRecord, after: number): TimelineEntry[] =>
      selectEvents
        .all(key, after)
        .map(({ id, atMs, json }) => ({ id: Number(id), atMs: Number(atMs), event: JSON.parse(`${json}`) })),
    close: () => db.close(),
  }
}
