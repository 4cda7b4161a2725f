import type { Column, Header } from './header.ts'
import { isOnlyTime, periodOf, periodOfCaption, periodOfLabel, yearsIn } from './periods.ts'
import type { BodyRow } from './sections.ts'

const dayMs = 86_400_000
const periodColumn = /^(?:(?:fiscal )?year|period|quarter|month|date|jahr|datum)$/i

/** Movements between two balances, in rows or in columns, belong to the period that the later balance closes. */
function dateMovements(periods: (string | undefined)[], isBalance: (at: number, period: string) => boolean): void {
  let opening: number | undefined
  for (const [at, closing] of periods.entries()) {
    if (!closing || !isBalance(at, closing)) continue
    const days = (Date.parse(closing) - Date.parse(periods[opening ?? at] ?? '')) / dayMs
    for (let between = (opening ?? at) + 1; between < at && days > 0 && days < 380; between++)
      periods[between] ??= days > 350 ? closing.slice(0, 4) : closing
    opening = at
  }
}

const isDate = (period: string) => period.length === 10

/** Gives a period to the columns of movements, in a table that opens and closes with a column of balances. */
export function withMovementsDated(columns: readonly Column[]): readonly Column[] {
  const periods = columns.map(({ period }) => period)
  if (!periods[1] || !periods.at(-1) || periods.filter(Boolean).length !== 2) return columns
  dateMovements(periods, (_, period) => isDate(period))
  return columns.map((column, at) => ({ ...column, period: periods[at] }))
}

/** The period of each row, for a table whose columns name none: from its label, its section, or the table's title. */
export function rowPeriods(
  body: readonly BodyRow[],
  { columns, remarks }: Header,
  caption: string,
): (string | undefined)[] {
  const dated = columns.findIndex(({ name }, at) => at > 0 && periodColumn.test(name))
  const known = new Map<string, string | undefined>()
  const periodOfName = (name: string) => {
    if (!known.has(name)) known.set(name, periodOfLabel(name))
    return known.get(name)
  }
  const isDueDates = /\b(?:matur|due\b|expir)/i.test(columns[0]?.name ?? '')
  const titled = remarks.findLast(periodOfName)
  const periods = body.map(({ label, sections, cells }) => {
    const section = sections.findLast(periodOfName)
    const above = section ?? titled
    // "First quarter" under "2019".
    const joined = above && isOnlyTime(label) ? periodOf(`${above} ${label}`) : undefined
    const inColumn = dated > 0 ? periodOfName(cells[dated] ?? '') : undefined
    const own = periodOfName(label)
    // The day on which a loan falls due names the loan.
    if (own && isDate(own) && isDueDates) return undefined
    return joined ?? own ?? (section ? periodOfName(section) : inColumn)
  })
  dateMovements(periods, (at, period) => {
    const { label = '' } = body[at] ?? {}
    return /\p{L}/u.test(label) && (isDate(period) || !isOnlyTime(label)) && periodOfName(label) !== undefined
  })
  // Beside rows that are years, "Thereafter" and "Total" are not for the date in the title.
  const hasTimes = body
    .slice(0, 200)
    .some(({ label }) => (yearsIn(label).length > 0 && isOnlyTime(label)) || periodOfName(label))
  const stated = hasTimes
    ? undefined
    : titled
      ? periodOfName(titled)
      : periods.some(Boolean)
        ? undefined
        : periodOfCaption(caption)
  return periods.map((period) => period ?? stated)
}
