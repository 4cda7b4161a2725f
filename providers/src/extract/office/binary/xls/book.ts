import { encryptedError, UnreadableError } from '../../../errors.ts'
import { numberFormatter, plainNumber } from '../../shown/numberFormats.ts'
import type { Look, Run } from '../../shown/runs.ts'
import { Cursor, kinds, type RichText, recordsAt } from './records.ts'

const excel95 = 0x500
/** A sheet may also hold macros. */
const sheetTypes: Record<number, 'cells' | 'chart'> = { 0: 'cells', 2: 'chart' }

/** What all the sheets of a workbook share. */
export type Book = {
  /** Only a file of Excel 5 or 95 has one. */
  codePage?: number
  sheets: { name: string; start: number; isHidden: boolean; holds?: 'cells' | 'chart' }[]
  strings: RichText[]
  /** What a value shows in the cell format of a number. */
  show(value: RichText | number, format?: number): Run[]
}

export async function readBook(stream: Buffer): Promise<Book> {
  if (stream.readUInt16LE(0) !== kinds.BOF)
    throw new UnreadableError('It is from a version of Excel before 5.0.', 'Save it as XLSX or CSV.')
  const [sheets, strings]: [Book['sheets'], RichText[]] = [[], []]
  const fonts: Look[] = []
  const patterns = new Map<number, string>()
  const styles: Buffer[] = []
  let codePage = stream.readUInt16LE(4) === excel95 ? 1252 : undefined
  let isFrom1904 = false
  for (const { kind, data, parts } of recordsAt(stream, 0)) {
    const textAt = (start: number, size: 1 | 2) => new Cursor(parts, start).text(size, codePage).text
    if (kind === kinds.FilePass) throw encryptedError()
    if (kind === kinds.CodePage && codePage) codePage = data.readUInt16LE(0)
    else if (kind === kinds.Date1904) isFrom1904 = data[0] === 1
    else if (kind === kinds.Format) patterns.set(data.readUInt16LE(0), textAt(2, codePage ? 1 : 2))
    else if (kind === kinds.XF) styles.push(data)
    else if (kind === kinds.BoundSheet)
      sheets.push({
        name: textAt(6, 1),
        start: data.readUInt32LE(0),
        isHidden: (data.readUInt8(4) & 3) > 0,
        holds: sheetTypes[data.readUInt8(5)],
      })
    else if (kind === kinds.Font) {
      // No font has the number 4.
      if (fonts.length === 4) fonts.push({})
      const rise = [0, 1, -1][data.readUInt16LE(8)]
      fonts.push({
        isStruck: (data.readUInt8(2) & 8) > 0,
        isBold: data.readUInt16LE(6) >= 600,
        rise,
        font: textAt(14, 1),
      })
    } else if (kind === kinds.SST) {
      const cursor = new Cursor(parts, 8)
      while (!cursor.isDone && strings.length < data.readUInt32LE(4)) strings.push(cursor.text(2))
    }
  }
  const formatter = await numberFormatter(isFrom1904)
  const formats = styles.map((style) => {
    const pattern = patterns.get(style.readUInt16LE(2)) ?? style.readUInt16LE(2)
    const isHidden = pattern === ';;;'
    return { look: fonts[style.readUInt16LE(0)], isHidden, write: isHidden ? plainNumber : formatter(pattern) }
  })
  function show(value: RichText | number, format = -1): Run[] {
    const { look, isHidden, write = plainNumber } = formats[format] ?? {}
    if (typeof value === 'number') return [{ ...look, isHidden, text: write(value) }]
    const spans = [{ start: 0, look }, ...value.fonts.map(({ start, font }) => ({ start, look: fonts[font] }))]
    return spans.map((span, at) => ({
      ...span.look,
      isHidden,
      text: value.text.slice(span.start, spans[at + 1]?.start),
    }))
  }
  return { codePage, sheets, strings, show }
}
