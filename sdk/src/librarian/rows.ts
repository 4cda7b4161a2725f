// Filters, counts and sums over all of a table's rows, in one pass and in exact decimals.
import { createHash } from 'node:crypto'
import { unitOfSign } from '../evidence/amounts.ts'
import { Exact, fullValue } from '../evidence/arithmetic.ts'
import type { RowQuery } from '../evidence/figure.ts'
import type { Passage } from '../evidence/source.ts'
import type { Amount, Cell, Row } from '../evidence/table.ts'
import type { RowsResult } from '../ports/library.ts'
import { unitOf } from '../units/units.ts'
import { cellTest, fold, RowQueryError } from './rowFilter.ts'
import { Totals } from './totals.ts'

export const maxRowPassages = 16
const averagePlaces = 10
const maxColumnsNamed = 40

/** A row with all its parts, and the passages that hold them. */
type WholeRow = { row: Row; passages: Passage[]; isLast: boolean }

async function* wholeRows(passages: AsyncIterable<Passage>, table: number): AsyncGenerator<WholeRow[]> {
  let open: WholeRow | undefined
  for await (const passage of passages) {
    if (passage.table?.index !== table) {
      if (open?.isLast) break
      continue
    }
    const ended: WholeRow[] = []
    for (const row of passage.table.rows) {
      if (open?.row.index === row.index) {
        const { cells } = open.row
        // Each part may repeat the cells that say which row it is.
        const isNew = (cell: Cell) => !cells.some(({ column, text }) => column === cell.column && text === cell.text)
        open.row = { ...row, cells: [...cells, ...row.cells.filter(isNew)] }
        if (open.passages.at(-1) !== passage) open.passages.push(passage)
        continue
      }
      if (open) ended.push(open)
      open = { row, passages: [passage], isLast: row.index >= passage.table.rowCount - 1 }
    }
    yield ended
  }
  if (open) yield [open]
}

/** Finds cells by the name of their column, whatever its case. `label` and `section` name those parts of a row. */
class Columns {
  readonly #folded = new Map<string, string>()
  #hasSections = false

  see({ cells, section }: Row): void {
    for (const { column } of cells) if (!this.#folded.has(column)) this.#folded.set(column, fold(column))
    this.#hasSections ||= section !== undefined
  }

  /** `name` is folded. */
  cell(row: Row, name: string): Cell | undefined {
    const [cell, other] = row.cells.filter(({ column }) => this.#folded.get(column) === name)
    if (other) {
      throw new RowQueryError(`The table has more than one column called "${other.column}".`, {
        fix: 'Read its rows with `section`, and calculate from the cells.',
      })
    }
    if (cell || (name !== 'label' && name !== 'section') || [...this.#folded.values()].includes(name)) return cell
    return { column: name, text: row[name] ?? '' }
  }

  check(wanted: string): void {
    const parts = this.#hasSections ? ['label', 'section'] : ['label']
    if ([...this.#folded.values(), ...parts].includes(fold(wanted))) return
    const names = [...this.#folded.keys(), ...parts].map((name) => `"${name.slice(0, 80)}"`)
    const more = names.length > maxColumnsNamed ? ` and ${names.length - maxColumnsNamed} more` : ''
    throw new RowQueryError(
      `The table has no column "${wanted}". It has ${names.slice(0, maxColumnsNamed).join(', ')}${more}.`,
      { fix: 'Name one of those.' },
    )
  }
}

const unitColumn = /currency|^(?:ccy|curr?|währung|devise|moneda|валюта|units?|uom|unit of measure|einheit)$/i

/** The numbers that a query takes from its column. */
class Numbers {
  count = 0
  sum = new Exact(0)
  extreme: { amount: Amount; value: Exact } | undefined
  /** The finest scale among them, and the finest place of their full values, as powers of ten. */
  #scale = Number.POSITIVE_INFINITY
  #place = Number.POSITIVE_INFINITY
  readonly #units = new Set<string | undefined>()
  /** A ledger gives each row's currency in a column of its own. */
  readonly #unitsBeside = new Set<string>()
  readonly #query: RowQuery

  constructor(query: RowQuery) {
    this.#query = query
  }

  /** Says how the cell stands to the extreme so far: 1 beyond it, 0 equal to it, or -1. */
  add(cell: Cell | undefined, row: Row): number {
    if (!cell?.value) {
      if (!cell || !/\d/.test(cell.text)) return -1
      throw new RowQueryError(`"${cell.text.slice(0, 80)}" in the column "${cell.column}" is not one number.`, {
        fix: 'Filter such rows out, or take another column.',
      })
    }
    const amount = {
      value: cell.value,
      ...(cell.unit && { unit: cell.unit }),
      ...(cell.scale && { scale: cell.scale }),
    }
    const value = fullValue(amount)
    this.count++
    this.sum = this.sum.plus(value)
    if (!value.isZero()) {
      this.#units.add(amount.unit)
      const beside = cell.unit ? undefined : row.cells.find(({ column }) => unitColumn.test(column))?.text
      if (beside && (unitOfSign(beside) ?? unitOf(beside))) this.#unitsBeside.add(unitOfSign(beside) ?? beside)
      this.#scale = Math.min(this.#scale, cell.scale ?? 0)
      this.#place = Math.min(this.#place, (cell.scale ?? 0) - (cell.value.split('.')[1]?.length ?? 0))
    }
    const sign = this.extreme ? value.cmp(this.extreme.value) * (this.#query.take === 'min' ? -1 : 1) : 1
    if (sign > 0) this.extreme = { amount, value }
    return sign
  }

  result(): Amount | undefined {
    const { take, column } = this.#query
    const [unit, ...others] = [...this.#units].filter((each) => each !== undefined)
    // A statement puts its currency's sign on the first figure of a column only. No other unit is left out like that.
    const isBare = unit && this.#units.has(undefined) && (unit === '%' || !unitOfSign(unit))
    if (others.length > 0 || isBare || this.#unitsBeside.size > 1) {
      const units = [...(this.#unitsBeside.size > 1 ? this.#unitsBeside : this.#units)]
        .slice(0, 8)
        .map((each) => each ?? 'none')
      throw new RowQueryError(`The column "${column}" mixes units: ${units.join(', ')}.`, {
        fix: 'Filter the rows down to one unit.',
      })
    }
    if (!this.extreme) return undefined
    if (take === 'min' || take === 'max') return { ...this.extreme.amount, ...(unit && { unit }) }
    const scale = Number.isFinite(this.#scale) ? this.#scale : 0
    const sum = this.sum.div(`1e${scale}`)
    const value =
      take === 'sum'
        ? sum.toFixed(Math.max(0, scale - this.#place))
        : sum.div(this.count).toDecimalPlaces(averagePlaces).toFixed()
    return { value, ...(unit && { unit }), ...(scale > 0 && { scale }) }
  }
}

/**
 * Puts a query to a table, given the passages of its source in order.
 *
 * @throws RowQueryError for a column that the table lacks, or for numbers or rows that cannot be put together.
 */
export async function takeRows(query: RowQuery, source: AsyncIterable<Passage>): Promise<RowsResult | undefined> {
  const { where, take, column } = query
  const isExtreme = take === 'min' || take === 'max'
  const needsNumbers = take !== 'rows' && take !== 'count'
  if (needsNumbers && column === undefined) {
    throw new RowQueryError(`The query does not say which column to take the ${take} of.`, { fix: 'Give `column`.' })
  }
  const taken = fold(column ?? '')
  const tests = where.map((condition) => ({ name: fold(condition.column), passes: cellTest(condition) }))
  const [columns, totals, numbers] = [new Columns(), new Totals(), new Numbers(query)]
  const hash = createHash('sha256')
  const shown = { passages: new Set<Passage>(), rows: [] as number[] }
  const isWanted = (row: Row) => tests.every(({ name, passes }) => passes(columns.cell(row, name)))
  let first: Passage | undefined
  let derived: Row | undefined
  let matched = 0
  let total = 0

  for await (const rows of wholeRows(source, query.table)) {
    for (const { row, passages, isLast } of rows) {
      first ??= passages[0]
      const cells = row.cells.map((cell) => [cell.column, cell.text, cell.value, cell.unit, cell.scale, cell.period])
      hash.update(JSON.stringify([row.index, row.label, row.section, cells]))
      columns.see(row)
      const kind = totals.kindOf(row, isLast)
      if (kind === 'summary') continue
      total++
      if (!isWanted(row)) continue
      matched++
      if (kind === 'derived') derived ??= row
      const sign = needsNumbers ? numbers.add(columns.cell(row, taken), row) : 0
      if (isExtreme && sign < 0) continue
      if (isExtreme && sign > 0) Object.assign(shown, { passages: new Set(), rows: [] })
      for (const passage of passages) if (shown.passages.size < maxRowPassages) shown.passages.add(passage)
      if (passages.some((passage) => shown.passages.has(passage))) shown.rows.push(row.index)
    }
  }
  if (!first) return undefined
  for (const condition of where) columns.check(condition.column)
  if (column !== undefined) columns.check(column)
  const { opening } = totals
  if (opening && isWanted(opening)) derived = opening
  if (derived && matched > 1 && take !== 'rows') {
    throw new RowQueryError(`The row "${derived.label.slice(0, 80)}" seems to be worked out from other rows.`, {
      fix: 'Filter it out, or read the rows and calculate from their cells.',
    })
  }
  const result = take === 'count' ? { value: String(matched) } : needsNumbers ? numbers.result() : undefined
  return {
    ...(result && { result }),
    matched,
    total,
    hash: `0x${hash.digest('hex')}`,
    passages: shown.passages.size > 0 ? [...shown.passages] : [first],
    rows: shown.rows,
  }
}
