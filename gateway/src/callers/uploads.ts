// Callers send documents' contents, never paths. Each bounty's go in a folder of its own, with their index.
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { type ApiPosting, apiLimits } from '@scholar-swarm/sdk/api'
import { Refusal } from './refusal.ts'

const maxStoredBytes = 50 * 2 ** 30
const maxStemBytes = 200

const unsafe = process.platform === 'win32' ? /[\p{Cc}/\\<>:"|?*]/gu : /[\p{Cc}/\\]/gu

const fold = (name: string) => name.normalize().toLowerCase()

/** A plain name that no other file has, and that the indexer does not take for a hidden file's. */
function fileNameFor(label: string, taken: readonly string[]): string {
  const name = label
    .toWellFormed()
    .replace(unsafe, '_')
    .replace(/^[.~\s]+|[.\s]+$/g, '')
  const ending = /^\.\w{1,10}$/.test(extname(name)) ? extname(name) : ''
  const letters = [...(name.slice(0, name.length - ending.length) || 'document')]
  while (Buffer.byteLength(letters.join('')) > maxStemBytes) letters.pop()
  const folded = new Set(taken.map(fold))
  for (let copy = 1; ; copy++) {
    const candidate = `${letters.join('')}${copy > 1 ? ` (${copy})` : ''}${ending}`
    if (!folded.has(fold(candidate))) return candidate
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
    const fix = 'Send fewer, or put them in a library, which takes them a few at a time.'
    throw new Refusal('TooLarge', `The documents are over ${apiLimits.documentBytes / 2 ** 20} MiB in all.`, fix)
  }
  return uploads
}

export type Uploads = ReturnType<typeof uploadsIn>

/** Uploads stay until their bounty is forgotten. Those that `isKept` does not know were left by a request that was cut off. */
export function uploadsIn(folder: string, isKept: (key: string) => boolean, maxBytes = maxStoredBytes) {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const homeOf = (key: string) => join(folder, key)
  const filesOf = (key: string) => join(folder, key, 'files')
  const namesOf = (key: string) => (existsSync(filesOf(key)) ? readdirSync(filesOf(key)) : [])
  const remove = (key: string) => rmSync(homeOf(key), { recursive: true, force: true })
  for (const key of readdirSync(folder)) if (!isKept(key)) remove(key)

  function requireRoom(uploads: readonly Upload[]): void {
    const files = readdirSync(folder).flatMap((key) => namesOf(key).map((name) => statSync(join(filesOf(key), name))))
    // A follow-up's files are links to the earlier bounty's.
    const sizes = [
      ...new Map(files.map(({ ino, size }) => [ino, size])).values(),
      ...uploads.map(({ bytes }) => bytes.length),
    ]
    if (sizes.reduce((sum, size) => sum + size, 0) <= maxBytes) return
    const fix = 'Forget bounties that are no longer needed, or put the documents in a library.'
    throw new Refusal('TooLarge', `This gateway keeps at most ${maxBytes / 2 ** 30} GiB of uploads.`, fix)
  }

  return {
    homeOf,
    filesOf,
    namesOf,
    remove,

    /** Returns the files' names. Those of the `earlier` bounty are kept, unless an upload has the same name. */
    store(key: string, uploads: readonly Upload[], earlier?: string): string[] {
      if (uploads.length > 0) requireRoom(uploads)
      const sent = new Set(uploads.map(({ name }) => fold(fileNameFor(name, []))))
      const names = earlier ? namesOf(earlier).filter((name) => !sent.has(fold(name))) : []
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
  }
}
