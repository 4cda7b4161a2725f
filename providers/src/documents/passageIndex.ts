import type { DatabaseSync, StatementSync } from 'node:sqlite'
import type { Hit, Passage, PassageRef, Source } from '@scholar-swarm/sdk'
import type { Cut } from '../extract/content.ts'
import { indexedText, matchExpression } from './terms.ts'

/** A document's passages are the rows from `first` on. */
export type Span = { first: number; count: number }

type Row = { first: number; text: string; heading: string | null; page: number | null }

export const passageTables = `
  CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY, first INTEGER NOT NULL, text TEXT NOT NULL, heading TEXT, page INTEGER
  );
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
    title, heading, text, content = '', contentless_delete = 1,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
  );`

/** Passages in a database that has `passageTables`, ranked by BM25. Only sources that were given to `serve` are seen. */
export class PassageIndex {
  readonly #sql: Record<'next' | 'add' | 'addWords' | 'remove' | 'removeWords' | 'get' | 'search', StatementSync>
  readonly #spans = new Map<string, Span>()
  readonly #sources = new Map<number, Source>()

  constructor(database: DatabaseSync) {
    this.#sql = {
      next: database.prepare('SELECT coalesce(max(id), 0) + 1 AS id FROM passages'),
      add: database.prepare('INSERT INTO passages VALUES (?, ?, ?, ?, ?)'),
      addWords: database.prepare('INSERT INTO words (rowid, title, heading, text) VALUES (?, ?, ?, ?)'),
      remove: database.prepare('DELETE FROM passages WHERE id BETWEEN ? AND ?'),
      removeWords: database.prepare('DELETE FROM words WHERE rowid BETWEEN ? AND ?'),
      get: database.prepare('SELECT first, text, heading, page FROM passages WHERE id = ?'),
      search: database.prepare(`
        SELECT rowid AS id, -bm25(words, 3, 2, 1) AS score FROM words
        WHERE words MATCH ? AND rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER) ORDER BY score DESC, id LIMIT ?`),
    }
  }

  add(title: string, passages: readonly Cut[]): Span {
    const first = Number(this.#sql.next.get()?.id)
    const titleWords = indexedText(title)
    for (const [index, { text, heading, page }] of passages.entries()) {
      this.#sql.add.run(first + index, first, text, heading ?? null, page ?? null)
      this.#sql.addWords.run(BigInt(first + index), titleWords, indexedText(heading ?? ''), indexedText(text))
    }
    return { first, count: passages.length }
  }

  remove({ first, count }: Span): void {
    this.#sql.remove.run(first, first + count - 1)
    this.#sql.removeWords.run(BigInt(first), BigInt(first + count - 1))
  }

  serve(source: Source, span: Span): void {
    this.#spans.set(source.id, span)
    this.#sources.set(span.first, source)
  }

  read(refs: readonly PassageRef[]): Passage[] {
    return refs.flatMap(({ source, index }) => {
      const span = this.#spans.get(source)
      return (span && index >= 0 && index < span.count && this.#passage(span.first + index)) || []
    })
  }

  search(query: string, options: { limit: number; source?: string; admits?: (source: Source) => boolean }): Hit[] {
    const { limit, source, admits } = options
    const expression = matchExpression(query)
    const span = source === undefined ? { first: 0, count: Number.MAX_SAFE_INTEGER } : this.#spans.get(source)
    if (!expression || !span) return []
    const hits: Hit[] = []
    for (const row of this.#sql.search.all(expression, span.first, span.first + span.count - 1, admits ? -1 : limit)) {
      if (hits.length === limit) break
      const passage = this.#passage(Number(row.id))
      if (passage && (admits?.(passage.source) ?? true)) hits.push({ ...passage, score: Number(row.score) })
    }
    return hits
  }

  #passage(id: number): Passage | undefined {
    const row = this.#sql.get.get(id) as Row | undefined
    const source = row && this.#sources.get(row.first)
    if (!source) return undefined
    const { first, text, heading, page } = row
    return { source, index: id - first, text, ...(heading && { heading }), ...(page && { page }) }
  }
}
