import type { Block } from '../content.ts'
import { gridBlock, isEntry, isFigure, soleText } from '../grid.ts'
import { emphasised, isBoldRow, type StyledRow } from './emphasis.ts'
import { hasValues } from './header.ts'
import { isOnlyTime } from './periods.ts'

/** A sheet's layout shows within so many rows. */
const topRows = 20

const isFilled = (row: StyledRow | undefined) => row?.cells.some(Boolean) ?? false
const isFull = (row: StyledRow) => isFilled(row) && !soleText(row.cells)
const isWords = (cell = '') => /\p{L}/u.test(cell) && !isEntry(cell)
/** A date, a code or an address, none of which names a column. */
const isCoded = (cell = '') => /\d\d|@/.test(cell)

function sliced(row: StyledRow, start: number, end?: number): StyledRow {
  return { ...row, cells: row.cells.slice(start, end), bold: row.bold?.slice(start, end) }
}

/** Moves titles and notes out of the margin and the header, into the first column. */
function withoutMargin(rows: readonly StyledRow[]): StyledRow[] {
  const margin = rows.reduce((least, { cells }) => {
    const first = cells.findIndex(Boolean)
    return first < 0 || first >= least || soleText(cells) ? least : first
  }, Infinity)
  const filled = rows.slice(0, topRows).map(({ cells }) => cells.filter(Boolean).length)
  const firstWide = filled.findIndex((count) => count > 2)
  return rows.map((row, position) => {
    const [name, value] = row.cells
    // "Exported:, 2024-01-31" above a wider table is a note, not its header.
    const isNote =
      position < firstWide && name && value && filled[position] === 2 && (name.endsWith(':') || Math.max(...filled) > 4)
    if (isNote) return { cells: [name === value ? name : `${name.replace(/:$/, '')}: ${value}`] }
    if (margin === 0) return row
    return row.cells.slice(0, margin).some(Boolean)
      ? { cells: [soleText(row.cells) ?? ''], isOutdented: true }
      : sliced(row, margin)
  })
}

/** Parts a sheet at an empty column after which another table starts, with labels of its own. */
function sideBySide(rows: readonly StyledRow[]): StyledRow[][] {
  const top = rows.slice(0, topRows).filter(isFull)
  const isUsed = Array.from({ length: Math.max(0, ...top.map(({ cells }) => cells.length)) }, (_, at) =>
    top.some(({ cells }) => cells[at]),
  )
  const starts = [0]
  for (const [at, used] of isUsed.entries()) {
    if (!used || isUsed[at - 1] || !isUsed[at + 1]) continue
    const followsTable = isUsed.slice(starts.at(-1), at).filter(Boolean).length > 1
    const [name, ...labels] = top.map(({ cells }) => cells[at] ?? '').filter(Boolean)
    const areLabels = labels.every((label) => isWords(label) || isOnlyTime(label))
    // A statement's groups of figures may stand apart too, but its rows have their labels on the left.
    const unlabelled = top.filter(
      ({ cells }) => !cells.slice(starts.at(-1), at).some(Boolean) && isFigure(cells[at] ?? ''),
    )
    const areKeys = unlabelled.length > 1 || (name !== undefined && top[0]?.cells[starts.at(-1) ?? 0] === name)
    const isApart = () => rows.every(({ cells }) => !cells[at - 1] || soleText(cells))
    if (followsTable && isWords(name) && labels.length > 0 && (areLabels || areKeys) && isApart()) starts.push(at)
  }
  return starts.length === 1
    ? [[...rows]]
    : starts.map((start, place) => rows.map((row) => sliced(row, start, starts[place + 1])))
}

/**
 * Whether the first of the rows after a gap is a header, and does not go on with the table `above`.
 * `figures` is that table's last row that has any.
 */
function startsTable(
  after: readonly StyledRow[],
  above: readonly StyledRow[],
  figures: StyledRow | undefined,
  isWorkbook: boolean,
): boolean {
  const [header, below] = after
  const known = above
    .slice(0, topRows)
    .concat(above.slice(Math.max(topRows, above.length - topRows)))
    .filter(isFull)
  const [first, last] = [known[0], known.at(-1)]
  if (!header || !first || !last || hasValues(header.cells)) return false
  const under = (at: number) => below?.cells[at] ?? ''
  const namesFigures = (cell: string, at: number) =>
    at > 0 &&
    cell !== '' &&
    !isEntry(cell) &&
    (isFigure(under(at)) || (isFigure(figures?.cells[at] ?? '') && isWords(under(at))))
  if (figures && header.cells.some(namesFigures)) return true
  if (!below || known.length < 2) return false
  if (isBoldRow(header) && !isBoldRow(below) && !isBoldRow(last)) return true
  // Where headers are bold, a plain row is none.
  if (isBoldRow(first) && !isBoldRow(last)) return false
  const recurs = (cell: string, at: number) =>
    cell && [...known.slice(1), ...after.slice(1)].some(({ cells }) => cells[at] === cell)
  if (header.cells.some((cell, at) => isCoded(cell) || recurs(cell, at))) return false
  const shape = ({ cells }: StyledRow) => cells.flatMap((cell, at) => (cell ? at : [])).join()
  const isNewShape = shape(header) === shape(below) && known.every((row) => shape(row) !== shape(header))
  const namesCodes = header.cells.some((cell, at) => cell && (isCoded(under(at)) || isCoded(last.cells[at])))
  // Exports and editors leave empty lines in a CSV file. In a workbook somebody meant the gap.
  return isNewShape || namesCodes || (isWorkbook && !figures && known.length > 2 && !header.bold)
}

/** Parts a sheet at each empty row after which a header stands. */
function stacked(rows: readonly StyledRow[], isWorkbook: boolean): StyledRow[][] {
  let table: StyledRow[] = []
  const tables = [table]
  let figures: StyledRow | undefined
  for (const [position, row] of rows.entries()) {
    if (!isFilled(row)) continue
    if (!isFilled(rows[position - 1])) {
      const next = rows.slice(position, position + 8)
      // Rows that all stand apart are one list with wide spacing.
      const isBlock = isFilled(next[next.findIndex(isFull) + 1])
      if (startsTable(next.filter(isFull), table, figures, isWorkbook && isBlock)) {
        table = []
        tables.push(table)
        figures = undefined
      }
    }
    table.push(row)
    if (hasValues(row.cells) && !soleText(row.cells)) figures = row
  }
  return tables
}

/** A sheet may have empty margins, and several tables with empty rows or columns between them. */
export function sheetBlocks(rows: readonly StyledRow[], { isWorkbook = false } = {}): Block[] {
  return sideBySide(rows.map((row) => ({ ...row, cells: row.cells.map((cell) => cell.trim()) })))
    .flatMap((part) => stacked(withoutMargin(part), isWorkbook))
    .flatMap(sideBySide)
    .map((table) => gridBlock({ ...emphasised(table, true), isSheet: true }))
}
