import type { Row } from '@scholar-swarm/sdk'
import { shorten } from '../clean.ts'
import { cellReader } from './cells.ts'
import type { Context } from './context.ts'
import { type Grid, type GridRow, isEntry, soleText, tidyRows, widthOf } from './grid.ts'
import { countHeaderRows, type Header, hasValues, isNewHeader, readHeader } from './header.ts'
import { isOnlyNote, readNote } from './notes.ts'
import { isOnlyTime, periodOf, periodOfLabel, yearsIn } from './periods.ts'
import { type BodyRow, readBody } from './sections.ts'

export type Table = {
  caption: string
  rows: { row: Row; page?: number }[]
  /** Its first column is a cell like the others, and not only the rows' label. */
  isRecords: boolean
}

/** In a list of movements, each belongs to the period that the next balance closes. */
function rowPeriods(body: readonly BodyRow[], { columns }: Header): (string | undefined)[] {
  const dated = columns.findIndex(
    ({ name }, at) => at > 0 && /^(?:(?:fiscal )?year|period|quarter|month|date|jahr|datum)$/i.test(name),
  )
  const ofSections = new Map<string, string | undefined>()
  const ofSection = (name: string) => {
    if (!ofSections.has(name)) ofSections.set(name, periodOfLabel(name))
    return ofSections.get(name)
  }
  const periods = body.map(({ label, sections, cells }) => {
    const section = sections.findLast(ofSection)
    // "First quarter" under "2019".
    const joined = section && isOnlyTime(label) ? periodOf(`${section} ${label}`) : undefined
    return (
      joined ??
      periodOfLabel(label) ??
      (section ? ofSection(section) : dated > 0 ? periodOf(cells[dated] ?? '') : undefined)
    )
  })
  let opening: number | undefined
  for (const [at, { label }] of body.entries()) {
    const closing = periods[at]
    if (!closing || (isOnlyTime(label) && !/^(?:at|as)\b/i.test(label)) || !periodOfLabel(label)) continue
    const [from, to] = [periods[opening ?? at] ?? '', closing].map(Date.parse)
    const days = ((to ?? 0) - (from ?? 0)) / 86_400_000
    for (let between = (opening ?? at) + 1; between < at && days > 0 && days < 380; between++)
      periods[between] ??= days > 350 ? closing.slice(0, 4) : closing
    opening = at
  }
  return periods
}

function tableOf(rows: readonly GridRow[], header: Header, grid: Grid, context: Context, language: string) {
  const { columns, remarks: titles } = header
  const stub = columns[0]?.name ?? ''
  const hasPeriods = columns.slice(1).some(({ period }) => period)
  const isRecords = stub !== '' && (grid.isSheet === true || !hasPeriods)
  // In a long list of records, a row with one value is a record with gaps.
  const isPlainList = grid.isSheet && isRecords && !hasPeriods && rows.length > 200
  const { body, remarks } = readBody(rows, !isPlainList)

  const hasMoney = body.slice(0, 50).some(({ cells }) => cells.some((cell, at) => at > 0 && /\p{Sc}/u.test(cell)))
  const around = hasMoney || !context.isDistant ? context.note : undefined
  const notes = [...titles.toReversed(), around ?? '', ...remarks.slice(-3).filter(isOnlyNote)].map(readNote)
  const scaled = notes.find(({ scale }) => scale)
  const currency =
    scaled?.currency ??
    [...titles, ...(context.caption.match(/\([^()]*\)|\bin \S+$/g) ?? [])]
      .filter(isOnlyNote)
      .map((text) => readNote(text).currency)
      .find(Boolean)
  const read = cellReader(body, {
    columns,
    note: { ...scaled, currency },
    language,
    isRecords: isRecords && grid.isSheet === true,
    hasFirst: isRecords,
  })

  const periods = hasPeriods ? [] : rowPeriods(body, header)
  const isUndated =
    !hasPeriods && !periods.some(Boolean) && !body.some(({ label }) => yearsIn(label).length > 0 && isOnlyTime(label))
  const stated = isUndated ? (titles.map(periodOfLabel).findLast(Boolean) ?? periodOfLabel(context.caption)) : undefined
  const names = [context.caption, ...titles, isRecords ? '' : stub].filter(
    (name, at) => name && (at === 0 || !context.caption.includes(name)),
  )
  const table: Table = {
    caption: shorten([...new Set(names)].join(' — '), 500),
    isRecords,
    rows: body.map((row, index) => {
      const section = shorten(row.sections.join(' > '), 500)
      // A first column of numbers or dates does not say what the row is about, so the next one joins the label.
      const [, second = ''] = row.cells
      const isUnnamed =
        isRecords &&
        !/\p{L}{2}/u.test(row.label) &&
        /\p{L}{2}/u.test(second) &&
        !isEntry(second) &&
        row.cells.length > 2
      const label = isUnnamed ? shorten(`${row.label} ${second}`.trim(), 500) : row.label
      return {
        row: { index, label, ...(section && { section }), cells: read(row, periods[index] ?? stated) },
        page: row.page,
      }
    }),
  }
  return [...(table.rows.length > 0 ? [table] : []), ...remarks]
}

/** The tables in a grid, and the titles and remarks that stand in it as lines of text, in order. */
export function readGrid(grid: Grid, context: Context, language: string): (Table | string)[] {
  const all = tidyRows(grid)
  const parts: (Table | string)[][] = []
  let shared: string[] = []
  for (let start = 0; start < all.length; ) {
    const titles: string[] = []
    for (let row = all[start]; row; row = all[++start]) {
      const title = soleText(row.cells)
      // A text that stands over the figures only is the name of their columns.
      if (
        !title ||
        (!row.cells[0] && hasValues(all.slice(start, start + 8).findLast(({ cells }) => hasValues(cells))?.cells))
      )
        break
      titles.push(title)
    }
    const top = all.slice(start, start + 30)
    const stated =
      parts.length === 0 && grid.headerRows !== undefined && (grid.headerRows === 0 || grid.headerRows > start)
        ? Math.max(0, grid.headerRows - start)
        : undefined
    const headerRows = top.slice(0, countHeaderRows(top, stated))
    const repeats = new Set(headerRows.map(({ cells }) => cells.join()))
    const rows: GridRow[] = []
    let end = start + headerRows.length
    for (let row = all[end]; row; row = all[++end]) {
      if (
        row.cells[0] === headerRows.find(({ cells }) => cells[0] === row.cells[0])?.cells[0] &&
        repeats.has(row.cells.join()) &&
        repeats.size === 1
      )
        continue
      if (rows.length > 0 && isNewHeader(row.cells, all[end + 1]?.cells, rows.at(-1)?.cells)) break
      rows.push(row)
    }
    const header = readHeader(headerRows, titles, Math.max(widthOf(headerRows), widthOf(rows)), grid)
    if (!header.remarks.some(isOnlyNote)) header.remarks.unshift(...shared)
    shared = header.remarks.filter(isOnlyNote)
    parts.push([
      ...titles.filter((title) => rows.length === 0 || !(isOnlyNote(title) || isOnlyTime(title))),
      ...tableOf(rows, header, grid, context, language),
    ])
    start = end
  }
  return parts.flat()
}
