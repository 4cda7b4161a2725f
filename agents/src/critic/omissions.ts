import { factorOf } from '@scholar-swarm/sdk'
import type { Figure } from '../text/figures.ts'
import { cite, type Token } from '../text/tokens.ts'
import { abbreviates, matches, namesIn } from './matching.ts'
import type { Line, Reading } from './reading.ts'

function tokensOf(lines: readonly Line[], { about }: Reading): Token[] {
  return [about, ...lines].flatMap(({ tokens }) => tokens)
}

/** Whether a stated figure lies on the claimed side of a bound, as 258 does of "more than 100". */
function satisfies({ figure: stated }: Token, { figure: claimed }: Token): boolean {
  if (!stated || !claimed?.bound || stated.bound || stated.unit?.dimension !== claimed.unit?.dimension) return false
  const size = ({ values: [value = 0], unit }: Figure) => value * factorOf(unit)
  const ratio = size(stated) / size(claimed)
  // A figure of quite another size is about something else, such as a year.
  return claimed.bound === 'above' ? ratio > 1 && ratio < 3 : claimed.bound === 'below' && ratio < 1 && ratio > 1 / 3
}

/** The first figure or date of a claim that none of the lines bears out. */
export function missingFigure(claim: Line, lines: readonly Line[], source: Reading): string | undefined {
  const stated = tokensOf(lines, source).filter(({ kind }) => kind === 'figure' || kind === 'date')
  const numericDates = [source.about, ...lines].flatMap(
    ({ text }) => text.match(/\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b|\b\d{4}-\d\d\b/g) ?? [],
  )
  const dateParts = new Set(numericDates.flatMap((date) => date.split(/\D/).map(Number)))
  const missing = claim.tokens.find((token) => {
    if (token.figure ? token.figure.vague : token.kind !== 'date' || !source.english) return false
    // A small number in words is often a count of things that the source lists, or a word of another language there.
    if (token.figure && !/\d/.test(token.text) && !token.figure.unit && (token.figure.values[0] ?? 0) <= 12)
      return false
    const one = /^one (.+)/i.exec(token.text)?.[1]
    if (one && lines.some(({ text }) => new RegExp(`\\ban? ${RegExp.escape(one)}`, 'i').test(text))) return false
    return (
      !dateParts.has(Number(token.key.slice(1))) &&
      !stated.some((other) => matches(other, token) || satisfies(other, token))
    )
  })
  return missing && `The source does not give ${cite(claim.text, [missing])} for this.`
}

export function unknownNames(claim: Line, source: Reading): Token[][] {
  const stated = tokensOf(
    source.lines.filter(({ planted }) => !planted),
    source,
  )
  // "Norway" and "Norwegian" share a start, as most names do with their adjectives.
  const related = (a: Token, b: Token) =>
    a.key === b.key || (a.kind === 'name' && a.key.length > 3 && a.key.slice(0, 4) === b.key.slice(0, 4))
  return namesIn(claim).filter(
    (name) => !name.some((token) => stated.some((other) => related(other, token))) && !abbreviates(name, stated),
  )
}

/** A name of the source with one of its words changed for a word that the source does not have: another person or body. */
function misnamed(claim: Line, evidence: readonly Line[], source: Reading): string | undefined {
  const stated = tokensOf(source.lines, source)
  for (const name of namesIn(claim)) {
    const at = name.findIndex((token) => token.text.length > 2 && !stated.some((other) => matches(other, token)))
    if (at < 0 || abbreviates(name, stated)) continue
    for (const line of evidence) {
      const other = namesIn(line).find(
        (each) =>
          each.length === name.length &&
          each.every((token, place) => (token.key === name[place]?.key) !== (place === at)),
      )
      const isMisspelt = other?.[at]?.key.slice(0, 3) === name[at]?.key.slice(0, 3)
      if (other && other.length > 1 && !isMisspelt && !claim.keys.has(other[at]?.key ?? '')) {
        return `The source says ${cite(line.text, other)} where the claim says ${cite(claim.text, name)}.`
      }
    }
  }
  return undefined
}

/** The first name in a claim that the source does not have. */
export function missingName(claim: Line, evidence: readonly Line[], source: Reading): string | undefined {
  const [name] = unknownNames(claim, source)
  return name ? `The source does not mention ${cite(claim.text, name)}.` : misnamed(claim, evidence, source)
}

/** The words of a claim that the lines lack, and the share that they have. */
export function coverageOf(claim: Line, lines: readonly Line[], source: Reading) {
  const stated = tokensOf(lines, source)
  const wanted = [
    ...new Map(claim.tokens.filter(({ key }) => claim.keys.has(key)).map((token) => [token.key, token])).values(),
  ]
  const lacking = wanted.filter((token) => !stated.some((other) => matches(other, token)))
  return { lacking, share: wanted.length === 0 ? 0 : 1 - lacking.length / wanted.length }
}
