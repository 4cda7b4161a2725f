// The words of a question that are in a table's cells, as conditions on its rows.
import { dateIn } from '@scholar-swarm/sdk'
import { isPlural } from '../../../question/clauses.ts'
import { findPeriods } from '../../../text/periods.ts'
import { isStopWord } from '../../../text/terms.ts'
import { isTime } from './measures.ts'
import {
  type Column,
  type Condition,
  holding,
  isAmong,
  isKind,
  isPlaceholder,
  namedAmong,
  naming,
  only,
  type Sheet,
  valuesIn,
} from './sheet.ts'
import { isGrammar, oneOf, type Token, tokensOf, type Words } from './tokens.ts'

export type Named = { column: Column; value: string; by: Token[] }

const denying =
  /(?:\bnot|\bnon|neither|excluding|except|outside|without|other than|apart from|besides|not counting|not including)$/i
const isOperator = oneOf('max min maximum minimum highest lowest average mean sum total count')
const isJoint = oneOf('and or nor')
const isLacking = oneOf('no without missing blank empty')
const directions: [column: ReturnType<typeof oneOf>, cue: ReturnType<typeof oneOf>][] = [
  [oneOf('from origin sender departure'), oneOf('from')],
  [oneOf('to destination recipient arrival'), oneOf('to')],
]

/** Reads the denial that stands before some words, if only small words and `passed` ones come between. */
export function takeDenial(by: readonly Token[], words: Words, passed: readonly Token[] = []): boolean {
  for (const word of words.before(by)) {
    const { 0: denial, index = 0 } = denying.exec(words.text.slice(0, word.end)) ?? {}
    if (denial && words.isUnread(word)) {
      words.read(words.within(index, word.end))
      return true
    }
    if (!words.isUnread(word) || !(isGrammar(word) || isAmong(word, passed) || word.form === 'yet')) break
  }
  return false
}

const isFlag = ({ cells }: Column) => cells.every(({ text }) => /^(?:y(?:es)?|no?|true|false)$/i.test(text))

/** Of the columns that hold one value, the one that the words around it mean. */
function columnMeant(found: readonly Named[], words: Words, sheet: Sheet): Named | undefined {
  const by = found[0]?.by ?? []
  const [lead] = words.before(by).filter(({ form }) => form !== 'the')
  const nearest = (side: Token[]) => side.filter((word) => !isGrammar(word)).slice(0, 1)
  const around = [...nearest(words.before(by)), ...words.after(by).slice(0, 1)]
  const directionOf = ({ name }: Column) => directions.find(([isOf]) => isOf(tokensOf(name)[0]))
  const cued = found.filter(
    ({ column }) => directionOf(column)?.[1](lead) || around.some((word) => isAmong(word, column.words)),
  )
  const isOtherwiseCued = directions.some(
    (each) => each[1](lead) && sheet.columns.some((column) => directionOf(column) === each),
  )
  return only(cued.length > 0 || isOtherwiseCued ? cued : found.filter(({ column }) => !directionOf(column)))
}

/** Whether other cells hold the value too: as one of a list, or as "Senior Engineer" is one of the "engineers". */
function isAlsoWithin({ column, value, by }: Named): boolean {
  const last = by.at(-1)?.text ?? ''
  const isCommon = isPlural(last) && !isPlural(value)
  const edge = isCommon ? ' ' : '(?:[;,|/(:]| -) ?'
  const within = new RegExp(`(?:^|${edge})${RegExp.escape(value)}(?:$| ?${edge})`, 'i')
  return column.cells.some(({ text }) => text.length > value.length + 1 && within.test(text))
}

/** The values that a question spells out, longest first. `undefined` if one of them could be meant in two ways. */
export function takeValues(words: Words, sheet: Sheet): Named[] | undefined {
  const isPartOfPeriod = (by: Token[]) =>
    findPeriods(words.text).some(({ start, end }) => {
      const written = words.within(start, end)
      return written.length > by.length && by.every((word) => written.includes(word)) && holding(sheet, 'dates')[0]
    })
  // "Story points" is a column, though Story is a value too.
  const headers = sheet.columns.flatMap((column) => words.spelling(column.words))
  const candidates = holding(sheet, 'words')
    .filter((column) => !isFlag(column))
    .flatMap((column) =>
      valuesIn(column, sheet.rows).flatMap((value) =>
        words.spelling(tokensOf(value)).map((by): Named => ({ column, value, by })),
      ),
    )
    .filter(({ column, value, by }) => {
      if (
        headers.some(
          (header) =>
            header.length > by.length && by.every((word) => header.includes(word)) && !isAmong(by[0], column.words),
        )
      )
        return false
      const [lead] = words.before(by).filter(({ form }) => form !== 'number')
      // A bare number is a value only after its column's name, and a small word only as its cell writes it.
      if (/^[\d.,]+$/.test(value)) return isAmong(lead, column.words) || isKind(lead, sheet)
      const word = only(by)
      const isSmall = word && (isStopWord(word.text.toLowerCase()) || isOperator(word))
      // "In May" is a time, though a cashier may be called May.
      const isMonth = /^(?:in|during)$/.test(lead?.form ?? '') && dateIn(`${value} 2000`) && !isTime(column)
      return !isMonth && !isPartOfPeriod(by) && (!isSmall || (lead && /\p{Lu}/u.test(value) && by[0]?.text === value))
    })
    .sort((a, b) => b.by.length - a.by.length)
  const taken: Named[] = []
  for (const same of Map.groupBy(candidates, ({ by }) => `${by[0]?.start} ${by.length}`).values()) {
    const by = same[0]?.by ?? []
    if (!by.every((word) => words.isUnread(word))) continue
    const named = columnMeant(same, words, sheet)
    const isHeader = by.every((word) => holding(sheet, 'numbers').some((column) => isAmong(word, column.words)))
    const isUpTo =
      named && isTime(named.column) && /\b(?:as (?:of|at)|by|to) $/i.test(words.text.slice(0, by[0]?.start))
    if (!named || isUpTo || isAlsoWithin(named) || (isHeader && by.length === 1)) return undefined
    words.read(by)
    taken.push(named)
  }
  return taken.sort((a, b) => (a.by[0]?.start ?? 0) - (b.by[0]?.start ?? 0))
}

/** No query can say "or", so one of several values is none of the column's others. */
function oneAmong(column: Column, values: readonly Named[], sheet: Sheet): Condition[] {
  const wanted = values.filter((each) => each.column === column).map(({ value }) => value)
  const others = valuesIn(column, sheet.rows).filter((value) => !wanted.includes(value))
  if (column.cells.length < sheet.rows.length) others.push('')
  return others.map((value) => ({ column: column.name, is: '!=', value }))
}

/** `undefined` where it is unclear how two values go together. */
export function conditionsOn(values: readonly Named[], words: Words, sheet: Sheet): Condition[] | undefined {
  const where: Condition[] = []
  const alternatives = new Set<Column>()
  for (const [at, { column, value, by }] of values.entries()) {
    const earlier = values[at - 1]
    const between = earlier ? words.within(earlier.by.at(-1)?.end ?? 0, by[0]?.start ?? 0) : []
    const isListed = earlier?.column === column && between.every((word) => isJoint(word) || isGrammar(word))
    if (isListed) words.read(between)
    const passed = [...column.words, ...sheet.titles]
    const isDenied = isListed ? where.at(-1)?.is === '!=' : takeDenial(by, words, passed)
    // In "excluding cancelled Tea orders", the denial may be of both values together.
    if (!isListed && earlier && between.length === 0 && where.at(-1)?.is === '!=') return undefined
    if (isListed && !isDenied && sheet.isWhole && between.some(({ form }) => form === 'or')) alternatives.add(column)
    else if (where.some((other) => other.column === column.name && (other.is === '=' || !isDenied))) return undefined
    where.push({ column: column.name, is: isDenied ? '!=' : '=', value })
  }
  const plain = where.filter(({ column }) => ![...alternatives].some(({ name }) => name === column))
  return [...plain, ...[...alternatives].flatMap((column) => oneAmong(column, values, sheet))]
}

/** "Remote" or "not remote", for a column of that name that holds yes and no. */
export function takeFlags(words: Words, sheet: Sheet): Condition[] {
  return holding(sheet, 'words')
    .filter(isFlag)
    .flatMap((column): Condition | [] => {
      const [by] = words.spelling(column.words)
      const value = only(valuesIn(column, sheet.rows).filter((text) => /^[yt]/i.test(text)))
      // "The amount of Gift Aid" is no filter, though "the amount of billable work" is.
      const isMeasured =
        by &&
        words.before(by)[0]?.form === 'of' &&
        !words
          .after(by)
          .slice(0, 1)
          .some((word) => !isGrammar(word))
      if (!by || !value || isMeasured) return []
      words.read(by)
      return { column: column.name, is: takeDenial(by, words) ? '!=' : '=', value }
    })
}

/** "With no assignee", or "without a bonus". A column that has other ways of saying none is left unread. */
export function takeBlanks(words: Words, sheet: Sheet): Condition[] {
  return words.unread.flatMap((cue): Condition | [] => {
    const isDenial = cue.form === 'not' && words.after([cue])[0]?.form === 'have'
    if (!isLacking(cue) && !isDenial) return []
    const rest = words.after([cue])
    const from = rest.findIndex((word) => !isGrammar(word))
    const end = rest.findIndex((word, at) => at > from && (isGrammar(word) || !words.isUnread(word)))
    const phrase = rest.slice(from, end < 0 ? undefined : end).filter((word) => words.isUnread(word))
    const column = namedAmong(sheet.columns, phrase, sheet)
    const by = column ? naming(column, phrase, sheet) : []
    if (!column || by[0] !== rest[from] || isFlag(column)) return []
    const hasBlanks = column.cells.length < sheet.rows.length
    const hasZeros = column.cells.some(({ value }) => Number(value) === 0)
    if (!sheet.isWhole || (hasBlanks && hasZeros) || column.cells.some(isPlaceholder)) return []
    words.read([cue, ...by])
    return { column: column.name, is: '=', value: hasZeros ? '0' : '' }
  })
}
