import { findAll, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, numberIn } from '../elements.ts'
import type { Level } from '../shown/numbering.ts'
import type { Look } from '../shown/runs.ts'

const formats: Record<string, string> = {
  '': 'none',
  a: 'lowerLetter',
  A: 'upperLetter',
  i: 'lowerRoman',
  I: 'upperRoman',
  а: 'russianLower',
  А: 'russianUpper',
  一: 'chineseCounting',
  0: 'decimalZero',
}

/** The styles of one part of an OpenDocument file, over those that all its parts share. */
export class Styles {
  readonly #styles = new Map<string, Xml>()
  readonly #looks = new Map<string, Look>()

  /** Takes in an element that lists styles or fonts. */
  add(list: Xml | undefined): this {
    for (const style of childrenOf(list)) {
      const name = style.name === 'outline-style' ? '' : attribute(style, 'name')
      this.#styles.set(`${attribute(style, 'family') ?? style.name} ${name}`, style)
    }
    return this
  }

  /** A style and its parents, nearest first. */
  chain(family: string, name: string | undefined): Xml[] {
    const chain = new Set<Xml>()
    let style = this.#styles.get(`${family} ${name}`)
    for (; style && !chain.has(style); style = this.#styles.get(`${family} ${attribute(style, 'parent-style-name')}`))
      chain.add(style)
    return [...chain]
  }

  /** An attribute of a style, or of its properties of one kind, such as `text`. */
  property(family: string, name: string | undefined, key: string, kind?: string): string | undefined {
    return this.chain(family, name)
      .map((style) => attribute(kind ? child(style, `${kind}-properties`) : style, key))
      .find((value) => value !== undefined)
  }

  look(family: string, name: string | undefined): Look {
    const known = this.#looks.get(`${family} ${name}`)
    if (known) return known
    const read = <Value>(key: string, meaning: (value: string) => Value) => {
      const value = this.property(family, name, key, 'text')
      return value === undefined ? undefined : meaning(value)
    }
    const isDrawn = (line: string) => line !== 'none'
    const unquoted = (font: string) => font.replaceAll("'", '')
    const look = {
      isHidden: read('display', (value) => value === 'none'),
      isStruck: read('text-line-through-style', isDrawn) ?? read('text-line-through-type', isDrawn),
      isBold: read('font-weight', (value) => value === 'bold' || Number(value) >= 600),
      rise: read('text-position', (value) => Number.parseFloat(value.replace('super', '1').replace('sub', '-1'))),
      font:
        read('font-name', (face) => unquoted(this.property('font-face', face, 'font-family') ?? face)) ??
        read('font-family', unquoted),
    }
    this.#looks.set(`${family} ${name}`, look)
    return look
  }

  /** The levels of a list style, or without a name those of the headings. */
  levels(name?: string): Level[] {
    const levels: Level[] = []
    for (const level of childrenOf(this.#styles.get(name === undefined ? 'outline-style ' : `list-style ${name}`))) {
      const place = Math.min(numberIn(level, 'level') ?? 1, 10)
      const [bullet, format = ''] = [attribute(level, 'bullet-char'), attribute(level, 'num-format')]
      const count = Math.min(numberIn(level, 'display-levels') ?? 1, place)
      const numbers = Array.from({ length: count }, (_, at) => `%${place - count + at + 1}`).join('.')
      const [font] = findAll(level, 'text-properties')
      levels[place - 1] = {
        format: bullet ? 'bullet' : (formats[format.charAt(0)] ?? 'decimal'),
        pattern:
          bullet ??
          attribute(level, 'num-list-format')?.replace(/(%\d+)%/g, '$1') ??
          (format && (attribute(level, 'num-prefix') ?? '') + numbers + (attribute(level, 'num-suffix') ?? '')),
        start: numberIn(level, 'start-value') ?? 1,
        font: attribute(font, 'font-name') ?? attribute(font, 'font-family'),
      }
    }
    return levels
  }
}
