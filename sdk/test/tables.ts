import { readAmount } from '../src/evidence/amounts.ts'
import type { Passage } from '../src/evidence/source.ts'
import type { Library } from '../src/ports/library.ts'

export const source = { id: 'a', uri: 'a', title: 'A', kind: 'document', retrievedAt: '2026-01-01' } as const

/** A table, two rows to a passage, from lines with `|` between their cells. The first line is its header. */
export function tableOf([header = '', ...lines]: string[], index = 0): Omit<Passage, 'source' | 'index'>[] {
  const columns = header.split('|')
  const rows = lines.map((line, place) => {
    const texts = line.split('|')
    const cells = texts.flatMap((text, at) => (text ? { column: columns[at] ?? '', text, ...readAmount(text) } : []))
    return { index: place, label: texts[0] ?? '', cells }
  })
  return Array.from({ length: Math.ceil(rows.length / 2) }, (_, part) => ({
    text: lines.slice(2 * part, 2 * part + 2).join('\n'),
    table: { index, rowCount: rows.length, rows: rows.slice(2 * part, 2 * part + 2) },
  }))
}

/** A library of one source, with nothing but `search` and `read`. Every search finds every passage. */
export function plainLibrary(cuts: Omit<Passage, 'source' | 'index'>[]): Library {
  const passages = cuts.map((cut, index) => ({ source, index, ...cut }))
  return {
    search: async (_, { limit }) => passages.slice(0, limit).map((passage) => ({ ...passage, score: 1 })),
    read: async (refs) => refs.flatMap((ref) => (ref.source === source.id && passages[ref.index]) || []),
  }
}
