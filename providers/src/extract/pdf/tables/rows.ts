import type { GridRow } from '../../grid.ts'
import { isOnlyTime } from '../../tables/periods.ts'
import { columnAt, isLabel, type Layout } from './columns.ts'
import { baselinesOf, type Piece } from './pieces.ts'

/** What stands on one baseline of a table's body. */
type Band = { y: number; label?: Piece; cells: string[]; hasValues: boolean }

/** `pitch` is the distance from one row of figures to the next, and `labelEnd` how far a label can reach. */
type Measures = { size: number; pitch: number; labelEnd: number }

function bandOf(pieces: readonly Piece[], layout: Layout): Band {
  const band: Band = { y: pieces.at(-1)?.y ?? 0, cells: layout.columns.map(() => ''), hasValues: false }
  for (const [at, piece] of pieces.entries()) {
    const isBefore = !piece.isValue && piece.right < (layout.zones[0]?.left ?? 0) - piece.size
    if (isLabel(piece, at, layout)) band.label = piece
    else if (band.label && isBefore)
      band.label = { ...band.label, text: `${band.label.text} ${piece.text}`, right: piece.right }
    else {
      const column = columnAt(piece, layout.columns)
      band.cells[column] = `${band.cells[column]} ${piece.text}`.trim()
      band.hasValues ||= piece.isValue
    }
  }
  return band
}

function measuresOf(bands: readonly Band[], { size, columns }: Layout): Measures {
  const drops = bands.flatMap((band, at) =>
    band.hasValues && bands[at - 1]?.hasValues ? band.y - (bands[at - 1]?.y ?? 0) : [],
  )
  const pitch = drops.sort((a, b) => a - b)[Math.floor(drops.length / 3)] ?? size * 1.45
  return { size, pitch, labelEnd: (columns[0]?.signLeft ?? 0) - size }
}

/** Whether the words of two lines of labels show them to be one. */
function readsOn(before: string, after: string, hasValues: boolean): boolean {
  if (/^\p{Ll}{2}/u.test(after) || (!hasValues && /^(?:\([^A-Z]|\$|\d(?!\d{3}\b))/.test(after))) return true
  return (
    !isOnlyTime(before) &&
    /(?:[,;&/]|\p{L}-|\b(?:of|and|or|to|the|for|from|in|on|by|with|at|before|per))$|\([^)]*$/u.test(before)
  )
}

/** Whether a band goes on with the row above it. A label's figures stand beside its first line, its last or its middle. */
function wraps(row: readonly Band[], band: Band, next: Band | undefined, { size, pitch, labelEnd }: Measures): boolean {
  const drop = band.y - (row.at(-1)?.y ?? 0)
  const dropAfter = (next?.y ?? Infinity) - band.y
  const hasValues = row.some((each) => each.hasValues)
  if ((hasValues && band.hasValues) || drop > size * 2.25) return false
  if (drop < size * 0.85) return true
  const [before, label] = [row.findLast((each) => each.label)?.label, band.label]
  if (!label && !band.hasValues)
    return hasValues
      ? drop <= dropAfter * 1.1
      : !before || (!before.text.endsWith(':') && (drop < dropAfter || row.some(({ cells }) => cells.some(Boolean))))
  if (!before)
    return (
      !hasValues &&
      (drop < size * 1.35 ||
        !row.some(({ cells }) => cells.filter(Boolean).length === 1 && /^\p{Lu}+\b/u.test(cells.join(''))))
    )
  if (before.text.endsWith(':')) return false
  if (!label || readsOn(before.text, label.text, hasValues)) return true
  const isTight = drop < pitch * 0.88 && drop < size * 1.35
  if (hasValues)
    return (
      isTight && !/^\(?\p{Ll}{2}/u.test(next?.label?.text ?? '') && dropAfter > drop * 1.1 && !label.text.endsWith(':')
    )
  if (isTight || drop > size * 1.35 || label.left < before.left - 1) return isTight
  const room = labelEnd - before.right - ((label.words[0]?.right ?? 0) - label.left)
  // A section of one row, under a long name, is a label with a hanging indent.
  const hangs = band.hasValues && label.left > before.left + 1 && (next?.label?.left ?? Infinity) < before.left + 1
  return room < size || (hangs && before.text.length > 35)
}

function joined(texts: readonly (string | undefined)[]): string {
  return texts.reduce(
    (all: string, text) => (!text ? all : !all || /\p{L}-$/u.test(all.slice(-2)) ? all + text : `${all} ${text}`),
    '',
  )
}

/** The rows of a table's body. */
export function bodyRows(pieces: readonly Piece[], layout: Layout): GridRow[] {
  const bands = baselinesOf(pieces).map((baseline) => bandOf(baseline, layout))
  const measures = measuresOf(bands, layout)
  const rows: Band[][] = []
  for (const [at, band] of bands.entries()) {
    const row = rows.at(-1)
    if (row && wraps(row, band, bands[at + 1], measures)) row.push(band)
    else rows.push([band])
  }
  return rows.map((row) => {
    const label = row.find((band) => band.label)?.label
    const values = layout.columns.map((_, at) => joined(row.map((band) => band.cells[at])))
    const cells = [joined(row.map((band) => band.label?.text)), ...values]
    return { cells, ...(label && { indent: (label.left - layout.left) / layout.size }) }
  })
}
