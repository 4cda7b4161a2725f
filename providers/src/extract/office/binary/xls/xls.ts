import type { Parsed } from '../../../content.ts'
import { Omissions } from '../../shown/omissions.ts'
import { paragraphPieces } from '../../shown/paragraphs.ts'
import { shownText } from '../../shown/runs.ts'
import { type Place, Sheet, workbookOf } from '../../shown/sheet.ts'
import { box } from '../../shown/symbols.ts'
import { type Book, readBook } from './book.ts'
import { Cursor, kinds, type RichText, recordsAt, type XlsRecord } from './records.ts'

const errors: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
}
const objectTypes = { chart: 5, button: 7, picture: 8, checkBox: 11, option: 12, list: 18, note: 25 }
/** The header of the record in a drawing that says over which cells a shape stands. */
const anchorHeader = Buffer.from('000010f012000000', 'hex')

const plain = (text: string): RichText => ({ text, fonts: [] })
const truthOrError = (value: number, isError: boolean) =>
  plain(isError ? (errors[value] ?? '#N/A') : value ? 'TRUE' : 'FALSE')

/** A number in four bytes: a whole number or the top of a double, perhaps in hundredths. */
function packedNumber(data: Buffer, at: number): number {
  const bits = data.readInt32LE(at)
  const double = Buffer.alloc(8)
  double.writeInt32LE(bits & ~3, 4)
  return (bits & 2 ? bits >> 2 : double.readDoubleLE(0)) / (bits & 1 ? 100 : 1)
}

/** The value in the record of one cell. A formula's text comes in a record of its own. */
function valueIn({ kind, data, parts }: XlsRecord, { strings, codePage }: Book): RichText | number | undefined {
  if (kind === kinds.LabelSst) return strings[data.readUInt32LE(6)]
  if (kind === kinds.RK) return packedNumber(data, 6)
  if (kind === kinds.BoolErr) return truthOrError(data.readUInt8(6), data[7] === 1)
  if (kind === kinds.Number || (kind === kinds.Formula && data.readUInt16LE(12) !== 0xffff)) return data.readDoubleLE(6)
  if (kind === kinds.Formula)
    return data[6] === 1 || data[6] === 2 ? truthOrError(data.readUInt8(8), data[6] === 2) : undefined
  if (kind !== kinds.Label && kind !== kinds.RString) return undefined
  const [cursor, size] = [new Cursor(parts, 6), codePage ? 1 : 2] as const
  const value = cursor.text(2, codePage)
  return kind === kinds.RString ? { ...value, fonts: cursor.fonts(cursor.number(size), size) } : value
}

function readLayout({ kind, data, parts }: XlsRecord, sheet: Sheet, { codePage }: Book): void {
  const at = (offset: number) => data.readUInt16LE(offset)
  if (kind === kinds.Row && at(12) & 0x20) sheet.hiddenRows.add(at(0))
  else if (kind === kinds.ColInfo && (at(8) & 1 || at(4) === 0))
    for (let column = at(0); column <= Math.min(at(2), 255); column++) sheet.hiddenColumns.add(column)
  else if (kind === kinds.MergeCells)
    for (let range = 2; range + 8 <= data.length; range += 8)
      sheet.merge({ row: at(range), column: at(range + 4) }, { row: at(range + 2), column: at(range + 6) })
  else if ((kind === kinds.Header || kind === kinds.Footer) && data.length > 0)
    sheet.addMargin(new Cursor(parts).text(codePage ? 1 : 2, codePage).text)
}

/** Whether a check box or an option button is set. Two parts of its record may say so, and the last counts. */
function isTicked(object: Buffer): boolean {
  let state = 0
  for (let at = 0; at + 6 <= object.length; at += 4 + object.readUInt16LE(at + 2))
    if ([0x0a, 0x12].includes(object.readUInt16LE(at))) state = object.readUInt16LE(at + 4)
  return state === 1
}

/** Returns a function that reads the shapes over a sheet, each of which is a drawing, an object and then its text. */
function shapeReader(sheet: Sheet, book: Book, omissions: Omissions): (record: XlsRecord) => void {
  let place: Place = { row: 0, column: 0 }
  let object: Buffer = Buffer.alloc(6)
  return ({ kind, data, parts }) => {
    if (kind === kinds.Note) omissions.add('comment')
    else if (kind === kinds.MsoDrawing) {
      const at = data.lastIndexOf(anchorHeader) + anchorHeader.length
      if (at >= anchorHeader.length && at + 18 <= data.length)
        place = {
          column: data.readUInt16LE(at + 2),
          row: (data.readUInt16LE(at + 6) + data.readUInt16LE(at + 14)) >> 1,
        }
    } else if (kind === kinds.Obj && data.length >= 6) {
      object = data
      const type = data.readUInt16LE(4)
      if (type === objectTypes.picture) omissions.add('picture')
      else if (type === objectTypes.chart) omissions.add('chart')
      else if (type === objectTypes.list || book.codePage) omissions.add('object')
    } else if (kind === kinds.TxO) {
      const [type, cursor] = [object.readUInt16LE(4), new Cursor(parts, data.length)]
      const text = cursor.characters(data.readUInt16LE(10), false)
      const fonts = Array.from({ length: text ? data.readUInt16LE(12) >> 3 : 0 }, () =>
        cursor.fonts(2, 2).slice(0, 1),
      ).flat()
      const runs = book.show({ text, fonts })
      if (type === objectTypes.checkBox || type === objectTypes.option)
        sheet.addControl(place, box(isTicked(object)) + shownText(runs, omissions))
      else if (type !== objectTypes.note && type !== objectTypes.button)
        sheet.floating.push(...paragraphPieces(runs, omissions))
    }
  }
}

function readSheet(records: Iterable<XlsRecord>, sheet: Sheet, book: Book, omissions: Omissions): void {
  const readShape = shapeReader(sheet, book, omissions)
  const put = (cell: Buffer, value: RichText | number, step = 0) =>
    sheet.set(
      { row: cell.readUInt16LE(0), column: cell.readUInt16LE(2) + step },
      book.show(value, cell.readUInt16LE(4 + step * 6)),
    )
  let formula: Buffer | undefined
  for (const record of records) {
    const { kind, data, parts } = record
    const value = valueIn(record, book)
    if (value !== undefined) put(data, value)
    else if (kind === kinds.Formula) formula = data
    else if (kind === kinds.String && formula) put(formula, new Cursor(parts).text(2, book.codePage))
    else if (kind === kinds.MulRk)
      for (let step = 0; step * 6 + 12 <= data.length; step++) put(data, packedNumber(data, 6 + step * 6), step)
    else {
      readLayout(record, sheet, book)
      readShape(record)
    }
  }
}

/** Reads a workbook of Excel 5 to 2003. */
export async function parseXls(stream: Buffer): Promise<Parsed> {
  const book = await readBook(stream)
  const omissions = new Omissions()
  const sheets = book.sheets.flatMap(({ name, start, isHidden, holds }) => {
    if (holds && (isHidden || holds === 'chart')) omissions.add(isHidden ? 'sheet' : 'chart')
    if (isHidden || holds !== 'cells') return []
    const sheet = new Sheet(name, omissions)
    readSheet(recordsAt(stream, start), sheet, book, omissions)
    return sheet
  })
  return workbookOf(sheets, omissions)
}
