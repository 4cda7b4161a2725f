// The way back from a source to the file that it was read from.
import { existsSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import type { Cut } from '../extract/content.ts'

/** `sha256` is of the file as it was read, and `index` is the path of the index that it went into. */
export type Origin = { path: string; part: string | null; line: number | null; sha256: string; index: string }

type Row = { text: string; heading: string | null; page: number | null; cells: string | null }

/** A document's passages, if its index still has the file as it was. That saves parsing it again. */
export function indexedPassages({ index, path, part, line, sha256 }: Origin): Cut[] | undefined {
  if (!existsSync(index)) return undefined
  try {
    using database = new DatabaseSync(index, { timeout: 1000 })
    const select = database.prepare(`
      SELECT text, heading, page, cells FROM files JOIN documents USING (path)
        JOIN passages ON passages.id BETWEEN documents.first AND documents.first + count - 1
      WHERE path = ? AND sha256 = ? AND part IS ? AND line IS ? ORDER BY passages.id`)
    const passages = (select.all(path, sha256, part, line) as Row[]).map(({ text, heading, page, cells }) => ({
      text,
      heading: heading ?? undefined,
      page: page ?? undefined,
      table: cells ? JSON.parse(cells) : undefined,
    }))
    return passages.length > 0 ? passages : undefined
  } catch {
    return undefined
  }
}
