// Which of a page's lines belong to a table of figures.
import { isOnlyNote } from '../../tables/notes.ts'
import { isOnlyTime } from '../../tables/periods.ts'
import type { Line } from '../lines.ts'
import { columnAt, isLabel, type Layout, layoutOf } from './columns.ts'
import { isStub } from './headers.ts'
import { baselinesOf, overlap, type Piece } from './pieces.ts'

/** A page's lines in the order of drawing, and the pieces of each. */
export type Page = { lines: readonly Line[]; pieces: (at: number) => Piece[] }

/** The most lines between two rows of figures: the names of sections, and cells that wrap. */
const maxBetween = 16
/** A row's label may be drawn this many lines before its figures. */
export const labelReach = 8
const maxHeaderLines = 120
/** So many rows settle where the columns are. */
const settlingRows = 8
/** The widest gaps, in multiples of the font size. */
const rowGap = 4.5
const headerGap = 2.6

export function piecesFrom({ pieces }: Page, start: number, end: number): Piece[][] {
  return Array.from({ length: end - start }, (_, step) => pieces(start + step))
}

/** The pieces of a line, with those on its baseline that were drawn a few lines before, as cells that wrap are. */
export function rowAt(page: Page, at: number): Piece[] {
  const { y = 0, size = 0, left = 0 } = page.lines[at] ?? {}
  const earlier = page.lines.slice(Math.max(0, at - labelReach), at)
  const isBeside = (line: Line) => Math.abs(line.y - y) < size * 0.45 && line.right < left
  return [
    ...earlier.flatMap((line, step) => (isBeside(line) ? page.pieces(at - earlier.length + step) : [])),
    ...page.pieces(at),
  ]
}

export function hasFigures(pieces: readonly Piece[]): boolean {
  const [first, second] = pieces
  // A dash before a text is a bullet, and a number in brackets a footnote's mark.
  return (
    pieces.some(({ isValue }, at) => isValue && at > 0) &&
    !(first?.isValue && second && !second.isValue && pieces.length < 3)
  )
}

/** Text that starts among the labels and runs on under the figures. */
function isProse([first, second]: readonly Piece[], { columns, size }: Layout): boolean {
  const text = second && /^\S{1,4}$/.test(first?.text ?? '') ? second : first
  const column = columns.find((each) => each.hasFigures)
  if (!text || !column || text.isValue) return false
  return text.left < (columns[0]?.signLeft ?? 0) - size * 10 && text.right > column.left + size
}

/** A sentence, or the footnote of the table above, however short it is. */
function isSentence({ text }: Line): boolean {
  const introduces = /\b(?:following|follows|below|was|were|are|consist(?:s|ed))\b.*[:.]$/
  return (
    introduces.test(text.slice(-200)) || /^\(\w\) \p{Lu}.*\.$|\p{Ll}{3} \p{Ll}+ \p{Ll}{3,}\.$/u.test(text.slice(-200))
  )
}

/** Whether the lines between two rows of figures head a new table, and are not cells that hold words. */
function namesColumns({ lines, pieces }: Page, start: number, end: number, layout: Layout): boolean {
  const names: Piece[] = []
  let isWrapped = true
  for (let at = start; at < end; at++) {
    const own = pieces(at)
    const cells = own.filter((piece, place) => !isLabel(piece, place, layout))
    const hasTimes = cells.some(({ text }) => isOnlyTime(text) && !/^\d.*\d \p{Ll}+$/u.test(text))
    const isRow = cells.length < own.length && cells.every(({ text }) => /\d|^\S{1,3}$/.test(text))
    isWrapped &&= (lines[at]?.y ?? 0) - (lines[at - 1]?.y ?? 0) < layout.size * 1.35
    if (hasTimes || !(isRow || isWrapped)) names.push(...cells)
  }
  const over = names.map((piece) => columnAt(piece, layout.columns)).filter((at) => layout.columns[at]?.hasFigures)
  const isOnlyColumn = layout.columns.length === 1 && over.length > 0
  return new Set(over).size > 1 || (isOnlyColumn && (names.length > 1 || names.some(({ text }) => isOnlyTime(text))))
}

/** The line after the last of the rows of figures that follow one another from `first`. */
export function bodyEnd(page: Page, first: number): number {
  const { lines, pieces } = page
  const rows = [rowAt(page, first)]
  let layout = layoutOf(rows)
  let end = first + 1
  let lowest = lines[first]?.y ?? 0
  for (let at = end, line = lines[at]; line && at - end <= maxBetween; line = lines[++at]) {
    if (line.y - lowest > layout.size * rowGap || line.y < lowest - layout.size * 8) break
    lowest = Math.max(lowest, line.y)
    const own = pieces(at)
    const [only, second] = own
    const isLoneFigure = only?.isValue && !second && layout.columns.some((column) => overlap(column, only) > 0)
    if (isLoneFigure || (own.some(({ isValue }) => isValue) && hasFigures(rowAt(page, at)))) {
      if (namesColumns(page, end, at, layout)) break
      if (rows.push(rowAt(page, at)) <= settlingRows) layout = layoutOf(rows)
      end = at + 1
    } else {
      const isLongSection = !second && line.right < (layout.columns.at(-1)?.left ?? 0) && hasFigures(pieces(at + 1))
      const isAmongLabels = only && isLabel(only, 0, layout)
      if (isAmongLabels && (isSentence(line) || line.size > layout.size * 1.35)) break
      if (isProse(own, layout) && !isLongSection) break
    }
  }
  return end
}

/** The last lines of a row's label, or of a cell of text, may come after its figures. */
export function tailEnd({ lines, pieces }: Page, start: number, layout: Layout): number {
  let end = start
  for (let line = lines[end]; line; line = lines[++end]) {
    const own = pieces(end)
    const drop = line.y - (lines[end - 1]?.y ?? 0)
    const runsOn = /^\p{Ll}{2}/u.test(line.text) || own.every((piece, at) => !isLabel(piece, at, layout))
    if (drop > layout.size * 1.3 || drop < -layout.size * 3 || !runsOn || isProse(own, layout)) break
  }
  return end
}

/** Whether a line above a header is the table's title, although it stands over the columns. */
function isTitle(own: readonly Piece[], name: Piece, gap: number, headerSize: number): boolean {
  const isPair = own.length > 1 && !own.some(({ text }) => isOnlyNote(text) || isOnlyTime(text))
  return name.size > headerSize * 1.12 || (gap > 1.5 && isPair) || (name.text.endsWith('.') && name.text.length > 40)
}

/** The first line of the header, and its lowest baseline. It is drawn just before the body, in any order. */
export function headerAbove(
  page: Page,
  first: number,
  floor: number,
  layout: Layout,
): { start: number; bottom: number } | undefined {
  const { columns, size } = layout
  const firstY = page.lines[first]?.y ?? 0
  let header: { start: number; top: number; bottom: number; size: number } | undefined
  let highestLabel = firstY
  for (let at = first - 1; at >= Math.max(floor, first - maxHeaderLines); at--) {
    const [line, own] = [page.lines[at], page.pieces(at)]
    if (!line) break
    if (own.length === 0) continue
    const gap = (Math.min(highestLabel, header?.top ?? Infinity) - line.y) / size
    const isBeside = line.left > (columns.at(-1)?.right ?? 0) + size * 40 || line.right < layout.left - size
    if (line.y > firstY + size * labelReach || gap > (header ? headerGap : rowGap) || isBeside) break
    if (isProse(own, layout) && !(own.length > 1 && isOnlyNote(own[0]?.text ?? ''))) break
    const names = own.filter((piece) => !isStub(piece, layout))
    const [name, second] = names
    // A cell of text in the first row may start above that row's figures.
    const isInFirstRow =
      !header && !second && name && !columns[columnAt(name, columns)]?.hasFigures && firstY - line.y < size * 1.25
    if (!name || isInFirstRow || line.y > firstY - size * 0.45) {
      if (!header) highestLabel = Math.min(highestLabel, line.y)
      else if (line.y > header.top - size * 0.4) header.start = at
      continue
    }
    if (header && !second && line.y < header.top && isTitle(own, name, gap, header.size)) break
    header = {
      start: at,
      top: Math.min(header?.top ?? Infinity, line.y),
      bottom: Math.max(header?.bottom ?? -Infinity, ...names.map(({ y }) => y)),
      size: Math.max(header?.size ?? 0, ...names.map((piece) => piece.size)),
    }
  }
  return header
}

/** The lowest baseline of a header. Rows that hold only words may stand between it and the first figures. */
export function headerBottom(pieces: readonly Piece[], bottom: number, layout: Layout): number {
  const baselines = baselinesOf(pieces.filter(({ y, size }) => y < bottom + size * 0.5))
  const isPlain = (baseline: Piece[]) => !baseline.some(({ text }) => isOnlyTime(text) || isOnlyNote(text))
  const isFull = (baseline: Piece[]) =>
    baseline.filter((piece) => !isStub(piece, layout)).length >= layout.columns.length
  const at = baselines.findIndex(isFull)
  const [names, ...below] = baselines.slice(Math.max(at, 0))
  const y = names?.[0]?.y ?? bottom
  const areRows = below.every(
    (baseline) => baseline.length > 1 && baseline[0] && isStub(baseline[0], layout) && isPlain(baseline),
  )
  return at >= 0 && names && isPlain(names) && areRows && (below[0]?.[0]?.y ?? y) - y > layout.size * 1.45 ? y : bottom
}

/** Where a table with no header starts: its first row may have a label that wraps, or a section above it. */
export function headlessStart({ lines, pieces }: Page, first: number, floor: number, layout: Layout): number {
  const [line, above] = [lines[first], lines[first - 1]]
  if (!line || !above || first <= floor || isProse(pieces(first - 1), layout) || isSentence(above)) return first
  const isNear = line.y - above.y < layout.size * 1.9 && line.y >= above.y - layout.size
  return isNear && (above.text.endsWith(':') || !/^\p{Lu}/u.test(line.text)) ? first - 1 : first
}
