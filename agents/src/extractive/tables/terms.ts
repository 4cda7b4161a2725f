// Arithmetic over cells, on its way to becoming a claim.
import {
  type Amount,
  calculate,
  Exact,
  type Figure,
  fullValue,
  type Operand,
  type Passage,
  type SourcedClaim,
} from '@scholar-swarm/sdk'
import type { Located } from './cells.ts'
import { wordingOf } from './wording.ts'

export type Term = {
  /** An expression, with cells where its operands will be. */
  parts: (string | Located)[]
  /** An `amount` has its cells' unit and scale, and `points` are a difference of percentages. */
  kind: 'amount' | 'ratio' | 'percent' | 'points' | 'number'
}

export type Format = { places?: number; scale?: number; inPercent?: boolean }

export const cellsIn = ({ parts }: Term) => parts.filter((part) => typeof part !== 'string')

export const termOf = (located: Located): Term => ({
  parts: [located],
  kind: located.cell.unit === '%' ? 'percent' : 'amount',
})

/** Whether a term needs no brackets: one cell, or one function of cells. */
export const isWhole = ({ parts }: Term) =>
  parts.length === 1 ||
  /^(?:abs|avg|sum)\([#, ]+\)$/.test(parts.map((part) => (typeof part === 'string' ? part : '#')).join(''))

/** @example combine('ratio')`${a} / ${b}` */
export const combine =
  (kind: Term['kind']) =>
  (texts: TemplateStringsArray, ...terms: Term[]): Term => ({
    kind,
    parts: texts.flatMap((text, at) => {
      const term = terms[at]
      const parts = !term ? [] : isWhole(term) || text.endsWith('abs(') ? term.parts : ['(', ...term.parts, ')']
      return text ? [text, ...parts] : parts
    }),
  })

export function applied(name: 'avg' | 'sum', terms: readonly Term[]): Term {
  const parts = terms.flatMap((term, at) => (at > 0 ? [', ', ...term.parts] : term.parts))
  return { kind: terms[0]?.kind ?? 'amount', parts: [`${name}(`, ...parts, ')'] }
}

function figureOf({ passage, row, cell, place, period }: Located): Figure {
  const { value = '0', unit, scale } = cell
  const { subject } = passage.source
  return {
    value,
    ...(unit && { unit }),
    ...(scale && { scale }),
    measure: row.label || cell.column || 'Total',
    ...(subject && { subject }),
    ...(period && { period: cell.period ?? period }),
    cell: { row: row.index, place },
  }
}

const isSameCell = (a: Located, b: Located) => a.cell === b.cell

function operandsOf({ parts }: Pick<Term, 'parts'>): { expression: string; operands: Operand<Passage>[] } {
  const cells = parts
    .filter((part) => typeof part !== 'string')
    .filter((cell, at, all) => all.findIndex((other) => isSameCell(cell, other)) === at)
  const nameOf = (cell: Located) => String.fromCharCode(97 + cells.findIndex((other) => isSameCell(cell, other)))
  return {
    expression: parts.map((part) => (typeof part === 'string' ? part : nameOf(part))).join(''),
    operands: cells.map((cell) => ({
      name: nameOf(cell),
      figure: figureOf(cell),
      quote: cell.line,
      passage: cell.passage,
    })),
  }
}

const maxOperands = 24

/** What a term comes to: `undefined` where it divides by zero, mixes units or has a cell without a number. */
export function outcomeOf(term: Pick<Term, 'parts'>): Exact | boolean | undefined {
  const { expression, operands } = operandsOf(term)
  if (operands.length > maxOperands || term.parts.some((part) => typeof part !== 'string' && !part.cell.value))
    return undefined
  try {
    const outcome = calculate(expression, new Map(operands.map(({ name, figure }) => [name, figure])))
    return typeof outcome === 'boolean' ? outcome : outcome.value
  } catch {
    return undefined
  }
}

/** Two places are enough for most results, and a small one keeps three digits. */
export function rounded(value: Exact, places: number | undefined, least: number): string {
  if (places !== undefined) return value.toFixed(places).replace(/^-(?=[0.]+$)/, '')
  const short = value.toDecimalPlaces(Math.max(2, least, value.isZero() ? 0 : 2 - value.e))
  return short.toFixed(Math.max(short.decimalPlaces(), least))
}

function resultOf(term: Term, value: Exact, format: Format): Amount {
  const cells = cellsIn(term).map(({ cell }) => cell)
  if (term.kind !== 'amount') {
    const unit = term.kind === 'percent' ? '%' : term.kind === 'points' ? 'percentage points' : undefined
    return { value: rounded(value, format.places, 0), ...(unit && { unit }) }
  }
  const own = Math.min(...cells.map(({ scale = 0 }) => scale))
  const scale = own > 0 ? (format.scale ?? own) : 0
  const unit = cells.find((cell) => cell.unit && cell.unit !== '%')?.unit
  const written = Math.max(...cells.map((cell) => cell.value?.split('.')[1]?.length ?? 0))
  const shown = rounded(value.div(`1e${scale}`), format.places, scale === own ? written : 0)
  return { value: shown, ...(unit && { unit }), ...(scale > 0 && { scale }) }
}

const worded = (claim: Omit<SourcedClaim, 'text'>): SourcedClaim => ({
  ...claim,
  text: wordingOf(claim) ?? claim.quote,
})

/** A cell as a claim: a figure, or for a cell of words the quote of its row. */
export function claimOfCell(located: Located): SourcedClaim {
  const { line: quote, passage, cell } = located
  return cell.value ? worded({ quote, passage, figure: figureOf(located) }) : { text: quote, quote, passage }
}

/** The claim that a term comes to what it does, with that amount. For a comparison, that it holds. */
export function claimOf(given: Term, format: Format = {}): { claim: SourcedClaim; amount?: Amount } | undefined {
  const term = given.kind === 'ratio' && format.inPercent ? combine('percent')`${given} * 100` : given
  const [first] = cellsIn(term)
  const outcome = outcomeOf(term)
  if (!first || outcome === undefined || outcome === false) return undefined
  const amount = outcome === true ? undefined : resultOf(term, outcome, format)
  if (term.parts.length === 1) {
    const { value, unit, scale } = figureOf(first)
    const isSame = amount && fullValue(amount).eq(fullValue({ value, scale })) && amount.scale === scale
    const asWritten = { value, ...(unit && { unit }), ...(scale && { scale }) }
    return { claim: claimOfCell(first), amount: isSame && format.places === undefined ? asWritten : amount }
  }
  const calculation = { ...operandsOf(term), ...(amount && { result: amount }) }
  return { claim: worded({ quote: first.line, passage: first.passage, calculation }), amount }
}

export const plainNumber = (value: Exact | string): Term => ({ parts: [new Exact(value).toFixed()], kind: 'number' })
