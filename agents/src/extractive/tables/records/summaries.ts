// The rows of a table that speak of its records, and are none themselves.
import type { Row } from '@scholar-swarm/sdk'

const isFigures = ({ cells }: Row) => cells.slice(1).every(({ value }) => value)

/** A total that says so. The librarian leaves these out by itself. */
export const isTotal = (row: Row) =>
  /^(?:(?:grand|sub)[ -]?)?totals?:?$/i.test(row.label) || (/\b(?:sub)?total\b/i.test(row.label) && isFigures(row))

/** In how many columns a row has what the others come to. */
function columnsHolding(row: Row, others: readonly Row[], take: 'sum' | 'average'): number {
  return row.cells.filter(({ column, value = '0' }) => {
    const values = others.flatMap(({ cells }) => cells.find((cell) => cell.column === column)?.value ?? []).map(Number)
    const sum = values.reduce((a, b) => a + b, 0)
    const slack = take === 'sum' ? sum / 500 : 10 ** -(value.split('.')[1]?.length ?? 0)
    return Number(value) > 0 && Math.abs(sum / (take === 'sum' ? 1 : values.length) - Number(value)) <= slack
  }).length
}

function isSum(row: Row, others: readonly Row[]): boolean {
  const isCalledSo = /^(?:all|overall|group|consolidated|combined|company|world|national|full year)\b/i.test(row.label)
  return columnsHolding(row, others, 'sum') >= (isCalledSo ? 1 : Math.max(2, (row.cells.length - 1) / 2))
}

/** "All regions" at either end, and "Average", "Max" or a note at the foot. `rows` are all of a table's, in order. */
export function summariesIn(rows: readonly Row[]): Row[] {
  const isWide = rows.some(({ cells }) => cells.length > 2)
  const isFooter = (row: Row) =>
    (isWide && row.cells.length === 1 && row.label.split(' ').length > 2) ||
    (/^(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count):?$/i.test(row.label) && isFigures(row))
  const end = rows.findLastIndex((row) => !isFooter(row)) + 1
  const body = rows.slice(0, end)
  // Average may be a grade, as Good is.
  const footers = rows
    .slice(end)
    .filter((row) => !/^average$/i.test(row.label) || columnsHolding(row, body, 'average') > 0)
  const ends = body.length > 2 ? [...body.slice(-1), ...body.slice(0, 1)] : []
  const sum = ends.find((row) =>
    isSum(
      row,
      body.filter((other) => other !== row),
    ),
  )
  return [...footers, ...(sum ? [sum] : [])].filter(({ cells: [first] }) => first && !first.value)
}
