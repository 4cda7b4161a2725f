import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { StorageError } from './errors.ts'
import { type Item, maxPackBytes, pack } from './pack.ts'

const maxItemsPerPack = 128
const maxItemBytes = maxPackBytes / 2 - 2 ** 20
const maxWaiting = { files: 10_000, bytes: 512 * 2 ** 20 }

/**
 * What one wallet has yet to upload, as files, so that it outlasts an outage and a restart. Once items are packed, the
 * pack never changes: a second try has the same root, and so is known to be paid for.
 */
export function openOutbox(folder: string) {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const named = (ending: string) => readdirSync(folder).filter((name) => name.endsWith(ending))
  const sizeOf = (name: string) => statSync(join(folder, name)).size
  const waiting = () => [...named('.pack'), ...named('.item')]
  let waitingBytes = waiting().reduce((sum, name) => sum + sizeOf(name), 0)

  function write(name: string, bytes: Uint8Array): void {
    writeFileSync(join(folder, 'draft'), bytes)
    renameSync(join(folder, 'draft'), join(folder, name))
    waitingBytes += bytes.length
  }

  function remove(name: string): void {
    waitingBytes -= sizeOf(name)
    rmSync(join(folder, name))
  }

  function packItems(block: number): string {
    const items: Item[] = []
    let size = 0
    for (const name of named('.item').slice(0, maxItemsPerPack)) {
      if (size > maxPackBytes / 2) break
      items.push({ label: name.replace('.item', ''), bytes: readFileSync(join(folder, name)) })
      size += sizeOf(name)
    }
    write(`${block}.pack`, pack(items))
    for (const { label } of items) remove(`${label}.item`)
    return `${block}.pack`
  }

  return {
    isEmpty: () => waiting().length === 0,

    add({ label, bytes }: Item): void {
      if (bytes.length > maxItemBytes)
        throw new StorageError('Refused', `One blob may have at most ${maxItemBytes / 2 ** 20} MiB.`)
      const names = waiting()
      if (names.includes(`${label}.item`)) return
      if (names.length >= maxWaiting.files || waitingBytes + bytes.length > maxWaiting.bytes)
        throw new StorageError('Full', `Too much is waiting in ${folder} to be uploaded to 0G Storage.`)
      write(`${label}.item`, bytes)
    },

    /** The unfinished pack, or a new one. No payment for it can be older than its `block`. */
    next(head: number) {
      const name = named('.pack')[0] ?? packItems(head)
      return { bytes: readFileSync(join(folder, name)), block: Number.parseInt(name, 10), done: () => remove(name) }
    },
  }
}
