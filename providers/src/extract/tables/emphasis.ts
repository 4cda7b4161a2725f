import { type Grid, type GridRow, isEntry, soleText } from '../grid.ts'
import { hasValues } from './header.ts'
import { isOnlyNote } from './notes.ts'
import { isOnlyTime } from './periods.ts'

/** A row with what its format knows of it. */
export type StyledRow = {
  cells: string[]
  bold?: boolean[]
  /** Some of its cells are merged. */
  isMerged?: boolean
  /** It holds more than its label, though that may have been left out or be read apart. */
  isData?: boolean
  /** Its one text stands out to the left of the table. */
  isOutdented?: boolean
}

const maxFormRows = 200
const maxFormColumns = 6
/** A longer list that has no bold labels is one of records. */
const maxMixedRows = 30

export function isBoldRow({ cells, bold }: StyledRow): boolean {
  return bold !== undefined && cells.every((cell, at) => !cell || bold[at])
}

const isFull = ({ cells }: StyledRow) => cells.some(Boolean) && !soleText(cells)

/** A merged cell counts in its first column only. */
function unmerged(row: StyledRow): StyledRow {
  return row.isMerged ? { ...row, cells: row.cells.map((cell, at) => (cell === row.cells[at - 1] ? '' : cell)) } : row
}

/** Whether the columns are labels and values in turn: the labels are bold or end in a colon, and the first values differ from them in that. */
function isForm(rows: readonly StyledRow[], columns: readonly number[]): boolean {
  const [first, ...rest] = rows
  if (!first || columns.length % 2 > 0 || columns.length > maxFormColumns) return false
  const [label = '', value = ''] = first.cells.filter(Boolean)
  // A statement may have bold labels too, under a period or a unit.
  const isOverFigures = rest.length > 0 && rest.every(({ cells }) => hasValues(cells))
  if (isOverFigures && !label.endsWith(':') && (isOnlyTime(value) || isOnlyNote(value))) return false
  const marks = [
    (row: StyledRow, at: number) => row.bold?.[at],
    (row: StyledRow, at: number) => row.cells[at]?.endsWith(':'),
  ]
  return marks.some((isMarked) =>
    columns.every((at, place) =>
      place % 2 > 0
        ? !first.cells[at] || !isMarked(first, at)
        : first.cells[at] && rows.every((row) => !row.cells[at] || isMarked(row, at)),
    ),
  )
}

/** Whether values are of too many kinds to stand under the first as their header: names among figures of several sorts. */
function isMixed([first = '', ...values]: readonly string[]): boolean {
  if (isOnlyTime(first) || isOnlyNote(first) || /[([]/.test(first)) return false
  const names = new Set(values.filter((value) => /^\p{Lu}\D+$/u.test(value) && !isEntry(value)))
  const sorts = new Set(
    values
      .filter((value) => /\d/.test(value))
      .map((value) => value.replace(/^(?:19|20)\d\d$/, 'year').replace(/[-−]?\d[\d.,]*/g, '0')),
  )
  return (
    sorts.size > 0 && names.size > 0 && names.size + sorts.size > 2 && (names.size + sorts.size) * 2 > values.length
  )
}

/** One label and its value to a row. A label whose value was left empty heads nothing. */
function pairsOf({ cells, isMerged, isData }: StyledRow, columns: readonly number[], isSheet: boolean): GridRow[] {
  const filled = cells.filter(Boolean)
  // In a sheet a heading just runs over into the next cell.
  const mayHead = isMerged || (isSheet && !filled[0]?.endsWith(':'))
  if (filled.length === 1 && mayHead && !isData) return [{ cells: filled }]
  return columns.flatMap((at, place) =>
    place % 2 > 0 ? [] : { cells: [cells[at] ?? '', cells[columns[place + 1] ?? 0] ?? ''], isHeading: false },
  )
}

function withHeading({ cells, bold, isMerged, isData, isOutdented }: StyledRow, next: StyledRow | undefined): GridRow {
  const standsOut = isOutdented || (next && !next.cells[0] && isFull(next) && !cells.slice(1).some(Boolean))
  if (standsOut && cells[0] && !isData) return { cells, isHeading: true }
  const text = isMerged === undefined ? undefined : soleText(cells)
  if (!text) return { cells }
  if (isData) return { cells, isHeading: false }
  if (cells.indexOf(text) < cells.lastIndexOf(text)) return { cells, isHeading: isMerged }
  return bold?.[0] && cells[0] && !next?.bold?.[0] ? { cells, isHeading: true } : { cells }
}

/** Reads what bold type and merged cells say of a table: which cells are labels, and which rows head it or its sections. */
export function emphasised(rows: readonly StyledRow[], isSheet = false): Pick<Grid, 'rows' | 'headerRows'> {
  const top = rows.slice(0, maxFormRows).map(unmerged)
  const full = top.filter(isFull)
  const used = new Set(full.flatMap(({ cells }) => cells.flatMap((cell, at) => (cell ? at : []))))
  const columns = [...used].sort((a, b) => a - b)
  if (rows.length <= maxFormRows && isForm(full, columns))
    return { rows: top.flatMap((row) => pairsOf(row, columns, isSheet)), headerRows: 0 }
  const all = rows.map((row, at) => withHeading(row, rows[at + 1]))
  const [first, second] = full
  // Only two columns can be mistaken for names and values.
  if (columns.length !== 2 || !first || !second || hasValues(first.cells)) return { rows: all }
  if (!isBoldRow(first) || isBoldRow(second)) {
    const values = full.map(({ cells }) => cells[columns[1] ?? 1] ?? '')
    return { rows: all, headerRows: rows.length <= maxMixedRows && isMixed(values) ? 0 : undefined }
  }
  return {
    rows: all,
    headerRows: top.slice(0, top.indexOf(first) + 1).filter(({ cells }) => cells.some(Boolean)).length,
  }
}
