// A table of records, as far as the rows at hand show it.
import {
  type Cell,
  cellTest,
  dateIn,
  isNamedAsSummary,
  isRecord,
  orderOf,
  type Passage,
  type Row,
  type RowQuery,
  type Source,
  Totals,
  unitOfSign,
} from '@scholar-swarm/sdk'
import { namesOf } from '../../../evidence/scope.ts'
import { isGrammar, oneOf, type Token, tokensOf } from './tokens.ts'

export type Condition = RowQuery['where'][number]

export type Column = {
  name: string
  holds: 'numbers' | 'dates' | 'years' | 'words'
  /** Its header's words, without small words and asides. */
  words: Token[]
  /** What the header is a kind of: "price" in "Unit price", and "units" in "Units in stock". */
  head?: Token
  cells: Cell[]
}

export type Sheet = {
  source: Source
  index: number
  columns: Column[]
  /** Without the table's own totals. */
  rows: Row[]
  /** Keeps the librarian from counting a first row such as "All regions". */
  withoutSummaries: Condition[]
  /** Every row is at hand. */
  isWhole: boolean
  /** The words of its file's name and its titles. */
  titles: Token[]
}

export const isPlaceholder = ({ text }: Cell) =>
  /^(?:[-–—?]+|#?n\/?a|none|null|nil|tb[acd]|unknown|unassigned)$/i.test(text)
/** Heads that add nothing to the word before them: "Customer name" is the customer. */
export const isBlandHead = oneOf('name id no number num ref code amount amt value total count usd eur gbp')
const isIdentifier = oneOf('id no number ref code zip postcode phone')
/** Words before a head that leave it the same thing. "Tax amount" is not the amount. */
const isBlandModifier = oneOf('total unit annual base line full current job no number')

function holdingOf(name: string, head: Token | undefined, cells: readonly Cell[]): Column['holds'] {
  const known = cells.filter((cell) => cell.value || !isPlaceholder(cell))
  const mostly = (test: (cell: Cell) => unknown) => known.filter(test).length * 2 > known.length
  if (mostly(({ text }) => dateIn(text, orderOf(text) ?? 'dayFirst'))) return 'dates'
  if (/year|^fy$|since/i.test(name) && mostly(({ text }) => /^(?:19|20)\d\d$/.test(text))) return 'years'
  const isNumbering = (isIdentifier(head) && !/ of /i.test(name)) || name.endsWith('#')
  return mostly(({ value }) => value) && !isNumbering ? 'numbers' : 'words'
}

/** "PO" in a table of purchase orders stands for those words. */
function spelledOut(word: Token, titles: readonly Token[]): Token[] {
  const initials = titles.map(({ form }) => form.charAt(0).toUpperCase()).join('')
  const at = /^\p{Lu}{2,4}$/u.test(word.text) && !isBlandHead(word) ? initials.indexOf(word.text) : -1
  return at < 0 ? [word] : [...titles.slice(at, at + word.text.length), word]
}

function columnOf(name: string, cells: Cell[], titles: readonly Token[]): Column {
  const bare = name.replace(/\(.*?\)|\[.*?\]|[\p{Sc}%/]/gu, ' ').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
  const all = tokensOf(bare.replace(/^(?:number|no\.?|#) of |(?<=\p{L})[ _](?:usd|eur|gbp)\s*$/giu, ''))
  const end = all.findIndex(
    (word, at) => at > 0 && (isGrammar(word) || /^(?:per|sold|paid|spent|.+ed)$/.test(word.form)),
  )
  const head = all.slice(0, end < 0 ? undefined : end).at(-1)
  const words = all.filter((word) => !isGrammar(word)).flatMap((word) => spelledOut(word, titles))
  return { name, holds: holdingOf(name, head, cells), words, head, cells }
}

/** `undefined` where the columns are periods: the rows are then different measures, and no sum of them means anything. */
export function sheetOf(passages: readonly Passage[]): Sheet | undefined {
  const [{ source, table, heading } = {} as Partial<Passage>] = passages
  const parts = passages.flatMap((passage) => passage.table?.rows ?? [])
  // A record may lack its first cell, and then has no label.
  if (!source || !table || !parts.some(isRecord) || !parts.every((row) => isRecord(row) || !row.label)) return undefined
  const all = [...Map.groupBy(parts, ({ index }) => index).values()].flatMap(([first, ...others]) => {
    const cells = [first, ...others].flatMap((part) => part?.cells ?? [])
    return first ? { ...first, cells: [...new Map(cells.map((cell) => [cell.column, cell])).values()] } : []
  })
  const isWhole = all.length >= table.rowCount
  const totals = new Totals()
  const listed = all
    .sort((a, b) => a.index - b.index)
    .filter((row) => (isWhole ? totals.kindOf(row, row === all.at(-1)) !== 'summary' : !isNamedAsSummary(row)))
  const opening = totals.opening && isNamedAsSummary(totals.opening) ? totals.opening : undefined
  const [name] = opening?.cells ?? []
  const rows = listed.filter((row) => row !== opening).sort((a, b) => Number(isRecord(b)) - Number(isRecord(a)))
  const cells = Map.groupBy(
    rows.flatMap((row) => row.cells),
    ({ column }) => column,
  )
  const titles = tokensOf([table.caption, heading, namesOf(source)].join('; ')).filter((word) => !isGrammar(word))
  return {
    source,
    index: table.index,
    columns: [...cells].map(([name, own]) => columnOf(name, own, titles)),
    rows,
    isWhole,
    withoutSummaries: name ? [{ column: name.column, is: '!=', value: name.text }] : [],
    titles,
  }
}

export const isAmong = (word: Token | undefined, words: readonly Token[]) => words.some(({ key }) => key === word?.key)

/** Whether a word says what the rows are: one of the table's titles has it, or its first column. */
export const isKind = (word: Token | undefined, { titles, columns: [first] }: Sheet) =>
  isAmong(word, titles) || (first?.holds === 'words' && isAmong(word, first.words))

/** The words that name a column. None, if they leave out a part of its header that makes it another thing. */
export function naming(column: Column, asked: readonly Token[], sheet: Sheet): Token[] {
  const { words, head } = column
  const leading = words.slice(0, head ? Math.max(0, words.indexOf(head)) : 0)
  const isSaid = (word?: Token) => isAmong(word, asked)
  const isImplied = (word: Token) => isBlandModifier(word) || isKind(word, sheet)
  const isNamed =
    leading.every((word) => isSaid(word) || isImplied(word)) &&
    (isSaid(head) ||
      (isBlandHead(head) && leading.some((word) => isSaid(word) && (column.holds === 'words' || !isImplied(word)))))
  return isNamed ? asked.filter((word) => isAmong(word, words)) : []
}

/** The one of some columns that words name best: by most words, and then with fewest of its own left out. */
export function namedAmong(columns: readonly Column[], asked: readonly Token[], sheet: Sheet): Column | undefined {
  const [best, next] = columns
    .filter((column) => naming(column, asked, sheet).length > 0)
    .map((column) => ({ column, fit: column.words.filter((word) => isAmong(word, asked)).length }))
    .map(({ column, fit }) => ({ column, fit: fit * 2 + Number(fit === column.words.length) }))
    .sort((a, b) => b.fit - a.fit)
  return best?.fit === next?.fit ? undefined : best?.column
}

export const only = <T>(all: readonly T[]) => (all.length === 1 ? all[0] : undefined)
export const holding = ({ columns }: Sheet, holds: Column['holds']) => columns.filter((each) => each.holds === holds)
export const cellIn = ({ cells }: Row, name: string) => cells.find(({ column }) => column === name)

export function rowsWhere({ rows }: Sheet, where: readonly Condition[]): Row[] {
  const tests = where.map((condition) => ({ column: condition.column, passes: cellTest(condition) }))
  return rows.filter((row) => tests.every(({ column, passes }) => passes(cellIn(row, column))))
}

/** What a column holds in some rows, each once whatever its case. */
export function valuesIn({ name }: Column, rows: readonly Row[]): string[] {
  const texts = rows.flatMap((row) => cellIn(row, name)?.text ?? [])
  return [...new Map(texts.toReversed().map((text) => [text.toLowerCase(), text])).values()].reverse()
}

/** Whether one name stands in several of the rows, so that a row is not the same as the thing that it names. */
export function repeatsIn(column: Column, where: readonly Condition[], sheet: Sheet): boolean {
  const rows = sheet.isWhole ? rowsWhere(sheet, where) : sheet.rows
  return valuesIn(column, rows).length < rows.filter((row) => cellIn(row, column.name)).length
}

/** The column that gives each row's currency. */
export const currencyOf = (sheet: Sheet) =>
  holding(sheet, 'words').find(({ cells }) => cells.every(({ text }) => unitOfSign(text)))
