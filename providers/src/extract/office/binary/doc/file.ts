import { encryptedError, UnreadableError } from '../../../errors.ts'
import { inCodePage } from '../../shown/codePages.ts'

/** The place of each structure in the list at the head of the file. */
const structures = {
  styles: 1,
  footnoteMarks: 2,
  footnotes: 3,
  sections: 6,
  margins: 11,
  characterPages: 12,
  paragraphPages: 13,
  fonts: 15,
  settings: 31,
  pieces: 33,
  endnoteMarks: 46,
  endnotes: 47,
  lists: 73,
  listUses: 74,
}

/** The flows of text, in the order in which they are stored. */
const stories = ['body', 'footnotes', 'margins', 'macros', 'comments', 'endnotes', 'boxes', 'marginBoxes'] as const

export type Range = { start: number; end: number }

/** A stretch of text with one formatting. `paragraph` counts only where a paragraph ends in it. */
export type Span = {
  text: string
  position: number
  character: Buffer[]
  paragraph: { style: number; lists: Buffer[] }
}

type Piece = Range & { offset: number; width: 1 | 2; changes: Buffer }
type Formatted = Range & { list: Buffer }

const empty = Buffer.alloc(0)
const firstOfWord97 = 0xc0
/** A quick save keeps a small change in a piece itself, under a short code. These are the codes in full. */
const shortCodes: Record<number, number> = {
  12: 0x260a,
  24: 0x2416,
  25: 0x2417,
  65: 0x0800,
  85: 0x0835,
  87: 0x0837,
  92: 0x083c,
  104: 0x2a48,
  115: 0x2a53,
  117: 0x0855,
}

/** A table of ranges: their bounds, and then so many bytes of data for each. */
export function rangesOf(table: Buffer, size: number): (Range & { data: Buffer })[] {
  const count = Math.max(0, Math.floor((table.length - 4) / (4 + size)))
  return Array.from({ length: count }, (_, at) => {
    const data = table.subarray((count + 1) * 4 + at * size).subarray(0, size)
    return { start: table.readUInt32LE(at * 4), end: table.readUInt32LE(at * 4 + 4), data }
  })
}

/** The first of some ranges, in order, that ends after a place. */
function indexAt(ranges: readonly Range[], place: number): number {
  let [low, high] = [0, ranges.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((ranges[middle]?.end ?? 0) <= place) low = middle + 1
    else high = middle
  }
  return low
}

/** The text of a Word 97-2003 file, which is stored in pieces, apart from its formatting. */
export class DocFile {
  readonly main: Buffer
  /** Holds pictures, form fields and long lists of properties. */
  readonly data: Buffer
  readonly #table: Buffer
  readonly #pieces: Piece[]
  readonly #characters: Formatted[]
  readonly #paragraphs: Formatted[]

  constructor(main: Buffer, stream: (name: string) => Buffer | undefined) {
    const flags = main.readUInt16LE(0x0a)
    if (flags & 0x100) throw encryptedError()
    if (main.readUInt16LE(2) < firstOfWord97)
      throw new UnreadableError('It is from a version of Word before 97.', 'Save it as DOCX or PDF.')
    this.main = main
    this.data = stream('Data') ?? empty
    this.#table = stream(flags & 0x200 ? '1Table' : '0Table') ?? empty
    this.#pieces = this.#readPieces()
    this.#characters = this.#readPages('characterPages', 1, (at) => at.subarray(1, 1 + (at[0] ?? 0)))
    this.#paragraphs = this.#readPages('paragraphPages', 13, (at) =>
      at[0] ? at.subarray(1, at[0] * 2) : at.subarray(2, 2 + (at[1] ?? 0) * 2),
    )
  }

  /** With `isOpenEnded`, it comes with all that follows it. */
  structure(name: keyof typeof structures, isOpenEnded = false): Buffer {
    const at = 0x9a + structures[name] * 8
    const [start, size] = [this.main.readUInt32LE(at), this.main.readUInt32LE(at + 4)]
    return size === 0 ? empty : this.#table.subarray(start, isOpenEnded ? undefined : start + size)
  }

  story(name: (typeof stories)[number]): Range {
    const lengths = stories.slice(0, stories.indexOf(name) + 1).map((_, at) => this.main.readUInt32LE(0x4c + at * 4))
    const end = lengths.reduce((sum, length) => sum + length)
    return { start: end - (lengths.at(-1) ?? 0), end }
  }

  *spans({ start, end }: Range): Generator<Span> {
    for (let position = start; position < end; ) {
      const piece = this.#pieces[indexAt(this.#pieces, position)]
      if (!piece) return
      const from = piece.offset + (position - piece.start) * piece.width
      const [character, paragraph] = [this.#characters, this.#paragraphs].map((all) => all[indexAt(all, from)])
      const bounds = [character, paragraph].map((each) => Math.ceil(((each?.end ?? Infinity) - from) / piece.width))
      const length = Math.min(end - position, piece.end - position, ...bounds)
      const bytes = this.main.subarray(from, from + length * piece.width)
      if (bytes.length < length * piece.width) throw new Error('its text is cut short')
      const list = paragraph?.list ?? empty
      yield {
        text: piece.width === 2 ? bytes.toString('utf16le') : inCodePage(bytes, 1252),
        position,
        character: [character?.list ?? empty, piece.changes],
        paragraph: { style: list.length < 2 ? 0 : list.readUInt16LE(0), lists: [list.subarray(2), piece.changes] },
      }
      position += length
    }
  }

  #readPieces(): Piece[] {
    const changes: Buffer[] = []
    let rest = this.structure('pieces')
    for (; rest[0] === 1; rest = rest.subarray(3 + rest.readUInt16LE(1)))
      changes.push(rest.subarray(3, 3 + rest.readUInt16LE(1)))
    if (rest[0] !== 2) throw new Error('its text cannot be found')
    return rangesOf(rest.subarray(5, 5 + rest.readUInt32LE(1)), 8).map(({ start, end, data }) => {
      const [place, change] = [data.readUInt32LE(2), data.readUInt16LE(6)]
      const isNarrow = (place & 0x40000000) > 0
      const code = shortCodes[(change >> 1) & 0x7f]
      const own = change & 1 ? changes[change >> 1] : code ? Buffer.of(code & 0xff, code >> 8, change >> 8) : undefined
      return {
        start,
        end,
        offset: isNarrow ? (place & 0x3fffffff) / 2 : place,
        width: isNarrow ? 1 : 2,
        changes: own ?? empty,
      }
    })
  }

  /** Formatting is kept on pages of 512 bytes, each a table of ranges that point to lists of properties on that page. */
  #readPages(name: keyof typeof structures, size: number, listAt: (bytes: Buffer) => Buffer): Formatted[] {
    return rangesOf(this.structure(name), 4).flatMap(({ data }) => {
      const page = this.main.subarray((data.readUInt32LE(0) & 0x3fffff) * 512).subarray(0, 512)
      return rangesOf(page.subarray(0, 4 + (page[511] ?? 0) * (4 + size)), size).map(
        ({ start, end, data: [half] }) => ({
          start,
          end,
          list: half ? listAt(page.subarray(half * 2)) : empty,
        }),
      )
    })
  }
}
