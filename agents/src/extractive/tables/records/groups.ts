// A table's rows, parted by what they hold in one column.
import { writePeriod } from '../../../text/periods.ts'
import { datesIn, during } from './dates.ts'
import type { Grouping } from './plan.ts'
import { type Condition, isPlaceholder, rowsWhere, type Sheet, valuesIn } from './sheet.ts'

export type Group = { name: string; where: Condition[] }

function periodOf(date: string, unit: Grouping['unit']): string {
  if (unit === 'quarter') return `${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`
  return date.slice(0, unit === 'year' ? 4 : 7)
}

/** The groups among the rows at hand that pass some conditions. Only the librarian can say whether they are all. */
export function groupsOf({ column, unit }: Grouping, where: readonly Condition[], sheet: Sheet): Group[] {
  const rows = rowsWhere(sheet, where)
  if (!unit) {
    const names = valuesIn(column, rows)
    if (names.some((text) => isPlaceholder({ column: column.name, text }))) return []
    return names.map((name) => ({ name, where: [{ column: column.name, is: '=', value: name }] }))
  }
  const dates = datesIn(column).filter((date) => unit === 'year' || date.length > 4)
  return [...new Set(dates.map((date) => periodOf(date, unit)))].flatMap((period) => {
    const own = during(column, period)
    return own && rowsWhere(sheet, [...where, ...own]).length > 0 ? { name: writePeriod(period), where: own } : []
  })
}
