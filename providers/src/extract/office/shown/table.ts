import { shorten } from '../../clean.ts'
import { gridBlock, isEntry } from '../../grid.ts'
import { emphasised } from '../../tables/emphasis.ts'
import type { Piece } from './paragraphs.ts'

/** What a cell holds. A merged cell is the same array in each place that it covers. */
export type TableCell = readonly Piece[]
export type TableRow = { cells: TableCell[]; isHeader?: boolean }

/** No program lets a table in a text or on a slide be wider. */
export const maxSpan = 1024
/** A cell of this length is prose, and names no column. */
const proseLength = 400

const paragraphsOf = (cell: TableCell) => cell.filter(({ text, grid, isNote }) => text && !grid && !isNote)
const filledOf = ({ cells }: TableRow) => [...new Set(cells)].filter((cell) => cell.length > 0)

function cellText(cell: TableCell = []): string {
  const lines = paragraphsOf(cell).map(({ text }) => text)
  // Two figures on two lines must not read as one with a space in it.
  return lines.reduce((all, line) => all + (/\d$/.test(all) && /^\d/.test(line) ? '; ' : ' ') + line, '').trim()
}

/** Tables also lay out letterheads, columns of prose and boxes round a paragraph. */
function isLayout(rows: readonly TableRow[]): boolean {
  const full = rows.filter(({ cells }) => new Set(cells).size > 1)
  const [first = [], second] = full.map(filledOf)
  if (!second) {
    const [label = '', ...values] = first.map(cellText)
    return values.length === 0 || !(values.every(isEntry) || (values.length === 1 && label.endsWith(':')))
  }
  if (rows.some(({ isHeader }) => isHeader)) return false
  const holdsSection = (cell: TableCell) => cell.length > 1 && cell.some(({ level }) => level)
  const isProse = (cell: TableCell) => cellText(cell).length >= proseLength
  return (
    full.some(({ cells }) => cells.some(holdsSection)) || (first.length > 2 ? first : first.slice(0, 1)).some(isProse)
  )
}

/** The tables inside a row's cells, each under the row's label and its column's name, and the notes that it cites. */
function innerPieces(row: TableRow, header: TableRow | undefined, seen: Set<TableCell>): Piece[] {
  return row.cells.flatMap((cell, column) => {
    if (seen.has(cell) || !cell.some(({ grid, isNote }) => grid || isNote)) return []
    seen.add(cell)
    const outer = [cellText(row.cells[0]), column > 0 && header !== row ? cellText(header?.cells[column]) : '']
    const within = outer.filter(Boolean).map((name) => shorten(name, 100))
    return cell.flatMap((piece) => {
      if (piece.isNote) return piece
      return piece.grid ? { ...piece, grid: { ...piece.grid, within: [...within, ...(piece.grid.within ?? [])] } } : []
    })
  })
}

/** A table as a grid, followed by the tables and notes within it. One that is only layout gives its cells in order. */
export function tablePieces(all: readonly TableRow[]): Piece[] {
  const rows = all.filter(({ cells }) => cells.some((cell) => cell.some(({ text, grid }) => text || grid)))
  if (isLayout(rows)) return [...new Set(rows.flatMap(({ cells }) => cells))].flat()
  const isBold = (cell: TableCell) => paragraphsOf(cell).every((piece) => piece.isBold || piece.level)
  const grid = emphasised(
    rows.map((row) => ({
      cells: row.cells.map(cellText),
      bold: row.cells.map(isBold),
      isMerged: new Set(row.cells).size < row.cells.length,
      isData: filledOf(row).length > 1,
    })),
  )
  const marked = rows.findIndex(({ isHeader }) => !isHeader)
  const headerRows = marked > 0 ? marked : grid.headerRows
  const header = headerRows === 0 ? undefined : rows.find((row) => filledOf(row).length > 1)
  const isNamed = headerRows !== undefined || (header?.cells.length ?? 0) > 2
  const seen = new Set<TableCell>()
  return [
    gridBlock({ rows: grid.rows, headerRows }),
    ...rows.flatMap((row) => innerPieces(row, isNamed ? header : undefined, seen)),
  ]
}
