import { cleanLine, endsSentence, shorten } from './clean.ts'
import type { Block } from './content.ts'

type Row = readonly string[]

type TableOptions = {
  caption?: string
  /** When the format says how many rows make the header. */
  headerRows?: number
  /** The name of a group of columns stands over the first of them only, as it does in CSV. */
  groupsRunOn?: boolean
}

/** A wide row becomes several lines, each with the row's label, so that any figure can be quoted with it. */
const lineLength = 350

/** A number with its sign, currency or unit. Years are left out, because they head columns as often as they fill them. */
function isFigure(cell: string): boolean {
  return /^[^\p{L}\d]{0,4}\d[\d.,'’ ]*(?:[eE][-+]?\d+)?\D{0,8}$/u.test(cell) && !/^(?:19|20)\d\d\D{0,3}$/.test(cell)
}

/** Whether the paragraph above a table names it or gives its unit. */
export function isCaption(text: string): boolean {
  return (
    text.length <= 120 &&
    /^Tab(?:le|elle|leau|la)\b|\b(?:millions?|billions?|thousands|000)\b.{0,12}(?<!\.)$/i.test(text)
  )
}

function hasFigures(row: Row | undefined): boolean {
  return row?.slice(1).some(isFigure) ?? false
}

/** The text of a row that has only one thing to say, as a title or a note does. A merged cell fills all its columns. */
function soleText(row: Row): string | undefined {
  const texts = new Set(row.filter(Boolean))
  return texts.size === 1 ? [...texts][0] : undefined
}

function countHeaderRows(rows: readonly Row[]): number {
  const [first = [], second = []] = rows
  const isPairs = first.length === 2 && first[0] && (hasFigures(first) || first[0].endsWith(':'))
  const isData = first[0] && first.slice(1).every((cell) => !cell || isFigure(cell)) && hasFigures(first)
  if (
    rows.length < 2 ||
    isPairs ||
    (isData && first.every((cell, at) => isFigure(cell) === isFigure(second[at] ?? '')) && first.length < 4)
  )
    return 0
  // Further rows name the columns under a group, or give their units.
  const isGrouped = first.some((cell, column) => column > 0 && (!cell || cell === first[column - 1]))
  const continues = (row: Row) => {
    const words = row.slice(1).filter(Boolean)
    const isUnits = words.every((cell) => /^[([].*[)\]]$/.test(cell)) || /^units?$/i.test(row[0] ?? '')
    return words.length > 0 && (isGrouped || isUnits || !row[0] || row[0] === first[0])
  }
  const firstData = rows.findIndex((row, index) => index > 0 && hasFigures(row))
  return firstData > 1 && firstData <= 5 && rows.slice(1, firstData).every(continues) ? firstData : 1
}

function columnNames(header: readonly Row[], width: number, groupsRunOn = false): string[] {
  return Array.from({ length: width }, (_, column) => {
    const parts = header.map((row, depth) =>
      groupsRunOn && depth === 0 && header.length > 1 && column > 0 && !row[column]
        ? row.slice(1, column).findLast(Boolean)
        : row[column],
    )
    return shorten([...new Set(parts.filter((part) => part && part !== '-'))].join(' ').replace(/:$/, ''), 200)
  })
}

function rowLines(row: Row, names: readonly string[], context: string): string[] {
  const isMerged = (column: number) =>
    column > 0 && row[column] === row[column - 1] && names[column] === names[column - 1]
  const cells = row.flatMap((text, column) => (text && !isMerged(column) ? [{ text, name: names[column] }] : []))
  const [label = '', ...values] = cells.map(({ text, name }) => (name ? `${name}: ${text}` : text))
  // A first column of numbers or dates does not say what the row is about, so the next one joins the label.
  const subject =
    values.length > 1 && !/\p{L}{2}/u.test(cells[0]?.text ?? '') && cells[0]?.name
      ? `${label}; ${values.shift()}`
      : label
  const gap = cells[0]?.name ? '; ' : cells[1]?.name ? ' — ' : subject.endsWith(':') ? ' ' : ': '
  const lines = [context + subject]
  let separator = gap
  for (const [position, value] of values.entries()) {
    const line = lines.pop() ?? ''
    if (position > 0 && line.length + value.length > lineLength)
      lines.push(line, context + shorten(subject, 150) + gap + value)
    else lines.push(line + separator + value)
    separator = '; '
  }
  return lines.map((line) => (endsSentence(line) ? line : `${line}.`))
}

/**
 * Writes each row as a line that can be understood alone.
 *
 * @example tableBlocks([['Country', 'Sales'], ['France', '12']], { caption: 'In EUR m' })
 * // In EUR m — Country: France; Sales: 12.
 */
export function tableBlocks(cells: readonly Row[], options: TableOptions = {}): Block[] {
  const all = cells.map((row) => row.map(cleanLine)).filter((row) => row.some(Boolean))
  const start = all.findIndex((row) => !soleText(row))
  if (start < 0) return [options.caption ?? '', ...all.map((row) => soleText(row) ?? '')].map((text) => ({ text }))
  const titles = [cleanLine(options.caption ?? ''), ...all.slice(0, start).map((row) => soleText(row) ?? '')].filter(
    Boolean,
  )
  const rows = all.slice(start)
  const stated = options.headerRows === undefined ? undefined : Math.max(0, options.headerRows - start)
  const headerRows = stated !== undefined && stated < rows.length ? stated : countHeaderRows(rows)
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0)
  const names = columnNames(rows.slice(0, headerRows), width, options.groupsRunOn)

  // The title often holds the unit, so each row repeats it, unless it is long enough to drown the row.
  const repeated = titles.filter((title) => title.length <= 120).slice(-3)
  const lines = titles.filter((title) => !repeated.includes(title))
  const body = rows.slice(headerRows)
  const headerLine = headerRows > 0 && rows[0]?.join()
  let group = ''
  for (const [position, row] of body.entries()) {
    if (row.join() === headerLine) continue
    const isSpanning = row.length > 1 && row.every((cell) => cell === row[0])
    const sole = (isSpanning || !row.slice(1).some(Boolean)) && soleText(row)
    if (sole) {
      const next = body[position + 1]
      group = next && !soleText(next) && sole.length <= 60 && (isSpanning || sole.endsWith(':')) ? sole : ''
      if (!group) lines.push(sole)
      continue
    }
    const context = [...repeated, group].filter(Boolean).map((text) => text.replace(/[.:]$/, ''))
    lines.push(...rowLines(row, names, context.length > 0 ? `${context.join(', ')} — ` : ''))
  }
  return lines.map((text) => ({ text, isRow: true }))
}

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
  const tables: Row[][] = [[]]
  let hasData = false
  for (const [position, row] of rows.entries()) {
    if (!row.some(Boolean)) continue
    if (hasData && !rows[position - 1]?.some(Boolean)) {
      const [header = [], ...below] = rows
        .slice(position, position + 8)
        .filter((next) => next.some(Boolean) && !soleText(next))
      const namesFigures = (cell: string, column: number) =>
        column > 0 && cell.length > 3 && isFigure(below[0]?.[column] ?? '')
      if (!hasFigures(header) && header.some(namesFigures)) {
        tables.push([])
        hasData = false
      }
    }
    tables.at(-1)?.push(row)
    hasData ||= hasFigures(row) && !soleText(row)
  }
  return tables.flatMap((table) => tableBlocks(table, { groupsRunOn: true }))
}
