// What a question asks of one table of records. Every word of it must be accounted for.
import type { RowQuery } from '@scholar-swarm/sdk'
import { planWhich } from './choosing.ts'
import { planCount } from './counting.ts'
import { isDatedBy } from './dates.ts'
import { readFilter } from './filter.ts'
import { addsUp, amountOf, isFlow, isLedger, isMoney, measureIn, spansTime, spansYears } from './measures.ts'
import { type Asking, isTie, measureOf, type Plan, phraseAfter, type Reader } from './plan.ts'
import { holding, isAmong, isKind, namedAmong, naming, repeatsIn, type Sheet } from './sheet.ts'
import { isGrammar, isLogic, oneOf, type Token, tokensOf, Words } from './tokens.ts'

export type Request = Asking & { sheet: Sheet; query: RowQuery; isTitled: boolean }

const isIncidental = oneOf(
  'what and listed marked recorded total overall across altogether among currently please tell me show',
)
/** Nouns for the table itself. After a name they are verbs, as in "did Igor file". */
const isTableWord = oneOf('row entry record line table list file sheet spreadsheet data')

function planField({ words, sheet, filter }: Reader): Plan | undefined {
  const others = sheet.columns.filter(({ name }) => !filter.where.some(({ column }) => column === name))
  const asked = words.unread.filter((word) => !isAmong(word, sheet.titles))
  const column = namedAmong(others, asked, sheet)
  const isOne =
    (filter.values.length > 0 || filter.time) &&
    filter.bounds.length === 0 &&
    filter.where.every((each) => each.is !== '!=' || sheet.withoutSummaries.includes(each))
  const unfit = column?.holds === 'numbers' ? /^\W*(?:when|where|who|which)\b/i : /^\W*(?:when|where|how)\b/i
  if (!column || !isOne || unfit.test(words.text)) return undefined
  words.read(naming(column, asked, sheet))
  return { wants: 'field', column, take: 'rows' }
}

function planOf(reader: Reader, headers: readonly Token[]): Plan | undefined {
  const { words, sheet, filter } = reader
  const take = (pattern: RegExp) => words.take(pattern, headers)
  const much = take(/\bhow much(?: money)?\b/)
  const count = take(/\bhow many\b|\b(?:number|count) of\b|^count\b/)
  const average = take(/\b(?:average|mean|avg)\b/)
  const highest = take(/\b(?:(?:larg|high|great|bigg)est|most|max(?:imum)?)\b/)
  const lowest = take(/\b(?:(?:small|low|few)est|least|min(?:imum)?)\b/)
  const total = take(/\b(?:total|sum|altogether|combined)\b/)
  if (highest && lowest) return undefined
  const extreme = highest ? 'max' : lowest ? 'min' : undefined
  const which = take(/^\W*(?:(?:in|for) )?(?:which|who)\b|^what(?! (?:is|was|are|were)\b|['’])/)
  const isTotalled = total || headers.some(({ form }) => form === 'total')
  if (which && !extreme) return total || average || count ? undefined : planField(reader)
  if (which) return planWhich(which, { extreme, by: highest ?? lowest, total, average, count }, reader)
  // The highest total and the average count are each two steps.
  if (extreme && (total || average)) return undefined
  if (count) {
    const plan = planCount(phraseAfter(count, words), reader)
    const other = extreme ?? (average && 'average')
    // Where each row is a period's figure, a question with no period may ask for the latest and not for their sum.
    if (plan?.take === 'sum' && !other && !filter.time && !isLedger(sheet) && spansTime(sheet, filter.where))
      return undefined
    return !other ? plan : plan?.take === 'sum' ? { ...plan, take: other } : undefined
  }
  const isSize = /^(?:larg|bigg|small)est$/.test((highest ?? lowest)?.[0]?.form ?? '')
  const isBare = words.unread.every((word) => isGrammar(word) || isIncidental(word) || (isSize && isKind(word, sheet)))
  const named = measureIn(words.unread, sheet)?.column
  const isImplied = named && (much || isFlow(named)) && isLedger(sheet) && filter.where.length > 0
  const taken = extreme ?? (average ? 'average' : isTotalled || isImplied ? 'sum' : undefined)
  if (!taken) return planField(reader)
  const measure = measureOf(reader)?.column ?? (isBare && (total || isSize) ? amountOf(sheet) : undefined)
  return measure && { wants: 'figure', take: taken, measure }
}

/** Whether the words that are left only say what the rows are. */
function isAccountedFor(plan: Plan, { words, sheet, filter }: Reader, headers: readonly Token[]): boolean {
  const used = sheet.columns.filter(
    (column) =>
      column === plan.measure ||
      filter.values.some((each) => each.column === column) ||
      filter.where.some((each) => each.column === column.name),
  )
  const isRowByRow = /average|max|min/.test(plan.take) || filter.bounds.length > 0
  const isOfRows = (word: Token | undefined) => {
    // The average order is not the average row, where an order takes several.
    const columns = holding(sheet, 'words').filter((column) => word && naming(column, [word], sheet).length > 0)
    const isSplit = columns.some((column) => repeatsIn(column, filter.where, sheet))
    const isGrouped = /^(?:by|each)$/.test(words.before(word ? [word] : [])[0]?.form ?? '')
    return isKind(word, sheet) && !isGrouped && !(isSplit && (isRowByRow || !isAmong(word, sheet.titles)))
  }
  return words.unread.every((word) => {
    const [next] = words.after([word])
    if (word.form === 'per') return plan.take === 'average' && isOfRows(next)
    // With a capital, a small word is a name that no cell at hand has, such as the department IT.
    const isName = word.start > 0 && word.text !== 'I' && /^\p{Lu}/u.test(word.text)
    if (isName && (isGrammar(word) || isIncidental(word)) && word.form !== 'what' && word.form !== 'total') return false
    if (isLogic(word)) return headers.includes(word)
    if (word.form === 'one') return word.text === 'ones'
    if (isGrammar(word) || isIncidental(word)) return true
    if (isTableWord(word) && isGrammar(words.before([word])[0])) return true
    // "Held in Leeds" only leads to a value. In "How many orders were held?" it is a condition.
    const beside = [words.after([word]).find((each) => !isGrammar(each)), words.before([word])[0]]
    const isTying = /^(?:placed?|ma[dk]e)$/.test(word.form) || beside.some((each) => each && !words.isUnread(each))
    if (isTie(word) && isTying) return true
    return used.some((column) => isAmong(word, column.words) || isAmong(word, tokensOf(column.name))) || isOfRows(word)
  })
}

export function requestOf(question: string, sheet: Sheet): Request | undefined {
  const words = new Words(question)
  // In "Average rating" or "Max load", the first word is a part of the column's name.
  const headers = holding(sheet, 'numbers')
    .flatMap((column) => words.spelling(column.words))
    .filter((run) => run.length > 1 || (run[0]?.form === 'total' && isKind(words.before(run)[0], sheet)))
    .flat()
  const filter = readFilter(words, sheet)
  const reader = filter && { words, sheet, filter }
  const plan = reader && planOf(reader, headers)
  if (!plan || !isAccountedFor(plan, reader, headers)) return undefined
  const { take, measure, ...asking } = plan
  if (take === 'sum' && measure && !addsUp(measure, sheet, filter.where)) return undefined
  if (filter.time && measure && !isDatedBy(measure, filter.time, sheet)) return undefined
  // Pupils in 2023 and pupils in 2024 may be the same ones, and a total with no period may be one year's.
  const isOfYears = take === 'sum' && !isLedger(sheet) && spansYears(sheet, filter.where)
  const isYearly = plan.wants === 'leader' && plan.by.unit !== undefined
  if (
    isOfYears &&
    !isYearly &&
    !/\b(?:sum|combined|all years)\b/i.test(question) &&
    !(filter.time && measure && isMoney(measure))
  )
    return undefined
  const query = {
    source: sheet.source.id,
    table: sheet.index,
    where: filter.where,
    take,
    ...(measure && { column: measure.name }),
  }
  return { ...asking, sheet, query, isTitled: words.all.some((word) => isAmong(word, sheet.titles)) }
}
