// Reads small tables, and shows their cells in few words.
import { extract } from '../src/extract/extract.ts'

/** The whole tables in a file. */
export async function tablesIn(content, name = 'file.md') {
  const [{ passages }] = (await extract(Buffer.from(content), { name })).documents
  const parts = passages.filter(({ table }) => table)
  return [...Map.groupBy(parts, ({ table }) => table.index).values()].map((group) => ({
    caption: group[0].table.caption,
    rowCount: group[0].table.rowCount,
    rows: group.flatMap(({ table, page }) => table.rows.map((row) => ({ ...row, page }))),
  }))
}

/** Rows such as `Sales|4|5` as a Markdown table. */
export function pipes(first, ...rows) {
  const rule = first.split('|').fill('---').join('|')
  return `\n${[first, rule, ...rows].map((row) => `|${row}|`).join('\n')}\n\n`
}

/** Each row as `Section > Label: $4e6 @2024, 5% @2023`. A cell that is no number is in quotes. */
export function brief({ rows }) {
  const show = ({ text, value, unit = '', scale, period }) => {
    const amount = `${value}${scale ? `e${scale}` : ''}`
    const shown = value === undefined ? `"${text}"` : /\p{Sc}/u.test(unit) ? unit + amount : amount + unit
    return period ? `${shown} @${period}` : shown
  }
  return rows.map(
    ({ section, label, cells }) => `${section ? `${section} > ` : ''}${label}: ${cells.map(show).join(', ')}`,
  )
}

export const columnsOf = ({ rows }) => [...new Set(rows.flatMap(({ cells }) => cells.map(({ column }) => column)))]
