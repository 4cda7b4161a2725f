import { centreOf, overlap, type Piece, type Span } from './pieces.ts'

type Column = Span & { hasFigures: boolean; signLeft: number }

/** Where a table's labels start, and the columns to their right. A column's name may stand anywhere in its zone. */
export type Layout = { left: number; size: number; columns: Column[]; zones: Span[] }

/** How far a label may be set in, in multiples of the font size. */
const deepestIndent = 4

export function isLabel(piece: Piece, at: number, { left, columns }: Pick<Layout, 'left' | 'columns'>): boolean {
  if (at > 0) return false
  const isAtMargin = (piece.signLeft ?? piece.left) < left + piece.size * deepestIndent
  return (
    isAtMargin ||
    (!piece.isValue &&
      piece.left < (columns[0]?.signLeft ?? Infinity) - piece.size * 3 &&
      centreOf(piece) < (columns[0]?.left ?? Infinity))
  )
}

type Cluster = Column & { rows: Set<number> }

function clustersOf(pieces: readonly { piece: Piece; row: number }[]): Cluster[] {
  const clusters: Cluster[] = []
  for (const { piece, row } of pieces.toSorted((a, b) => a.piece.left - b.piece.left)) {
    const { left, right, signLeft = left, isValue } = piece
    const last = clusters.at(-1)
    if (last && left < last.right - piece.size * 0.2 && !last.rows.has(row)) {
      last.right = Math.max(last.right, right)
      last.signLeft = Math.min(last.signLeft, signLeft)
      last.rows.add(row)
    } else clusters.push({ left, right, signLeft, hasFigures: isValue, rows: new Set([row]) })
  }
  return clusters
}

/** A footnote's mark leaves a small gap in a label. */
function isRestOfLabel([label, next]: readonly Piece[] = [], at: number): boolean {
  return at === 1 && !!label && !!next && /^\p{Ll}/u.test(next.text) && next.left - label.right < next.size * 1.5
}

/** Figures keep to the right edge of their zone, and texts to the left. */
function zonesOf(columns: readonly Column[], size: number): Span[] {
  return columns.map((column, at) => {
    const [before, after] = [columns[at - 1], columns[at + 1]]
    if (!column.hasFigures) return column
    const pitch = Math.abs((after ?? before ?? column).right - column.right) || size * 8
    const usual = column.right - Math.min(pitch - size, size * 10)
    const left = before?.hasFigures ? before.right + size * 0.6 : Math.max(usual, before?.right ?? usual)
    return { left: Math.min(column.signLeft, left), right: column.right }
  })
}

/** The columns that the rows of figures keep to. Figures decide, because a text may run over several columns. */
export function layoutOf(rows: readonly (readonly Piece[])[], leftmost = Infinity): Layout {
  const left = rows.reduce((least, [first]) => Math.min(least, first?.signLeft ?? first?.left ?? least), leftmost)
  const size = rows[0]?.at(-1)?.size ?? 10
  const placed = rows.flatMap((pieces, row) => pieces.map((piece, at) => ({ piece, at, row })))
  const figures = clustersOf(
    placed.filter(({ piece, at }) => piece.isValue && !isLabel(piece, at, { left, columns: [] })),
  )
  const texts = placed.filter(
    ({ piece, at, row }) =>
      !piece.isValue &&
      at > 0 &&
      !isRestOfLabel(rows[row], at) &&
      !figures.some((column) => overlap(column, piece) > 0),
  )
  const columns: Cluster[] = []
  for (const cluster of [...figures, ...clustersOf(texts)].sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1)
    // A dash may be centred in a column whose figures keep to the right.
    const isSame =
      last &&
      (cluster.signLeft < last.right - size || cluster.left - last.right < size * 1.2) &&
      last.rows.isDisjointFrom(cluster.rows)
    if (!isSame) columns.push(cluster)
    else {
      last.right = Math.max(last.right, cluster.right)
      last.signLeft = Math.min(last.signLeft, cluster.signLeft)
      last.hasFigures ||= cluster.hasFigures
      last.rows = last.rows.union(cluster.rows)
    }
  }
  return { left, size, columns, zones: zonesOf(columns, size) }
}

/** The column that a piece overlaps most, or else is nearest to. */
export function columnAt(piece: Span, columns: readonly Span[]): number {
  const overlaps = columns.map((column) => overlap(column, piece))
  return overlaps.indexOf(Math.max(...overlaps))
}
