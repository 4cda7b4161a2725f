import { UnreadableError } from '../../errors.ts'
import type { Piece } from './paragraphs.ts'
import { type TableCell, type TableRow, tablePieces } from './table.ts'

/** A cell's right edge, in twentieths of a point, and the cell that it continues, if it is merged. */
export type CellShape = { right: number; continues?: 'left' | 'above' }
export type RowShape = { left: number; cells: CellShape[]; isHeader?: boolean }

type Row = { cells: TableCell[]; shape: RowShape }
type OpenTable = { rows: Row[]; cells: TableCell[]; cell: Piece[] }

const maxTableDepth = 20
/** Edges that are nearer to each other are one. */
const tolerance = 100

/** Rows have no columns in common but by where their cells stand. */
function aligned(rows: readonly Row[]): TableRow[] {
  const isEven = rows.every(({ cells }) => cells.length === rows[0]?.cells.length)
  const all = new Set(rows.flatMap(({ shape }) => [shape.left, ...shape.cells.map(({ right }) => right)]))
  const edges: number[] = []
  for (const edge of [...all].sort((a, b) => a - b))
    if (edge - (edges.at(-1) ?? -Infinity) > tolerance) edges.push(edge)
  const columnAt = (edge: number) => edges.findLastIndex((each) => each <= edge)
  const table: TableRow[] = []
  for (const { cells, shape } of rows) {
    const placed: TableCell[] = Array.from({ length: isEven ? 0 : columnAt(shape.left) }, () => [])
    for (const [at, own] of cells.entries()) {
      const { right, continues } = shape.cells[at] ?? {}
      const merged = continues === 'left' ? placed.at(-1) : continues && table.at(-1)?.cells[placed.length]
      const end = isEven || right === undefined ? 0 : columnAt(right)
      do placed.push(own.length > 0 ? own : (merged ?? own))
      while (placed.length < end)
    }
    table.push({ cells: placed, isHeader: shape.isHeader })
  }
  return table
}

/** Gathers a text from RTF or DOC, which have no tables but paragraphs that say how deep in one they stand. */
export class FlatTables {
  readonly #pieces: Piece[] = []
  readonly #open: OpenTable[] = []

  add(pieces: readonly Piece[], depth: number): void {
    const target = this.#at(depth)?.cell ?? this.#pieces
    for (const piece of pieces) target.push(piece)
  }

  endCell(depth: number): void {
    const table = this.#at(depth)
    table?.cells.push(table.cell.splice(0))
  }

  endRow(depth: number, shape: RowShape): void {
    const table = this.#at(depth)
    table?.rows.push({ cells: table.cells.splice(0), shape })
  }

  finish(): Piece[] {
    this.#at(0)
    return this.#pieces
  }

  /** Closes the tables that are deeper, and opens those that are missing. */
  #at(depth: number): OpenTable | undefined {
    if (depth > maxTableDepth) {
      throw new UnreadableError(`Its tables are nested deeper than the limit of ${maxTableDepth}.`, 'Save it as PDF.')
    }
    for (let table = this.#open.at(-1); table && this.#open.length > depth; table = this.#open.at(-1)) {
      this.#open.pop()
      this.add([...tablePieces(aligned(table.rows)), ...table.cells.flat(), ...table.cell], this.#open.length)
    }
    while (this.#open.length < depth) this.#open.push({ rows: [], cells: [], cell: [] })
    return this.#open.at(-1)
  }
}
