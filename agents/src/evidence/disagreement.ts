import { factorOf, isEnglish, type SourcedClaim } from '@scholar-swarm/sdk'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import { type Token, tokenize } from '../text/tokens.ts'
import { inFull } from './angles.ts'
import { overlap } from './repeats.ts'

/** A figure or range, in its dimension's base unit, widened by its rounding and by words such as "about". */
type Quantity = { dimension: string; low: number; high: number; at: number }

/** How many words either side of a figure say what it measures. */
const reach = 12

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
    // "400" may be a rounded 410, but hardly a rounded 449.
    const rounding = dimension === 'year' ? 0 : Math.min(figure.slack * 0.99, Math.abs(value) * 0.03)
    const leeway = (side: 'above' | 'below') =>
      figure.bound === side || figure.bound === 'about' ? Math.abs(value) * 0.1 : rounding
    const top = upper?.figure?.values[0] ?? value
    const factor = factorOf(unit)
    quantities.push({ dimension, low: (value - leeway('below')) * factor, high: (top + leeway('above')) * factor, at })
  }
  return quantities
}

function read({ text }: SourcedClaim) {
  const tokens = tokenize(text, isEnglish(text))
  return { tokens, quantities: quantitiesOf(tokens, text) }
}

const wordsAround = (tokens: Token[], at: number) =>
  tokens.slice(Math.max(0, at - reach), at + reach).filter(({ kind }) => kind === 'word' || kind === 'name')

/** Whether the words around a figure narrow it in a way that another claim's do not: another place, kind or model. */
function narrows(own: Token[], other: Token[], rival: SourcedClaim): boolean {
  const theirs = new Set(other.map(({ key }) => key))
  const setting = concepts(`${rival.passage.source.title} ${rival.text}`)
  const isOwn = (token: Token) => !theirs.has(token.key) && !concepts(token.text).isSubsetOf(setting)
  return own.some((token, at) => {
    if (!isOwn(token)) return false
    if (token.kind === 'name' || /^(?:max|min|averag|peak|annual|daili|month|total|per)/.test(token.key)) return true
    // "Onshore wind" against "offshore wind": each has a word of its own just before one that they share.
    const next = own[at + 1]
    const twin = other.findIndex(({ key }) => key === next?.key)
    const before = other[twin - 1]
    const adjoins = (first?: Token, second?: Token) => first && second && second.start - first.end <= 1
    return (
      adjoins(token, next) &&
      (at === 0 || (adjoins(before, other[twin]) && !own.some(({ key }) => key === before?.key)))
    )
  })
}

/** "Revenue of" against "profit of", or "high" against "long": the words next to two figures are each one's own. */
function measuresOther(a: Token[], here: number, b: Token[], there: number): boolean {
  const isOwn = (token: Token | undefined, others: Token[]) =>
    token?.kind === 'word' && !others.some(({ key }) => key === token.key)
  const before = (tokens: Token[], at: number) => tokens.slice(0, at).findLast(({ kind }) => kind !== 'stop')
  return (isOwn(before(a, here), b) && isOwn(before(b, there), a)) || (isOwn(a[here + 1], b) && isOwn(b[there + 1], a))
}

/** "According to the IEA, ..." and "A 2020 survey found that ..." say who tells, not what is told. */
function withoutTeller(claim: SourcedClaim): SourcedClaim {
  const text = inFull(claim).replace(
    /^According to [^,]+, |,? according to [^,.]+|^.*? (?:found|reports?|reported|estimates?|estimated|says|said|shows?) that /i,
    '',
  )
  return { ...claim, text }
}

/** Whether two sources give different figures for what reads as the same quantity. */
export function disagree(first: SourcedClaim, second: SourcedClaim): boolean {
  if (first.passage.source.id === second.passage.source.id) return false
  if (!/\d/.test(first.text) || !/\d/.test(second.text) || overlap(first.text, second.text) < 0.35) return false
  const [one, two] = [withoutTeller(first), withoutTeller(second)]
  const [a, b] = [read(one), read(two)]
  const of = ({ quantities }: typeof a, dimension: string) => quantities.filter((each) => each.dimension === dimension)
  const differ = (dimension: string) =>
    of(a, dimension).length > 0 &&
    of(b, dimension).length > 0 &&
    !of(a, dimension).some((x) => of(b, dimension).some((y) => x.low <= y.high && y.low <= x.high))
  const measures = new Set([...a.quantities, ...b.quantities].map(({ dimension }) => dimension))
  const measured = [...measures].filter((each) => each !== 'year' && of(a, each).length > 0 && of(b, each).length > 0)
  // Figures for two different years are a series, unless one is given as the state of things.
  if (measured.length > 0 && differ('year') && !/\bas of\b/i.test(one.text + two.text)) return false
  return (measured.length > 0 ? measured : ['year']).filter(differ).some((dimension) => {
    const [here = 0, there = 0] = [of(a, dimension)[0]?.at, of(b, dimension)[0]?.at]
    const [near, far] = [wordsAround(a.tokens, here), wordsAround(b.tokens, there)]
    const [x, y] = [near, far].map((tokens) => concepts(tokens.map(({ text }) => text).join(' ')))
    if (!x || !y || x.intersection(y).size < 2) return false
    const [less, more] = [shareIn(x, y), shareIn(y, x)].sort()
    const isAlike = (more ?? 0) >= (dimension === 'year' || dimension === 'count' ? 0.8 : 0.65) && (less ?? 0) >= 0.35
    return (
      isAlike && !measuresOther(a.tokens, here, b.tokens, there) && !narrows(near, far, two) && !narrows(far, near, one)
    )
  })
}
