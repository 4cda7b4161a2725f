// Callers send documents' contents, never paths. Each bounty's go in a folder of its own, with their index.
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { type ApiPosting, apiLimits } from '@scholar-swarm/sdk/api'
import { Refusal } from './refusal.ts'

/** For follow-up questions. */
const keptMs = 7 * 86_400_000
const maxStoredBytes = 2 * 2 ** 30
const maxStemBytes = 200

const unsafe = process.platform === 'win32' ? /[\p{Cc}/\\<>:"|?*]/gu : /[\p{Cc}/\\]/gu

/** A plain name that no other file has, and that the indexer does not take for a hidden file's. */
function fileNameFor(label: string, taken: readonly string[]): string {
  const name = label
    .toWellFormed()
    .replace(unsafe, '_')
    .replace(/^[.~\s]+|[.\s]+$/g, '')
  const ending = /^\.\w{1,10}$/.test(extname(name)) ? extname(name) : ''
  const letters = [...(name.slice(0, name.length - ending.length) || 'document')]
  while (Buffer.byteLength(letters.join('')) > maxStemBytes) letters.pop()
  const folded = new Set(taken.map((other) => other.normalize().toLowerCase()))
  for (let copy = 1; ; copy++) {
    const candidate = `${letters.join('')}${copy > 1 ? ` (${copy})` : ''}${ending}`
    if (!folded.has(candidate.normalize().toLowerCase())) return candidate
  }
}

export type Upload = { name: string; bytes: Buffer }

export function decodeDocuments(documents: ApiPosting['documents']): Upload[] {
  const uploads = documents.map((document) => {
    if ('text' in document) return { name: document.name, bytes: Buffer.from(document.text) }
    if (/[^\w+/=\s-]/.test(document.base64))
      throw new Refusal(
        'BadRequest',
        `The content of ${document.name} is not base64.`,
        'Encode it, or send it as text.',
      )
    return { name: document.name, bytes: Buffer.from(document.base64, 'base64') }
  })
  if (uploads.reduce((sum, { bytes }) => sum + bytes.length, 0) > apiLimits.documentBytes) {
    const fix = 'Send fewer, or have the operator name them with --docs.'
    throw new Refusal('TooLarge', `The documents are over ${apiLimits.documentBytes / 2 ** 20} MiB in all.`, fix)
  }
  return uploads
}

export type Uploads = ReturnType<typeof uploadsIn>

export function uploadsIn(folder: string) {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const homeOf = (key: string) => join(folder, key)
  const filesOf = (key: string) => join(folder, key, 'files')
  const namesOf = (key: string) => (existsSync(filesOf(key)) ? readdirSync(filesOf(key)) : [])
  const remove = (key: string) => rmSync(homeOf(key), { recursive: true, force: true })
  const bytesOf = (key: string) => namesOf(key).reduce((sum, name) => sum + statSync(join(filesOf(key), name)).size, 0)

  return {
    homeOf,
    filesOf,
    namesOf,
    remove,

    /** Returns the files' names. Those of the `earlier` bounty come first. */
    store(key: string, uploads: readonly Upload[], earlier?: string): string[] {
      const names = earlier ? namesOf(earlier) : []
      if (names.length + uploads.length === 0) return []
      mkdirSync(filesOf(key), { recursive: true })
      if (earlier) for (const name of names) linkSync(join(filesOf(earlier), name), join(filesOf(key), name))
      for (const upload of uploads) {
        const name = fileNameFor(upload.name, names)
        writeFileSync(join(filesOf(key), name), upload.bytes, { flag: 'wx' })
        names.push(name)
      }
      return names
    },

    /** Removes old uploads, and then the oldest of the rest until they fit. */
    prune(isInUse: (key: string) => boolean): void {
      let stored = 0
      const all = readdirSync(folder).map((key) => ({ key, atMs: statSync(homeOf(key)).mtimeMs }))
      for (const { key, atMs } of all.sort((a, b) => b.atMs - a.atMs)) {
        stored += bytesOf(key)
        if (!isInUse(key) && (stored > maxStoredBytes || Date.now() - atMs > keptMs)) remove(key)
      }
    },
  }
}
