// Removes the copies of documents' text that reading them has left. All of it is made again when it is next needed.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'

function pathsIn(folder: string, isMeant: (name: string) => boolean): string[] {
  return (existsSync(folder) ? readdirSync(folder) : []).filter(isMeant).map((name) => join(folder, name))
}

function isFreeOfScans(index: string): boolean {
  try {
    using database = new DatabaseSync(index, { timeout: 10_000 })
    return !database.prepare('SELECT 1 FROM passages WHERE ocr').get()
  } catch {
    return false
  }
}

type Copies = {
  indexFolder: string
  /** The index, of any version and with its vectors and logs. Without it, all of them go. */
  index?: string
  cacheFolder: string
}

/**
 * What OCR has read is kept by its file's hash, which tells nothing once the file has changed or gone. So all of it goes,
 * unless the index shows that these documents had no scan.
 */
export function removeCopies({ indexFolder, index = '', cacheFolder }: Copies): { indexes: boolean; scans: boolean } {
  const files = pathsIn(indexFolder, (name) => name.includes(index))
  const databases = files.filter((path) => path.endsWith('.sqlite'))
  const hadNoScan = databases.length > 0 && databases.every(isFreeOfScans)
  const scans = hadNoScan ? [] : pathsIn(join(cacheFolder, 'ocr'), (name) => name.startsWith('pages-'))
  for (const path of [...scans, ...files]) rmSync(path, { recursive: true, force: true })
  return { indexes: files.length > 0, scans: scans.length > 0 }
}
