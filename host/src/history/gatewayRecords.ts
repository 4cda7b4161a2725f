// Reads the records that release 0.1 kept, one database for each gateway, and moves them into the home's history.

import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { lowerHex } from '@scholar-swarm/sdk'
import { tryLock } from '../home/files.ts'
import type { BountyRecord, Records } from './records.ts'

/** In the folder of a gateway that once took transfers. The gateway writes there the block by which that had ended. */
export const lastPaidBlockFile = 'last-paid-block'

type Stored = Omit<BountyRecord, 'gateway' | 'follower'> & { capped: boolean }

function recordOf({ capped, ...stored }: Stored, gateway: string): BountyRecord {
  // A gateway also listed the reports of the home's other commands, by their id alone.
  if (!capped && !stored.shown.payment) return { ...stored, bounty: lowerHex(stored.shown.id) }
  const uploads = stored.sources?.docs.find((path) => path.endsWith(join('uploads', stored.key, 'files')))
  return { ...stored, gateway, sources: stored.sources && { ...stored.sources, home: uploads && dirname(uploads) } }
}

function moveFrom(path: string, gateway: string, records: Records): void {
  using db = new DatabaseSync(path)
  if (db.prepare('PRAGMA user_version').get()?.user_version !== 1) return
  const events = db.prepare('SELECT atMs, json FROM events WHERE key = ? ORDER BY id')
  records.atomically(() => {
    for (const { json } of db.prepare('SELECT json FROM records').all()) {
      const record = recordOf(JSON.parse(`${json}`), gateway)
      const twin = records.byKey(record.key) ?? records.byId(record.shown.id)
      const rating = twin?.shown.rating ?? record.shown.rating
      // Of two records of one bounty, that of the gateway that posted it has the timeline.
      const kept = twin && (twin.gateway || !record.gateway) ? twin : record
      if (twin && twin !== kept) records.remove(twin)
      records.save({ ...kept, shown: { ...kept.shown, rating } })
      if (kept !== record) continue
      for (const event of events.all(record.key)) records.tell(record, JSON.parse(`${event.json}`), Number(event.atMs))
    }
  })
}

/** `folder` holds a folder for each gateway. One whose gateway is running is left until it has stopped. */
export function moveGatewayRecords(folder: string, records: Records): void {
  for (const gateway of existsSync(folder) ? readdirSync(folder) : []) {
    const path = join(folder, gateway, 'records.sqlite')
    using lock = existsSync(path) ? tryLock(join(folder, gateway, 'lock')) : undefined
    if (!lock || !existsSync(path)) continue
    moveFrom(path, gateway, records)
    writeFileSync(join(folder, gateway, lastPaidBlockFile), '')
    for (const ending of ['', '-wal', '-shm']) rmSync(path + ending, { force: true })
  }
}
