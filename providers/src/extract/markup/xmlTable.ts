import type { Block } from '../content.ts'
import { gridBlock } from '../grid.ts'
import { findAll, type Xml } from '../xml.ts'
import { lineOf } from './xmlText.ts'

export const isTable = (element: Xml) => /^(?:informal)?table$/i.test(element.name) && rowsOf(element).length > 0
const rowsOf = (table: Xml) => findAll(table, 'tr', 'row', 'Row').filter((row) => cellsOf(row).length > 0)
const cellsOf = (row: Xml) => findAll(row, 'td', 'th', 'entry', 'cell', 'Cell', 'tc')

/** A table as XHTML, DocBook, TEI or Excel's XML writes one. */
export function tableBlock(table: Xml): Block {
  const found = rowsOf(table)
  const rows = found.map((): string[] => [])
  for (const [top, row] of found.entries()) {
    let left = 0
    for (const cell of cellsOf(row)) {
      const number = (name: string) =>
        Math.min(Math.max(Number.parseInt(cell.attributes[name] ?? '', 10) || 0, 0), 1000)
      left = Math.max(left, number('ss:Index') - 1)
      while (rows[top]?.[left] !== undefined) left++
      const width = number('colspan') || number('ss:MergeAcross') + 1
      const height = number('rowspan') || number('morerows') + number('ss:MergeDown') + 1
      const text = lineOf(cell)
      for (const covered of rows.slice(top, top + height))
        for (let at = left; at < left + width; at++) covered[at] = text
    }
  }
  const headerRows = findAll(table, 'thead').flatMap(rowsOf).length || undefined
  return gridBlock({ rows: rows.map((cells) => ({ cells: Array.from(cells, (cell) => cell ?? '') })), headerRows })
}
