import type { Block } from '../content.ts'
import { gridBlock, isFigure, soleText } from './grid.ts'
import { hasValues } from './header.ts'

type Row = readonly string[]

/** A sheet may have empty margins, and several tables with empty rows between them. */
export function sheetBlocks(cells: readonly Row[]): Block[] {
  const margin = cells.reduce((least, row) => {
    const first = row.findIndex((cell) => cell.trim())
    return first < 0 || soleText(row) ? least : Math.min(least, first)
  }, Number.POSITIVE_INFINITY)
  const filled = cells.slice(0, 20).map((row) => row.filter((cell) => cell.trim()).length)
  const widest = Math.max(...filled)
  const firstWide = filled.findIndex((count) => count > 2)
  const rows = cells.map((row, position) => {
    const sole = soleText(row.map((cell) => cell.trim()))
    const [name, value, ...rest] = row.map((cell) => cell.trim())
    // "Exported:, 2024-01-31" above a wider table is a note, not its header.
    const isNote = position < firstWide && value && !rest.some(Boolean) && (name?.endsWith(':') || (name && widest > 4))
    if (isNote) return [`${name?.replace(/:$/, '')}: ${value}`]
    const isInMargin = row.slice(0, margin).some((cell) => cell.trim())
    return sole && isInMargin ? [sole] : row.slice(margin).map((cell) => cell.trim())
  })
  const tables: string[][][] = [[]]
  let hasData = false
  for (const [position, row] of rows.entries()) {
    if (!row.some(Boolean)) continue
    if (hasData && !rows[position - 1]?.some(Boolean)) {
      const [header = [], ...below] = rows
        .slice(position, position + 8)
        .filter((next) => next.some(Boolean) && !soleText(next))
      const namesFigures = (cell: string, column: number) =>
        column > 0 && cell.length > 3 && isFigure(below[0]?.[column] ?? '')
      if (!hasValues(header) && header.some(namesFigures)) {
        tables.push([])
        hasData = false
      }
    }
    tables.at(-1)?.push(row)
    hasData ||= hasValues(row) && !soleText(row)
  }
  return tables.map((table) => gridBlock({ rows: table.map((cells) => ({ cells })), isSheet: true }))
}
