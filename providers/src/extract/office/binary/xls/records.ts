import { inCodePage } from '../../shown/codePages.ts'

/** The kinds of record that are read, by their names in Microsoft's specification of the format. */
export const kinds = {
  Formula: 0x06,
  EOF: 0x0a,
  Header: 0x14,
  Footer: 0x15,
  Note: 0x1c,
  Date1904: 0x22,
  FilePass: 0x2f,
  Font: 0x31,
  Continue: 0x3c,
  CodePage: 0x42,
  Obj: 0x5d,
  ColInfo: 0x7d,
  BoundSheet: 0x85,
  MulRk: 0xbd,
  RString: 0xd6,
  XF: 0xe0,
  MergeCells: 0xe5,
  MsoDrawing: 0xec,
  SST: 0xfc,
  LabelSst: 0xfd,
  TxO: 0x1b6,
  Number: 0x203,
  Label: 0x204,
  BoolErr: 0x205,
  String: 0x207,
  Row: 0x208,
  RK: 0x27e,
  Format: 0x41e,
  BOF: 0x809,
} as const

/** `parts` are its data and that of the records that continue it. */
export type XlsRecord = { kind: number; data: Buffer; parts: Buffer[] }

/** A text, and the places in it at which another font starts. */
export type RichText = { text: string; fonts: { start: number; font: number }[] }

/** The records of the workbook's own part, or of a sheet, without those of the charts inside it. */
export function* recordsAt(stream: Buffer, start: number): Generator<XlsRecord> {
  let depth = 0
  let at = start
  function take(): Buffer {
    const end = at + 4 + stream.readUInt16LE(at + 2)
    const data = stream.subarray(at + 4, end)
    at = end
    return data
  }
  do {
    if (at + 4 > stream.length) throw new Error('it ends in the middle of a sheet')
    const kind = stream.readUInt16LE(at)
    const data = take()
    const parts = [data]
    while (at + 4 <= stream.length && stream.readUInt16LE(at) === kinds.Continue) parts.push(take())
    if (kind === kinds.BOF) depth++
    else if (depth === 0) throw new Error('a sheet is not where it should be')
    if (depth === 1) yield { kind, data, parts }
    if (kind === kinds.EOF) depth--
  } while (depth > 0)
}

/** Reads through a record, across the places where it is continued. */
export class Cursor {
  readonly #parts: readonly Buffer[]
  #part = 0
  #at: number

  constructor(parts: readonly Buffer[], start = 0) {
    this.#parts = parts
    this.#at = start
  }

  get isDone(): boolean {
    return this.#part >= this.#parts.length - 1 && this.#left === 0
  }

  get #left(): number {
    return Math.max(0, (this.#parts[this.#part]?.length ?? 0) - this.#at)
  }

  bytes(count: number): Buffer {
    const taken: Buffer[] = []
    for (let wanted = count; wanted > 0; ) {
      if (this.isDone) throw new Error('a text is cut short')
      if (this.#left === 0) [this.#part, this.#at] = [this.#part + 1, 0]
      const size = Math.min(wanted, this.#left)
      taken.push(this.#parts[this.#part]?.subarray(this.#at, this.#at + size) ?? Buffer.alloc(0))
      this.#at += size
      wanted -= size
    }
    return Buffer.concat(taken)
  }

  number(size: 1 | 2 | 4): number {
    return this.bytes(size).readUIntLE(0, size)
  }

  /** Where characters run on into the next part, a byte says anew whether each has one byte or two. */
  characters(count: number, startsWide: boolean): string {
    let text = ''
    for (let isWide = startsWide; text.length < count; ) {
      if (this.#left === 0) isWide = (this.number(1) & 1) === 1
      const width = isWide ? 2 : 1
      const taken = Math.max(1, Math.min(count - text.length, Math.floor(this.#left / width)))
      text += this.bytes(taken * width).toString(isWide ? 'utf16le' : 'latin1')
    }
    return text
  }

  /** A text whose length takes so many bytes. Before Excel 97 it is in the workbook's `codePage`, and later in Unicode. */
  text(lengthSize: 1 | 2, codePage?: number): RichText {
    const length = this.number(lengthSize)
    if (codePage !== undefined) return { text: inCodePage(this.bytes(length), codePage), fonts: [] }
    const flags = length === 0 && this.isDone ? 0 : this.number(1)
    const [fontCount, phoneticSize] = [flags & 8 ? this.number(2) : 0, flags & 4 ? this.number(4) : 0]
    const text = this.characters(length, (flags & 1) === 1)
    const fonts = this.fonts(fontCount, 2)
    this.bytes(phoneticSize)
    return { text, fonts }
  }

  fonts(count: number, size: 1 | 2): RichText['fonts'] {
    return Array.from({ length: count }, () => ({ start: this.number(size), font: this.number(size) }))
  }
}
