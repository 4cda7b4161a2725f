import type { DatabaseSync, StatementSync } from 'node:sqlite'
import type { Hit, Passage, PassageRef, SearchOptions, Source, TablePart } from '@scholar-swarm/sdk'
import type { Cut } from '../extract/content.ts'
import { indexedText, matchExpression, stemsOf } from '../words/terms.ts'

/** A document's passages are the rows from `first` on. */
export type Span = { first: number; count: number }

type Row = {
  first: number
  text: string
  heading: string | null
  page: number | null
  quoted: number
  ocr: number
  cells: string | null
}

type Query = Pick<SearchOptions, 'sources' | 'only'> & {
  limit: number
  admits?: (source: Source) => boolean
  /** The sources were chosen by name, so their titles have nothing more to tell. */
  skipsTitles?: boolean
}

export const passageTables = `
  CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY, first INTEGER NOT NULL, isTable INTEGER NOT NULL, quoted INTEGER NOT NULL,
    ocr INTEGER NOT NULL, page INTEGER, heading TEXT, text TEXT NOT NULL, cells TEXT
  );
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
    title, heading, labels, text, content = '', contentless_delete = 1,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
  );`

/** What a table's rows are called, each name once. */
function labelsOf({ caption = '', rows }: TablePart): string {
  const names = new Set([caption])
  for (const { label, section = '', cells } of rows) {
    names.add(label).add(section)
    for (const { column } of cells) names.add(column)
  }
  return [...names].join('\n')
}

/** Passages in a database that has `passageTables`, ranked by BM25. Only sources that were given to `serve` are seen. */
export class PassageIndex {
  readonly #sql: Record<
    'next' | 'add' | 'addWords' | 'remove' | 'removeWords' | 'get' | 'search' | 'searchSome' | 'tables',
    StatementSync
  >
  readonly #spans = new Map<string, Span>()
  readonly #sources = new Map<number, Source>()
  /** Finding these reads every row of the tables, and a tally over many files asks once for each. */
  readonly #labelled = new Map<string, number[]>()
  readonly #languages = new Set<string>()

  constructor(database: DatabaseSync) {
    const ranked = 'SELECT words.rowid AS id, -bm25(words, 3, 2, 1, 1) AS score FROM words'
    const order = 'ORDER BY score DESC, words.rowid LIMIT :limit'
    this.#sql = {
      next: database.prepare('SELECT coalesce(max(id), 0) + 1 AS id FROM passages'),
      add: database.prepare('INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)'),
      addWords: database.prepare('INSERT INTO words (rowid, title, heading, labels, text) VALUES (?, ?, ?, ?, ?)'),
      remove: database.prepare('DELETE FROM passages WHERE id BETWEEN ? AND ?'),
      removeWords: database.prepare('DELETE FROM words WHERE rowid BETWEEN ? AND ?'),
      get: database.prepare('SELECT first, text, heading, page, quoted, ocr, cells FROM passages WHERE id = ?'),
      search: database.prepare(`${ranked} WHERE words MATCH :expression ${order}`),
      searchSome: database.prepare(`
        ${ranked} CROSS JOIN passages ON passages.id = words.rowid
        WHERE words MATCH :expression AND words.rowid BETWEEN CAST(:low AS INTEGER) AND CAST(:high AS INTEGER)
          AND (:firsts IS NULL OR first IN (SELECT value FROM json_each(:firsts)))
          AND (:isTable IS NULL OR isTable = :isTable) ${order}`),
      tables: database.prepare(`
        SELECT min(id) AS id FROM words CROSS JOIN passages ON passages.id = words.rowid
        WHERE words MATCH ? GROUP BY first, cells ->> 'index' ORDER BY 1`),
    }
  }

  /** `onStore` is given each passage's fields as they are stored. */
  add(
    { title, language }: Pick<Source, 'title' | 'language'>,
    passages: readonly Cut[],
    onStore?: (fields: (string | number | null)[]) => void,
  ): Span {
    this.#labelled.clear()
    const first = Number(this.#sql.next.get()?.id)
    const titleWords = indexedText(title)
    for (const [index, { text, heading, page, table, quoted, ocr }] of passages.entries()) {
      const fields = [
        table ? 1 : 0,
        quoted ? 1 : 0,
        ocr ? 1 : 0,
        page ?? null,
        heading ?? null,
        text,
        table ? JSON.stringify(table) : null,
      ]
      this.#sql.add.run(first + index, first, ...fields)
      onStore?.(fields)
      const labels = table ? indexedText(labelsOf(table)) : ''
      const words = [indexedText(text), ...stemsOf(text, language)].join(' ')
      this.#sql.addWords.run(BigInt(first + index), titleWords, indexedText(heading ?? ''), labels, words)
    }
    return { first, count: passages.length }
  }

  remove({ first, count }: Span): void {
    this.#labelled.clear()
    this.#sql.remove.run(first, first + count - 1)
    this.#sql.removeWords.run(BigInt(first), BigInt(first + count - 1))
  }

  serve(source: Source, span: Span): void {
    this.#spans.set(source.id, span)
    this.#sources.set(span.first, source)
    if (source.language) this.#languages.add(source.language)
  }

  /** All passages of the sources that pass a test. */
  *of(wanted: (source: Source) => boolean): Generator<Passage> {
    for (const [first, source] of this.#sources) {
      const count = wanted(source) ? (this.#spans.get(source.id)?.count ?? 0) : 0
      for (let id = first; id < first + count; id++) {
        const passage = this.#passage(id)
        if (passage) yield passage
      }
    }
  }

  /** A passage of each table that has some words among its labels, such as a column's name. */
  *tablesLabelled(label: string): Generator<Passage> {
    const expression = `labels : "${indexedText(label).replaceAll('"', ' ')}"`
    const ids = this.#labelled.get(label) ?? this.#sql.tables.all(expression).map(({ id }) => Number(id))
    this.#labelled.set(label, ids)
    for (const id of ids) {
      const passage = this.#passage(id)
      if (passage) yield passage
    }
  }

  read(refs: readonly PassageRef[]): Passage[] {
    return refs.flatMap(({ source, index }) => {
      const span = this.#spans.get(source)
      return (span && index >= 0 && index < span.count && this.#passage(span.first + index)) || []
    })
  }

  search(query: string, { limit, sources, only, admits, skipsTitles }: Query): Hit[] {
    const words = matchExpression(query, this.#languages)
    const spans = sources?.flatMap((id) => this.#spans.get(id) ?? [])
    if (!words || spans?.length === 0) return []
    const common = { expression: skipsTitles ? `- title : (${words})` : words, limit: admits ? -1 : limit }
    const rows =
      spans || only
        ? this.#sql.searchSome.all({
            ...common,
            low: spans?.reduce((low, { first }) => Math.min(low, first), Number.MAX_SAFE_INTEGER) ?? 0,
            high:
              spans?.reduce((high, { first, count }) => Math.max(high, first + count), 0) ?? Number.MAX_SAFE_INTEGER,
            firsts: spans ? JSON.stringify(spans.map(({ first }) => first)) : null,
            isTable: only ? Number(only === 'tables') : null,
          })
        : this.#sql.search.all(common)
    const hits: Hit[] = []
    for (const row of rows) {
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
    const { first, text, heading, page, quoted, ocr, cells } = row
    return {
      source,
      index: id - first,
      text,
      ...(heading && { heading }),
      ...(page && { page }),
      ...(cells && { table: JSON.parse(cells) }),
      ...(quoted === 1 && { quoted: true }),
      ...(ocr === 1 && { ocr: true }),
    }
  }
}
