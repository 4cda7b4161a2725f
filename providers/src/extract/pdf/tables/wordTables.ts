import type { Line } from '../lines.ts'
import type { Run } from '../run.ts'
import type { Found } from './figureTables.ts'
import { overlap, type Span } from './pieces.ts'

/** The columns that the fullest rows share. */
function columnsOf(lines: readonly Line[]): Span[] {
  const most = Math.max(...lines.map((line) => line.cells.length))
  const cells = lines.flatMap((line) => (line.cells.length === most ? line.cells : [])).sort((a, b) => a.left - b.left)
  const columns: Span[] = []
  for (const { left, right } of cells) {
    const last = columns.at(-1)
    if (last && left < last.right) last.right = Math.max(last.right, right)
    else columns.push({ left, right })
  }
  return columns
}

function rowOf(cells: readonly Run[], columns: readonly Span[]): string[] {
  const row = columns.map(() => '')
  for (const cell of cells) {
    const overlaps = columns.map((column) => overlap(cell, column))
    const covered = overlaps.flatMap((width, index) => (width > 0 ? [index] : []))
    // Only words can head several columns. A figure must never be given to a second one.
    const targets =
      covered.length > 1 && !/\d{2}|\d[.,]\d/.test(cell.text) ? covered : [overlaps.indexOf(Math.max(...overlaps))]
    for (const index of targets) row[index] = `${row[index]} ${cell.text}`.trim()
  }
  return row
}

/** Whether cells stand under one another. The gaps in justified text do not. */
function isInLine(rows: readonly Line[]): boolean {
  const [upper, lower] = rows.slice(-2)
  return (upper?.cells ?? []).every(({ left, right, size }, at) => {
    const [fromLeft, fromRight] = [left - (lower?.cells[at]?.left ?? 0), right - (lower?.cells[at]?.right ?? 0)]
    return [fromLeft, fromLeft + fromRight].some((offset) => Math.abs(offset) < size * (at === 0 ? 3 : 0.3))
  })
}

/** The table that starts at a line, if one does: rows of several cells, one under another, that keep to their columns. */
export function wordTableAt(lines: readonly Line[], start: number): Found | undefined {
  const isRow = (line: Line | undefined) => line !== undefined && line.cells.length > 1
  const first = lines[start]
  if (!first || !isRow(first)) return undefined
  let end = start + 1
  for (let above = first, line = lines[end]; line; above = line, line = lines[++end]) {
    const isNear = line.y > above.y - line.size * 2 && line.y - above.y < line.size * 4
    const isLabel = line.right - line.left < (first.right - first.left) / 2 && isRow(lines[end + 1])
    if (!isNear || !(isRow(line) || isLabel)) break
  }
  const rows = lines.slice(start, end)
  const columns = columnsOf(rows)
  const fullest = rows.filter((line) => line.cells.length === columns.length)
  const hasFigures = fullest.some(({ cells }) => cells.slice(1).some(({ text }) => /^\P{L}*\d/u.test(text)))
  // A list has two cells a line too: the bullet or number, and the item.
  const isList =
    columns.length === 2 && fullest.every(({ cells }) => /^(?:\W|\(?\w{1,3}[.)]|\[\d+\])$/.test(cells[0]?.text ?? ''))
  const isClauses =
    columns.length === 2 &&
    fullest.every(
      ({ cells: [number, clause] }) =>
        /^\d{1,2}(?:\.\d+)*\.?$/.test(number?.text ?? '') && (clause?.text.length ?? 0) > 20,
    )
  if (
    columns.length < 2 ||
    isList ||
    isClauses ||
    rows.length < (hasFigures ? 2 : 3) ||
    fullest.length * 3 < rows.length
  )
    return undefined
  if (!hasFigures && (fullest.length < 2 || !isInLine(fullest))) return undefined
  const grid = { rows: rows.map(({ cells }) => ({ cells: rowOf(cells, columns) })) }
  return { grid, start, end, edges: columns.slice(1).map(({ right }) => right) }
}
