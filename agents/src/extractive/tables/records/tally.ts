// Counts, sums and extremes over all of a table's rows, which the librarian works out.
import {
  type Amount,
  Exact,
  fullValue,
  type Passage,
  type RowQuery,
  RowQueryError,
  type Source,
  type SourcedClaim,
  writeAmount,
} from '@scholar-swarm/sdk'
import type { Answer, Outcome } from '../../../evidence/outcome.ts'
import { stands } from '../../../evidence/scope.ts'
import type { Desk } from '../../../evidence/shelf.ts'
import { periodsIn } from '../../../text/periods.ts'
import { remembering } from '../../../text/terms.ts'
import { cellsOf, type Located, tableKey } from '../cells.ts'
import { claimOf, claimOfCell, type Format, rounded, termOf } from '../terms.ts'
import { wordingOf } from '../wording.ts'
import { type Group, groupsOf } from './groups.ts'
import { otherPartsOf } from './parts.ts'
import type { Grouping } from './plan.ts'
import { type Request, requestOf } from './request.ts'
import { cellIn, rowsWhere, sheetOf } from './sheet.ts'

/** Each group is a query and a claim of its own. */
const maxGroups = 24
const maxConditions = 8

async function tallyOf(query: RowQuery, { tools }: Desk, places?: number) {
  const found = query.where.length > maxConditions ? undefined : await tools.rows(query)
  const passage = found?.passages[0]
  if (!found || !passage?.table) return undefined
  const { result: exact, hash, matched, rows } = found
  const isRounded = query.take === 'average' || (places !== undefined && query.take !== 'count')
  const result = exact && isRounded ? { ...exact, value: rounded(new Exact(exact.value), places, 0) } : exact
  const at = Math.max(
    0,
    passage.table.rows.findIndex(({ index }) => rows.includes(index)),
  )
  const grounds = result && { quote: passage.text.split('\n')[at] ?? '', passage, tally: { query, result, hash } }
  const claim: SourcedClaim | undefined = grounds && { ...grounds, text: wordingOf(grounds) ?? '' }
  return { result, claim, matched, passage, row: rows.length === 1 ? passage.table.rows[at] : undefined }
}

/** Each group's tally, if the groups and the rows that have no name are all the rows. */
async function talliesOf(groups: Group[], { column }: Grouping, query: RowQuery, desk: Desk) {
  // The query over all groups also refuses a column that mixes units.
  const all = groups.length > 0 && groups.length <= maxGroups ? await tallyOf(query, desk) : undefined
  if (!all) return undefined
  const unnamed = await tallyOf(
    { ...query, where: [...query.where, { column: column.name, is: '=', value: '' }] },
    desk,
  )
  let left = all.matched - (unnamed?.matched ?? 0)
  const tallies: { name: string; result: Amount; claim: SourcedClaim }[] = []
  for (const { name, where } of groups) {
    const { result, claim, matched = 0 } = (await tallyOf({ ...query, where: [...query.where, ...where] }, desk)) ?? {}
    left -= matched
    if (result && claim) tallies.push({ name, result, claim })
  }
  return left === 0 ? tallies : undefined
}

async function leaderOf({ sheet, query }: Request, by: Grouping, extreme: 'max' | 'min', desk: Desk) {
  // A name that has none of the rows has the fewest.
  const isLeast = extreme === 'min' && query.take !== 'average'
  const own = query.where.filter(({ column }) => column === by.column.name)
  const groups = groupsOf(by, isLeast || !sheet.isWhole ? own : query.where, sheet)
  const tallies =
    isLeast && !sheet.isWhole && query.where.length > 0 ? undefined : await talliesOf(groups, by, query, desk)
  if (!tallies || (isLeast && tallies.length < groups.length)) return undefined
  const sign = extreme === 'max' ? -1 : 1
  const [first, second] = tallies.sort((a, b) => sign * fullValue(a.result).cmp(fullValue(b.result)))
  const isTied = first && second && fullValue(first.result).eq(fullValue(second.result))
  return first && !isTied ? { text: first.name, claims: tallies.map(({ claim }) => claim) } : undefined
}

function answerOfCell(located: Located, format: Format): Answer {
  const { text, value } = located.cell
  const made = value ? claimOf(termOf(located), format) : undefined
  // A year or a code is given as it is written.
  if (!made?.amount || /year|\b(?:id|no|number|code)$/i.test(located.cell.column))
    return { text, claims: [claimOfCell(located)] }
  return { text: writeAmount(made.amount), amount: made.amount, claims: [made.claim] }
}

async function answerOf(request: Request, desk: Desk, format: Format): Promise<Answer | undefined> {
  const { query } = request
  if (request.wants === 'leader') return leaderOf(request, request.by, request.extreme, desk)
  const { result, claim, row, passage, matched } = (await tallyOf(query, desk, format.places)) ?? {}
  if (request.wants === 'field') {
    const cell = row && matched === 1 && cellIn(row, request.column.name)
    const located = passage && cellsOf(passage).find((each) => each.cell === cell)
    return located && answerOfCell(located, format)
  }
  if (!result || !claim) return undefined
  if (request.wants === 'figure') return { text: writeAmount(result), amount: result, claims: [claim] }
  const name = row && cellIn(row, request.column.name)?.text
  if (!name) return undefined
  const extreme = query.take === 'max' ? 'max' : 'min'
  const inTotal =
    request.agrees && (await leaderOf({ ...request, query: { ...query, take: 'sum' } }, request, extreme, desk))
  const { quote } = claim
  return inTotal === false || inTotal?.text === name
    ? { text: name, claims: [claim, { text: quote, quote, passage: claim.passage }] }
    : undefined
}

/** A period in which a table has no row at all is one that it does not cover. */
async function isCovered({ sheet, query }: Request, desk: Desk): Promise<boolean> {
  const isTime = (name: string) => sheet.columns.some((each) => each.name === name && /dates|years/.test(each.holds))
  const where = query.where.filter(({ column, value }) => value && isTime(column))
  if (rowsWhere(sheet, where).length > 0) return true
  const { source, table } = query
  return !sheet.isWhole && Boolean((await desk.tools.rows({ source, table, where, take: 'count' }))?.matched)
}

/** No claim can add up several tables, so each gives its own figure, and there is no answer. */
async function byParts(
  { wants, query }: Request,
  others: RowQuery[],
  desk: Desk,
  { places }: Format,
): Promise<Outcome> {
  const near: SourcedClaim[] = []
  for (const part of wants === 'figure' && others.length < maxGroups ? [query, ...others] : []) {
    const { claim } = (await tallyOf(part, desk, places)) ?? {}
    if (claim) near.push(claim)
  }
  return { near }
}

/** `undefined` where the question is not one for a tally, so that a cell may still answer it. */
export async function answerByTally(
  question: string,
  named: readonly Source[],
  passages: Passage[],
  given: Desk,
  format: Format,
): Promise<Outcome | undefined> {
  // Each query reads a whole table, so none is put twice.
  const rows = remembering(Number.POSITIVE_INFINITY, (query) => given.tools.rows(JSON.parse(query)))
  const desk = { ...given, tools: { ...given.tools, rows: (query: RowQuery) => rows(JSON.stringify(query)) } }
  try {
    const requests: Request[] = []
    const standing = passages.filter((passage) => stands(passage, periodsIn(question)[0], desk.today))
    for (const table of Map.groupBy(standing, tableKey).values()) {
      const sheet = sheetOf(table)
      const request = sheet && requestOf(question, sheet)
      if (request && (await isCovered(request, desk))) requests.push(request)
    }
    const titled = requests.filter(({ isTitled }) => isTitled)
    const [request, rival] = titled.length > 0 ? titled : requests
    if (!request || request.query.where.length > maxConditions) return undefined
    const others = await otherPartsOf(request, { question, named, desk })
    if (!others) return { near: [] }
    if (others.length > 0) return request.wants === 'field' ? undefined : await byParts(request, others, desk, format)
    const answer = rival ? undefined : await answerOf(request, desk, format)
    return answer && { answer, near: [] }
  } catch (error) {
    if (error instanceof RowQueryError) return undefined
    throw error
  }
}
