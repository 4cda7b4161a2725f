import type { Grid } from '../../grid.ts'
import { isOnlyNote } from '../../tables/notes.ts'
import type { Line } from '../lines.ts'
import { layoutOf } from './columns.ts'
import {
  bodyEnd,
  hasFigures,
  headerAbove,
  headerBottom,
  headlessStart,
  labelReach,
  type Page,
  piecesFrom,
  rowAt,
  tailEnd,
} from './extent.ts'
import { headerRows, isStub } from './headers.ts'
import { baselinesOf, isLoneMark, type Piece, piecesOf } from './pieces.ts'
import { bodyRows } from './rows.ts'

/** A table and the lines that it takes up, `end` not included. `edges` are the right edges of its columns. */
export type Found = { grid: Grid; start: number; end: number; edges: number[] }

function opensTable(page: Page, at: number): boolean {
  const [line, next] = [page.lines[at], page.lines[at + 1]]
  if (!line || (line.cells.length < 2 && !/\. ?\. ?\.|^\P{L}+$/u.test(line.text))) return false
  // Alone on its line, a small number is more often the end of a date in a header.
  if (/^\d\d?$/.test(line.text)) return false
  const row = rowAt(page, at)
  if (!hasFigures(row)) return false
  // Bare numbers with no label, above rows that have labels, name the columns.
  const isBare =
    row[0]?.isValue && row.every(({ text, isValue }) => !isValue || /^\d{1,4}\p{Lu}? ?\*?$|^\*$/u.test(text))
  return !(isBare && next && next.y > line.y + line.size * 0.9 && next.left < line.left - line.size * 6)
}

function tableAt(page: Page, first: number, floor: number): Found | undefined {
  const last = bodyEnd(page, first)
  const { y = 0, size = 0 } = page.lines[first] ?? {}
  const before = piecesFrom(page, Math.max(floor, first - labelReach), first)
    .flat()
    .filter((piece) => piece.y > y - size * 0.9)
  const baselines = baselinesOf([...before, ...piecesFrom(page, first, last).flat()])
  const rows = baselines.filter((pieces) => pieces.some(({ isValue }) => isValue))
  const layout = layoutOf(
    rows,
    baselines.reduce((least, [piece]) => Math.min(least, piece?.left ?? least), Infinity),
  )
  if (layout.columns.length === 0) return undefined
  const header = headerAbove(page, first, floor, layout)
  const isAllFigures = layout.columns.length > 1 && layout.columns.every((column) => column.hasFigures)
  if (rows.length < 2 && !header && !isAllFigures) return undefined

  const [start, end] = [header?.start ?? headlessStart(page, first, floor, layout), tailEnd(page, last, layout)]
  const above = piecesFrom(page, start, first).flat()
  const bottom = header ? headerBottom(above, header.bottom, layout) : -Infinity
  // Beside a note on scale, under the names of the columns, stands the name of the first section.
  const named = above.filter(
    (piece) => piece.y < bottom + piece.size * 0.5 && !isStub(piece, layout) && !isOnlyNote(piece.text),
  )
  const lowest = named.length > 0 ? Math.max(...named.map((piece) => piece.y)) : bottom
  const isName = (piece: Piece) => piece.y < (isOnlyNote(piece.text) ? bottom : lowest) + piece.size * 0.5
  const names = headerRows(above.filter(isName), layout).map((cells) => ({ cells }))
  const body = bodyRows([...above.filter((piece) => !isName(piece)), ...piecesFrom(page, first, end).flat()], layout)
  // The scale of a chart is a few bare numbers in line.
  const isNamed = [...names, ...body].some(({ cells }) =>
    cells.some((cell) => /\p{L}{3}|\p{Lo}|\p{Sc}|\d{4}/u.test(cell)),
  )
  if (!isNamed && body.length < 5) return undefined
  const grid = { rows: [...names, ...body], headerRows: names.length, hasSpans: true }
  return { grid, start, end, edges: layout.columns.map(({ right }) => right) }
}

/** The tables of figures on a page, in order. The figures give the columns, and the names are read upwards from them. */
export function figureTables(lines: readonly Line[]): Found[] {
  const known: Piece[][] = []
  const pieces = (at: number) => {
    const line = lines[at]
    known[at] ??= line && !isLoneMark(line, lines[at - 1]) ? piecesOf(line) : []
    return known[at]
  }
  const page = { lines, pieces }
  const found: Found[] = []
  for (let at = 0; at < lines.length; at++) {
    const table = opensTable(page, at) ? tableAt(page, at, found.at(-1)?.end ?? 0) : undefined
    if (!table) continue
    found.push(table)
    at = table.end - 1
  }
  return found
}
