import type { Parsed } from '../../content.ts'
import { textOf, type Xml } from '../../xml.ts'
import type { Archive } from '../archive.ts'
import { attribute, child, childrenOf, numberIn } from '../elements.ts'
import { unrounded } from '../shown/numberFormats.ts'
import type { Piece } from '../shown/paragraphs.ts'
import type { Look, Run } from '../shown/runs.ts'
import { checkCellCount, maxColumns, maxRows, Sheet, workbookOf } from '../shown/sheet.ts'
import { type Setting, Story } from './story.ts'

/** A sheet while its rows arrive. Its shapes are read last, when it is known which sheets show. */
type Open = { sheet: Sheet; row: number; columnStyles: (string | undefined)[]; shapes: Xml[]; isUncalculated?: boolean }

const countOf = (element: Xml, name: string) => Math.max(numberIn(element, `number-${name}`) ?? 1, 1)
const isHidden = (element: Xml) => (attribute(element, 'visibility') ?? 'visible') !== 'visible'

/** A cell is saved as it is shown, but a whole date is given in the one order that reads alike everywhere. */
function cellRuns(cell: Xml, look: Look, story: Story): Run[] {
  const paragraphs = childrenOf(cell, 'p')
  const [shown, date] = [paragraphs.map(textOf).join(' '), attribute(cell, 'date-value')]
  const isWholeDate =
    date && (!shown || /\d+\D+(?:\d+|\p{L}{3})\D+\d|\p{L}{3}\D+\d+\D+\d/u.test(shown.replace(/\d+:[\d:]+/, '')))
  if (isWholeDate) return [{ ...look, text: date.slice(0, shown.includes(':') ? 16 : 10).replace('T', ' ') }]
  if (paragraphs.length === 0) {
    const value = numberIn(cell, 'value')
    const text =
      value === undefined
        ? attribute(cell, 'string-value')
        : unrounded(value, attribute(cell, 'value-type') === 'percentage')
    return [{ ...look, text: text ?? '' }]
  }
  return paragraphs.flatMap((paragraph, at) => [{ text: at > 0 ? '\n' : '' }, ...story.line(paragraph, look).runs])
}

function readRow(element: Xml, open: Open, story: Story, { styles }: Setting): void {
  const { sheet, row: top } = open
  open.row = Math.min(top + countOf(element, 'rows-repeated'), maxRows)
  // The rest of a sheet is often hidden as one empty row that repeats a million times.
  const isRest = open.row - top > 1000 && !textOf(element).trim()
  if (isHidden(element) && !isRest) for (let row = top; row < open.row; row++) sheet.hiddenRows.add(row)
  let right = 0
  for (const cell of childrenOf(element)) {
    const left = right
    right = Math.min(left + countOf(cell, 'columns-repeated'), maxColumns)
    if (cell.name !== 'table-cell') continue
    const style =
      attribute(cell, 'style-name') ?? attribute(element, 'default-cell-style-name') ?? open.columnStyles[left]
    const runs = cellRuns(cell, styles.look('table-cell', style), story)
    if (runs.some(({ text }) => text)) {
      checkCellCount((open.row - top) * (right - left))
      for (let row = top; row < open.row; row++)
        for (let column = left; column < right; column++) sheet.set({ row, column }, runs)
    } else if (attribute(cell, 'formula') && !child(cell, 'p')) open.isUncalculated = true
    const [place, rows, columns] = [
      { row: top, column: left },
      countOf(cell, 'rows-spanned'),
      countOf(cell, 'columns-spanned'),
    ]
    if (rows * columns > 1) sheet.merge(place, { row: top + rows - 1, column: left + columns - 1 })
    for (const shape of childrenOf(cell)) {
      if (shape.name === 'control') sheet.addControl(place, story.control(shape))
      else if (shape.name !== 'p') open.shapes.push(shape)
    }
  }
}

function readColumn(element: Xml, { sheet, columnStyles }: Open): void {
  const end = Math.min(columnStyles.length + countOf(element, 'columns-repeated'), maxColumns)
  while (columnStyles.length < end) {
    if (isHidden(element)) sheet.hiddenColumns.add(columnStyles.length)
    columnStyles.push(attribute(element, 'default-cell-style-name'))
  }
}

/** @param marginsOf Gives the header and the footer of a page style. */
export async function parseSheets(
  archive: Archive,
  setting: Setting,
  marginsOf: (page: string) => Piece[],
): Promise<Parsed> {
  const { styles, omissions } = setting
  const shown: Open[] = []
  const isRead = (range: string) =>
    shown.some(({ sheet }) =>
      range
        .replace(/^\$/, '')
        .replaceAll("'", '')
        .startsWith(`${sheet.name.replaceAll("'", '')}.`),
    )
  const story = new Story({ ...setting, isRead })
  const fresh = (): Open => ({ sheet: new Sheet('', omissions), row: 0, columnStyles: [], shapes: [] })
  let open = fresh()
  function close(table: Xml): void {
    const [name, style] = [attribute(table, 'name'), attribute(table, 'style-name')]
    // A table with no name is the saved copy of a link to another file.
    if (name === undefined) return
    if (styles.property('table', style, 'display', 'table') === 'false') omissions.add('sheet')
    else {
      open.sheet.name = name
      open.sheet.margins.push(...marginsOf(styles.property('table', style, 'master-page-name') ?? ''))
      open.shapes.push(...childrenOf(table, 'shapes'))
      if (open.isUncalculated) omissions.addUncalculated(name)
      shown.push(open)
    }
  }
  // Rows are taken as they close, since a large sheet would not fit in memory as a tree.
  await archive.xml('content.xml', (element) => {
    const { name } = element
    if (name === 'automatic-styles' || name === 'font-face-decls') styles.add(element)
    else if (name === 'forms') story.block(element)
    else if (name === 'table-column') readColumn(element, open)
    else if (name === 'table-row') readRow(element, open, story, setting)
    else if (name === 'table') {
      close(element)
      open = fresh()
    } else return false
    return true
  })
  for (const { sheet, shapes } of shown) for (const shape of shapes) sheet.floating.push(...story.block(shape))
  return workbookOf(
    shown.map(({ sheet }) => sheet),
    omissions,
  )
}
