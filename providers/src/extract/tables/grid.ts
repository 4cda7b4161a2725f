import { cleanLine, shorten } from '../clean.ts'

/** A merged cell fills all its columns. `indent` is how far the label is set in, in multiples of the font size. */
export type GridRow = { cells: string[]; indent?: number; page?: number }

/** A table as a reader finds it: texts in rows and columns, with no meaning given to them yet. */
export type Grid = {
  rows: GridRow[]
  /** How many rows the format marks as the header. */
  headerRows?: number
  /** The header's cells stand over all the columns that they name, so a gap in it is only a gap. */
  hasSpans?: boolean
  /** From a spreadsheet or a CSV file. */
  isSheet?: boolean
}

/** No figure, with its sign, currency and marks, is longer. */
export const maxFigureLength = 48

const figure =
  /^[-+−–(<>~≈ ]{0,3}(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3} ?)?[-+−–( ]{0,3}[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?[^\d]{0,12}(?:\(\d{1,2}\) ?){0,3}$/u
const year = /^(?:FY ?)?(?:19|20)\d\d(?![\d.,]|\s?[%\p{Sc}])/u
const thousandsMark = /^\D{0,5}000\D{0,2}$/

/** A number with its sign, currency or unit. Years are left out, because they head columns as often as they fill them. */
export function isFigure(cell: string): boolean {
  return cell.length <= maxFigureLength && figure.test(cell) && !year.test(cell) && !thousandsMark.test(cell)
}

/** A dash where a figure would stand. */
export function isNil(cell: string): boolean {
  return /^(?:[A-Z]{0,3}\p{Sc})? ?(?:[-–—−―‒]{1,3}|nil) ?%?$/iu.test(cell)
}

/** What stands in a column of figures: one of them, or a sign that there is none. */
export function isEntry(cell: string): boolean {
  return isFigure(cell) || isNil(cell) || /^(?:n\/?[am]|n\.[am]\.|none|\*{1,3})$/i.test(cell)
}

/** The text of a row that has only one thing to say, as a title or a note does. */
export function soleText(cells: readonly string[]): string | undefined {
  const text = cells.find(Boolean)
  if (!cells.every((cell) => !cell || cell === text)) return undefined
  // Figures may all be equal by chance.
  return text && isEntry(text) && cells.indexOf(text) !== cells.lastIndexOf(text) ? undefined : text
}

const opener = /^(?:(?:[A-Z]{0,3}\p{Sc}) ?\(?|\()$/u
const closer = /^(?:\) ?%?|% ?\)?)$/

/** Typeset statements give `$`, `)` and `%` cells of their own. Each goes back to its figure. */
function joinSigns(cells: string[]): boolean {
  let hasJoined = false
  for (const [at, cell] of cells.entries()) {
    if (!cell || cell.length > 5) continue
    const [before = '', after = ''] = [cells[at - 1], cells[at + 1]]
    if (opener.test(cell) && isEntry(after)) cells[at + 1] = cell + after
    else if (closer.test(cell) && at > 1 && isEntry(before) && !before.endsWith('%')) cells[at - 1] = before + cell
    else continue
    cells[at] = ''
    hasJoined = true
  }
  return hasJoined
}

/** Folds together neighbouring columns that are one to the eye: spacers, and those left by signs and merged cells. */
function foldColumns(rows: readonly string[][], width: number, hadSigns: boolean): void {
  const agree = (left: number, right: number) =>
    rows.every((cells) => !cells[left] || !cells[right] || cells[left] === cells[right])
  const shareName = (left: number, right: number) => {
    const named = rows
      .slice(0, 8)
      .findLast((cells) => !cells.slice(1).some(isEntry) && cells[right] && !soleText(cells))
    return named ? named[left] === named[right] : hadSigns && left > 0
  }
  const kept: number[] = []
  for (let column = 0; column < width; column++) {
    const left = kept.at(-1)
    if (!rows.some((cells) => cells[column])) continue
    if (left === undefined || !shareName(left, column) || !agree(left, column)) kept.push(column)
    else for (const cells of rows) cells[left] ||= cells[column] ?? ''
  }
  for (const cells of rows) {
    if (cells.length === width && kept.length === width) continue
    // A short row is not padded: one stray cell far to the right would otherwise widen every row of a sheet.
    const within = kept.findIndex((column) => column >= cells.length)
    const columns = within < 0 ? kept : kept.slice(0, within)
    cells.splice(0, cells.length, ...columns.map((column) => cells[column] ?? ''))
  }
}

/** The rows that hold something, with clean text, whole figures and no columns that serve only the layout. */
export function tidyRows(grid: Grid): GridRow[] {
  const rows = grid.rows
    .map((row) => ({ ...row, cells: row.cells.map(cleanLine) }))
    .filter(({ cells }) => cells.some(Boolean))
  let hadSigns = false
  for (const { cells } of rows) hadSigns = joinSigns(cells) || hadSigns
  foldColumns(
    rows.map(({ cells }) => cells),
    widthOf(rows),
    hadSigns,
  )
  return rows
}

export function widthOf(rows: readonly GridRow[]): number {
  return rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0)
}

/** A table among a document's blocks. Its text, the first rows, only tells it from other blocks. */
export function gridBlock(grid: Grid): { text: string; grid: Grid } {
  const opening = grid.rows.slice(0, 10).flatMap(({ cells }) => cells.slice(0, 20))
  return { text: shorten(cleanLine(opening.join(' ')), 300), grid }
}
