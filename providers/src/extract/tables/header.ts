import { shorten } from '../clean.ts'
import { type Grid, type GridRow, isEntry, isFigure, isNil, maxLaidOutColumns, soleText, widthOf } from '../grid.ts'
import { isOnlyNote, type Note, readNote } from './notes.ts'
import { isOnlyTime, periodOf, yearsIn } from './periods.ts'

export type Column = { name: string; period?: string; note: Note }

export type Header = {
  /** The first names the column of labels. */
  columns: Column[]
  /** What it says of the whole table: titles, and notes on scale. */
  remarks: string[]
}

type Cells = readonly string[]

const maxHeaderRows = 8
const maxPairs = 20
/** How far down to look for the first figures. */
const sampleRows = 30

/** "53 weeks" and "30 June" have the shape of a figure with its unit. */
function isValue(cell: string): boolean {
  return (
    isEntry(cell) && !(/\p{L}{3}/u.test(cell) && isOnlyTime(cell) && !/\d\.\d/.test(cell)) && !/^\d\d?,$/.test(cell)
  )
}

export function hasValues(cells: Cells | undefined): boolean {
  return cells?.some((cell, column) => column > 0 && isValue(cell)) ?? false
}

function hasGroups(cells: Cells): boolean {
  return cells.some((cell, column) => column > 0 && (!cell || cell === cells[column - 1]))
}

/** Names and values, one pair to a row, have no header. */
function startsWithData([first = [], second = []]: readonly Cells[]): boolean {
  if (!first[0] || isOnlyNote(first[0])) return false
  if (first.length === 2 && (hasValues(first) || first[0].endsWith(':'))) return true
  const isAllValues = hasValues(first) && first.slice(1).every((cell) => !cell || isValue(cell))
  const isCounting = first.length > 3 && first.slice(1).every((cell) => /^\d{1,3}$/.test(cell))
  return isAllValues && !isCounting && hasValues(second)
}

/** Whether a row goes on naming the columns, under the rows that began to. */
function continuesHeader(cells: Cells, above: readonly Cells[], figures: Cells | undefined): boolean {
  const [label = '', ...rest] = cells
  const names = rest.filter(Boolean)
  const previous = above.at(-1) ?? []
  // In a row of units, a dash says that a column has none.
  const isUnits = !/\p{L}/u.test(label) && names.some((name) => !isEntry(name)) && !cells.some((cell) => isFigure(cell))
  if (hasValues(cells) && !isUnits) return false
  if (names.length === 0 || soleText(cells) === label) return isOnlyNote(label)
  if (names.every((name) => /^[([].*[)\]]$/.test(name) || isOnlyNote(name)) || /^units?$/i.test(label)) return true
  const isMerged = previous.some((cell, column) => column > 1 && cell && cell === previous[column - 1])
  if (!figures) return isMerged && (!label || label === previous[0])
  const standsOverFigures = rest.some((name, at) => name && !isEntry(name) && isValue(figures[at + 1] ?? ''))
  return (
    standsOverFigures &&
    (!label ||
      isNil(label) ||
      label === previous[0] ||
      isOnlyNote(label) ||
      hasGroups(previous) ||
      above.every(([stub]) => !stub))
  )
}

/**
 * Whether two columns are a list of names and values. Under a true header the second column is all of one kind.
 * Where it is all words nothing tells, and outside a sheet the reading that can state nothing false is taken.
 */
function isPairs([first, ...rest]: readonly Cells[], isSheet = false): boolean {
  if (first?.length !== 2 || !first[0] || rest.length > maxPairs || isOnlyTime(first[1] ?? '')) return false
  const numbers = rest.filter(([, value = '']) => /^\P{L}*\d/u.test(value) || isEntry(value)).length
  return numbers * 2 <= rest.length && (numbers > 0 || !isSheet)
}

/** `stated` is how many rows the format marks as the header. More may follow them, unless it knows the spans too. */
export function countHeaderRows(rows: readonly GridRow[], stated: number | undefined, grid: Grid): number {
  if (grid.hasSpans && stated !== undefined && stated < rows.length) return stated
  const width = widthOf(rows.slice(0, sampleRows))
  const top = rows.slice(0, sampleRows).map(({ cells }) => Array.from({ length: width }, (_, at) => cells[at] ?? ''))
  if (rows.length < 2 || stated === 0 || (stated === undefined && (startsWithData(top) || isPairs(top, grid.isSheet))))
    return 0
  let count = stated !== undefined && stated < rows.length ? stated : 1
  const figures = top.slice(count).find((cells) => hasValues(cells) && cells.some(isFigure))
  while (
    count < Math.min(maxHeaderRows, rows.length - 1) &&
    continuesHeader(top[count] ?? [], top.slice(0, count), figures)
  )
    count++
  return count
}

/** Where a row of names falls into groups: where a name comes round again, or periods give way to something else. */
export function groupStarts(names: Cells): number[] {
  const starts = [1]
  const isPeriod = (column: number) => yearsIn(names[column] ?? '').length === 1
  let seen = new Set<string | undefined>([names[1]])
  for (let column = 2; column < names.length; column++) {
    if (seen.has(names[column]) || isPeriod(column) !== isPeriod(column - 1)) {
      starts.push(column)
      seen = new Set()
    }
    seen.add(names[column])
  }
  return starts
}

/** CSV and Markdown cannot merge cells, so a group's name stands over its first column, or over its middle one. */
function spread(cells: Cells, below: Cells): string[] {
  const named = cells.flatMap((cell, column) => (cell && column > 0 ? [column] : []))
  const [first = 0] = named
  // Years that stand side by side have one column each.
  if (named.length > 1 && named.every((at, place) => at === first + place && isOnlyTime(cells[at] ?? '')))
    return [...cells]
  const starts = groupStarts(below)
  const groups = below.map((_, column) => starts.findLastIndex((start) => start <= column))
  const isOneEach = new Set(named.map((at) => groups[at])).size === named.length
  const isOverAll = named.length === 1 && groups[first] === 0 && !isOnlyTime(cells[first] ?? '')
  function nameOver(column: number): number | undefined {
    const inGroup = named.find((at) => groups[at] === groups[column])
    if (named.length === 1) return isOverAll ? first : inGroup
    const fromLeft = named.findLast((at) => at < column)
    return isOneEach ? (inGroup ?? fromLeft) : (fromLeft ?? inGroup)
  }
  return cells.map((cell, column) =>
    column === 0 || cell || !below[column] ? cell : (cells[nameOver(column) ?? column] ?? ''),
  )
}

/** A raised mark, or a number in brackets, that leads to a footnote. */
export function withoutMarks(text: string): string {
  if (!/[)*†‡⁰-⁹¹²³]/.test(text)) return text
  const bare = text.replace(
    /(?<=[\p{L}\d)%.:’”])(?: ?(?:\((?:\d{1,2}|[a-z])(?:, ?(?:\d{1,2}|[a-z])){0,3}\)|[*†‡]{1,3}|(?<=\p{L}{3}|[\d)] ?)[⁰-⁹¹²³]{1,2}),?){1,4}(?=:?$)/u,
    '',
  )
  return /\b40\d$/.test(bare) ? text : bare
}

function columnOf(parts: readonly string[], time: string | undefined): Column {
  const names = [...new Set(parts.filter((part) => part && part !== '-').map(withoutMarks))]
  const dated = names.findLastIndex((name) => yearsIn(name).length > 0)
  if (time && dated >= 0 && !names.slice(0, dated).some(isOnlyTime)) names.unshift(time)
  const name = shorten(names.join(' ').replace(/:$/, ''), 300)
  // Under "2019 vs. 2018", the column "2018" is still of that year.
  const period =
    periodOf(name) ?? (dated > 0 && isOnlyTime(names[dated] ?? '') ? periodOf(names[dated] ?? '') : undefined)
  return { name, period, note: readNote(names.join(', ')) }
}

/** Names the columns. `titles` are the rows above the header that hold one text each. */
export function readHeader(rows: readonly GridRow[], titles: readonly string[], width: number, grid: Grid): Header {
  const remarks = [...titles]
  const levels: string[][] = []
  for (const { cells } of rows.toReversed()) {
    const padded = Array.from({ length: width }, (_, column) => cells[column] ?? '')
    const [stub = '', ...names] = padded
    const sole = soleText(names)
    const isOverAll = !grid.hasSpans || names.every(Boolean) || levels.length === 0
    const isRemark =
      sole && width > 2 && isOnlyNote(sole) && isOverAll && (readNote(sole).scale || names.every(Boolean))
    if (isRemark) remarks.push(sole)
    const below = padded.map((_, column) =>
      levels
        .map((level) => level[column] ?? '')
        .join(' ')
        .trim(),
    )
    const hasNames = below.slice(1).some((name) => name && !isOnlyNote(name))
    levels.unshift(
      isRemark ? [stub] : hasNames && !grid.hasSpans && width <= maxLaidOutColumns ? spread(padded, below) : padded,
    )
  }
  const stubs = [...new Set(levels.map(([stub = '']) => stub).filter(Boolean))]
  const isRemark = (stub: string) => isOnlyNote(stub) || (isOnlyTime(stub) && /\d|end/i.test(stub))
  remarks.push(...stubs.filter((stub) => isRemark(stub) || readNote(stub).scale))
  const time = remarks.findLast((remark) => isOnlyTime(remark) && yearsIn(remark).length === 0)
  const columns = Array.from({ length: width }, (_, column) =>
    column === 0
      ? columnOf(
          stubs.filter((stub) => !isRemark(stub)),
          undefined,
        )
      : columnOf(
          levels.map((level) => level[column] ?? ''),
          time,
        ),
  )
  return { columns, remarks }
}

/** Whether a row in a table's body names its columns anew, as when one table is set under another. */
export function isNewHeader(cells: Cells, next: Cells | undefined, above: Cells | undefined): boolean {
  if (hasValues(cells) || !hasValues(above) || soleText(cells) === cells[0]) return false
  const names = cells.slice(1).filter(Boolean)
  const isOverFigure = (cell: string, column: number) => column > 0 && cell !== '' && isEntry(above?.[column] ?? '')
  const count = cells.filter(isOverFigure).length
  if (!next || count * 2 <= names.length) return false
  return (count > 1 && names.every(isOnlyTime)) || (!cells[0] && (new Set(names).size > 1 || !hasValues(next)))
}
