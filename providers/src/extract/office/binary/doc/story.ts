import { Fields, formFieldValue } from '../../shown/fields.ts'
import { FlatTables } from '../../shown/flatTables.ts'
import type { Omissions } from '../../shown/omissions.ts'
import { cmPerTwip, type Piece, paragraphPieces } from '../../shown/paragraphs.ts'
import { isShown, type Run } from '../../shown/runs.ts'
import { inFont } from '../../shown/symbols.ts'
import type { DocFile, Range, Span } from './file.ts'
import { codes, numberOf, type Properties, propertiesOf, rowShapeOf } from './properties.ts'
import type { DocStyles } from './styles.ts'

export type Setting = {
  file: DocFile
  styles: DocStyles
  omissions: Omissions
  /** The text of each footnote and endnote, by the position of its mark. */
  notes?: ReadonlyMap<number, () => Piece[]>
  isMargin?: boolean
}

const marks = { picture: '\x01', cell: '\x07', fieldStart: '\x13', fieldResult: '\x14', fieldEnd: '\x15' }
const stands: Record<string, string> = { '\t': ' ', '\v': '\n', '\f': '\n', '\x0e': '\n', '\x1e': '-' }
/** Pictures and form fields have a header of this size in the data stream. */
const dataHeaderSize = 68

/** What a form field is set to, from its flags and the texts and numbers that follow them. */
function formValue(data: Buffer): string | undefined {
  const flags = data.length > 10 ? data.readUInt16LE(4) : 0
  if ((flags & 3) === 0) return undefined
  let at = 10
  function text(ending = 2): string {
    const end = at + 2 + data.readUInt16LE(at) * 2
    const read = data.toString('utf16le', at + 2, end)
    at = end + ending
    return read
  }
  text()
  const usual = data.readUInt16LE(at)
  at += 2
  let entries: string[] = []
  if ((flags & 3) === 2) {
    // Its format, its two help texts and its two macros come before the list.
    for (let skipped = 0; skipped < 5; skipped++) text()
    at += 6
    entries = Array.from({ length: data.readUInt16LE(at - 4) }, () => text(0))
  }
  return formFieldValue(flags & 3, (flags >> 2) & 31, usual, entries)
}

/** Each paragraph's spans. The last holds its mark, which has its formatting. */
function* paragraphsIn(file: DocFile, range: Range): Generator<Span[]> {
  let spans: Span[] = []
  for (const span of file.spans(range)) {
    for (const { 0: text, index } of span.text.matchAll(/\P{Cc}+|./gsu)) {
      spans.push({ ...span, text, position: span.position + index })
      if (text !== '\r' && text !== marks.cell && text !== '\f') continue
      yield spans
      spans = []
    }
  }
  if (spans.length > 0) yield spans
}

/** What a span shows, where a field's code and Word's own marks show nothing. */
function spanText(
  text: string,
  character: Properties,
  fields: Fields,
  { file, styles, omissions, isMargin }: Setting,
): string {
  const symbol = character.get(codes.CSymbol)
  const stored = numberOf(character, codes.CPicLocation)
  if (text === marks.fieldEnd) return fields.end()
  if (text === marks.fieldStart) fields.begin()
  else if (text === marks.fieldResult) fields.separate()
  else if (text === marks.picture && stored !== undefined) {
    const data = file.data.subarray(stored)
    if (numberOf(character, codes.CFData)) {
      if (fields.isForm) fields.setValue(formValue(data.subarray(dataHeaderSize)))
    } else if (data.length >= dataHeaderSize && !isMargin)
      omissions.addPicture(((data.readInt16LE(28) * data.readUInt16LE(32)) / 1000) * cmPerTwip)
  } else if (symbol && numberOf(character, codes.CFSpec))
    return fields.shown(
      inFont(String.fromCharCode(symbol.readUInt16LE(2)).repeat(text.length), styles.fonts[symbol.readUInt16LE(0)]),
    )
  else return fields.shown(text < ' ' ? (stands[text] ?? '') : text)
  return ''
}

/** Reads one flow of text: the body, a header, a note or the text boxes. */
export function readStory(range: Range, setting: Setting): Piece[] {
  const { file, styles, omissions, notes, isMargin = false } = setting
  const [fields, tables] = [new Fields(omissions, isMargin), new FlatTables()]
  let runs: Run[] = []
  let after: Piece[] = []
  for (const spans of paragraphsIn(file, range)) {
    const mark = spans.at(-1)
    if (!mark) continue
    const { style } = mark.paragraph
    for (const span of spans) {
      const character = propertiesOf(...span.character)
      const look = styles.look(character, style)
      const note = notes?.get(span.position)
      if (note && isShown(look)) after.push(...note())
      const text = spanText(span.text, character, fields, setting)
      if (text)
        runs.push({
          ...look,
          text,
          ...((character.has(codes.CSymbol) || span.text === marks.fieldEnd) && { font: '' }),
        })
    }
    const paragraph = styles.paragraph(mark.paragraph)
    const has = (code: number) => numberOf(paragraph, code) === 1
    const depth = numberOf(paragraph, codes.PItap) || Number(has(codes.PFInTable) || mark.text === marks.cell)
    const endsCell = depth > 0 && (mark.text === marks.cell || has(codes.PFInnerTableCell))
    const { isDeleted, isHidden } = styles.look(propertiesOf(...mark.character), style)
    // Without its mark, what is left of a paragraph runs on into the next.
    if (isDeleted && !endsCell) continue
    if (depth > 0 && (has(codes.PFTtp) || has(codes.PFInnerTtp))) tables.endRow(depth, rowShapeOf(paragraph))
    else {
      // A page break may stand within a paragraph, which is counted at its end.
      const label = mark.text === '\f' || (isHidden && !runs.some(isShown)) ? '' : styles.nextLabel(paragraph)
      const { level, isContents } = styles.role(style, paragraph)
      tables.add(
        [...(isContents ? [] : paragraphPieces(runs, omissions, { level, label, isInCell: depth > 0 })), ...after],
        depth,
      )
      if (endsCell) tables.endCell(depth)
    }
    runs = []
    after = []
  }
  tables.add(paragraphPieces(runs, omissions), 0)
  return tables.finish()
}
