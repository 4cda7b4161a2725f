import type { Block } from '../../content.ts'
import { gridBlock } from '../../grid.ts'
import type { Line } from '../lines.ts'
import { figureTables } from './figureTables.ts'
import { ruledGrid } from './ruledGrid.ts'
import { wordTableAt } from './wordTables.ts'

/** A table, with the right edges of its columns after the first. */
export type TableBlock = Block & { edges?: number[] }

/** Tables by the first of their lines. `end` is the line after their last. */
type Tables = Map<number, { block: TableBlock; end: number }>

/** `join` joins two lines of a cell. */
export function pageTables(lines: readonly Line[], join: (before: string, after: string) => string): Tables {
  const tables: Tables = new Map()
  let start = 0
  for (let at = 0; at <= lines.length; at++) {
    const ruled = lines[at]?.ruled
    if (!ruled && at < lines.length) continue
    for (const [first, { block, end }] of inferredTables(lines.slice(start, at)))
      tables.set(start + first, { block, end: start + end })
    if (ruled)
      tables.set(at, { block: { ...gridBlock(ruledGrid(ruled, join)), edges: ruled.edges.slice(1) }, end: at + 1 })
    start = at + 1
  }
  return tables
}

/** The tables that show only in where their words stand. */
function inferredTables(lines: readonly Line[]): Tables {
  const found = figureTables(lines)
  const tables: Tables = new Map()
  let at = 0
  for (const next of [...found, undefined]) {
    const before = lines.slice(0, next?.start)
    for (; at < before.length; at++) {
      const table = wordTableAt(before, at)
      if (!table) continue
      tables.set(at, { block: { ...gridBlock(table.grid), edges: table.edges }, end: table.end })
      at = table.end - 1
    }
    if (!next) break
    tables.set(next.start, { block: { ...gridBlock(next.grid), edges: next.edges }, end: next.end })
    at = next.end
  }
  return tables
}

/** Columns that are this close, in points, are the same. */
const slack = 14

/** Where each column of a table's later part stands in its first, or `undefined` if they do not fit. */
function placesIn(first: readonly number[], later: readonly number[]): number[] | undefined {
  const places = later.map((edge) => first.findIndex((each) => Math.abs(each - edge) < slack))
  if (!places.includes(-1) && new Set(places).size === places.length) return places
  return first.length === later.length ? later.map((_, at) => at) : undefined
}

/** Joins a table that ends a page to the one that opens the next, if that has the same header or none. */
export function joinTablesOverPages(pages: readonly TableBlock[][]): void {
  let open: TableBlock | undefined
  for (const [index, page] of pages.entries()) {
    const [first] = page
    const [head, tail] = [open?.grid, first?.grid]
    const places = head && tail && placesIn(open?.edges ?? [], first?.edges ?? [])
    const headerOf = ({ rows, headerRows = 1 }: NonNullable<typeof head>) =>
      rows
        .slice(0, headerRows)
        .flatMap(({ cells }) => cells)
        .join()
    const repeats = places && headerOf(head) === headerOf(tail)
    if (places && (repeats || !tail.headerRows)) {
      for (const row of tail.rows.slice(repeats ? (tail.headerRows ?? 1) : 0)) {
        const cells = [
          row.cells[0] ?? '',
          ...(open?.edges ?? []).map((_, at) => (places.includes(at) ? (row.cells[places.indexOf(at) + 1] ?? '') : '')),
        ]
        head.rows.push({ ...row, cells, page: index + 1 })
      }
      page.shift()
      if (page.length === 0) continue
    }
    open = page.at(-1)
  }
}
