import type { GridRow } from '../../tables/grid.ts'
import { columnAt, isLabel, type Layout } from './columns.ts'
import type { Piece } from './pieces.ts'

/** What stands on one baseline of a table's body. */
type Band = { y: number; label?: Piece; cells: string[]; hasValues: boolean }

function bandsOf(lines: readonly (readonly Piece[])[], layout: Layout): Band[] {
  const bands: Band[] = []
  for (const pieces of lines.toSorted((a, b) => (a.at(-1)?.y ?? 0) - (b.at(-1)?.y ?? 0))) {
    const { y = 0, size = 0 } = pieces.at(-1) ?? {}
    let band = bands.at(-1)
    if (!band || y - band.y > size * 0.4) {
      band = { y, cells: layout.columns.map(() => ''), hasValues: false }
      bands.push(band)
    }
    for (const [at, piece] of pieces.entries()) {
      const isBefore = !piece.isValue && piece.right < (layout.columns[0]?.signLeft ?? 0) - piece.size * 4
      if (band.label && isBefore)
        band.label = { ...band.label, text: `${band.label.text} ${piece.text}`, right: piece.right }
      else if (!band.label && isLabel(piece, at, layout)) band.label = piece
      else {
        const column = columnAt(piece, layout.columns)
        band.cells[column] = `${band.cells[column]} ${piece.text}`.trim()
        band.hasValues ||= piece.isValue
      }
    }
  }
  return bands
}

/** The distance from one row of figures to the next. The lines of a wrapped label stand closer, as a rule. */
function pitchOf(bands: readonly Band[]): number | undefined {
  const drops = bands.flatMap((band, at) =>
    band.hasValues && bands[at - 1]?.hasValues ? band.y - (bands[at - 1]?.y ?? 0) : [],
  )
  return drops.sort((a, b) => a - b)[Math.floor(drops.length / 3)]
}

const unfinished = /(?:[,;&/—–-]|\b(?:of|and|or|to|the|for|from|in|on|by|with|at|before|net of|per))$|\([^)]*$/

/** The rows of a table's body. A label may wrap, with its figures beside its first line, its last or its middle. */
export function bodyRows(lines: readonly (readonly Piece[])[], layout: Layout): GridRow[] {
  const { size, left, columns } = layout
  const bands = bandsOf(lines, layout)
  const pitch = pitchOf(bands) ?? size * 1.45
  const labelEnd = (columns[0]?.signLeft ?? 0) - size

  function wraps(row: readonly Band[], band: Band, next: Band | undefined): boolean {
    const above = row.at(-1)
    const drop = band.y - (above?.y ?? 0)
    const hasValues = row.some((each) => each.hasValues)
    if (!above || (hasValues && band.hasValues) || drop > size * 1.9) return false
    if (drop < size * 0.85) return true
    const [before, label] = [row.findLast((each) => each.label)?.label, band.label]
    if (!label) return band.hasValues ? !before?.text.endsWith(':') : hasValues || !before
    if (!before) return !hasValues
    if (before.text.endsWith(':')) return false
    if (
      /^\p{Ll}{2}/u.test(label.text) ||
      (!hasValues && /^[(\d$]/.test(label.text) && !/^\([A-Z]|^\d{4}\b/.test(label.text))
    )
      return true
    if (
      unfinished.test(before.text) &&
      (!hasValues || !/[—–-]$/.test(before.text)) &&
      !(/[—–]$/.test(before.text) && before.right < labelEnd - size * 10)
    )
      return true
    const isTight = drop < pitch * 0.88 && drop < size * 1.35
    if (hasValues) return isTight && (!next || next.y - band.y > drop * 1.1) && !label.text.endsWith(':')
    const wasFull =
      before.right + ((label.words[0]?.right ?? 0) - label.left) + size > labelEnd && label.left >= before.left - 1
    return isTight || (wasFull && drop < size * 1.35)
  }

  const rows: Band[][] = []
  for (const [at, band] of bands.entries()) {
    const row = rows.at(-1)
    if (row && wraps(row, band, bands[at + 1])) row.push(band)
    else rows.push([band])
  }
  const joined = (texts: readonly (string | undefined)[]) =>
    texts
      .filter(Boolean)
      .join('\n')
      .replace(/(?<=\p{L}-)\n/gu, '')
      .replaceAll('\n', ' ')
  return rows.map((row) => {
    const label = row.find((band) => band.label)?.label
    const cells = [
      joined(row.map((band) => band.label?.text)),
      ...columns.map((_, at) => joined(row.map((band) => band.cells[at]))),
    ]
    return { cells, ...(label && { indent: (label.left - left) / size }) }
  })
}
