// "How many": a count of rows, or the sum of a column.
import { isPlural } from '../../../question/clauses.ts'
import { isLedger, isMoney, isMoneyRow, isPiece, measureIn, quantitiesOf } from './measures.ts'
import { isPerson, isTie, type Plan, type Reader } from './plan.ts'
import {
  type Column,
  holding,
  isAmong,
  isBlandHead,
  isKind,
  namedAmong,
  naming,
  only,
  repeatsIn,
  type Sheet,
} from './sheet.ts'
import { oneOf, type Token } from './tokens.ts'

const isRowWord = oneOf('row entry record line item transaction')
const isSortWord = oneOf('type kind role title position job category class species breed')

/** Whether a title says that the rows are these things. The rows of "Book sales" are sales, and not books. */
function isListOf(things: Token, { titles }: Sheet): boolean {
  return titles.some((word, at) => {
    const next = titles[at + 1]
    const isModifier = next?.start === word.end + 1 && isPlural(next.text) && !/^(?:record|detail)$/.test(next.form)
    return word.form === things.form && !isModifier
  })
}

/** Whether each row is one of the things in the table's title. In "Tickets by region", a row is a region. */
function isOneEach(sheet: Sheet): boolean {
  const [first] = sheet.columns
  const numbers = holding(sheet, 'numbers')
  if (numbers.some(({ name }) => /^(?:count|number|n|frequency|headcount)$/i.test(name))) return false
  const isNamed =
    first?.holds === 'words' &&
    (isBlandHead(first.head) || holding(sheet, 'words').length > 1) &&
    !repeatsIn(first, [], sheet)
  return numbers.length === 0 || isLedger(sheet) || isNamed || isBlandHead(first?.head)
}

/** "How many desks?", where Desk is one of a column's values. One row may hold many desks, or be one, or be about one. */
function planHeld(things: Token, { words, sheet, filter }: Reader): Plan | undefined {
  const column = filter.values.find(({ by }) => by.includes(things))?.column
  if (!column) return undefined
  // A row whose role is Engineer is an engineer, but a booking whose room type is Suite is no suite.
  const isSort = column.words.every((word) => isSortWord(word) || isKind(word, sheet)) && isSortWord(column.head)
  const isEvent = isMoneyRow(things) || isAmong(things, sheet.titles)
  const quantities = quantitiesOf(sheet)
  if (quantities.length > 0 && !isEvent) {
    const measure = namedAmong(quantities, words.unread, sheet) ?? only(quantities)
    return measure && { wants: 'figure', take: 'sum', measure }
  }
  const isDone = /\b(?:were|been|did)\b/i.test(words.text) && words.unread.some((word) => isKind(word, sheet))
  const isOne = isEvent || isSort || column.head?.form === 'status'
  return isOne && !isDone && isOneEach(sheet) ? { wants: 'figure', take: 'count' } : undefined
}

export function planCount(phrase: Token[], reader: Reader): Plan | undefined {
  const { words, sheet, filter } = reader
  const isDistinct = words.take(/\b(?:different|distinct|unique)\b/) !== undefined
  // The things are "orders" in "sales orders", and "customers" in "customers placed orders".
  const verb = phrase.findIndex(
    (word, at) => isPlural(phrase[at - 1]?.text ?? '') && (isTie(word) || /ed$/.test(word.form)),
  )
  const plurals = phrase.slice(0, verb < 0 ? undefined : verb).filter(({ text }) => isPlural(text))
  const things =
    plurals.findLast((word) => words.isUnread(word)) ?? plurals.at(-1) ?? phrase.find(isPerson) ?? phrase.at(-1)
  if (!things) return undefined
  const own = phrase.slice(0, phrase.indexOf(things) + 1).filter((word) => words.isUnread(word))
  const summed = (measure?: Column): Plan | undefined =>
    measure && !isDistinct ? { wants: 'figure', take: 'sum', measure } : undefined
  if (!words.isUnread(things)) return isDistinct ? undefined : planHeld(things, reader)
  const isTitled = isListOf(things, sheet)
  const first = sheet.columns[0]
  const numbers = holding(sheet, 'numbers').filter((column) => column !== first && isAmong(things, column.words))
  const measure = measureIn(words.unread, {
    ...sheet,
    columns: sheet.columns.filter(
      (each) => each.holds !== 'numbers' || numbers.includes(each) || quantitiesOf(sheet).includes(each),
    ),
  })
  const named = namedAmong([...holding(sheet, 'words'), ...(first?.holds === 'numbers' ? [first] : [])], own, sheet)
  // A booking is no book, though the two have one stem.
  const isThing = ({ key, form }: Token) => key === things.key && form.endsWith('ing') === things.form.endsWith('ing')
  const column = named?.words.some(isThing) ? named : undefined
  if (measure?.by.includes(things) && !isMoney(measure.column) && !(isTitled && column)) {
    // "How many orders" is not the sum of "Order quantity".
    const isHead = isAmong(things, [measure.column.head ?? things]) || /count|number/i.test(measure.column.name)
    // A column headed "Floor" says which floor, and not how many.
    const isLabel =
      measure.column.words.length === 1 &&
      !/s$/i.test(measure.column.name) &&
      isPlural(things.text) &&
      !quantitiesOf(sheet).includes(measure.column)
    if (isLabel) return undefined
    if (isHead || !isKind(things, sheet)) {
      words.read(measure.by)
      return summed(measure.column)
    }
  }
  if (column) {
    words.read(naming(column, own, sheet))
    // A part of a table shows that names do not repeat only where they are what the table is a list of.
    const isListed = sheet.isWhole || isTitled || (column === first && sheet.rows.length > 1 && column.words.length > 1)
    // A ledger of returns names some orders, and is no list of them.
    const isAside = !isTitled && column !== first && isLedger(sheet)
    const isEach =
      isListed && !isAside && column.cells.length === sheet.rows.length && !repeatsIn(column, filter.where, sheet)
    // No query counts different names, so only names that each have one row can be counted.
    return isEach ? { wants: 'figure', take: 'count' } : undefined
  }
  const isOfPeople =
    isPerson(things) &&
    first &&
    (first.words.some(isPerson) || sheet.titles.some(isPerson)) &&
    !repeatsIn(first, filter.where, sheet)
  const isOfRows = isRowWord(things) && !(isPiece(things) && quantitiesOf(sheet).length > 0)
  if (isDistinct || !((isTitled && isOneEach(sheet)) || isOfRows || isOfPeople)) return undefined
  words.read([things])
  return { wants: 'figure', take: 'count' }
}
