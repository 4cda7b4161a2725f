// The numbers in a question, as conditions on the columns that they stand beside.
import { type FoundAmount, findAmounts, fullValue, unitOfSign } from '@scholar-swarm/sdk'
import { opposite, type Sign } from '../signs.ts'
import { amountOf, isMoney, type Measure, measureIn } from './measures.ts'
import { type Column, type Condition, currencyOf, holding, isKind, only, type Sheet } from './sheet.ts'
import { isGrammar, type Token, type Words } from './tokens.ts'
import { takeDenial } from './values.ts'

const leading: [RegExp, Sign][] = [
  [/(?:\bat least|\bno (?:less|fewer) than|>=|≥) ?$/i, '>='],
  [/(?:\bat most|\bno more than|\bup to|<=|≤) ?$/i, '<='],
  [/(?:\b(?:(?:great|high|larg|bigg|long|old)er than|more than|above|over|exceed(?:s|ed|ing)?)|>) ?$/i, '>'],
  [/(?:\b(?:(?:low|small|few|short|young)er than|less than|below|under)|<) ?$/i, '<'],
]
const trailing: [RegExp, Sign][] = [
  [/^(?: \w+)?? or (?:more|higher|greater|above|over)\b/i, '>='],
  [/^(?: \w+)?? or (?:less|fewer|lower|below|under)\b/i, '<='],
]

type Limit = { is: Sign | '='; amount: FoundAmount }
export type Bound = { column: Column; where: Condition[]; by: Token[] }

/** Reads the words that make limits of one amount, or of it and the next. */
function limitsAt(amount: FoundAmount, next: FoundAmount | undefined, words: Words) {
  const [before, after] = [words.text.slice(0, amount.start), words.text.slice(amount.end)]
  const between = /\bbetween $/i.exec(before)
  if (between && next && words.text.slice(amount.end, next.start) === ' and ') {
    const limits: Limit[] = [
      { is: '>=', amount },
      { is: '<=', amount: next },
    ]
    // In "between 10 and 20 thousand", the first number may or may not have the scale.
    return amount.scale === next.scale ? { limits, by: words.within(between.index, next.end) } : undefined
  }
  const [lead, sign] = leading.find(([pattern]) => pattern.test(before)) ?? []
  const [tail, later] = lead ? [] : (trailing.find(([pattern]) => pattern.test(after)) ?? [])
  const end = amount.end + (tail?.exec(after)?.[0].length ?? 0)
  words.read(tail ? words.within(amount.end, end).slice(-2) : [])
  const limits: Limit[] = [{ is: sign ?? later ?? '=', amount }]
  return { limits, by: words.within(lead ? before.search(lead) : amount.start, amount.end) }
}

/** The column that is named right after some words, or else right before them. */
function beside(by: readonly Token[], words: Words, sheet: Sheet): Measure | undefined {
  const runOf = (side: Token[]) => {
    const end = side.findIndex((word) => !words.isUnread(word) || isGrammar(word))
    return side.slice(0, end < 0 ? undefined : end)
  }
  const before = words.before(by)
  const lead = before.slice(
    Math.max(
      0,
      before.findIndex((word) => !isGrammar(word) && word.form !== 'not'),
    ),
  )
  for (const [run, all] of [words.after(by), lead].map((side) => [runOf(side), side] as const)) {
    // A header may have small words of its own, as "Units in stock" does.
    for (const near of [run, all.slice(0, 3).filter((word) => words.isUnread(word))]) {
      const found = run[0] && measureIn(near, sheet)
      if (run[0] && found?.by.includes(run[0])) return found
    }
  }
  return undefined
}

/** Whether a column's cells can be held against an amount as it is written. */
function isComparable({ unit, scale }: FoundAmount, column: Column, sheet: Sheet, where: readonly Condition[]) {
  const currency = isMoney(column) ? currencyOf(sheet) : undefined
  const chosen = where.find((each) => each.column === currency?.name && each.is === '=')?.value
  const signs = chosen ? [chosen] : (currency?.cells.map(({ text }) => text) ?? [])
  const units = new Set([...signs.map(unitOfSign), ...column.cells.map((cell) => cell.unit)].filter(Boolean))
  const isScaled = column.cells.some((cell) => cell.scale)
  const fits = !unit || units.has(unit) || (units.size === 0 && unit !== '%' && isMoney(column))
  return fits && units.size < 2 && (!isScaled || scale !== undefined)
}

/** `undefined` if a number cannot be told to be about one column. */
export function takeBounds(words: Words, sheet: Sheet, where: readonly Condition[]): Bound[] | undefined {
  const bounds: Bound[] = []
  const amounts = findAmounts(words.text)
  const signed = words.take(/\b(?:negative|positive)\b/)
  const zero: FoundAmount = { value: '0', start: 0, end: 0 }
  for (const [at, amount] of [...amounts, ...(signed ? [zero] : [])].entries()) {
    if (!words.within(amount.start, amount.end).every((word) => words.isUnread(word))) continue
    const { limits = [], by = [] } =
      (amount === zero
        ? { limits: [{ is: signed?.[0]?.form === 'negative' ? '<' : '>', amount } satisfies Limit], by: signed }
        : limitsAt(amount, amounts[at + 1], words)) ?? {}
    words.read(by)
    const [first, second] = limits
    const named = beside(by, words, sheet)
    const lead = words.before(by).find((word) => !isGrammar(word))
    const isOfMoney = amount.unit !== undefined && amount.unit !== '%'
    const isAge = !amount.unit && /^(?:are|is|aged)$/.test(words.before(by)[0]?.text ?? '')
    const implied = only(
      holding(sheet, 'numbers').filter((each) => (isOfMoney ? isMoney(each) : isAge && /^age$/i.test(each.name))),
    )
    const column =
      named?.column ??
      (first?.is === '=' ? undefined : (implied ?? (isKind(lead, sheet) || isOfMoney ? amountOf(sheet) : undefined)))
    if (!first || !column || !limits.every((each) => isComparable(each.amount, column, sheet, where))) return undefined
    // "The 5 salaries" gives no salary, as "a salary of 5" does.
    const isStated = /\b(?:of|is|was|exactly) $/i.test(words.text.slice(0, amount.start))
    if (first.is === '=' && !isStated && !named?.by.includes(words.before(by)[0] as Token)) return undefined
    words.take(/\bexactly\b/)
    const isDenied = !second && takeDenial(by, words, column.words)
    const signOf = (is: Limit['is']) => (!isDenied ? is : is === '=' ? '!=' : opposite[is])
    words.read(named?.by.filter((word) => !isKind(word, sheet)) ?? [])
    bounds.push({
      column,
      by: named?.by ?? [],
      where: limits.map(({ is, amount }) => ({
        column: column.name,
        is: signOf(is),
        value: fullValue(amount).toFixed(),
      })),
    })
  }
  return bounds
}
