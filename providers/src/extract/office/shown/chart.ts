import { gridBlock } from '../../grid.ts'
import type { Piece } from './paragraphs.ts'

/** Each point is its category, or its place on the x axis, and its value. */
export type Series = { name: string; points: [string, string][] }

/** A chart's figures read as a table of categories by series, under its titles. Series with other categories get their own. */
export function chartPieces(titles: readonly string[], series: readonly Series[]): Piece[] {
  const drawn = series.filter(({ points }) => points.some(([, value]) => value))
  const groups = Map.groupBy(drawn, ({ points }) => points.map(([category]) => category).join('\n'))
  const tables = [...groups.values()].map((group) => {
    const rows = (group[0]?.points ?? [])
      .map(([category], at) => [category, ...group.map(({ points }) => points[at]?.[1] ?? '')])
      .filter((cells) => cells.slice(1).some(Boolean))
    const header = group.some(({ name }) => name) ? [['', ...group.map(({ name }) => name)]] : []
    const all = [...header, ...rows].map((cells) => ({ cells, isMerged: false }))
    return gridBlock({ rows: all, headerRows: header.length, hasSpans: true })
  })
  const caption = titles.filter(Boolean).join(', ')
  return caption ? [{ text: caption }, ...tables] : tables
}
