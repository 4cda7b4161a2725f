import type { Xml } from '../../xml.ts'
import { Fields, formFieldValue } from '../shown/fields.ts'
import { type CellShape, FlatTables, type RowShape } from '../shown/flatTables.ts'
import { officeMath } from '../shown/math.ts'
import type { Omissions } from '../shown/omissions.ts'
import {
  asNotes,
  cmPerTwip,
  isContentsStyle,
  levelOfStyle,
  type Piece,
  pageNumber,
  paragraphPieces,
} from '../shown/paragraphs.ts'
import { isShown, type Look, minShift, type Run } from '../shown/runs.ts'
import { bulletLabel } from '../shown/symbols.ts'
import { contentsOf, type Font, ownText } from './characters.ts'
import { type Group, groupsIn, isGroup, paramOf, type Token } from './groups.ts'

export type Setting = {
  codePage: number
  fonts: ReadonlyMap<number, Font>
  usualFont: number
  styleNames: ReadonlyMap<number, string>
  omissions: Omissions
  /** Takes a header or a footer, by the name of its group. */
  addMargin(name: string, pieces: Piece[]): void
  isMargin?: boolean
}

/** What holds until the end of a group. `depth` is how many tables the paragraph stands in. */
type State = {
  look: Look
  font: number
  fallbackLength: number
  paragraph: { depth: number; style?: number; outline?: number }
}

/** Groups with no text for the reader, or with a copy of some for old programs. */
const unread =
  /^(?:fonttbl|colortbl|stylesheet|info|listtable|listoverridetable|revtbl|filetbl|xe|tc|pn|nonshppict|nonesttables|a?ftn(?:sepc?|cn)|NeXTGraphic)$/

/** A control word such as `\b` is switched off by a 0. */
function changedLook({ word, param = 1 }: Token): Look | undefined {
  if (word === 'b') return { isBold: param !== 0 }
  if (word === 'v') return { isHidden: param !== 0 }
  if (word === 'strike' || word === 'striked') return { isStruck: param !== 0 }
  if (word === 'deleted' || word === 'mvf') return { isDeleted: param !== 0 }
  if (word === 'super' || word === 'sub') return { rise: param && (word === 'super' ? 1 : -1) }
  if (word === 'nosupersub' || (word === 'up' && param === 0)) return { rise: 0 }
  return word === 'up' && (param === 1 || param >= minShift) ? { rise: 1 } : undefined
}

/** An equation has the elements that it has in DOCX, each as a group whose name starts with an m. */
function mathElement(group: Group, codePage: number): Xml {
  const [name, text] = [group.name.replace(/^m/, ''), ownText(group, codePage)]
  const inner = group.items.filter(isGroup).filter((each) => each.name !== 'mmathPict')
  const words = { name: 't', attributes: {}, children: [text] }
  return {
    name,
    attributes: { val: text.trim() },
    children: [words, ...inner.map((each) => mathElement(each, codePage))],
  }
}

/** Reads one flow of RTF text: the body, a header, a note or a text box. */
export class RtfStory {
  readonly #setting: Setting
  readonly #fields: Fields
  readonly #tables = new FlatTables()
  #runs: Run[] = []
  /** What is anchored in the open paragraph. */
  #after: Piece[] = []
  #label = ''
  #row: RowShape = { left: 0, cells: [] }
  #continues: CellShape['continues']

  constructor(setting: Setting) {
    this.#setting = setting
    this.#fields = new Fields(setting.omissions, setting.isMargin === true)
  }

  read(group: Group, fallbackLength = 1): Piece[] {
    const state = this.#walk(group, {
      look: {},
      font: this.#setting.usualFont,
      fallbackLength,
      paragraph: { depth: 0 },
    })
    this.#endParagraph(state, 0)
    return this.#tables.finish()
  }

  #walk(group: Group, outer: State): State {
    const { fonts, codePage } = this.#setting
    const state = { ...outer }
    for (const item of contentsOf(group, state, () => fonts.get(state.font)?.codePage ?? codePage)) {
      if (typeof item === 'string')
        this.#runs.push({ ...state.look, font: fonts.get(state.font)?.name, text: this.#fields.shown(item) })
      else if (isGroup(item)) this.#group(item, state)
      else if (!this.#tableWord(item, state)) this.#word(item, state)
    }
    return state
  }

  #word(token: Token, state: State): void {
    const { word = '', param = 0 } = token
    const look = changedLook(token)
    if (look) state.look = { ...state.look, ...look }
    else if (word === 'plain') Object.assign(state, { look: {}, font: this.#setting.usualFont })
    else if (word === 'f') state.font = param
    else if (word === 'pard') state.paragraph = { depth: 0 }
    else if (word === 's') state.paragraph = { ...state.paragraph, style: param }
    else if (word === 'outlinelevel') state.paragraph = { ...state.paragraph, outline: param }
    else if (word === 'intbl') state.paragraph = { ...state.paragraph, depth: state.paragraph.depth || 1 }
    else if (word === 'itap') state.paragraph = { ...state.paragraph, depth: Math.max(param, 0) }
    else if (word === 'chpgn' && this.#setting.isMargin) this.#runs.push({ text: pageNumber })
    else if (/^(?:par|sect|page|column|\n|\r)$/.test(word) && !state.look.isDeleted)
      this.#endParagraph(state, state.paragraph.depth)
  }

  #tableWord({ word, param = 0 }: Token, state: State): boolean {
    const depth = word === 'cell' || word === 'row' ? 1 : Math.max(state.paragraph.depth, 2)
    if (word === 'cell' || word === 'nestcell') {
      this.#endParagraph(state, depth)
      this.#tables.endCell(depth)
    } else if (word === 'row' || word === 'nestrow') this.#tables.endRow(depth, this.#row)
    else if (word === 'trowd') this.#row = { left: 0, cells: [] }
    else if (word === 'trleft') this.#row.left = param
    else if (word === 'trhdr') this.#row.isHeader = true
    else if (word === 'clmrg' || word === 'clvmrg') this.#continues = word === 'clmrg' ? 'left' : 'above'
    else if (word === 'cellx') {
      this.#row.cells.push({ right: param, continues: this.#continues })
      this.#continues = undefined
    } else return false
    return true
  }

  #endParagraph({ paragraph: { style = 0, outline } }: State, depth: number): void {
    const { styleNames, omissions } = this.#setting
    const name = styleNames.get(style) ?? ''
    const setting = { level: levelOfStyle(name, outline), label: this.#label, isInCell: depth > 0 }
    const own = isContentsStyle(name) ? [] : paragraphPieces(this.#runs, omissions, setting)
    this.#tables.add([...own, ...this.#after], depth)
    this.#runs = []
    this.#after = []
    this.#label = ''
  }

  #group(group: Group, state: State): void {
    const { name } = group
    const { omissions, codePage, addMargin } = this.#setting
    const apart = (inner: Group, isMargin = this.#setting.isMargin) =>
      new RtfStory({ ...this.#setting, isMargin }).read(inner, state.fallbackLength)
    if (/^(?:head|foot)er[lrf]?$/.test(name)) addMargin(name, apart(group, true))
    else if (name === 'footnote') this.#after.push(...(isShown(state.look) ? asNotes(apart(group)) : []))
    else if (name === 'listtext' || name === 'pntext') {
      const label = apart(group)[0]?.text ?? ''
      this.#label = /[\p{L}\d]/u.test(label) && label !== 'o' ? label : bulletLabel(label)
    } else if (name === 'shp' || name === 'shpgrp' || name === 'do') {
      const parts = groupsIn(group, 'shptxt', 'dptxbxtext', 'pict', 'shprslt').filter((part) => part.name !== 'shprslt')
      for (const part of isShown(state.look) ? parts : []) {
        if (part.name === 'pict') this.#group(part, state)
        else this.#after.push(...apart(part).map(({ level: _, ...piece }) => piece))
      }
    } else if (name === 'pict') {
      const width = ((paramOf(group, 'picwgoal') ?? 0) * (paramOf(group, 'picscalex') ?? 100)) / 100
      if (!this.#setting.isMargin) omissions.addPicture(width * cmPerTwip)
    } else if (name === 'mmath') this.#runs.push({ ...state.look, text: officeMath(mathElement(group, codePage)) })
    else if (name === 'object') this.#runs.push({ ...state.look, font: '', text: omissions.addInlineObject() })
    else if (name === 'annotation') omissions.add('comment')
    else if (name === 'upr') for (const unicode of groupsIn(group, 'ud')) this.#walk(unicode, state)
    else if (name === 'nesttableprops') {
      const outer = this.#row
      this.#walk(group, state)
      this.#row = outer
    } else if (name === 'field') this.#field(group, state)
    else if (name === 'shppict' || (!group.isOptional && !unread.test(name))) this.#walk(group, state)
  }

  #field(field: Group, state: State): void {
    const fields = this.#fields
    const part = (name: string) => field.items.filter(isGroup).filter((group) => group.name === name)
    fields.begin()
    for (const code of part('fldinst')) {
      this.#walk(code, state)
      fields.setValue(this.#formValue(groupsIn(code, 'formfield')[0]))
    }
    fields.separate()
    for (const result of part('fldrslt')) this.#walk(result, state)
    this.#runs.push({ ...state.look, text: fields.end() })
  }

  #formValue(form: Group | undefined): string | undefined {
    const settings = form?.items.find(isGroup) ?? form
    const param = (word: string) => paramOf(form, word) ?? paramOf(settings, word)
    const entries = groupsIn(form, 'ffl').map((entry) => ownText(entry, this.#setting.codePage))
    return formFieldValue(param('fftype'), param('ffres'), param('ffdefres'), entries)
  }
}
