import type { Row } from '@scholar-swarm/sdk'
import { shorten } from '../clean.ts'
import { type Grid, type GridRow, isEntry, soleText, tidyRows, widthOf } from '../grid.ts'
import { cellReader } from './cells.ts'
import type { Context } from './context.ts'
import { countHeaderRows, type Header, hasValues, isNewHeader, readHeader } from './header.ts'
import { isOnlyNote, type Note, readNote } from './notes.ts'
import { isOnlyTime } from './periods.ts'
import { rowPeriods, withMovementsDated } from './rowPeriods.ts'
import { type BodyRow, readBody } from './sections.ts'

export type Table = {
  caption: string
  rows: { row: Row; page?: number }[]
  /** Its first column is a cell like the others, and not only the rows' label. */
  isRecords: boolean
}

/** The longest caption, label or section that a passage can carry. */
const maxLabelLength = 500
/** In a sheet with more rows, a row with one value is a record with gaps, and not the name of a section. */
const maxRowsWithSections = 200
/** A header is recognised within so many rows. */
const topRows = 30

/** The table's own note on scale comes before that of the text around it. */
function noteOf(body: readonly BodyRow[], own: readonly string[], context: Context): Note {
  const hasMoney = body.slice(0, 50).some(({ cells }) => cells.some((cell, at) => at > 0 && /\p{Sc}/u.test(cell)))
  const around = hasMoney || !context.isDistant ? context.note : undefined
  const scaled = [...own, around ?? ''].map(readNote).find(({ scale }) => scale)
  const remarks = [...own, ...(context.caption.match(/\([^()]*\)|\bin \S+$/g) ?? [])].filter(isOnlyNote)
  return { ...scaled, currency: scaled?.currency ?? remarks.map((text) => readNote(text).currency).find(Boolean) }
}

/** A first column of numbers or dates does not say what a record is about, so the next one joins its label. */
function recordLabel({ label, cells }: BodyRow): string {
  const [, second = ''] = cells
  const isUnnamed = !/\p{L}{2}/u.test(label) && /\p{L}{2}/u.test(second) && !isEntry(second) && cells.length > 2
  return isUnnamed ? `${label} ${second}`.trim() : label
}

function tableOf(rows: readonly GridRow[], header: Header, grid: Grid, context: Context, language: string) {
  const [columns, titles] = [withMovementsDated(header.columns), header.remarks]
  const stub = columns[0]?.name ?? ''
  const hasPeriods = columns.slice(1).some(({ period }) => period)
  const isList = stub !== '' && grid.isSheet === true
  const isRecords = isList || (stub !== '' && !hasPeriods)
  const hasOnlyFigures = () => rows.every(({ cells }) => cells.every((cell, at) => at === 0 || !cell || isEntry(cell)))
  const hasSections = !isList || hasPeriods || (rows.length <= maxRowsWithSections && hasOnlyFigures())
  const { body, remarks } = readBody(rows, hasSections)
  const note = noteOf(body, [...titles.toReversed(), ...remarks.slice(-3).filter(isOnlyNote)], context)
  const names = [...titles, isRecords ? '' : stub].filter((name) => !context.caption.includes(name))
  const caption = shorten([...new Set([context.caption, ...names])].filter(Boolean).join(' — '), maxLabelLength)
  const isDistant = context.isDistant && !titles.some((title) => readNote(title).scale)
  const read = cellReader(body, { columns, note, isDistant, caption, language, isList, isRecords })
  const periods = hasPeriods ? [] : rowPeriods(body, header, context.caption)
  const table: Table = {
    caption,
    isRecords,
    rows: body.map((row, index) => {
      const section = shorten([...(grid.within ?? []), ...row.sections].join(' > '), maxLabelLength)
      const label = shorten(isRecords ? recordLabel(row) : row.label, maxLabelLength)
      return { row: { index, label, ...(section && { section }), cells: read(row, periods[index]) }, page: row.page }
    }),
  }
  return [...(body.length > 0 ? [table] : []), ...remarks]
}

/** The rows from `start` on that hold one text each. A text that stands only over figures names their columns. */
function titlesAt(rows: readonly GridRow[], start: number): string[] {
  const titles: string[] = []
  for (let at = start, row = rows[at]; row; row = rows[++at]) {
    const title = soleText(row.cells)
    if (
      !title ||
      (row.isHeading === false && !row.cells[1]) ||
      (!row.cells[0] && rows.slice(at, at + 8).some(({ cells }) => hasValues(cells)))
    )
      break
    titles.push(title)
  }
  return titles
}

/** The rows from `start` up to the next header. A header that is only repeated, as on each printed page, is left out. */
function bodyAt(all: readonly GridRow[], start: number, header: readonly GridRow[]): { rows: GridRow[]; end: number } {
  const rows: GridRow[] = []
  const repeats = (at: number) =>
    header.length > 0 &&
    header.every(({ cells }, step) => cells.every((cell, column) => cell === all[at + step]?.cells[column]))
  let end = start
  for (let row = all[end]; row; row = all[++end]) {
    if (repeats(end)) end += header.length - 1
    else if (isNewHeader(row.cells, all[end + 1]?.cells, rows.at(-1)?.cells)) break
    else rows.push(row)
  }
  return { rows, end }
}

/**
 * The tables in a grid, and the titles and remarks that stand in it as lines of text, in order.
 * `note` is the statement of scale in force at its end, which a table that follows at once may share.
 */
export function readGrid(grid: Grid, context: Context, language: string): { parts: (Table | string)[]; note?: string } {
  const all = tidyRows(grid)
  const parts: (Table | string)[][] = []
  let around = context
  for (let start = 0; start < all.length; ) {
    const titles = titlesAt(all, start)
    const marked = start === 0 ? grid.headerRows : undefined
    start += titles.length
    const top = all.slice(start, start + topRows)
    const names = top.slice(0, countHeaderRows(top, marked && (marked > start ? marked - start : undefined), grid))
    const { rows, end } = bodyAt(all, start + names.length, names)
    // An export with no rows has only the names of its columns.
    if (grid.isSheet && marked !== 0 && start === titles.length && top.length === 1 && !hasValues(top[0]?.cells))
      return { parts: [...titles, top[0]?.cells.join(', ') ?? ''] }
    const header = readHeader(names, titles, Math.max(widthOf(names), widthOf(rows)), grid)
    const shown = titles.filter((title) => rows.length === 0 || !(isOnlyNote(title) || isOnlyTime(title)))
    parts.push(shown, tableOf(rows, header, grid, around, language))
    const note = header.remarks.findLast((remark) => readNote(remark).scale)
    if (note) around = { ...context, note, isDistant: false }
    start = end
  }
  return { parts: parts.flat(), note: around.isDistant ? undefined : around.note }
}
