import { unitOfSign } from '@scholar-swarm/sdk'
import { cleanLine, shorten } from './clean.ts'

/** A merged cell fills all its columns. `indent` is how far the label is set in, in multiples of the font size. */
export type GridRow = {
  cells: string[]
  indent?: number
  page?: number
  /** Whether a row with only one text heads the rows below it, where its formatting tells. */
  isHeading?: boolean
}

/** A table as a reader finds it: texts in rows and columns, with no meaning given to them yet. */
export type Grid = {
  rows: GridRow[]
  /** How many rows the format marks as the header. */
  headerRows?: number
  /** The header's cells stand over all the columns that they name, so a gap in it is only a gap. */
  hasSpans?: boolean
  /** From a spreadsheet or a CSV file. */
  isSheet?: boolean
  /** It stands in a cell of another table: the label of that row, and the name of that column. */
  within?: string[]
}

/** What the tables of one file may hold. */
export const maxCells = 10_000_000

/** No figure, with its sign, currency and marks, is longer. */
export const maxFigureLength = 48

/** A wider table is data, and was not laid out for the eye: it has no spacers, and no names centred over groups. */
export const maxLaidOutColumns = 200

const figure =
  /^[-+−–(<>~≈ ]{0,3}(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3} ?)?[-+−–( ]{0,3}[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?[^\d]{0,12}(?:\(\d{1,2}\) ?){0,3}$/u
/** A year, the mark for thousands, an ordinal, a list of numbers. */
const lookalike = /^(?:19|20)\d\d(?![\d.,]|\s?[%\p{Sc}])|^\D{0,5}000\D{0,2}$|^\d+(?:st|nd|rd|th)\b|, \d/u

/** A number with its sign, currency or unit. Years are left out, because they head columns as often as they fill them. */
export function isFigure(cell: string): boolean {
  if (cell.length > maxFigureLength || !figure.test(cell) || lookalike.test(cell)) return false
  const [code] = /^[A-Z]{3}(?!\p{Sc})/u.exec(cell) ?? []
  return !code || unitOfSign(code) !== undefined
}

/** A dash where a figure would stand. */
export function isNil(cell: string): boolean {
  return /^(?:[A-Z]{0,3}\p{Sc})? ?(?:[-–—−―‒]{1,3}|nil) ?%?$/iu.test(cell)
}

/** "0.5% – 2.0%". A range of whole numbers is as likely to name a column. */
const range = /^(?=.*[.%])\p{Sc}?\d[\d.,]{0,12}%? ?(?:[-–—]|to) ?\p{Sc}?\d[\d.,]{0,12} ?%?$/u

/** What stands in a column of figures: one of them, a range, or a sign that there is none. */
export function isEntry(cell: string): boolean {
  if (cell.length > maxFigureLength) return false
  return (
    isFigure(cell) ||
    isNil(cell) ||
    range.test(cell) ||
    /^(?:n\/?[am]|n\.[am]\.|none|not applicable|\*{1,3})$/i.test(cell)
  )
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
  // A row of units has signs and dashes too, but neither a label nor a figure.
  if (!cells.some((cell) => /[\p{L}\d]/u.test(cell))) return false
  let hasJoined = false
  /** A merged figure fills several columns. */
  function rewrite(from: number, step: number, text: string): void {
    const old = cells[from]
    for (let at = from; at > 0 && cells[at] === old; at += step) cells[at] = text
  }
  for (const [at, cell] of cells.entries()) {
    if (!cell || cell.length > 5 || /\d/.test(cell)) continue
    const [before = '', after = ''] = [cells[at - 1], cells[at + 1]]
    if (at > 0 && opener.test(cell) && isEntry(after)) rewrite(at + 1, 1, cell + after)
    else if (closer.test(cell) && at > 1 && isEntry(before) && !before.endsWith('%')) rewrite(at - 1, -1, before + cell)
    else continue
    cells[at] = ''
    hasJoined = true
  }
  return hasJoined
}

/** Folds together neighbouring columns that are one to the eye, as signs and merged cells leave them. */
function foldColumns(rows: readonly string[][], used: readonly number[], hadSigns: boolean): number[] {
  const names = rows.slice(0, 8).filter((cells) => !cells.slice(1).some(isEntry) && !soleText(cells))
  const shareName = (left: number, right: number) => {
    const named = names.findLast((cells) => cells[right])
    return named ? named[left] === named[right] : hadSigns && left > 0
  }
  const agree = (left: number, right: number) =>
    rows.every((cells) => !cells[left] || !cells[right] || cells[left] === cells[right])
  const kept: number[] = []
  for (const column of used) {
    const left = kept.at(-1)
    if (left === undefined || !shareName(left, column) || !agree(left, column)) kept.push(column)
    else for (const cells of rows) if (cells[column]) cells[left] = cells[column]
  }
  return kept
}

/** The rows that hold something, with clean text, whole figures and no columns that serve only the layout. */
export function tidyRows(grid: Grid): GridRow[] {
  const rows = grid.rows
    .map((row) => ({ ...row, cells: row.cells.map(cleanLine) }))
    .filter(({ cells }) => cells.some(Boolean))
  const isUsed: boolean[] = []
  let hadSigns = false
  for (const { cells } of rows) {
    hadSigns = joinSigns(cells) || hadSigns
    for (let column = 0; column < cells.length; column++) isUsed[column] ||= cells[column] !== ''
  }
  const used = isUsed.flatMap((is, column) => (is ? [column] : []))
  const kept =
    used.length > maxLaidOutColumns
      ? used
      : foldColumns(
          rows.map(({ cells }) => cells),
          used,
          hadSigns,
        )
  if (kept.length === isUsed.length) return rows
  return rows.map(({ cells, ...row }) => {
    // A short row is not padded: one stray cell far to the right would otherwise widen every row of a sheet.
    const beyond = kept.findIndex((column) => column >= cells.length)
    return { ...row, cells: kept.slice(0, beyond < 0 ? undefined : beyond).map((column) => cells[column] ?? '') }
  })
}

export function widthOf(rows: readonly GridRow[]): number {
  return rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0)
}

/** A table among a document's blocks. Its text, the first rows, only tells it from other blocks. */
export function gridBlock(grid: Grid): { text: string; grid: Grid } {
  const opening = grid.rows.slice(0, 10).flatMap(({ cells }) => cells.slice(0, 20))
  return { text: shorten(cleanLine(opening.join(' ')), 300), grid }
}
