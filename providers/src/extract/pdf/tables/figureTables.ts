import type { Grid } from '../../tables/grid.ts'
import { isOnlyNote } from '../../tables/notes.ts'
import { isOnlyTime } from '../../tables/periods.ts'
import type { Line } from '../lines.ts'
import { columnAt, isLabel, type Layout, layoutOf } from './columns.ts'
import { headerRows, isStub } from './headers.ts'
import { overlap, type Piece, piecesOf } from './pieces.ts'
import { bodyRows } from './rows.ts'

/** A table and the lines that it takes up, `end` not included. `edges` are the right edges of its columns. */
export type Found = { grid: Grid; start: number; end: number; edges: number[] }

/** The most lines between two rows of figures: the names of sections, and labels that wrap. */
const maxBetween = 10
const maxHeaderLines = 80
/** The widest gaps, in multiples of the font size. */
const rowGap = 4.5
const headerGap = 2.6

type Page = { lines: readonly Line[]; pieces: (at: number) => Piece[] }

function hasFigures(pieces: readonly Piece[]): boolean {
  const values = pieces.filter((piece, at) => piece.isValue && (at > 0 || pieces.length > 1))
  // A dash before a text is a bullet, and a number in brackets a footnote's mark.
  return values.length > (pieces[0]?.isValue && !pieces[1]?.isValue ? 1 : 0)
}

/** Text that starts among the labels and runs on under the figures. */
function isProse([first, second]: readonly Piece[], { columns, size }: Layout): boolean {
  const text = second && /^\S{1,4}$/.test(first?.text ?? '') ? second : first
  const column = columns.find(({ hasFigures }) => hasFigures)
  return (
    !!text &&
    !!column &&
    !text.isValue &&
    text.left < (columns[0]?.signLeft ?? 0) - size * 10 &&
    text.right > column.left + size
  )
}

/** Whether the lines between two rows of figures head a new table. */
function namesColumns(between: readonly Piece[][], layout: Layout): boolean {
  const names = between.flatMap((pieces) => pieces.filter((piece, at) => !isLabel(piece, at, layout)))
  const over = names.map((piece) => columnAt(piece, layout.columns)).filter((at) => layout.columns[at]?.hasFigures)
  return (
    new Set(over).size > 1 ||
    (over.length > 0 && layout.columns.length === 1 && names.some(({ text }) => isOnlyTime(text)))
  )
}

/** The rows of figures that follow one another from `first`, with what stands between them. */
function bodyFrom({ lines, pieces }: Page, first: number): { end: number; rows: Piece[][] } {
  const rows = [pieces(first)]
  let layout = layoutOf(rows)
  let end = first + 1
  let lowest = lines[first]?.y ?? 0
  for (let at = end, line = lines[at]; line && at - end <= maxBetween; line = lines[++at]) {
    const isNear = line.y - lowest < layout.size * rowGap && line.y > lowest - layout.size * 6
    const own = pieces(at)
    if (!isNear) break
    lowest = Math.max(lowest, line.y)
    const isLone =
      own.length === 1 && own[0]?.isValue && layout.columns.some((column) => own[0] && overlap(column, own[0]) > 0)
    if (!hasFigures(own) && !isLone) {
      const isHeading =
        own.length === 1 &&
        line.right < (layout.columns.at(-1)?.left ?? 0) &&
        !/[.]$|\bfollow/.test(line.text) &&
        hasFigures(pieces(at + 1))
      if (isProse(own, layout) && !isHeading) break
      continue
    }
    if (
      namesColumns(
        Array.from({ length: at - end }, (_, step) => pieces(end + step)),
        layout,
      )
    )
      break
    rows.push(own)
    // The first rows settle the columns, which keeps a long table linear.
    if (rows.length <= 8) layout = layoutOf(rows)
    end = at + 1
  }
  return { end, rows }
}

/** Where the header starts, and the lowest of its baselines. It is drawn just before the body, in any order. */
function headerAbove(
  { lines, pieces }: Page,
  first: number,
  floor: number,
  layout: Layout,
): { start: number; bottom: number } {
  const firstY = lines[first]?.y ?? 0
  let [start, top, bottom, size] = [first, firstY, -Infinity, 0]
  let reached = firstY
  for (
    let at = first - 1, line = lines[at];
    line && at >= Math.max(floor, first - maxHeaderLines);
    line = lines[--at]
  ) {
    const own = pieces(at)
    const names = own.filter((piece) => !isStub(piece, layout))
    const isFound = bottom > -Infinity
    const gap = (Math.min(reached, top) - line.y) / layout.size
    const isBeside =
      line.left > (layout.columns.at(-1)?.right ?? 0) + layout.size * 12 || line.right < layout.left - layout.size
    if (line.y > firstY + layout.size * 3 || gap > (isFound ? headerGap : rowGap) || isBeside) break
    if (isProse(own, layout) && !(own.length > 1 && isOnlyNote(own[0]?.text ?? ''))) break
    if (names.length === 0) {
      // Above the names, text over the labels is a title, unless a name drawn before it turns out to stand higher.
      if (isFound && line.y < top - layout.size * headerGap) break
      if (isFound && line.y > top - layout.size * 0.4) start = at
      if (!isFound) reached = Math.min(reached, line.y)
      continue
    }
    const [name] = names
    const isTitle =
      isFound &&
      name &&
      names.length === 1 &&
      line.y < top &&
      (name.size > size * 1.12 ||
        (gap > 1.5 && own.length > 1 && !own.some(({ text }) => isOnlyNote(text) || isOnlyTime(text))) ||
        (/\.$/.test(name.text) && name.text.length > 40))
    if (isTitle) break
    start = at
    top = Math.min(top, line.y)
    bottom = Math.max(bottom, ...names.map(({ y }) => y))
    size = Math.max(size, ...names.map((piece) => piece.size))
  }
  if (bottom > -Infinity) return { start, bottom }
  // With no header, the first row may still have a label that wraps, or a section above it.
  const above = lines[first - 1]
  const isOwn =
    above &&
    first > floor &&
    firstY - above.y < layout.size * 1.9 &&
    firstY >= above.y - layout.size &&
    !isProse(pieces(first - 1), layout) &&
    !/\bfollow|\.$/.test(above.text)
  return {
    start: isOwn && (above.text.endsWith(':') || !/^\p{Lu}/u.test(lines[first]?.text ?? '')) ? first - 1 : first,
    bottom,
  }
}

/** A label's last lines may come after the figures. */
function endOf({ lines, pieces }: Page, end: number, layout: Layout): number {
  for (let line = lines[end]; line; line = lines[++end]) {
    const own = pieces(end)
    const drop = line.y - (lines[end - 1]?.y ?? 0)
    const runsOn = /^\p{Ll}{2}/u.test(line.text) || own.every((piece, at) => !isLabel(piece, at, layout))
    if (drop > layout.size * 1.3 || drop < -layout.size * 3 || !runsOn || isProse(own, layout)) break
  }
  return end
}

/** The tables of figures on a page, in order. */
export function figureTables(lines: readonly Line[]): Found[] {
  const known: Piece[][] = []
  const pieces = (at: number) => {
    const line = lines[at]
    known[at] ??= line ? piecesOf(line) : []
    return known[at]
  }
  const page = { lines, pieces }
  const found: Found[] = []
  for (let first = 0; first < lines.length; first++) {
    const line = lines[first]
    if (!line || (line.cells.length < 2 && !/\.{3}|\. \. \./.test(line.text)) || !hasFigures(pieces(first))) continue
    const body = bodyFrom(page, first)
    const before = lines[first - 1]
    const layout = layoutOf(
      body.rows,
      before &&
        Math.abs(before.y - line.y) < line.size * 2 &&
        pieces(first)[0]?.isValue &&
        !/\d{4}/.test(before.text) &&
        before.right < line.left
        ? before.left
        : undefined,
    )
    if (layout.columns.length === 0) continue
    const { start, bottom } = headerAbove(page, first, found.at(-1)?.end ?? 0, layout)
    const hasHeader = bottom > -Infinity
    if (
      body.rows.length < 2 &&
      !hasHeader &&
      !(
        layout.columns.length > 1 &&
        pieces(first)
          .slice(1)
          .every(({ isValue }) => isValue)
      )
    )
      continue
    const end = endOf(page, body.end, layout)
    const all = Array.from({ length: end - start }, (_, step) => pieces(start + step))
    const isHeader = (piece: Piece, step: number) => start + step < first && piece.y < bottom + piece.size * 0.5
    const header = hasHeader
      ? headerRows(
          all.flatMap((own, step) => own.filter((piece) => isHeader(piece, step))),
          layout,
        )
      : []
    const rest = all.map((own, step) => own.filter((piece) => !isHeader(piece, step))).filter((own) => own.length > 0)
    const rows = [...header.map((cells) => ({ cells })), ...bodyRows(rest, layout)]
    found.push({
      grid: { rows, headerRows: header.length, hasSpans: true },
      start,
      end,
      edges: layout.columns.map(({ right }) => right),
    })
    first = end - 1
  }
  return found
}
