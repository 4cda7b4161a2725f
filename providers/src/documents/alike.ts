// Records are often exported month by month, so that one table is only a part of them.
import { maxAlikeTables, type Passage, type PassageRef, type Source } from '@scholar-swarm/sdk'
import type { PassageIndex } from './passageIndex.ts'

const columnsOf = ({ table }: Passage) =>
  new Set(table?.rows.flatMap(({ cells }) => cells.map(({ column }) => column.toLowerCase())))

/** A record goes by its first cell. A statement's lines have labels of their own, and share only their years. */
const hasRecords = ({ table }: Passage) =>
  table?.rows.some(({ label, cells: [first] }) => first && label.startsWith(first.text))

/** See `RowsResult.alike`. */
export function tablesLike(own: Passage, passages: PassageIndex, admits = (_: Source) => true): PassageRef[] {
  const columns = columnsOf(own)
  const first = columns.values().find((name) => /\p{L}/u.test(name))
  if (!first || !hasRecords(own)) return []
  return passages
    .tablesLabelled(first)
    .filter(({ source, table }) => admits(source) && (source.id !== own.source.id || table?.index !== own.table?.index))
    .filter((other) => {
      const shared = columnsOf(other).intersection(columns)
      return shared.has(first) && shared.size * 2 > columns.union(columnsOf(other)).size
    })
    .take(maxAlikeTables)
    .map(({ source, index }) => ({ source: source.id, index }))
    .toArray()
}
