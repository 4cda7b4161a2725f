// Records are often exported month by month, so that one table is only a part of them.
import { isRecord, maxAlikeTables, type Passage, type PassageRef, type Source } from '@scholar-swarm/sdk'
import type { PassageIndex } from './passageIndex.ts'

const columnsOf = ({ table }: Passage) =>
  new Set(table?.rows.flatMap(({ cells }) => cells.map(({ column }) => column.toLowerCase())))

/** See `RowsResult.alike`. A statement has none: its lines are no records, and it shares only its years with others. */
export function tablesLike(own: Passage, passages: PassageIndex, admits = (_: Source) => true): PassageRef[] {
  const columns = columnsOf(own)
  const first = columns.values().find((name) => /\p{L}/u.test(name))
  if (!first || !own.table?.rows.some(isRecord)) return []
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
