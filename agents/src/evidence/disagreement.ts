import { factorOf, isEnglish, type SourcedClaim } from '@scholar-swarm/sdk'
import { type Token, tokenize } from '../text/tokens.ts'

/** A figure or range, in its dimension's base unit, widened by its rounding and by words such as "about". */
type Quantity = { dimension: string; low: number; high: number }

/** "400" may be a rounded 410, but hardly a rounded 449. */
const widestRounding = 0.03
/** How far "about", "over" or "under" stretches a figure. */
const vagueness = 0.1

const isYear = ({ figure, text }: Token) => !figure?.unit && /^(?:1[5-9]|20)\d\d$/.test(text)

function quantitiesOf(tokens: Token[], text: string): Quantity[] {
  const quantities: Quantity[] = []
  for (const [at, token] of tokens.entries()) {
    const { figure } = token
    const [value] = figure?.values ?? []
    if (!figure || value === undefined || figure.vague) continue
    const upper = tokens
      .slice(at + 1, at + 3)
      .find((next) => next.figure && /^\s*(?:[-–]|to|and)\s*$/.test(text.slice(token.end, next.start)))
    const unit = figure.unit ?? upper?.figure?.unit
    const dimension = isYear(token) ? 'year' : (unit?.dimension ?? 'count')
    const rounding = dimension === 'year' ? 0 : Math.min(figure.slack, Math.abs(value) * widestRounding)
    const leeway = (side: 'above' | 'below') =>
      figure.bound === side || figure.bound === 'about' ? Math.abs(value) * vagueness : rounding
    const top = upper?.figure?.values[0] ?? value
    const factor = factorOf(unit)
    quantities.push({ dimension, low: (value - leeway('below')) * factor, high: (top + leeway('above')) * factor })
  }
  return quantities
}

/** "According to the IEA, ..." says who tells, and not what is told. */
const teller =
  /^According to [^,]+, |,? according to [^,.]+|^.*? (?:found|reports?|reported|estimates?|says|said) that /i

/** What a claim measures, which is all its words but the figures, and the figures by their dimension. */
function read(claim: SourcedClaim) {
  const text = claim.text.replace(teller, '')
  const tokens = tokenize(text, isEnglish(text))
  const measure = new Set(tokens.filter(({ kind }) => kind !== 'figure' && kind !== 'stop').map(({ key }) => key))
  return { measure, figures: Map.groupBy(quantitiesOf(tokens, text), ({ dimension }) => dimension) }
}

/**
 * Whether two sources give different figures for the same subject, measure and period. One word that only one of them
 * has may make it another measure, so they must agree in every word but the figures.
 */
export function disagree(first: SourcedClaim, second: SourcedClaim): boolean {
  const [one, two] = [first.passage.source, second.passage.source]
  const isApart = (field: 'subject' | 'period') => one[field] && two[field] && one[field] !== two[field]
  if (one.id === two.id || isApart('subject') || isApart('period')) return false
  if (!/\d/.test(first.text) || !/\d/.test(second.text)) return false
  const [a, b] = [read(first), read(second)]
  if (a.measure.size < 2 || a.measure.symmetricDifference(b.measure).size > 0) return false
  const meets = (x: Quantity) => b.figures.get(x.dimension)?.some((y) => x.low <= y.high && y.low <= x.high)
  const differing = [...a.figures].filter(([dimension, all]) => b.figures.has(dimension) && !all.some(meets))
  // Beside another figure a year is its period, and alone it is what is measured.
  if (a.figures.has('year') !== b.figures.has('year')) return false
  return differing.length > 0 && (a.figures.size === 1 || differing.every(([dimension]) => dimension !== 'year'))
}
