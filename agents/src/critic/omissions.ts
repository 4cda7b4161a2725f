import { abbreviates, matches } from './alterations.ts'
import type { Line, Reading } from './reading.ts'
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

/** Runs of capitalised words, which may have a particle or a number inside. */
export function namesIn({ text, tokens }: Line): Token[][] {
  const names: Token[][] = []
  for (const token of tokens.filter(({ kind }) => kind === 'name')) {
    const previous = names.at(-1)?.at(-1)
    const joined =
      previous && /^[ .-]*(?:(?:of|of the|de|la|le|van|von|der|\d+) )?$/i.test(text.slice(previous.end, token.start))
    if (joined) names.at(-1)?.push(token)
    else names.push([token])
  }
  return names
}

/**
 * An untitled excerpt that speaks only of "she" or "the film" leaves its subject open. The first name of a claim about
 * it is then taken as that subject, since whoever cited it knew where it came from.
 */
export function leavesSubjectOpen({ about, lines }: Reading): boolean {
  const opening = /^(?:[^,.]{0,60}, )?(?:(?:[Ss]?[Hh]e|[Ii]ts?|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir)\b|[Tt]he \p{Ll})/u
  return about.text === '' && opening.test(lines[0]?.text ?? '')
}

/** The first name in a claim of which the source has not one word. */
export function missingName(claim: Line, source: Reading): string | undefined {
  const stated = tokensOf(
    source.lines.filter(({ planted }) => !planted),
    source,
  )
  // "Norway" and "Norwegian" share a start, as most names do with their adjectives.
  const related = (a: Token, b: Token) =>
    a.key === b.key || (a.kind === 'name' && a.key.length > 3 && a.key.slice(0, 4) === b.key.slice(0, 4))
  const missing = namesIn(claim)
    .slice(leavesSubjectOpen(source) ? 1 : 0)
    .find((name) => !name.some((token) => stated.some((other) => related(other, token))) && !abbreviates(name, stated))
  return missing && `The source does not mention ${cite(claim.text, missing)}.`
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
