import type { Block } from '../content.ts'
import { gridBlock, isEntry, isFigure, soleText } from '../grid.ts'
import { hasValues } from './header.ts'

type Cells = string[]

/** A sheet's layout shows within so many rows. */
const topRows = 20

const isFilled = (cells: Cells | undefined) => cells?.some(Boolean) ?? false
const isWords = (cell = '') => /\p{L}/u.test(cell) && !isEntry(cell)

/** Moves titles and notes out of the margin and the header, into the first column. */
function withoutMargin(rows: readonly Cells[]): Cells[] {
  const margin = rows.reduce((least, cells) => {
    const first = cells.findIndex(Boolean)
    return first < 0 || first >= least || soleText(cells) ? least : first
  }, Infinity)
  const filled = rows.slice(0, topRows).map((cells) => cells.filter(Boolean).length)
  const firstWide = filled.findIndex((count) => count > 2)
  return rows.map((cells, position) => {
    const [name, value] = cells
    // "Exported:, 2024-01-31" above a wider table is a note, not its header.
    const isNote =
      position < firstWide && name && value && filled[position] === 2 && (name.endsWith(':') || Math.max(...filled) > 4)
    if (isNote) return [`${name.replace(/:$/, '')}: ${value}`]
    if (margin === 0) return cells
    return isFilled(cells.slice(0, margin)) ? [soleText(cells) ?? ''] : cells.slice(margin)
  })
}

/** Parts a sheet at an empty column after which another table starts, with labels of its own. */
function sideBySide(rows: readonly Cells[]): Cells[][] {
  const top = rows.slice(0, topRows).filter((cells) => isFilled(cells) && !soleText(cells))
  const isUsed = Array.from({ length: Math.max(0, ...top.map(({ length }) => length)) }, (_, at) =>
    top.some((cells) => cells[at]),
  )
  const starts = [0]
  for (const [at, used] of isUsed.entries()) {
    const labels = top.map((cells) => cells[at]).filter(Boolean)
    const followsTable = !isUsed[at - 1] && isUsed.slice(starts.at(-1), at).filter(Boolean).length > 1
    if (
      used &&
      isUsed[at + 1] &&
      followsTable &&
      labels.length > 1 &&
      labels.every(isWords) &&
      rows.every((cells) => !cells[at - 1])
    )
      starts.push(at)
  }
  return starts.length === 1
    ? [[...rows]]
    : starts.map((start, place) => rows.map((cells) => cells.slice(start, starts[place + 1])))
}

/** Parts a sheet at an empty row after which a header stands: words, where there are figures above or below. */
function stacked(rows: readonly Cells[]): Cells[][] {
  const tables: Cells[][] = [[]]
  let figures: Cells | undefined
  for (const [position, cells] of rows.entries()) {
    if (!isFilled(cells)) continue
    if (figures && !isFilled(rows[position - 1])) {
      const [header = [], below = []] = rows
        .slice(position, position + 8)
        .filter((next) => isFilled(next) && !soleText(next))
      const names = (cell: string, at: number) =>
        at > 0 &&
        cell !== '' &&
        !isEntry(cell) &&
        (isFigure(below[at] ?? '') || (isFigure(figures?.[at] ?? '') && isWords(below[at])))
      if (!hasValues(header) && header.some(names)) {
        tables.push([])
        figures = undefined
      }
    }
    tables.at(-1)?.push(cells)
    if (hasValues(cells) && !soleText(cells)) figures = cells
  }
  return tables
}

/** A sheet may have empty margins, and several tables with empty rows or columns between them. */
export function sheetBlocks(cells: readonly (readonly string[])[]): Block[] {
  return sideBySide(cells.map((row) => row.map((cell) => cell.trim())))
    .flatMap((rows) => stacked(withoutMargin(rows)))
    .map((table) => gridBlock({ rows: table.map((row) => ({ cells: row })), isSheet: true }))
}
