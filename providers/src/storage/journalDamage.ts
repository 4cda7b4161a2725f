// Finding out that a journal's files were cut, and saving what is left of them.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { messageOf } from '@scholar-swarm/sdk'

/**
 * SQLite takes a cut write-ahead log, or an emptied file, for a shorter history. So the count of writes is kept in the
 * database's header and again in a file beside it.
 */
export const countPath = (path: string) => `${path}-count`
/** Says what was wrong, from a repair until a node has acted on it. */
export const notePath = (path: string) => `${path}-damage`

export const writesIn = (db: DatabaseSync) => Number(db.prepare('PRAGMA application_id').get()?.application_id)

export const textIn = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined)

/** SQLITE_CORRUPT and SQLITE_NOTADB. A full disk or a lock is no damage. */
function isCorruption(error: unknown): boolean {
  return error instanceof Error && 'errcode' in error && [11, 26].includes(Number(error.errcode) & 0xff)
}

export type Damage = { cause: string; isReadable: boolean }

/** It only reads. A journal that has been deleted is a new one. */
export function damageOf(path: string): Damage | undefined {
  if (!existsSync(path)) return undefined
  // The count is read first, since a node that is running writes it last.
  const counted = Number(textIn(countPath(path)) ?? 0)
  if (statSync(path).size === 0)
    return counted > 0 ? { cause: `${path} has been emptied`, isReadable: false } : undefined
  try {
    using db = new DatabaseSync(path, { readOnly: true, timeout: 5000 })
    const endsMidPage = statSync(path).size % Number(db.prepare('PRAGMA page_size').get()?.page_size) > 0
    if (endsMidPage || db.prepare('PRAGMA quick_check(1)').get()?.quick_check !== 'ok')
      return { cause: `${path} has pages that are cut or overwritten`, isReadable: false }
    const lost = counted - writesIn(db)
    return lost > 0 ? { cause: `${path} has lost its last ${lost} of ${counted} writes`, isReadable: true } : undefined
  } catch (error) {
    if (isCorruption(error)) return { cause: `${path} is cut or overwritten (${messageOf(error)})`, isReadable: false }
    throw error
  }
}

/** What is wrong with a journal, or was wrong and has yet to be made up for. It changes nothing. */
export function journalDamage(path: string): string | undefined {
  return damageOf(path)?.cause ?? textIn(notePath(path))
}

/** The rows before the first that cannot be read. Each refers only to earlier ones, so they stand by themselves. */
export function salvage(path: string): { bounty: string; line: string }[] {
  const rows = []
  try {
    using db = new DatabaseSync(path, { readOnly: true, defensive: false })
    // Without this, SQLite reads nothing of a file that is shorter than its header says.
    db.exec('PRAGMA writable_schema = ON')
    for (const { bounty, line } of db.prepare('SELECT bounty, line FROM entries ORDER BY id').iterate()) {
      // The part of a page that is missing reads as zeros.
      if (typeof bounty !== 'string' || typeof line !== 'string' || `${bounty}${line}`.includes('\0')) break
      rows.push({ bounty, line })
    }
  } catch {
    // The damage begins here.
  }
  return rows
}
