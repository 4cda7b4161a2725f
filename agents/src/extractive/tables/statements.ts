// Whether tables bear a statement out. `check`, the critic and yes-or-no questions all come here.
import {
  type Amount,
  type FoundAmount,
  findAmounts,
  roundsTo,
  type SourcedClaim,
  writeAmount,
} from '@scholar-swarm/sdk'
import { findPeriods, periodsIn, withoutPeriods, yearBefore } from '../../text/periods.ts'
import { undated } from '../../text/quantities.ts'
import { compare, comparing, signOf, takeBound } from './comparisons.ts'
import type { Finder } from './finder.ts'
import { changeOf, resolvePhrase } from './phrases.ts'
import { opposite, type Sign } from './signs.ts'
import { cellsIn, claimOf, outcomeOf, type Term } from './terms.ts'

/** `claims` say what the cells do show, whether or not that is what was stated. */
export type Verdict = { holds: boolean; claims: SourcedClaim[] }

const rising =
  /\b(?:rose|rises?|risen|gr[eo]w[ns]?|increase[ds]?|climb(?:ed|s)?|jump(?:ed|s)?|(?:went|go|was|were) up)\b/i
const falling =
  /\b(?:fell|fall(?:en|s)?|decrease[ds]?|decline[ds]?|drop(?:ped|s)?|shr[ai]nk|(?:went|go|was|were) down)\b/i
const stating =
  /\b(?:made|posted|came to|stood at|amounted to|totall?ed|reached|about|around|roughly|approximately|respectively|compared (?:to|with))\b/gi
const unasked = { definitions: [], inPercent: false }

const amountsIn = (text: string) => undated(findAmounts(text), text)

const without = (text: string, amounts: readonly FoundAmount[]) =>
  amounts
    .reduceRight((rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`, text)
    .replace(/\b(?:percentage )?points?\b/gi, ' ')

function shown(terms: readonly Term[], holds: boolean): Verdict | undefined {
  const claims = terms.flatMap((term) => claimOf(term)?.claim ?? [])
  return claims.length === terms.length ? { holds, claims } : undefined
}

function equals(term: Term, stated: Amount, bySize = false): boolean {
  const value = outcomeOf(term)
  const unit = claimOf(term)?.amount?.unit
  const isShare = term.kind === 'percent' || term.kind === 'points'
  if (typeof value !== 'object' || (stated.unit === '%' ? !isShare : stated.unit && unit && stated.unit !== unit))
    return false
  return roundsTo(bySize ? value.abs() : value, stated)
}

function tested(left: Term, sign: Sign, right: Term): Verdict | undefined {
  const holds = outcomeOf(compare(left, sign, right))
  return typeof holds === 'boolean' ? shown([compare(left, holds ? sign : opposite[sign], right)], holds) : undefined
}

/** "Revenue rose by 25% in 2023", "… from $1,200 million in 2022 to $1,500 million in 2023", or only "… fell". */
async function moved(statement: string, finder: Finder): Promise<Verdict | undefined> {
  const isRise = rising.test(statement)
  const amounts = amountsIn(statement)
  const measure = withoutPeriods(
    without(statement, amounts)
      .replace(isRise ? rising : falling, ' ')
      .replace(stating, ' '),
  ).replace(/\b(?:the )?(?:previous|prior) year\b|\ba year (?:earlier|before)\b/i, ' ')
  const periods = periodsIn(statement).sort()
  const later = periods.length <= 2 ? await resolvePhrase(measure, finder, unasked, periods.at(-1)) : undefined
  const when = later && (periods.at(-1) ?? cellsIn(later)[0]?.period)
  const earlier = when
    ? await resolvePhrase(measure, finder, unasked, periods.length > 1 ? periods[0] : yearBefore(when))
    : undefined
  if (!earlier || !later) return undefined
  const terms = amounts.map((amount) => {
    const word = /(\w+) (?:(?:about|around|roughly|approximately) )?$/.exec(statement.slice(0, amount.start))?.[1]
    const isRelative = amount.unit === '%' && later.kind !== 'percent'
    return {
      amount,
      isChange: word !== 'from' && word !== 'to',
      term: word === 'from' ? earlier : word === 'to' ? later : changeOf(earlier, later, isRelative),
    }
  })
  const holds =
    outcomeOf(compare(later, isRise ? '>' : '<', earlier)) === true &&
    terms.every(({ term, amount, isChange }) => equals(term, amount, isChange))
  return shown([terms.find(({ isChange }) => isChange)?.term ?? changeOf(earlier, later, false)], holds)
}

/** "Revenue was above $1 billion", "… higher in 2023 than in 2022", or "… higher than costs". */
async function compared(statement: string, finder: Finder): Promise<Verdict | undefined> {
  const bounded = takeBound(statement)
  const term = bounded && (await resolvePhrase(bounded.rest, finder, unasked))
  if (bounded && term) return tested(term, bounded.sign, bounded.bound)
  const [first = '', second] = statement.split(/ than /i)
  const [words] = `${first} `.match(comparing)?.slice(-1) ?? []
  if (!words || !second) return undefined
  const measure = `${first} `.replace(words, ' ')
  const [period] = periodsIn(statement)
  const left = await resolvePhrase(measure, finder, unasked, period)
  const isSameMeasure = withoutPeriods(second).replace(/\b(?:it|they|was|were|in)\b|\W/g, '') === ''
  const right =
    left &&
    (await resolvePhrase(isSameMeasure ? `${withoutPeriods(measure)} ${second}` : second, finder, unasked, period))
  return left && right && tested(left, signOf(words), right)
}

/** "Revenue was $1,500 million in 2023", with perhaps more figures, each for its own period. */
async function stated(statement: string, finder: Finder): Promise<Verdict | undefined> {
  const amounts = amountsIn(statement)
  const periods = findPeriods(statement)
  if (amounts.length === 0 || (amounts.length > 1 && amounts.length !== periods.length)) return undefined
  const phrase = without(statement, amounts).replace(stating, ' ')
  const terms: Term[] = []
  let holds = true
  for (const [at, amount] of amounts.entries()) {
    const share =
      amount.unit === '%' && /^ of /.test(statement.slice(amount.end))
        ? `${statement.slice(0, amount.start)} as a percentage${statement.slice(amount.end)}`
        : phrase
    const term = await (amounts.length > 1
      ? resolvePhrase(withoutPeriods(phrase), finder, unasked, periods[at]?.period)
      : resolvePhrase(share, finder, unasked))
    if (!term) return undefined
    // A loss of 31 is a result of -31, where the line holds both.
    const isLoss =
      /\b(?:loss|deficit|outflow|expenses?|costs?|used|paid)\b/i.test(phrase) &&
      !/\b(?:profit|income|gain)\b/i.test(phrase)
    const isEither =
      /\b(?:profit|income|earnings|gain|surplus)\b/i.test(cellsIn(term)[0]?.row.label ?? '') &&
      /\b(?:loss|deficit)\b/i.test(phrase)
    holds &&=
      isEither && isLoss
        ? equals(term, { ...amount, value: `-${amount.value.replace('-', '')}` })
        : equals(term, amount, isLoss && !amount.value.startsWith('-'))
    terms.push(term)
  }
  return shown(terms, holds)
}

/** `undefined` when the statement is not about cells that can be told for sure. */
export async function judgeByCells(written: string, finder: Finder): Promise<Verdict | undefined> {
  const statement = written.replace(/[.?]\s*$/, '')
  if (/\b(?:not|never|no)\b|n['’]t\b/i.test(statement)) return undefined
  const isMove = rising.test(statement) || falling.test(statement)
  return (
    (isMove ? await moved(statement, finder) : undefined) ??
    (await compared(statement, finder)) ??
    stated(statement, finder)
  )
}

/** A row with each number in full, for a judge that does not know its table's scale. */
export function spelledOut(line: string, cells: readonly (Partial<Amount> & { text: string })[]): string {
  let from = 0
  return cells.reduce((text, { text: written, value, unit, scale }) => {
    const at = value && (unit || scale) ? text.indexOf(`: ${written}`, from) : -1
    if (at < 0 || !value) return text
    const full = `: ${writeAmount({ value, unit, scale })}`
    from = at + full.length
    return text.slice(0, at) + full + text.slice(at + written.length + 2)
  }, line)
}
