import type { Grid } from '../../grid.ts'
import { emphasised, isBoldRow } from '../../tables/emphasis.ts'
import { hasValues } from '../../tables/header.ts'
import { gatherLines } from '../lines.ts'
import type { Ruled, Run } from '../run.ts'

export function ruledGrid({ rows }: Ruled, join: (before: string, after: string) => string): Grid {
  const textOf = (runs: Run[]) =>
    gatherLines(runs)
      .toSorted((a, b) => Math.round((a.y - b.y) / a.size))
      .reduce((text, line) => (text ? join(text, line.text) : line.text), '')
  const styled = rows.map((cells) => ({
    cells: cells.map(textOf),
    bold: cells.map((runs) => runs.length > 0 && runs.every(({ text, isBold }) => isBold || !/[\p{L}\d]/u.test(text))),
    isMerged: cells.some((runs, at) => runs === cells[at - 1]),
  }))
  const grid = emphasised(styled)
  if (grid.headerRows !== undefined) return grid
  const bodyAt = styled.findIndex((row) => !isBoldRow(row))
  if (bodyAt > 0 && !hasValues(styled[0]?.cells)) return { ...grid, headerRows: bodyAt, hasSpans: true }
  // A glossary has no header, and its first entry is as long as the others.
  const [, meaning = '', more] = styled[0]?.cells ?? []
  return more === undefined && meaning.split(' ').length > 4 ? { ...grid, headerRows: 0 } : grid
}
