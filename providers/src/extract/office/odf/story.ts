import { find, findAll, textOf, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, isTrue, numberIn } from '../elements.ts'
import { mathMl } from '../shown/math.ts'
import { Counter, type Level } from '../shown/numbering.ts'
import type { Omissions } from '../shown/omissions.ts'
import {
  asNotes,
  headingLevel,
  isContentsStyle,
  levelOfStyle,
  type Piece,
  pageNumber,
  paragraphPieces,
} from '../shown/paragraphs.ts'
import { isShown, type Look, layered, type Run } from '../shown/runs.ts'
import { box } from '../shown/symbols.ts'
import { maxSpan, type TableRow, tablePieces } from '../shown/table.ts'
import { controlText, fieldmarkText, readChart } from './objects.ts'
import type { Styles } from './styles.ts'

export type Setting = {
  styles: Styles
  omissions: Omissions
  /** The content of each embedded object, by its folder. */
  objects: ReadonlyMap<string, Xml>
  /** It is a header or a footer. */
  isMargin?: boolean
  /** Tells whether the cells of a range, such as `Sales.B2:Sales.B5`, are read anyway. */
  isRead?(range: string): boolean
}

type Place = { look?: Look; isInCell?: boolean; list?: { levels: Level[]; counter: Counter; depth: number } }

/** A paragraph while it is read. `after` is what is anchored in it: text boxes, charts and notes. */
type Line = { runs: Run[]; after: Piece[] }

const shapes = /^(?:frame|g|custom-shape|rect|ellipse|circle|line|polygon|polyline|path|connector|caption|measure)$/
/** What holds no text for the reader, or only repeats it. */
const unread = /^(?:table-of-content|.*-source|.*-decls|number|ruby-text|script|binary-data|sheet-name|notes)$/
const cmPerUnit: Record<string, number> = { cm: 1, mm: 0.1, in: 2.54, pt: 2.54 / 72 }

/** Reads OpenDocument text, which is the same in a document, a cell and a shape. */
export class Story {
  readonly #setting: Setting
  readonly #controls = new Map<string | undefined, Xml>()
  /** By the id of each list, and by its style for the last list of that style. */
  readonly #counters = new Map<string, Counter>()
  readonly #outline = new Counter()

  constructor(setting: Setting) {
    this.#setting = setting
  }

  read(parent: Xml | undefined, place: Place = {}): Piece[] {
    return childrenOf(parent).flatMap((element) => this.block(element, place))
  }

  block(element: Xml, place: Place = {}): Piece[] {
    const { name } = element
    const { omissions, styles } = this.#setting
    if (name === 'p' || name === 'h') return this.#paragraph(element, place)
    if (name === 'list') return this.#list(element, place)
    if (name === 'table') return this.#table(element)
    if (name === 'object') return this.#object(element)
    if (name === 'numbered-paragraph')
      return childrenOf(element, 'p', 'h').flatMap((each) =>
        this.#paragraph(each, place, textOf(child(element, 'number'))),
      )
    if (name === 'control') return paragraphPieces([{ text: this.control(element) }], omissions)
    if (name === 'forms') this.#addControls(element)
    else if (name === 'annotation') omissions.add('comment')
    else if (name === 'object-ole') omissions.add('object')
    else if (name === 'tracked-changes') {
      if (findAll(element, 'deletion').some((each) => find(each, 'p'))) omissions.add('struck')
    } else if (attribute(element, 'display') === 'none' || isTrue(attribute(element, 'is-hidden'))) {
      if (findAll(element, 'p', 'h').some((each) => textOf(each))) omissions.add('hidden')
    } else if (shapes.test(name)) {
      const [, size, unit = ''] = /^([\d.]+)(\w+)$/.exec(attribute(element, 'width') ?? '') ?? []
      if (childrenOf(element)[0]?.name === 'image' && !this.#setting.isMargin)
        omissions.addPicture(Number(size) * (cmPerUnit[unit] ?? 0))
      const style = attribute(element, 'style-name')
      const look = layered(styles.look('graphic', style), styles.look('presentation', style))
      return this.read(element, { look }).map(({ level: _, ...piece }) => piece)
    } else if (!unread.test(name)) return this.read(element, place)
    return []
  }

  control(shape: Xml): string {
    return controlText(this.#controls.get(attribute(shape, 'control')))
  }

  #addControls(parent: Xml): void {
    for (const element of childrenOf(parent)) {
      if (element.name === 'form') this.#addControls(element)
      else this.#controls.set(attribute(element, 'id'), element)
    }
  }

  /** The runs of a paragraph, over the look of the cell or the shape that it stands in. */
  line(paragraph: Xml, outer?: Look): Line {
    const line: Line = { runs: [], after: [] }
    const isHidden = findAll(paragraph, 'hidden-paragraph').some((each) => isTrue(attribute(each, 'is-hidden')))
    const own = this.#setting.styles.look('paragraph', attribute(paragraph, 'style-name'))
    this.#inline(paragraph, line, layered(outer, own, isHidden ? { isHidden } : {}))
    return line
  }

  #paragraph(paragraph: Xml, { look, isInCell, list }: Place, label?: string): Piece[] {
    const { styles, omissions } = this.#setting
    const style = attribute(paragraph, 'style-name')
    // An automatic style only adds direct formatting to its parent.
    const [name = ''] = styles
      .chain('paragraph', style)
      .map((each) => attribute(each, 'name')?.replaceAll('_20_', ' '))
      .filter((each) => !/^M?P\d+$/.test(each ?? ''))
    if (isContentsStyle(name)) return []
    const rank = paragraph.name === 'h' ? (numberIn(paragraph, 'outline-level') ?? 1) : undefined
    const isOutlined =
      rank &&
      !list &&
      !isTrue(attribute(paragraph, 'is-list-header')) &&
      styles.property('paragraph', style, 'list-style-name') !== ''
    const start = isTrue(attribute(paragraph, 'restart-numbering'))
      ? (numberIn(paragraph, 'start-value') ?? 1)
      : undefined
    const shown = label ?? (isOutlined ? this.#outline.next(styles.levels(), rank - 1, start) : undefined)
    const { runs, after } = this.line(paragraph, look)
    const level = rank ? headingLevel(rank) : levelOfStyle(name, undefined)
    return [...paragraphPieces(runs, omissions, { level, label: shown, isInCell }), ...after]
  }

  #list(element: Xml, place: Place): Piece[] {
    const { styles } = this.#setting
    const outer = place.list
    const inherited = outer
      ? undefined
      : styles.property('paragraph', attribute(find(element, 'p'), 'style-name'), 'list-style-name')
    const style = attribute(element, 'style-name') ?? inherited
    const continued =
      attribute(element, 'continue-list') ?? (isTrue(attribute(element, 'continue-numbering')) && `style ${style}`)
    const counter = outer?.counter ?? this.#counters.get(continued || '') ?? new Counter()
    if (!outer)
      for (const key of [`style ${style}`, attribute(element, 'id') ?? 'none']) this.#counters.set(key, counter)
    const list = {
      counter,
      levels: style === undefined ? (outer?.levels ?? []) : styles.levels(style),
      depth: (outer?.depth ?? -1) + 1,
    }
    return childrenOf(element).flatMap((item) => {
      const [first] = childrenOf(item, 'p', 'h', 'list')
      return childrenOf(item).flatMap((part) => {
        if (part !== first || part.name === 'list' || item.name !== 'list-item')
          return this.block(part, { ...place, list })
        return this.#paragraph(
          part,
          { ...place, list },
          counter.next(list.levels, list.depth, numberIn(item, 'start-value')),
        )
      })
    })
  }

  #table(table: Xml): Piece[] {
    const headers = new Set(childrenOf(child(table, 'table-header-rows')))
    const all = findAll(table, 'table-row')
    const rows: TableRow[] = all.map((row) => ({ cells: [], isHeader: headers.has(row) }))
    for (const [top, row] of all.entries()) {
      let left = 0
      for (const cell of childrenOf(row, 'table-cell', 'covered-table-cell')) {
        const count = (name: string) => Math.min(numberIn(cell, `number-${name}`) ?? 1, maxSpan)
        const look = this.#setting.styles.look('table-cell', attribute(cell, 'style-name'))
        const pieces = cell.name === 'table-cell' ? this.read(cell, { isInCell: true, look }) : []
        for (let repeat = count('columns-repeated'); repeat > 0 && left < maxSpan; repeat--, left++) {
          const own = [...pieces]
          for (const { cells } of rows.slice(top, top + count('rows-spanned')))
            for (let column = left; column < left + count('columns-spanned'); column++) cells[column] ??= own
        }
      }
    }
    return tablePieces(rows.map((row) => ({ ...row, cells: Array.from(row.cells, (cell) => cell ?? []) })))
  }

  #contentOf(object: Xml | undefined): Xml | undefined {
    return this.#setting.objects.get(attribute(object, 'href')?.replace(/^\.\/|\/$/g, '') ?? '') ?? object
  }

  #object(object: Xml): Piece[] {
    const { omissions, isRead } = this.#setting
    const content = this.#contentOf(object)
    const equation = child(content, 'math')
    if (equation) return paragraphPieces([{ text: mathMl(equation) }], omissions)
    const ranges = attribute(object, 'notify-on-update-of-ranges')?.match(/(?:'[^']*'|\S)+/g)
    if (content && child(find(content, 'body'), 'chart')) return readChart(content, !isRead || !ranges?.every(isRead))
    omissions.add('object')
    return []
  }

  /** What an element inside a paragraph shows in place of its content. */
  #standIn(element: Xml): string | undefined {
    const { name } = element
    const equation = name === 'frame' ? child(this.#contentOf(child(element, 'object')), 'math') : undefined
    if (equation) return mathMl(equation)
    if (name === 'frame' && child(element, 'object-ole')) return this.#setting.omissions.addInlineObject()
    if (name === 's' || name === 'tab') return ' '
    if (name === 'line-break') return '\n'
    if (name === 'control') return ` ${this.control(element)} `
    if (name === 'fieldmark') return fieldmarkText(element)
    if (name === 'content-control' && isTrue(attribute(element, 'checkbox')))
      return box(isTrue(attribute(element, 'checked')))
    if (name === 'page-number' || name === 'page-count')
      return this.#setting.isMargin ? pageNumber : textOf(element).replace(/^<.*>$/, '')
    // In a margin, a date that is not fixed is that of printing.
    if (this.#setting.isMargin && (name === 'date' || name === 'time') && !isTrue(attribute(element, 'fixed')))
      return ''
    if (name === 'placeholder' || isTrue(attribute(element, 'showing-place-holder'))) {
      this.#setting.omissions.add('prompt')
      return ''
    }
    const isUnshown = attribute(element, 'display') === 'none' && !shapes.test(name)
    return unread.test(name) || isUnshown ? '' : undefined
  }

  #inline(parent: Xml, line: Line, look: Look): void {
    for (const node of parent.children) {
      if (typeof node === 'string') {
        line.runs.push({ ...look, text: node.replace(/[\r\n]/g, ' ') })
        continue
      }
      const text = this.#standIn(node)
      if (text !== undefined) line.runs.push({ ...look, font: '', text })
      else if (node.name === 'note' || node.name === 'annotation' || shapes.test(node.name)) {
        if (isShown(look))
          line.after.push(...(node.name === 'note' ? asNotes(this.read(child(node, 'note-body'))) : this.block(node)))
      } else {
        const isHidden = isTrue(attribute(node, 'is-hidden')) || undefined
        this.#inline(
          node,
          line,
          layered(look, this.#setting.styles.look('text', attribute(node, 'style-name')), { isHidden }),
        )
      }
    }
  }
}
