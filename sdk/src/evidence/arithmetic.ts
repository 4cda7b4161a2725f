import { Decimal } from 'decimal.js'
import jsep from 'jsep'
import { InputError, messageOf } from '../errors.ts'
import type { Amount } from './table.ts'

/** Decimals that add, subtract and multiply exactly, and divide to 100 digits. */
export const Exact = Decimal.clone({ precision: 100, rounding: Decimal.ROUND_HALF_UP, toExpNeg: -200, toExpPos: 200 })
export type Exact = Decimal

/** The value times its scale. */
export function fullValue({ value, scale = 0 }: Amount): Exact {
  return new Exact(`${value}e${scale}`)
}

/** Whether an exact value, rounded to the places that `stated` has, is `stated`. A tie may go either way. */
export function roundsTo(exact: Exact, stated: Amount): boolean {
  const places = stated.value.split('.')[1]?.length ?? 0
  return exact
    .minus(fullValue(stated))
    .abs()
    .lte(`5e${(stated.scale ?? 0) - places - 1}`)
}

function refusal(cause: string): InputError {
  return new InputError(`The calculation cannot be made: ${cause}.`, {
    fix: 'Use operands, plain numbers, + - * / ^, brackets, abs, min, max, sum and avg, or comparisons joined by &&.',
  })
}

const maxExponent = 100

function power(base: Exact, exponent: Exact): Exact {
  if (exponent.abs().gt(maxExponent)) throw refusal(`an exponent is above ${maxExponent}`)
  return base.pow(exponent)
}

const operators = new Map<string, (left: Exact, right: Exact) => Exact | boolean>([
  ['+', (left, right) => left.plus(right)],
  ['-', (left, right) => left.minus(right)],
  ['*', (left, right) => left.times(right)],
  ['/', (left, right) => left.div(right)],
  ['**', power],
  ['<', (left, right) => left.lt(right)],
  ['<=', (left, right) => left.lte(right)],
  ['>', (left, right) => left.gt(right)],
  ['>=', (left, right) => left.gte(right)],
  ['==', (left, right) => left.eq(right)],
  ['!=', (left, right) => !left.eq(right)],
])

const functions = new Map<string, (values: Exact[]) => Exact | undefined>([
  ['abs', (values) => (values.length === 1 ? values[0]?.abs() : undefined)],
  ['min', (values) => Exact.min(...values)],
  ['max', (values) => Exact.max(...values)],
  ['sum', (values) => Exact.sum(...values)],
  ['avg', (values) => Exact.sum(...values).div(values.length)],
])

/** Amounts in different units may be divided or multiplied, but not added or compared. */
type Term = { value: Exact; unit?: string }

function commonUnit(terms: readonly Term[]): string | undefined {
  const units = [...new Set(terms.flatMap(({ unit }) => unit ?? []))]
  if (units.length > 1) throw refusal(`it mixes ${units.join(' and ')}`)
  return units[0]
}

function evaluate(tree: jsep.Expression, operands: ReadonlyMap<string, Amount>): Term | boolean {
  const term = (branch: jsep.Expression): Term => {
    const result = evaluate(branch, operands)
    if (typeof result === 'boolean') throw refusal('it counts with a comparison')
    return result
  }
  const node = tree as jsep.CoreExpression
  if (node.type === 'Literal' && typeof node.value === 'number') return { value: new Exact(node.raw) }
  if (node.type === 'Identifier') {
    const operand = operands.get(node.name)
    if (!operand) throw refusal(`"${node.name}" is not one of its operands`)
    return { value: fullValue(operand), unit: operand.unit }
  }
  if (node.type === 'UnaryExpression' && node.operator === '-') {
    const { value, unit } = term(node.argument)
    return { value: value.neg(), unit }
  }
  if (node.type === 'CallExpression' && node.arguments.length > 0) {
    const terms = node.arguments.map(term)
    const value = functions.get(String(node.callee.name))?.(terms.map((each) => each.value))
    if (value) return { value, unit: commonUnit(terms) }
  }
  if (node.type === 'BinaryExpression' && node.operator === '&&') {
    const sides = [node.left, node.right].map((side) => evaluate(side, operands))
    if (sides.every((side) => typeof side === 'boolean')) return sides.every(Boolean)
  }
  const operate = node.type === 'BinaryExpression' && operators.get(node.operator)
  if (!operate) throw refusal('it holds something that is not arithmetic')
  const [left, right] = [term(node.left), term(node.right)]
  const isProduct = ['*', '/', '**'].includes(node.operator)
  const unit = isProduct ? (right.unit ? undefined : left.unit) : commonUnit([left, right])
  const value = operate(left.value, right.value)
  if (typeof value === 'boolean') return value
  if (!value.isFinite() || Math.abs(value.e) > maxExponent)
    throw refusal('it divides by zero, or its result is out of range')
  return { value, unit }
}

/**
 * Works out an expression, as `Calculation` describes it. `unit` is there when the operands decide it.
 *
 * @throws InputError when it is not arithmetic over these operands.
 */
export function calculate(expression: string, operands: ReadonlyMap<string, Amount>): Term | boolean {
  let tree: jsep.Expression
  try {
    tree = jsep(expression.replaceAll('^', '**'))
  } catch (error) {
    throw refusal(messageOf(error))
  }
  return evaluate(tree, operands)
}
