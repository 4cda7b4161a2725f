// Reads a library's files into its index, and keeps what each was read as, so that showing it needs no index.
import { hash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Documents, type DocumentsOptions, openDocuments } from '@scholar-swarm/providers/documents'
import type { ApiLibraryFile, ApiReading } from '@scholar-swarm/sdk/libraries/api'
import { replaceFile } from '../home/files.ts'
import { type KeptFile, type Manifest, storedPath } from './store.ts'

export type ReadOptions = Pick<DocumentsOptions, 'embedder' | 'onProgress' | 'signal'>

type Readings = Record<string, ApiReading>

const readingsPath = (folder: string) => join(folder, 'readings.json')
const stampOf = ({ name, stored, corrections }: KeptFile) => hash('sha256', JSON.stringify([name, stored, corrections]))

/** Brings the index to these files, and serves it as it then stands. The caller holds the library's lock. */
export function openFiles(folder: string, { files }: Manifest, options: ReadOptions): Promise<Documents> {
  const listed = files.map((file) => ({
    path: storedPath(folder, file),
    name: file.name,
    folder: '',
    stamp: stampOf(file),
    corrections: file.corrections.map(({ part, fields }) => ({ part, ...fields })),
  }))
  return openDocuments({ ...options, paths: [folder], listed, indexFolder: join(folder, 'indexes') })
}

export function saveReadings(folder: string, { files }: Manifest, documents: Documents): void {
  const byName = documents.readings()
  const readings = Object.fromEntries(files.map((file) => [stampOf(file), byName.get(file.name)]))
  replaceFile(readingsPath(folder), JSON.stringify({ of: editionOf(files), readings }), 0o600)
}

const editionOf = (files: readonly KeptFile[]) => hash('sha256', files.map(stampOf).join())

function savedIn(folder: string): { of?: string; readings?: Readings } {
  try {
    return existsSync(readingsPath(folder)) ? JSON.parse(readFileSync(readingsPath(folder), 'utf8')) : {}
  } catch {
    // They hold nothing that cannot be read again.
    return {}
  }
}

/** `isRead` says that the index is that of exactly these files. */
export function shownFiles(folder: string, { files }: Manifest): { files: ApiLibraryFile[]; isRead: boolean } {
  const { of, readings = {} } = savedIn(folder)
  return {
    files: files.map((file) => {
      const { name, bytes, addedAtMs } = file
      return { name, bytes, addedAtMs, read: readings[stampOf(file)] }
    }),
    isRead: of === editionOf(files),
  }
}
