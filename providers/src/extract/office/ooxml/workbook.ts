import type { Parsed } from '../../content.ts'
import { find, findAll, textOf, type Xml } from '../../xml.ts'
import { type Archive, relationId } from '../archive.ts'
import { attribute, child, childrenOf, isTrue, numberIn } from '../elements.ts'
import { numberFormatter } from '../shown/numberFormats.ts'
import { Omissions } from '../shown/omissions.ts'
import { maxColumns, type Place, Sheet, workbookOf } from '../shown/sheet.ts'
import { box } from '../shown/symbols.ts'
import { cellReader, richText } from './cells.ts'
import { graphicsOf, shapePieces, shapesOf } from './shapes.ts'

type Book = {
  archive: Archive
  omissions: Omissions
  read: ReturnType<typeof cellReader>
  /** Whether a range is on a sheet that shows. */
  isRead(range: string): boolean
}

function placeOf(reference: string | undefined): Place | undefined {
  const [, letters, digits] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference ?? '') ?? []
  if (!letters) return undefined
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)
  return { row: Number(digits) - 1, column: column - 1 }
}

/** Returns the rest of the sheet's part, without its rows. */
async function readCells(sheet: Sheet, part: string, { archive, omissions, read }: Book): Promise<Xml | undefined> {
  let row = -1
  const rest = await archive.xml(part, (element) => {
    // The anchor of a control names its row in an element of the same name.
    if (element.name !== 'row' || (!element.attributes.r && !child(element, 'c') && textOf(element).trim()))
      return false
    row = (numberIn(element, 'r') ?? row + 2) - 1
    if (isTrue(element.attributes.hidden) || (isTrue(element.attributes.customHeight) && numberIn(element, 'ht') === 0))
      sheet.hiddenRows.add(row)
    let column = -1
    for (const cell of childrenOf(element, 'c')) {
      column = placeOf(cell.attributes.r)?.column ?? column + 1
      const runs = read(cell)
      if (runs) sheet.set({ row, column }, runs)
      else if (child(cell, 'f')) omissions.addUncalculated(sheet.name)
    }
    return true
  })
  return childrenOf(rest)[0]
}

function readLayout(sheet: Sheet, part: Xml | undefined): void {
  for (const range of childrenOf(part, 'cols').flatMap((columns) => childrenOf(columns))) {
    if (!isTrue(range.attributes.hidden) && numberIn(range, 'width') !== 0) continue
    const last = Math.min(numberIn(range, 'max') ?? 0, maxColumns)
    for (let column = Math.max(numberIn(range, 'min') ?? 1, 1); column <= last; column++)
      sheet.hiddenColumns.add(column - 1)
  }
  for (const { attributes } of childrenOf(child(part, 'mergeCells'))) {
    const [from, to] = (attributes.ref ?? '').split(':').map(placeOf)
    if (from && to) sheet.merge(from, to)
  }
  const margins = child(part, 'headerFooter')
  for (const margin of childrenOf(margins)) {
    const flag = margin.name.startsWith('first') ? 'differentFirst' : 'differentOddEven'
    if (margin.name.startsWith('odd') || isTrue(attribute(margins, flag))) sheet.addMargin(textOf(margin))
  }
}

/**
 * Check boxes and option buttons float over the cells, in a drawing of the older kind.
 *
 * @param states Their states in order, which newer programs keep in parts of their own.
 */
function readBoxes(sheet: Sheet, drawing: Xml, states: boolean[], omissions: Omissions): void {
  for (const shape of findAll(drawing, 'shape')) {
    const data = child(shape, 'ClientData')
    const type = attribute(data, 'ObjectType')
    if (type === 'Drop' || type === 'List' || type === 'Pict') omissions.add('object')
    if (type !== 'Checkbox' && type !== 'Radio') continue
    const isTicked = states.shift() ?? false
    if (/visibility:\s*hidden/.test(attribute(shape, 'style') ?? '')) continue
    const [column = 0, , top = 0, , , , bottom = top] = textOf(child(data, 'Anchor')).split(',').map(Number)
    const state = child(data, 'Checked') ? textOf(child(data, 'Checked')).trim() === '1' : isTicked
    sheet.addControl(
      { row: Math.floor((top + bottom) / 2), column },
      box(state) + textOf(child(shape, 'textbox')).trim(),
    )
  }
}

async function readSheet(name: string, part: string, book: Book): Promise<Sheet> {
  const { archive, omissions, isRead } = book
  const sheet = new Sheet(name, omissions)
  const rest = await readCells(sheet, part, book)
  readLayout(sheet, rest)
  const parts = await archive.related(part)
  const controls = new Map(findAll(rest, 'control').map((control) => [relationId(control), control.attributes.shapeId]))
  const states: boolean[] = []
  for (const id of controls.keys()) {
    const control = child(await archive.xml(parts.find((each) => each.id === id)?.name ?? ''), 'formControlPr')
    if (/^(?:CheckBox|Radio)$/.test(attribute(control, 'objectType') ?? ''))
      states.push(attribute(control, 'checked') === 'Checked')
  }
  // Each control has a twin among the shapes.
  const isTwin = (shape: Xml) =>
    shape.name === 'sp' && [...controls.values()].includes(attribute(find(shape, 'cNvPr'), 'id') ?? '')
  for (const related of parts) {
    if (related.type === 'comments') omissions.add('comment')
    if (related.type === 'vmlDrawing') readBoxes(sheet, await archive.xml(related.name), states, omissions)
    if (related.type !== 'drawing') continue
    const graphics = await graphicsOf(archive, related.name, omissions, isRead)
    for (const shape of shapesOf(await archive.xml(related.name, isTwin), omissions))
      sheet.floating.push(...shapePieces(shape, graphics, omissions))
  }
  return sheet
}

export async function parseWorkbook(archive: Archive, main: string): Promise<Parsed> {
  const workbook = await archive.xml(main)
  const related = await archive.related(main)
  const partOf = (type: string) => related.find((each) => each.type === type)?.name ?? `xl/${type}.xml`
  const strings: ReturnType<typeof richText>[] = []
  await archive.xml(partOf('sharedStrings'), (item) => item.name === 'si' && strings.push(richText(item)) > 0)
  const formatter = await numberFormatter(isTrue(find(workbook, 'workbookPr')?.attributes.date1904))
  const entries = findAll(workbook, 'sheet')
  const visible = entries.filter(({ attributes: { state = 'visible' } }) => state === 'visible')
  const book: Book = {
    archive,
    omissions: new Omissions(),
    read: cellReader(child(await archive.xml(partOf('styles')), 'styleSheet'), strings, formatter),
    isRead: (range) =>
      visible.some(({ attributes }) => range.replace(/^\(?'?|'?!.*/g, '').replaceAll("''", "'") === attributes.name),
  }
  const sheets: Sheet[] = []
  for (const entry of visible) {
    const part = related.find(({ id }) => id === relationId(entry))?.name ?? ''
    sheets.push(await readSheet(entry.attributes.name ?? '', part, book))
  }
  if (visible.length < entries.length) book.omissions.add('sheet')
  return workbookOf(sheets, book.omissions)
}
