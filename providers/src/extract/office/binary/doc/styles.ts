import { type Level, type ListUse, listLabeller } from '../../shown/numbering.ts'
import { levelOfStyle, titleLevel } from '../../shown/paragraphs.ts'
import type { Look } from '../../shown/runs.ts'
import type { DocFile, Span } from './file.ts'
import { codes, lookOver, numberOf, type Properties, propertiesOf } from './properties.ts'

/** `builtIn` says which of Word's own styles it is, in any language. */
type Style = { builtIn: number; base: number; paragraph?: Buffer; character?: Buffer }

const builtIn = { lastHeading: 9, firstContents: 19, lastContents: 27, title: 62 }
const formats: Record<number, string> = {
  1: 'upperRoman',
  2: 'lowerRoman',
  3: 'upperLetter',
  4: 'lowerLetter',
  11: 'japaneseCounting',
  22: 'decimalZero',
  23: 'bullet',
  37: 'chineseCounting',
  39: 'chineseCounting',
  58: 'russianLower',
  59: 'russianUpper',
  255: 'none',
}

/** Items that each start with their size in two bytes, and are padded to an even size. */
function sizedItems(bytes: Buffer): Buffer[] {
  const items: Buffer[] = []
  for (let at = 0; at + 2 <= bytes.length; ) {
    const size = bytes.readUInt16LE(at)
    items.push(bytes.subarray(at + 2, at + 2 + size))
    at += 2 + size + (size % 2)
  }
  return items
}

function stylesOf(sheet: Buffer): (Style | undefined)[] {
  const [header, ...all] = sizedItems(sheet)
  const nameAt = header?.readUInt16LE(2) ?? 0
  return all.map((style) => {
    if (style.length < nameAt + 2) return undefined
    const [first, second] = sizedItems(style.subarray(nameAt + 4 + style.readUInt16LE(nameAt) * 2))
    const isParagraph = (style.readUInt16LE(2) & 15) === 1
    return {
      builtIn: style.readUInt16LE(0) & 0xfff,
      base: style.readUInt16LE(2) >> 4,
      paragraph: isParagraph ? first?.subarray(2) : undefined,
      character: isParagraph ? second : first,
    }
  })
}

function fontsOf(table: Buffer): string[] {
  const names: string[] = []
  for (let at = 4; at < table.length; at += 1 + (table[at] ?? 0))
    names.push(table.toString('utf16le', at + 40, at + 1 + (table[at] ?? 0)).split('\0')[0] ?? '')
  return names
}

/** The level at a place, and where the next starts. */
function levelAt(bytes: Buffer, at: number, fonts: readonly string[]): { level: Level; end: number } {
  const [flags, character] = [bytes.readUInt8(at + 5), at + 28 + bytes.readUInt8(at + 25)]
  const text = character + bytes.readUInt8(at + 24)
  const end = text + 2 + bytes.readUInt16LE(text) * 2
  // The characters 0 to 8 stand for the numbers of the levels.
  const pattern = bytes
    .toString('utf16le', text + 2, end)
    .replace(/\p{Cc}/gu, (code) => (code < '\t' ? `%${code.charCodeAt(0) + 1}` : ' '))
  const { font } = lookOver({}, propertiesOf(bytes.subarray(character, text)), fonts)
  const format = formats[bytes.readUInt8(at + 4)] ?? 'decimal'
  return {
    end,
    level: {
      format,
      pattern,
      font,
      start: bytes.readInt32LE(at),
      isLegal: (flags & 4) > 0,
      restartedBy: flags & 8 ? bytes[at + 26] : undefined,
    },
  }
}

function listsOf(file: DocFile, fonts: readonly string[]): ListUse[] {
  const [lists, uses] = [file.structure('lists', true), file.structure('listUses')]
  if (lists.length === 0 || uses.length === 0) return []
  let at = 2 + lists.readUInt16LE(0) * 28
  function nextLevel(bytes: Buffer): Level {
    const { level, end } = levelAt(bytes, at, fonts)
    at = end
    return level
  }
  const levelsOf = new Map<number, Level[]>()
  for (let list = 2, end = at; list < end; list += 28)
    levelsOf.set(
      lists.readInt32LE(list),
      Array.from({ length: lists.readUInt8(list + 26) & 1 ? 1 : 9 }, () => nextLevel(lists)),
    )
  const count = Math.min(uses.readUInt32LE(0), uses.length >> 4)
  at = 4 + count * 16
  return Array.from({ length: count }, (_, index) => {
    const list = uses.readInt32LE(4 + index * 16)
    const use = { list, levels: [...(levelsOf.get(list) ?? [])], restarts: new Map<number, number>() }
    at += 4
    for (let left = uses.readUInt8(16 + index * 16); left > 0 && at + 8 <= uses.length; left--) {
      const [start, flags] = [uses.readInt32LE(at), uses.readUInt8(at + 4)]
      at += 8
      const own = flags & 0x20 ? nextLevel(uses) : undefined
      if (own) use.levels[flags & 15] = own
      if (flags & 0x10) use.restarts.set(flags & 15, own?.start ?? start)
    }
    return use
  })
}

/** The styles, fonts and lists of a Word 97-2003 file. */
export class DocStyles {
  readonly fonts: string[]
  readonly #file: DocFile
  readonly #styles: (Style | undefined)[]
  readonly #lists: ListUse[]
  readonly #label = listLabeller()

  constructor(file: DocFile) {
    this.#file = file
    this.fonts = fontsOf(file.structure('fonts'))
    this.#styles = stylesOf(file.structure('styles'))
    this.#lists = listsOf(file, this.fonts)
  }

  /** A style and those that it is based on, farthest first. */
  #chain(index: number | undefined): Style[] {
    const chain = new Set<Style>()
    for (let style = this.#styles[index ?? -1]; style && !chain.has(style); style = this.#styles[style.base])
      chain.add(style)
    return [...chain].reverse()
  }

  look(character: Properties, paragraphStyle: number): Look {
    const styles = [...this.#chain(paragraphStyle), ...this.#chain(numberOf(character, codes.CIstd))]
    const layers = [...styles.map((style) => propertiesOf(style.character)), character]
    return layers.reduce<Look>((look, properties) => lookOver(look, properties, this.fonts), {})
  }

  /** A paragraph's own properties, over those of its style. */
  paragraph({ style, lists }: Span['paragraph']): Properties {
    const own = propertiesOf(...lists)
    const elsewhere = numberOf(own, codes.PHugePapx) ?? numberOf(own, codes.PHugePapxOld)
    const [long] = elsewhere === undefined ? [] : sizedItems(this.#file.data.subarray(elsewhere, elsewhere + 2 ** 14))
    return propertiesOf(...this.#chain(style).map(({ paragraph }) => paragraph), long, ...lists)
  }

  role(style: number, paragraph: Properties): { level?: number; isContents: boolean } {
    const kind = this.#styles[style]?.builtIn ?? 0
    const outline = kind >= 1 && kind <= builtIn.lastHeading ? kind - 1 : numberOf(paragraph, codes.POutLvl)
    return {
      level: kind === builtIn.title ? titleLevel : levelOfStyle('', outline),
      isContents: kind >= builtIn.firstContents && kind <= builtIn.lastContents,
    }
  }

  /** Counts a paragraph in its list, if it has one, and returns its number. */
  nextLabel(paragraph: Properties): string {
    const use = Math.abs(paragraph.get(codes.PIlfo)?.readInt16LE(0) ?? 0)
    return this.#label(this.#lists[use - 1], numberOf(paragraph, codes.PIlvl) ?? 0)
  }
}
