// A source's shape, from its passages in order.
import type { Passage, PassageRef } from '../evidence/source.ts'
import type { Outline } from '../ports/library.ts'

export const maxOutlineEntries = 2000
export const maxOutlineColumns = 256
export const maxSectionPassages = 64

export async function outlineOf(passages: AsyncIterable<Passage>): Promise<Outline | undefined> {
  let outline: Outline | undefined
  const tables = new Map<number, Outline['tables'][number]>()
  for await (const { source, index, heading = '', page, table } of passages) {
    outline ??= { source, sections: [], tables: [] }
    const run = { first: index, count: 1, ...(page && { page }) }
    const section = outline.sections.at(-1)
    if (section?.heading === heading && section.first + section.count === index) section.count++
    else if (outline.sections.length < maxOutlineEntries) outline.sections.push({ ...run, heading })
    if (!table) continue

    const { caption, rowCount, rows } = table
    if (!tables.has(table.index) && tables.size < maxOutlineEntries) {
      const names = { ...(caption && { caption }), ...(heading && { heading }) }
      tables.set(table.index, { ...run, index: table.index, ...names, columns: [], rowCount })
    }
    const entry = tables.get(table.index)
    if (!entry) continue
    entry.count = index + 1 - entry.first
    const columns = rows.flatMap(({ cells }) => cells.map(({ column }) => column))
    entry.columns = [...new Set([...entry.columns, ...columns])].slice(0, maxOutlineColumns)
  }
  return outline && { ...outline, tables: [...tables.values()] }
}

/** The table or section that a passage belongs to. `read` is given at most `maxSectionPassages` indexes at a time. */
export async function sectionAround(
  { source, index }: PassageRef,
  read: (refs: PassageRef[]) => Promise<Passage[]>,
): Promise<Passage[]> {
  const range = (first: number, end: number) =>
    read(Array.from({ length: end - first }, (_, offset) => ({ source, index: first + offset })))
  const [centre, ...after] = await range(index, index + maxSectionPassages)
  if (centre?.index !== index) return []
  const before = await range(Math.max(0, index - maxSectionPassages + 1), index)

  // A footnote may stand between two pages of a table, but two sections may well have the same heading.
  const belonging = (outwards: Passage[]) => {
    if (centre.table) return outwards.filter(({ table }) => table?.index === centre.table?.index)
    const end = outwards.findIndex(({ heading }) => heading !== centre.heading)
    return end < 0 ? outwards : outwards.slice(0, end)
  }
  const earlier = belonging(before.toReversed()).toReversed()
  const all = [...earlier, centre, ...belonging(after)]
  const first = Math.max(0, Math.min(earlier.length - maxSectionPassages / 2, all.length - maxSectionPassages))
  return all.slice(first, first + maxSectionPassages)
}
