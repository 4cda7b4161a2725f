import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'

function draftOf(path: string, text: string, mode: number): string {
  const draft = `${path}.${randomUUID()}`
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(draft, text, { mode, flush: true })
  return draft
}

/** Writes a file, whole and for its owner's eyes only, unless it exists. Says whether this call made it. */
export function createOnce(path: string, text: string): boolean {
  if (existsSync(path)) return false
  const draft = draftOf(path, text, 0o600)
  try {
    // A link fails if a rival command was first, where a rename would replace its file.
    linkSync(draft, path)
    return true
  } catch (error) {
    if (!existsSync(path)) throw error
    return false
  } finally {
    rmSync(draft)
  }
}

/** A reader sees the old file or the new one, never a part. */
export function replaceFile(path: string, text: string, mode = 0o644): void {
  renameSync(draftOf(path, text, mode), path)
}

/** Whether some process holds the lock of `tryLock`. Two that look at once do not disturb each other. */
export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false
  using lock = new DatabaseSync(path, { readOnly: true })
  try {
    lock.exec('SELECT 1 FROM sqlite_master')
    return false
  } catch {
    return true
  }
}

/** `undefined` if another process holds it. The lock is the operating system's, so it ends with this process. */
export function tryLock(path: string): Disposable | undefined {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const lock = new DatabaseSync(path)
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE')
    return lock
  } catch {
    lock.close()
    return undefined
  }
}
