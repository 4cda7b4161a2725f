// Counts, sums and extremes over all of a table's rows, which the librarian works out.
import { type Cell, type Passage, type RowQuery, type SourcedClaim, writeAmount } from '@scholar-swarm/sdk'
import type { Answer } from '../../evidence/outcome.ts'
import { namesOf } from '../../evidence/scope.ts'
import type { Desk } from '../../evidence/shelf.ts'
import { isPlural } from '../../question/clauses.ts'
import { coveredBy, keysOf, lacking, type Word, wordsOf } from '../../text/words.ts'
import { isRecord, tableKey } from './cells.ts'
import { highest, lowest, takeBound } from './comparisons.ts'
import { leadsInTotal, repeatsNames } from './repeatedNames.ts'
import { wordingOf } from './wording.ts'

const counting = /\bhow many\b|\b(?:number|count) of\b/i
const takings: [RegExp, RowQuery['take']][] = [
  [/\b(?:average|mean)\b/i, 'average'],
  [highest, 'max'],
  [lowest, 'min'],
  [/\b(?:total|sum|altogether|combined)\b/i, 'sum'],
]
const incidental = keysOf(
  'row entry record item line table list listed file sheet marked total number count overall across amount value',
)
/** A column that says how many things its row stands for. */
const quantity = /^(?:units|pieces|pcs|quantity|qty)\b|\b(?:units|quantity|qty|count)$|^(?:in )?stock$/i
const happened = /\b(?:were|been|did)\b/i

const isWhole = (text: string, asked: readonly Word[]) =>
  wordsOf(text).length > 0 && coveredBy(wordsOf(text), asked).size === wordsOf(text).length

/** Whether a question asks for one of a column's names, as "Which ferry…" does. */
const isChosenAmong = (question: string, column: string) =>
  /^\W*which\b/i.test(question) && isWhole(column, wordsOf(question).slice(0, 1))

/** The query that a question comes to for one table, if that accounts for all of its words. */
function queryFor(question: string, passages: readonly Passage[]): RowQuery | undefined {
  const [{ source, table, heading } = {} as Partial<Passage>] = passages
  const rows = passages.flatMap((passage) => passage.table?.rows ?? [])
  const cells = rows.flatMap((row) => row.cells)
  // Where the columns are periods, the rows are different measures, and no sum of them means anything.
  if (!source || !table || !rows.every(isRecord)) return undefined
  const bounded = takeBound(question)
  const phrase = bounded?.rest ?? question
  const [words, named] = takings.find(([sign]) => sign.test(phrase)) ?? []
  const asked = wordsOf(phrase.replace(counting, ' ').replace(words ?? /^$/, ' '))

  const columns = [...new Set(cells.map(({ column }) => column))]
  const isNumeric = (name: string) => cells.every(({ column, value }) => column !== name || value !== undefined)
  const values = new Map(
    cells
      .filter(({ column, text }) => isWhole(text, asked) && (!isNumeric(column) || /^\d{4}$/.test(text)))
      .map((cell) => [`${cell.column} ${cell.text.toLowerCase()}`, cell]),
  )
  const isPartOf = (cell: Cell, other: Cell) =>
    other.text.length > cell.text.length && isWhole(cell.text, wordsOf(other.text))
  const longest = [...values.values()].filter((cell, _, all) => !all.some((other) => isPartOf(cell, other)))
  const repeats = (field: 'column' | 'text') => new Set(longest.map((cell) => cell[field])).size < longest.length
  if (repeats('column') || repeats('text')) return undefined
  const isDenied = (text: string) =>
    new RegExp(String.raw`(?:\bnot|n['’]t|other than|except) (?:\w+ )?${RegExp.escape(text)}`, 'i').test(phrase)
  const where: RowQuery['where'] = longest.map(({ column, text }) => ({
    column,
    is: isDenied(text) ? '!=' : '=',
    value: text,
  }))

  const fits = columns
    .filter((name) => isNumeric(name) && !where.some(({ column }) => column === name))
    .map((name) => ({ name, fit: coveredBy(asked, wordsOf(name)).size }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
  const countedWords = wordsOf(phrase.split(counting)[1] ?? '').slice(0, 2)
  const [counted] = countedWords
  const measures = fits.filter(({ name }) => name !== columns[0] || !counting.test(phrase))
  if (measures[1] && measures[1].fit === measures[0]?.fit) return undefined
  const kind = [columns[0], table.caption, heading, namesOf(source)].join('; ')
  // "How many desk sales" counts rows, but "how many desks" counts what they hold, and one row may hold many.
  const things = countedWords.find(({ text }) => isPlural(text)) ?? counted
  const isHeld = things && !bounded && longest.some(({ text }) => lacking([things], text).length === 0)
  const quantities = isHeld ? columns.filter((name) => isNumeric(name) && quantity.test(name)) : []
  const column = measures[0]?.name ?? (quantities.length === 1 ? quantities[0] : undefined)
  const areRowsEvents = happened.test(phrase) && lacking(asked, kind).length < asked.length
  if (isHeld && !column && (quantities.length > 0 || areRowsEvents)) return undefined
  if (bounded && !column) return undefined
  if (bounded && column) where.push({ column, is: bounded.sign, value: String(bounded.bound.parts[0]) })
  // "How many units" adds a column up, and "how many orders" counts rows.
  const addsUp = column && counted && (lacking([counted], column).length === 0 || quantities.includes(column))
  const take = counting.test(phrase) && (!named || named === 'sum') ? (addsUp ? 'sum' : 'count') : named
  if (!take || (take !== 'count' && !column) || (take === 'count' && column && !bounded)) return undefined

  const [first = ''] = columns
  const countsNames = take === 'count' && things && lacking([things], first).length === 0
  if (countsNames && repeatsNames(first, { where }, passages)) return undefined
  const isOfOthers = lacking(countedWords, kind).length > 1
  if (take === 'count' && counted && !incidental.has(counted.key) && isOfOthers) return undefined
  const denial = where.some(({ is }) => is === '!=') ? 'not other except' : ''
  const chosen = columns.find((name) => isChosenAmong(question, name))
  const left = lacking(asked, kind, column, chosen, denial, ...where.flatMap((each) => [each.column, each.value]))
  if (left.some(({ key }) => !incidental.has(key))) return undefined
  return { source: source.id, table: table.index, where, take, ...(take !== 'count' && { column }) }
}

export async function answerByTally(
  question: string,
  passages: Passage[],
  { tools }: Desk,
): Promise<Answer | undefined> {
  const tables = Map.groupBy(passages, tableKey)
  const [query, rival] = [...tables.values()].flatMap((each) => queryFor(question, each) ?? [])
  const found = query && !rival ? await tools.rows(query) : undefined
  const passage = found?.passages[0]
  if (!query || !found?.result || !passage?.table) return undefined
  const matching = passage.table.rows.findIndex(({ index }) => found.rows.includes(index))
  const at = Math.max(0, matching)
  const tally = { query, result: found.result, hash: found.hash }
  const grounds = { quote: passage.text.split('\n')[at] ?? '', passage, tally }
  const claim: SourcedClaim = { ...grounds, text: wordingOf(grounds) ?? '' }
  if (!/^\W*(?:which|who)\b/i.test(question))
    return { text: writeAmount(found.result), amount: found.result, claims: [claim] }
  // A name is asked for, and only one row may hold the extreme.
  const label = passage.table.rows[at]?.label
  const isOne = (query.take === 'max' || query.take === 'min') && found.rows.length === 1
  const noun = wordsOf(question).slice(0, 1)
  const names = passage.table.rows[at]?.cells.filter(({ value }) => !value) ?? []
  const cell =
    names.find(({ column }) => isChosenAmong(question, column)) ??
    names.find(
      ({ column, text }) =>
        label?.includes(text) &&
        (/^\W*who/i.test(question) || lacking(noun, column, namesOf(passage.source)).length === 0),
    )
  return isOne && cell && leadsInTotal(cell.column, cell.text, query, tables.get(tableKey(passage)) ?? [])
    ? { text: cell.text, claims: [claim, { text: grounds.quote, quote: grounds.quote, passage }] }
    : undefined
}
