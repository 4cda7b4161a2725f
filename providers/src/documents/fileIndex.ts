import { createHash, hash } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Extraction, Unread } from '../extract/content.ts'
import { describeSource } from '../sources/describeSource.ts'
import { indexVersion } from './indexVersion.ts'
import { correctionOf, type ListedFile, pathOf } from './listFiles.ts'
import { PassageIndex, passageTables, type Span } from './passageIndex.ts'

const tables = `
  CREATE TABLE IF NOT EXISTS files (
    path TEXT PRIMARY KEY, stamp TEXT NOT NULL, warnings TEXT NOT NULL, unread TEXT NOT NULL, digest TEXT NOT NULL,
    sha256 TEXT NOT NULL
  );
  CREATE TABLE IF NOT EXISTS documents (
    first INTEGER PRIMARY KEY, count INTEGER NOT NULL, path TEXT NOT NULL, description TEXT NOT NULL,
    line INTEGER, id TEXT, url TEXT, part TEXT
  );
  CREATE INDEX IF NOT EXISTS documentsByPath ON documents (path);
  ${passageTables}`

export type StoredDocument = Span & {
  path: string
  /** A `Description`, as JSON. */
  description: string
  line: number | null
  id: string | null
  url: string | null
  part: string | null
  /** Of its file's bytes. */
  sha256: string
}

/** A file and what was found in it. If it could not be read at all, it is `unread` itself, with an empty `part`. */
export type Update = Extraction & { file: ListedFile; sha256?: string }

const sqliteCodes = { busy: 5, corrupt: 11, notADatabase: 26 }

function failedWith(error: unknown, ...codes: number[]): boolean {
  return error instanceof Error && 'errcode' in error && codes.includes(Number(error.errcode) & 0xff)
}

export function isDamage(error: unknown): boolean {
  return failedWith(error, sqliteCodes.corrupt, sqliteCodes.notADatabase)
}

export const indexIdOf = (roots: readonly string[]) => hash('sha256', JSON.stringify(roots.toSorted())).slice(0, 24)

/** Each set of paths has an index of its own, so that no other documents can show in a search or sway its ranking. */
export function indexPath(folder: string, roots: readonly string[]): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const ending = `-${indexIdOf(roots)}.sqlite`
  const name = indexVersion() + ending
  // What other readers made of the same files is of no more use, and holds their text.
  for (const other of readdirSync(folder).filter((each) => each.endsWith(ending) && each !== name)) {
    try {
      deleteIndex(join(folder, other))
    } catch {
      // Windows keeps a file that another command has open.
    }
  }
  return join(folder, name)
}

/** Vectors are kept by their text, so they outlast a change of the readers. */
export const vectorsPath = (index: string) => index.replace(/\w+-(\w+)\.sqlite$/, '$1.vectors')

export function deleteIndex(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true })
}

/** The files that have been read, in a database that several commands may share. */
export class FileIndex {
  readonly passages: PassageIndex
  readonly #database: DatabaseSync

  private constructor(database: DatabaseSync) {
    this.#database = database
    this.passages = new PassageIndex(database)
  }

  static async open(path: string): Promise<FileIndex> {
    for (let attempt = 1; ; attempt++) {
      const database = new DatabaseSync(path, { timeout: 120_000 })
      try {
        // Deleted files leave no text behind in the index.
        database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON`)
        database.exec(`BEGIN IMMEDIATE; ${tables} COMMIT`)
        return new FileIndex(database)
      } catch (error) {
        database.close()
        // SQLite does not wait for the lock when two commands turn a new database to WAL at once.
        if (!failedWith(error, sqliteCodes.busy) || attempt === 20) throw error
        await sleep(10 * attempt)
      }
    }
  }

  /** `digest` is the hash of the text that was found in a file, and of what its sources are. */
  files(): Map<string, { stamp: string; warnings: string[]; unread: Unread[]; digest: string }> {
    const rows = this.#database.prepare('SELECT path, stamp, warnings, unread, digest FROM files').all()
    return new Map(
      rows.map((row) => [
        String(row.path),
        {
          stamp: String(row.stamp),
          warnings: JSON.parse(String(row.warnings)),
          unread: JSON.parse(String(row.unread)),
          digest: String(row.digest),
        },
      ]),
    )
  }

  documents(): StoredDocument[] {
    return this.#database
      .prepare('SELECT documents.*, sha256 FROM documents JOIN files USING (path) ORDER BY first')
      .all() as StoredDocument[]
  }

  /** Replaces and removes files in one transaction, so that an interrupted run keeps whole files only. */
  write(updates: readonly Update[], removed: readonly string[] = []): void {
    if (updates.length + removed.length === 0) return
    const database = this.#database
    const removeDocuments = database.prepare('DELETE FROM documents WHERE path = ? RETURNING first, count')
    const removeFile = database.prepare('DELETE FROM files WHERE path = ?')
    const addFile = database.prepare('INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)')
    const addDocument = database.prepare('INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
    database.exec('BEGIN IMMEDIATE')
    for (const path of [...removed, ...updates.map(({ file }) => file.path)]) {
      for (const span of removeDocuments.all(path) as Span[]) this.passages.remove(span)
      removeFile.run(path)
    }
    for (const { file, documents, warnings, unread = [], sha256 = '' } of updates) {
      const digest = createHash('sha256')
      for (const document of documents) {
        const { passages, line = null, id = null, url = null, part = null } = document
        const described = describeSource(document, pathOf(file, part), correctionOf(file, part))
        const description = JSON.stringify(described)
        digest.update(JSON.stringify([description, line, id, url, part]))
        const { first, count } = this.passages.add(described.facts, passages, (fields) =>
          digest.update(`${fields.join('\0')}\0`),
        )
        addDocument.run(first, count, file.path, description, line, id, url, part)
      }
      addFile.run(file.path, file.stamp, JSON.stringify(warnings), JSON.stringify(unread), digest.digest('hex'), sha256)
    }
    database.exec('COMMIT')
  }

  /** From now on this command reads the index as it stands, whatever another one writes to it. */
  freeze(): void {
    this.#database.exec('BEGIN; SELECT count(*) FROM files')
  }

  close(): void {
    if (this.#database.isOpen) this.#database.close()
  }
}
