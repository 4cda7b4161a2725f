// A figure, a calculation or a tally in words. The words come from its cells alone, so a critic can make them again.
import {
  type Calculation,
  cellOf,
  dateIn,
  type Figure,
  isRecord,
  type Passage,
  type SourcedClaim,
  type Tally,
  writeAmount,
} from '@scholar-swarm/sdk'
import { financeTerms } from '../../evidence/finance.ts'
import { isPlural } from '../../question/clauses.ts'
import { periodsIn, withoutPeriods, writePeriod } from '../../text/periods.ts'
import { capitalise, clip, listOf } from '../../text/wording.ts'
import { keysOf, wordsOf } from '../../text/words.ts'
import { quarterOf } from './cells.ts'

type Cited = { figure: Figure; quote: string; passage: Passage }

/** What a figure is: whose, of what, and when. */
type Named = { whose: string; what: string; when: string; amount: string; was: 'was' | 'were' }

const mereTime = keysOf(
  'year fiscal financial period end ended date amount thousand million billion dollar usd m 000 january february march april june july august september october november december',
)

const singular = (word: string) => word.toLowerCase().replace(/s$/, '')
const commonWords = new Set(financeTerms.match(/\b[a-z]+\b/g)?.map(singular))

/** "NET INCOME" loses its capitals. A label with any word that could be a name or an acronym keeps them. */
function calmed(label: string): string {
  const isShouted = !/\p{Ll}/u.test(label) && label.match(/\p{L}+/gu)?.every((word) => commonWords.has(singular(word)))
  return isShouted ? capitalise(label.toLowerCase()) : label
}

/** Goes by a measure's head: "cost of sales" is one thing, and "earnings per share" are several. */
function isSeveral(label: string): boolean {
  const [head = ''] = label.split(/ ?[(,:]| (?:of|per|from|for|to|in|on|at|by|before|after|under|\p{Ll}{2,}ed)\b/u)
  return /\p{Ll}[^i]s$/u.test(head) && isPlural(head)
}

function whenOf(period: string, headers: string): string {
  const written = writePeriod(period)
  if (!/^\d\d? /.test(written)) return `in ${written}`
  return `${/\bended\b|statements? of (?:income|operations|earnings|cash)/i.test(headers) ? 'in the period to' : 'as of'} ${written}`
}

function nameOf({ figure, quote, passage }: Cited): Named | undefined {
  const found = cellOf(figure, quote, passage)
  if (!found) return undefined
  const { row, cell } = found
  const column = withoutPeriods(cell.column)
  const saysMore = wordsOf(column).some(({ key }) => !mereTime.has(key) && !/^\d+$/.test(key))
  const label = calmed(row.label.replace(/[\s:]+$/, '')) || 'Total'
  const section = row.section?.split(' > ').at(-1)?.replace(/:$/, '')
  const isTelling =
    section &&
    !label.toLowerCase().includes(section.toLowerCase()) &&
    (wordsOf(section).length <= 3 || wordsOf(label).length === 1)
  const details = [isTelling && section, saysMore && column].filter(Boolean)
  const { period } = figure
  // The researcher's period is only repeated where the table or its source bears it out.
  const stated = [
    cell.period,
    passage.source.period,
    ...periodsIn(`${cell.column}; ${label}; ${row.section}; ${passage.table?.caption}`),
  ]
  if (period && !stated.includes(period)) return undefined
  return {
    whose: passage.source.subject ?? '',
    what: clip(details.length > 0 ? `${label} (${details.join(', ')})` : label, 200),
    when:
      period && !periodsIn(label).includes(period)
        ? whenOf(quarterOf(cell, passage) ?? period, `${cell.column} ${passage.table?.caption}`)
        : '',
    amount: writeAmount(figure),
    was: !isRecord(row) && !saysMore && isSeveral(label) ? 'were' : 'was',
  }
}

const during = (when: string) => when && ` ${when}`

const signs: Record<string, string> = {
  '*': '×',
  '/': '÷',
  '-': '−',
  '&&': 'and',
  '<': 'is below',
  '>': 'is above',
  '<=': 'is at most',
  '>=': 'is at least',
  '==': 'is',
  abs: 'size of ',
  avg: 'average of ',
  sum: 'sum of ',
}

function calculated({ expression, operands, result }: Calculation<Passage>): string | undefined {
  const names = operands.map(nameOf).filter((name) => name !== undefined)
  const [a, b] = names
  if (!a || names.length < operands.length) return undefined
  const isOne = (key: keyof Named) => names.every((name) => name[key] === a[key])
  const whose = isOne('whose') && a.whose ? `${a.whose}: ` : ''
  const full = (name: Named) => `${whose || !name.whose ? '' : `${name.whose}, `}${name.what}${during(name.when)}`
  const shape = expression.replace(/\b[a-z]\w*\b(?!\()/g, (name) =>
    String(operands.findIndex((each) => each.name === name)),
  )
  const isInOrder = !/\d/.test(expression.replace(/ \* 100$/, ''))
  const amount = result && writeAmount(result)
  if (amount && shape === 'abs(0)' && isInOrder) return `${whose}${capitalise(full(a))} came to ${amount}.`
  if (amount && b && isInOrder && isOne('what') && isOne('whose')) {
    const isChange = shape === '0 - 1' ? result.unit !== '%' : shape === '(0 - 1) / abs(1) * 100' && result.unit === '%'
    const moved = /^-/.test(amount)
      ? `fell by ${amount.slice(1)}`
      : /[1-9]/.test(result.value)
        ? `rose by ${amount}`
        : 'did not change'
    if (isChange)
      return `${whose}${capitalise(a.what)} ${moved}, from ${b.amount}${during(b.when)} to ${a.amount}${during(a.when)}.`
    const [, taken, list] = /^(avg|sum)\((.*)\)$/.exec(shape) ?? []
    if (taken && list === names.map((_, at) => at).join(', '))
      return `${whose}${capitalise(a.what)} ${taken === 'avg' ? 'averaged' : 'added up to'} ${amount} over ${listOf(names.map(({ when }) => when.replace(/^(?:in|as of) /, '')))}.`
  }
  if (amount && b && isInOrder && shape === '0 / 1 * 100' && result.unit === '%')
    return `${whose}${capitalise(full(a))} ${a.was} ${amount} of ${full(b)}.`
  const spelled = expression.replace(/[a-z]\w*|&&|[<>=]=?|[*/]|(?<= )-/g, (token) => {
    const name = names[operands.findIndex((each) => each.name === token)]
    return name ? `${full(name)}${amount ? '' : `, at ${name.amount},`}` : (signs[token] ?? token)
  })
  const sentence =
    `${whose}${capitalise(spelled).replace(/\b\d{5,}\b/g, (value) => writeAmount({ value }))}${amount ? ` comes to ${amount}` : ''}`.replace(
      /,?$/,
      '.',
    )
  return clip(sentence, 1200)
}

const conditions = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
  contains: 'contains',
}
const dated = { ...conditions, '<': 'is before', '<=': 'is no later than', '>': 'is after', '>=': 'is no earlier than' }

function conditionOf({ column, is, value }: Tally['query']['where'][number]): string {
  return `${column} ${(dateIn(value) ? dated : conditions)[is]} ${value || 'empty'}`
}

const takings = { sum: 'The sum of', average: 'The average of', min: 'The lowest', max: 'The highest' }

function tallied({ query, result }: Tally, { source, table }: Passage): string {
  const where = listOf(query.where.map(conditionOf))
  const name = clip(table?.caption ?? source.title, 200)
  if (query.take === 'count' || query.take === 'rows') {
    return `${name} has ${writeAmount(result)} ${result.value === '1' ? 'row' : 'rows'}${where && ` where ${where}`}.`
  }
  return clip(
    `${takings[query.take]} ${query.column} in ${name}${where && `, where ${where},`} is ${writeAmount(result)}.`,
    1200,
  )
}

/** `undefined` for a claim that rests on anything but cells. */
export function wordingOf(claim: Omit<SourcedClaim, 'text'>): string | undefined {
  const { quote, passage, figure, calculation, tally } = claim
  if (tally) return tallied(tally, passage)
  if (calculation) return calculated(calculation)
  const name = figure && nameOf({ figure, quote, passage })
  return (
    name && `${name.whose && `${name.whose}: `}${capitalise(name.what)} ${name.was} ${name.amount}${during(name.when)}.`
  )
}
