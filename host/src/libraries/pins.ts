// A pin is a library's list of files as one question found it. Those files are kept for as long as the pin holds.
import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { History } from '../history/history.ts'
import { isLocked, tryLock } from '../home/files.ts'
import { type Manifest, manifestPath, namesIn, readManifest, storedPath, writeManifest } from './store.ts'

const pinPath = (folder: string, pin: string) => join(folder, 'pins', `${pin}.json`)
const lockPath = (folder: string, pin: string) => join(folder, 'pins', `${pin}.lock`)

export const readPin = (folder: string, pin: string) => readManifest(pinPath(folder, pin))

/** The lock holds the pin until a bounty's record does. */
export function takePin(folder: string, manifest: Manifest): { pin: string; lock?: Disposable } {
  const pin = randomUUID()
  const lock = tryLock(lockPath(folder, pin))
  writeManifest(pinPath(folder, pin), manifest)
  return { pin, lock }
}

/** The pins that hold, each with its bounty once it has one. The others are dropped. The caller holds the library's lock. */
export function heldPins(folder: string, history: History) {
  const running = history.records
    .running()
    .filter(({ pin, shown }) => pin && history.find(shown.id)?.shown.status === 'running')
  const pins = namesIn(join(folder, 'pins')).flatMap((name) => (name.endsWith('.json') ? basename(name, '.json') : []))
  return pins.flatMap((pin) => {
    const record = running.find((each) => each.pin === pin)
    if (record || isLocked(lockPath(folder, pin))) return { record, files: readPin(folder, pin)?.files ?? [] }
    for (const path of [lockPath(folder, pin), pinPath(folder, pin)]) rmSync(path, { force: true })
    return []
  })
}

/** Drops the files that neither the library nor a pin lists. The caller holds the library's lock. */
export function sweep(folder: string, history: History): void {
  const listed = [readManifest(manifestPath(folder)), ...heldPins(folder, history)].flatMap((each) => each?.files ?? [])
  const wanted = new Set(listed.map(({ stored }) => stored))
  for (const stored of namesIn(join(folder, 'files'))) if (!wanted.has(stored)) rmSync(storedPath(folder, { stored }))
}
