import { find, findAll, textOf, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, isTrue, numberIn, switchAt, valueAt } from '../elements.ts'
import { Fields } from '../shown/fields.ts'
import { officeMath } from '../shown/math.ts'
import type { Omissions } from '../shown/omissions.ts'
import { type Piece, paragraphPieces } from '../shown/paragraphs.ts'
import { isShown, type Look, type Run } from '../shown/runs.ts'
import { box, inFont } from '../shown/symbols.ts'
import { maxSpan, type TableCell, type TableRow, tablePieces } from '../shown/table.ts'
import { chosen, drawingPieces } from './drawingText.ts'
import { emuPerCm, type Graphics } from './shapes.ts'
import type { WordStyles } from './wordStyles.ts'

export type StorySetting = {
  styles: WordStyles
  omissions: Omissions
  graphics: Graphics
  /** The text of the footnote or the endnote that a mark cites. */
  noteAt?(mark: Xml): Piece[]
  /** It is a header or a footer. */
  isMargin?: boolean
}

/** A paragraph while it is read. `after` is what is anchored in it: text boxes, charts and notes. */
type Line = { properties: Xml | undefined; runs: Run[]; after: Piece[] }

const characters: Record<string, string> = { tab: ' ', ptab: ' ', br: '\n', cr: '\n', noBreakHyphen: '-' }

/** What an old-style form field is set to. A text field has that as its result. */
function formValue(data: Xml | undefined): string | undefined {
  const [check, list] = [child(data, 'checkBox'), child(data, 'ddList')]
  if (check) return box(switchAt(check, 'checked') ?? switchAt(check, 'default') ?? false)
  const chosenAt = Number(valueAt(list, 'result') ?? valueAt(list, 'default') ?? 0)
  return attribute(childrenOf(list, 'listEntry')[chosenAt], 'val')
}

/** Reads one flow of Word's text: the body, a header, a note or a text box. */
export class WordStory {
  readonly #setting: StorySetting
  readonly #fields: Fields

  constructor(setting: StorySetting) {
    this.#setting = setting
    this.#fields = new Fields(setting.omissions, setting.isMargin === true)
  }

  /** The paragraphs and tables under an element. */
  read(parent: Xml | undefined, { isInCell = false, isBold = false } = {}): Piece[] {
    const { styles, omissions } = this.#setting
    const parts: Piece[][] = []
    let carried: Run[] = []
    for (const block of this.#unwrapped(parent, 'p', 'tbl', 'altChunk', 'oMathPara')) {
      if (block.name === 'tbl') parts.push(this.#table(block))
      else if (block.name === 'altChunk') omissions.add('object')
      else if (block.name === 'oMathPara') parts.push(paragraphPieces([{ text: officeMath(block) }], omissions))
      else {
        const line: Line = { properties: child(block, 'pPr'), runs: carried, after: [] }
        this.#inline(block, line, isBold ? { isBold } : {})
        this.#fields.dropUnfinished()
        const mark = child(line.properties, 'rPr')
        // Without its mark, what is left of a paragraph runs on into the next.
        carried = childrenOf(mark, 'del', 'moveFrom').length > 0 ? line.runs : []
        if (carried !== line.runs) {
          const isGone = styles.look(mark, line.properties).isHidden && !line.runs.some(isShown)
          const label = isGone ? '' : styles.nextLabel(line.properties)
          const { level, isContents } = styles.role(line.properties)
          if (!isContents) parts.push(paragraphPieces(line.runs, omissions, { level, label, isInCell }))
        }
        parts.push(line.after)
      }
    }
    return [...parts.flat(), ...paragraphPieces(carried, omissions)]
  }

  /** The outermost elements of some names, out of the controls and other markup that may wrap them. */
  #unwrapped(parent: Xml | undefined, ...names: string[]): Xml[] {
    return childrenOf(parent).flatMap((element) => {
      if (element.name.endsWith('Pr') || (names.includes('p') && this.#isPrompt(element))) return []
      if (names.includes(element.name)) return element
      return this.#unwrapped(element.name === 'AlternateContent' ? chosen(element) : element, ...names)
    })
  }

  #table(table: Xml): Piece[] {
    const { styles, omissions } = this.#setting
    const count = (properties: Xml | undefined, name: string) =>
      Math.min(numberIn(child(properties, name), 'val') ?? 0, maxSpan)
    const [boldRow, boldColumn] = (['firstRow', 'firstCol'] as const).map((part) =>
      styles.isBoldIn(child(table, 'tblPr'), part),
    )
    const rows: TableRow[] = []
    for (const row of this.#unwrapped(table, 'tr')) {
      const properties = child(row, 'trPr')
      if (child(properties, 'del')) {
        omissions.add('struck')
        continue
      }
      const cells: TableCell[] = Array.from({ length: count(properties, 'gridBefore') }, () => [])
      for (const cell of this.#unwrapped(row, 'tc')) {
        const format = child(cell, 'tcPr')
        const continues = (name: string) => child(format, name) && valueAt(format, name) !== 'restart'
        const merged = continues('hMerge') ? cells.at(-1) : continues('vMerge') && rows.at(-1)?.cells[cells.length]
        const isBold = (boldRow && rows.length === 0) || (boldColumn && cells.length === 0)
        const own = merged || this.#cell(cell, row, isBold)
        for (let span = Math.max(count(format, 'gridSpan'), 1); span > 0; span--) cells.push(own)
      }
      rows.push({ cells, isHeader: switchAt(properties, 'tblHeader') })
    }
    return tablePieces(rows)
  }

  /** A control may wrap a whole cell. */
  #cell(cell: Xml, row: Xml, isBold: boolean | undefined): Piece[] {
    const control = childrenOf(row, 'sdt').find((each) => child(each, 'sdtContent', 'tc') === cell)
    const value = this.#controlValue(control)
    return value === undefined
      ? this.read(cell, { isInCell: true, isBold })
      : paragraphPieces([{ text: value }], this.#setting.omissions)
  }

  /** What a control says, where that is not its text: a box's state, or nothing while it only prompts. */
  #controlValue(control: Xml | undefined): string | undefined {
    const properties = child(control, 'sdtPr')
    const check = child(properties, 'checkbox')
    if (!check) return this.#isPrompt(control) ? '' : undefined
    // Its first character draws the box.
    return (
      box(switchAt(check, 'checked') ?? false) +
      findAll(control, 't')
        .map(textOf)
        .join('')
        .replace(/^\s*\S/u, '')
    )
  }

  #isPrompt(control: Xml | undefined): boolean {
    if (!switchAt(child(control, 'sdtPr'), 'showingPlcHdr') || find(control, 'tbl')) return false
    this.#setting.omissions.add('prompt')
    return true
  }

  #inline(parent: Xml | undefined, line: Line, outer: Look): void {
    const fields = this.#fields
    for (const element of childrenOf(parent)) {
      const { name } = element
      const value = name === 'oMath' || name === 'oMathPara' ? officeMath(element) : this.#controlValue(element)
      if (name === 'r')
        this.#run(element, line, { ...outer, ...this.#setting.styles.look(child(element, 'rPr'), line.properties) })
      else if (value !== undefined) {
        const look = this.#setting.styles.look(
          findAll(element, 'r')
            .flatMap((run) => childrenOf(run, 'rPr'))
            .at(-1),
          line.properties,
        )
        line.runs.push({ ...outer, isHidden: look.isHidden, isStruck: look.isStruck, text: fields.shown(value) })
      } else if (name === 'del' || name === 'moveFrom') this.#inline(element, line, { ...outer, isDeleted: true })
      else if (name === 'fldSimple') {
        fields.begin()
        fields.addCode(attribute(element, 'instr') ?? '')
        fields.separate()
        this.#inline(element, line, outer)
        line.runs.push({ ...outer, text: fields.end() })
      } else if (!name.endsWith('Pr'))
        this.#inline(name === 'AlternateContent' ? chosen(element) : element, line, outer)
    }
  }

  #run(run: Xml | undefined, line: Line, look: Look): void {
    const fields = this.#fields
    const write = (text: string, font = look.font) => line.runs.push({ ...look, font, text: fields.shown(text) })
    for (const part of childrenOf(run)) {
      const { name } = part
      const stage = name === 'fldChar' ? attribute(part, 'fldCharType') : undefined
      if (name === 't' || name === 'delText') write(textOf(part).replace(/[\r\n]/g, ' '))
      else if (Object.hasOwn(characters, name)) write(characters[name] ?? '', '')
      else if (name === 'sym' || name === 'symEx') {
        const code = Math.min(Number.parseInt(attribute(part, 'char') ?? '', 16) || 0x20, 0x10ffff)
        write(inFont(String.fromCodePoint(code), attribute(part, 'font')), '')
      } else if (name === 'instrText' || name === 'delInstrText') fields.addCode(textOf(part))
      else if (stage === 'begin') {
        fields.begin()
        fields.setValue(formValue(child(part, 'ffData')))
      } else if (stage === 'separate') fields.separate()
      else if (stage === 'end') line.runs.push({ ...look, font: '', text: fields.end() })
      else if (name === 'AlternateContent') this.#run(chosen(part), line, look)
      else if (name === 'ruby') this.#inline(child(part, 'rubyBase'), line, look)
      else if (name === 'object') write(this.#setting.omissions.addInlineObject(), '')
      else if (name === 'commentReference') this.#setting.omissions.add('comment')
      else if (name === 'footnoteReference' || name === 'endnoteReference') {
        if (isShown(look)) line.after.push(...(this.#setting.noteAt?.(part) ?? []))
      } else if (name === 'drawing' || name === 'pict') {
        if (isShown(look)) line.after.push(...this.#drawing(part))
        else this.#setting.omissions.add(look.isHidden ? 'hidden' : 'struck')
      }
    }
  }

  /** The text boxes, charts and diagrams in a drawing. */
  #drawing(parent: Xml | undefined): Piece[] {
    const { omissions, graphics, isMargin } = this.#setting
    return childrenOf(parent).flatMap((element) => {
      const { name } = element
      const isHidden =
        /visibility:\s*hidden/.test(attribute(element, 'style') ?? '') ||
        childrenOf(element, 'docPr', 'cNvPr').some((each) => isTrue(attribute(each, 'hidden')))
      if (isHidden) {
        if (find(element, 't')) omissions.add('hidden')
        return []
      }
      if (name === 'txbxContent')
        return new WordStory(this.#setting).read(element).map(({ level: _, ...piece }) => piece)
      if (name === 'chart' || name === 'relIds') return graphics(element)
      if (name === 'txBody') return drawingPieces(element, omissions)
      if (name === 'textpath') return paragraphPieces([{ text: attribute(element, 'string') ?? '' }], omissions)
      if (name === 'OLEObject' || name === 'control') omissions.add('object')
      if (name === 'pic' && !isMargin)
        omissions.addPicture((numberIn(child(element, 'spPr', 'xfrm', 'ext'), 'cx') ?? 0) / emuPerCm)
      return this.#drawing(name === 'AlternateContent' ? chosen(element) : element)
    })
  }
}
