import { abbreviates, matches, namesIn } from './matching.ts'
import { type Line, lineOf, type Reading } from './reading.ts'
import { cite, type Token } from './tokens.ts'

function tokensOf(lines: readonly Line[], { about }: Reading): Token[] {
  return [about, ...lines].flatMap(({ tokens }) => tokens)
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
    return !dateParts.has(Number(token.key.slice(1))) && !stated.some((other) => matches(other, token))
  })
  return missing && `The source does not give ${cite(claim.text, [missing])} for this.`
}

function unknownNames(claim: Line, source: Reading): Token[][] {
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

const unnamedSubject =
  /^(?:\p{Lu}\p{Ll}+ [^.]{0,70}?, )?(?:(?:s?he|its?|they|his|her|their|She|He|Its?|They|His|Her|Their)\b|[Tt]he \p{Ll})/u

/**
 * An untitled excerpt that begins with "she" or "the film" does not say who or what it is about. The name that opens a
 * claim about it is then taken as its title, since whoever cited it knew where it came from.
 */
export function withImpliedTitle(source: Reading, claim: Line): Reading {
  const opening = source.about.text === '' && source.english ? unnamedSubject.exec(source.lines[0]?.text ?? '') : null
  const [name] = opening ? namesIn(claim) : []
  const [first] = name ?? []
  if (!first || unknownNames(claim, source)[0]?.[0] !== first) return source
  const before = claim.text.slice(0, first.start).replace(/^[^,]*\d[^,]*, /, '')
  const opensClaim = /^(?:the (?:\S+ of (?:the )?)?)?["“]?$/i.test(before)
  return opensClaim ? { ...source, about: lineOf(claim.text.slice(first.start, name?.at(-1)?.end), true) } : source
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
