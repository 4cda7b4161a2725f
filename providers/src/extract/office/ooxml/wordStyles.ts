import { findAll, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, isTrue, numberIn, switchAt, valueAt } from '../elements.ts'
import { type Level, type ListUse, listLabeller, maxListLevels } from '../shown/numbering.ts'
import { isContentsStyle, levelOfStyle } from '../shown/paragraphs.ts'
import { type Look, layered, minShift } from '../shown/runs.ts'

function lookOf(properties: Xml | undefined): Look {
  if (!properties) return {}
  const [single, double] = [switchAt(properties, 'strike'), switchAt(properties, 'dstrike')]
  const [position, shift] = [valueAt(properties, 'vertAlign'), numberIn(child(properties, 'position'), 'val') ?? 0]
  const rise = Number(position === 'superscript') - Number(position === 'subscript')
  return {
    isHidden: switchAt(properties, 'vanish'),
    isStruck: single || (double ?? single),
    isBold: switchAt(properties, 'b'),
    rise: rise || (shift >= minShift ? 1 : position === undefined ? undefined : 0),
    font: attribute(child(properties, 'rFonts'), 'ascii') ?? attribute(child(properties, 'rFonts'), 'asciiTheme'),
  }
}

function levelOf(level: Xml): Level {
  // Newer formats come with an older one to fall back on.
  const format = attribute(findAll(level, 'numFmt').at(-1), 'val') ?? 'decimal'
  return {
    format,
    pattern: valueAt(level, 'lvlText') ?? '',
    start: numberIn(child(level, 'start'), 'val') ?? 0,
    font: attribute(child(level, 'rPr', 'rFonts'), 'ascii'),
    isLegal: switchAt(level, 'isLgl'),
    restartedBy: numberIn(child(level, 'lvlRestart'), 'val'),
  }
}

/** The styles and the lists of a Word document. */
export class WordStyles {
  readonly #styles: Map<string | undefined, Xml>
  readonly #usualStyle: string | undefined
  readonly #looks = new Map<string | undefined, Look>()
  readonly #lists = new Map<string | undefined, ListUse & { styles: (string | undefined)[] }>()
  readonly #label = listLabeller()

  constructor(styles: Xml, numbering: Xml) {
    const all = findAll(styles, 'style')
    this.#styles = new Map(all.map((style) => [attribute(style, 'styleId'), style]))
    const usual = all.find((style) => attribute(style, 'type') === 'paragraph' && isTrue(attribute(style, 'default')))
    this.#usualStyle = attribute(usual, 'styleId')
    const definitions = new Map(
      findAll(numbering, 'abstractNum').map((each) => [attribute(each, 'abstractNumId'), each]),
    )
    for (const use of findAll(numbering, 'num')) {
      const own = definitions.get(valueAt(use, 'abstractNumId'))
      const linked = valueAt(own, 'numStyleLink')
      const definition =
        (linked && [...definitions.values()].find((each) => valueAt(each, 'styleLink') === linked)) || own
      const overrides = childrenOf(use, 'lvlOverride')
      const given = [...childrenOf(definition, 'lvl'), ...overrides.flatMap((each) => childrenOf(each, 'lvl'))]
      const levels = Array.from({ length: maxListLevels }, (_, at) =>
        given.findLast((each) => numberIn(each, 'ilvl') === at),
      )
      const restarts = overrides.flatMap((each): [number, number][] => {
        const start = numberIn(child(each, 'startOverride'), 'val')
        return start === undefined ? [] : [[numberIn(each, 'ilvl') ?? 0, start]]
      })
      this.#lists.set(attribute(use, 'numId'), {
        list: attribute(definition, 'abstractNumId') ?? '',
        levels: levels.map((level) => level && levelOf(level)),
        restarts: new Map(restarts),
        styles: levels.map((level) => valueAt(level, 'pStyle')),
      })
    }
  }

  /** A style and those that it is based on, nearest first. */
  #chain(id: string | undefined): Xml[] {
    const chain = new Set<Xml>()
    for (
      let style = this.#styles.get(id);
      style && !chain.has(style);
      style = this.#styles.get(valueAt(style, 'basedOn'))
    )
      chain.add(style)
    return [...chain]
  }

  #lookOfStyle(id: string | undefined): Look {
    const look =
      this.#looks.get(id) ??
      layered(
        ...this.#chain(id)
          .map((style) => lookOf(child(style, 'rPr')))
          .reverse(),
      )
    this.#looks.set(id, look)
    return look
  }

  #styleOf(paragraph: Xml | undefined): string | undefined {
    return valueAt(paragraph, 'pStyle') ?? this.#usualStyle
  }

  /** From the properties of a run and of its paragraph. A switch that both their styles set is off again. */
  look(run: Xml | undefined, paragraph: Xml | undefined): Look {
    const [outer, inner] = [this.#lookOfStyle(this.#styleOf(paragraph)), this.#lookOfStyle(valueAt(run, 'rStyle'))]
    const toggled = (key: 'isHidden' | 'isStruck' | 'isBold') =>
      outer[key] || inner[key] ? outer[key] !== inner[key] : undefined
    const switches = { isHidden: toggled('isHidden'), isStruck: toggled('isStruck'), isBold: toggled('isBold') }
    return layered<Look>(outer, inner, switches, lookOf(run))
  }

  /** Its level as a heading, and whether it is an entry in a table of contents. */
  role(paragraph: Xml | undefined): { level?: number; isContents: boolean } {
    const id = this.#styleOf(paragraph)
    const chain = this.#chain(id)
    const outline = [paragraph, ...chain.map((style) => child(style, 'pPr'))]
      .map((properties) => numberIn(child(properties, 'outlineLvl'), 'val'))
      .find((level) => level !== undefined)
    const name = valueAt(chain[0], 'name') ?? id ?? ''
    return { level: levelOfStyle(name, outline), isContents: isContentsStyle(name) }
  }

  /** Counts a paragraph in its list, if it has one, and returns its number. */
  nextLabel(paragraph: Xml | undefined): string {
    const chain = this.#chain(this.#styleOf(paragraph))
    const all = [paragraph, ...chain.map((style) => child(style, 'pPr'))]
    const nearest = (name: string) => all.map((properties) => valueAt(properties, 'numPr', name)).find(Boolean)
    const use = this.#lists.get(nearest('numId'))
    const linked = chain.map((style) => use?.styles.indexOf(attribute(style, 'styleId')) ?? -1).find((at) => at >= 0)
    return this.#label(use, Number(valueAt(paragraph, 'numPr', 'ilvl') ?? linked ?? nearest('ilvl') ?? 0))
  }

  /** Whether a table's style sets its first row, or its first column, in bold. */
  isBoldIn(table: Xml | undefined, part: 'firstRow' | 'firstCol'): boolean {
    const shown = child(table, 'tblLook')
    const [name, bit] = part === 'firstRow' ? ['firstRow', 0x20] : ['firstColumn', 0x80]
    const isApplied = isTrue(attribute(shown, name)) || (Number.parseInt(attribute(shown, 'val') ?? '', 16) & bit) > 0
    const rules = this.#chain(valueAt(table, 'tblStyle')).flatMap((style) => childrenOf(style, 'tblStylePr'))
    return (
      isApplied &&
      lookOf(
        child(
          rules.find((rule) => attribute(rule, 'type') === part),
          'rPr',
        ),
      ).isBold === true
    )
  }
}
