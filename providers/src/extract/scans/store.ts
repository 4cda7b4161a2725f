import { hash, randomUUID } from 'node:crypto'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Scan } from '../ocr/scan.ts'

/** Raised whenever a page would be recognised otherwise, so that older results are not used. */
const version = 2

/** What was recognised in one file, under the hash of its bytes. It outlasts a new name, a new index and an interruption. */
export function scanStore(cacheFolder: string, bytes: Uint8Array) {
  const folder = join(cacheFolder, 'ocr', `pages-v${version}`)
  const digest = hash('sha256', bytes).slice(0, 32)
  const pathOf = (page: number, languages: readonly string[]) =>
    join(folder, `${digest}-${page}-${languages.join('+')}.json`)
  return {
    get: (page: number, languages: readonly string[]): Promise<Scan | undefined> =>
      readFile(pathOf(page, languages), 'utf8')
        .then(JSON.parse)
        .catch(() => undefined),
    /** A cache that cannot be written costs only time. */
    async put(page: number, languages: readonly string[], scan: Scan): Promise<void> {
      const draft = join(folder, `.${randomUUID()}`)
      await mkdir(folder, { recursive: true, mode: 0o700 })
        .then(() => writeFile(draft, JSON.stringify(scan), { mode: 0o600 }))
        .then(() => rename(draft, pathOf(page, languages)))
        .catch(() => {})
    },
  }
}
