import { isRecord } from '@scholar-swarm/sdk'
import type { ApiOriginal } from '@scholar-swarm/sdk/api'
import type { MarkedRow } from './spot.ts'

/** Of a larger table, those around the cited cell are shown. */
const most = { rows: 100, columns: 40 }

function around<Item>(items: readonly Item[], at: number, count: number): Item[] {
  const start = Math.max(0, Math.min(at - count / 2, items.length - count))
  return items.slice(start, start + count)
}

/** Two columns may have one name. */
function keysOf({ cells }: MarkedRow): string[] {
  const seen = new Map<string, number>()
  return cells.map(({ column }) => {
    seen.set(column, (seen.get(column) ?? 0) + 1)
    return `${seen.get(column)}/${column}`
  })
}

/** Rows leave out their empty cells, so the columns are gathered from all of them, the fullest first. */
function columnsOf(rows: readonly MarkedRow[]): string[] {
  const columns: string[] = []
  for (const keys of rows.map(keysOf).sort((a, b) => b.length - a.length)) {
    for (const [at, key] of keys.entries()) {
      if (columns.includes(key)) continue
      const before = keys[at - 1]
      columns.splice(before === undefined ? 0 : columns.indexOf(before) + 1, 0, key)
    }
  }
  return columns
}

export function tableAround(all: readonly MarkedRow[], caption?: string): ApiOriginal {
  const cited = all.find(({ marked }) => marked.length > 0)
  const rows = around(all, cited ? all.indexOf(cited) : 0, most.rows)
  const allColumns = columnsOf(rows)
  const key = cited && keysOf(cited)[cited.marked[0] ?? 0]
  const columns = around(allColumns, key ? allColumns.indexOf(key) : 0, most.columns)
  return {
    type: 'table',
    caption,
    columns: columns.map((each) => each.slice(each.indexOf('/') + 1)),
    rows: rows.map((row) => {
      const keys = keysOf(row)
      const cells = columns.map((each) => {
        const place = keys.indexOf(each)
        return { text: row.cells[place]?.text ?? '', ...(row.marked.includes(place) && { marked: true as const }) }
      })
      // A record is named by its first cells, which are shown anyway.
      const isNamed = isRecord(row) && columns[0] === keys[0]
      return { index: row.index, section: row.section, label: isNamed ? '' : row.label, cells }
    }),
    rowCount: all.length,
    columnCount: allColumns.length,
  }
}
