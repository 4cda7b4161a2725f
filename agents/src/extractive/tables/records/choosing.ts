// "Which" and "who": the row, name or period that comes first.
import type { RowQuery } from '@scholar-swarm/sdk'
import { isPlural } from '../../../question/clauses.ts'
import { planCount } from './counting.ts'
import { readEvent, timeIn } from './dates.ts'
import { isUndatedEvent } from './filter.ts'
import { amountOf, isFlow } from './measures.ts'
import { type Grouping, isPerson, measureOf, type Plan, phraseAfter, type Reader } from './plan.ts'
import { type Column, holding, isAmong, isKind, namedAmong, naming, only, repeatsIn } from './sheet.ts'
import { oneOf, type Token } from './tokens.ts'

const isPersonColumn = oneOf(
  'name employee customer client rep salesperson assignee owner agent student member donor driver',
)
const isCalendar = oneOf('month quarter year')

function groupingOf(which: Token[], { words, sheet, filter }: Reader): Grouping | undefined {
  if (which[0]?.form === 'who') {
    const people = holding(sheet, 'words').filter(
      ({ words: own, head }) => isPersonColumn(head) && (own.length === 1 || isPerson(own[0])),
    )
    const column = only(people)
    if (column) return { column }
  }
  const phrase = phraseAfter(which, words).filter((word) => words.isUnread(word))
  const [unit] = phrase.filter(isCalendar)
  const time = unit === phrase[0] && unit ? (filter.time ?? timeIn(words, sheet)) : undefined
  const named = namedAmong(holding(sheet, 'words'), phrase, sheet)
  if (named) {
    const same = naming(named, phrase, sheet)
    words.read(same)
    return { column: named }
  }
  if (unit && time) {
    if (filter.values.some((value) => isUndatedEvent(value, words))) return undefined
    words.read([unit])
    readEvent(time, words, sheet)
    return { column: time, unit: unit.form === 'month' || unit.form === 'quarter' ? unit.form : 'year' }
  }
  const [first] = holding(sheet, 'words')
  const isOwnName = first && first === sheet.columns[0] && !repeatsIn(first, [], sheet)
  return isOwnName && isAmong(phrase[0], sheet.titles) ? { column: first } : undefined
}

type Operators = { extreme?: 'max' | 'min'; by?: Token[]; total?: Token[]; average?: Token[]; count?: Token[] }

export function planWhich(
  which: Token[],
  { extreme, by = [], total, average, count }: Operators,
  reader: Reader,
): Plan | undefined {
  const { words, sheet, filter } = reader
  const grouping = groupingOf(which, reader)
  if (!grouping || !extreme) return undefined
  const { column, unit } = grouping
  const isMost = /^(?:most|fewest|least)$/.test(by[0]?.form ?? '')
  const leader = (take: RowQuery['take'], measure?: Column): Plan => ({
    wants: 'leader',
    by: grouping,
    extreme,
    take,
    measure,
  })
  const phrase = phraseAfter(count ?? by, words)
  const isOfRows = phrase.some((word) => isPlural(word.text) || isPerson(word))
  const counted = (count || (isMost && isOfRows)) && !average ? planCount(phrase, reader) : undefined
  if (counted?.take === 'count') {
    // "The most sales" may be the most rows or the most money.
    const isEither = !count && phrase.some(({ form }) => form === 'sale')
    return isEither ? undefined : leader('count')
  }
  // "The largest order" is one row.
  const isOneRow = !isMost && !total && !average && phrase.some((word) => isKind(word, sheet) && !isPlural(word.text))
  const isBare = isOneRow && /^(?:larg|bigg|small)est$/.test(by[0]?.form ?? '')
  const measure =
    counted?.measure ??
    measureOf(reader)?.column ??
    (isBare || (total && phrase.length === 0) ? amountOf(sheet) : undefined)
  if (!measure || (count && !counted)) return undefined
  const repeats = unit !== undefined || repeatsIn(column, filter.where, sheet)
  const isSure = sheet.isWhole || column === sheet.columns[0]
  if ((!repeats && isSure) || (isBare && !unit)) return { wants: 'row', column, take: extreme, measure, agrees: false }
  if (average) return leader('average', measure)
  if (total || isMost || isFlow(measure)) return leader('sum', measure)
  return unit ? undefined : { wants: 'row', column, take: extreme, measure, agrees: true }
}
