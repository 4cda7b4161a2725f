// In a ledger one name stands in several rows, so a row is not the same as the thing that it names.
import { fullValue, type Passage, type Row, type RowQuery } from '@scholar-swarm/sdk'

const cellIn = ({ cells }: Row, column?: string) => cells.find((cell) => cell.column === column)
const textIn = (row: Row, column: string) => cellIn(row, column)?.text.toLowerCase()

/** The rows at hand of one table, each once. */
const rowsOf = (passages: readonly Passage[]) => [
  ...new Map(passages.flatMap(({ table }) => table?.rows ?? []).map((row) => [row.index, row])).values(),
]

/** The rows that have a query's values, by what they hold in a column. */
function byName(column: string, { where }: Pick<RowQuery, 'where'>, rows: readonly Row[]) {
  const passes = (row: Row) =>
    where.every(({ column: name, is, value }) => {
      const isSame = textIn(row, name) === value.toLowerCase()
      return is === '=' ? isSame : is !== '!=' || !isSame
    })
  return Map.groupBy(rows.filter(passes), (row) => textIn(row, column))
}

export function repeatsNames(column: string, query: Pick<RowQuery, 'where'>, passages: readonly Passage[]): boolean {
  return [...byName(column, query, rowsOf(passages))].some(([name, rows]) => name && rows.length > 1)
}

/** Whether the name in the highest or lowest row would also come first if each name's rows were added up. */
export function leadsInTotal(column: string, name: string, query: RowQuery, passages: readonly Passage[]): boolean {
  if (!repeatsNames(column, query, passages)) return true
  const rows = rowsOf(passages)
  if (rows.length < (passages[0]?.table?.rowCount ?? 0)) return false
  const amountOf = (row: Row) => {
    const { value = '0', scale } = cellIn(row, query.column) ?? {}
    return fullValue({ value, scale })
  }
  const totals = new Map(
    [...byName(column, query, rows)].map(([each, own]) => [each, own.map(amountOf).reduce((a, b) => a.plus(b))]),
  )
  const own = totals.get(name.toLowerCase())
  return (
    own !== undefined &&
    [...totals.values()].every((other) => other === own || (query.take === 'max' ? own.gt(other) : own.lt(other)))
  )
}
