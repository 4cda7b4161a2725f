// What a claim has that its evidence lacks.
import { periodsIn, writePeriod } from '../text/periods.ts'
import { type Line, lineOf, type Reading } from './reading.ts'
import { cite, matches, type Token } from './tokens.ts'

const tokensOf = (lines: readonly Line[], { about }: Reading) => [about, ...lines].flatMap(({ tokens }) => tokens)

/** Whether one list of names abbreviates the other, as "US" does "United States". */
export function abbreviates(a: readonly Token[], b: readonly Token[]): boolean {
  const initials = (tokens: readonly Token[]) =>
    tokens.map(({ kind, text }) => (kind === 'stop' ? '' : kind === 'name' ? text[0] : ' ')).join('')
  const within = (short: readonly Token[], long: readonly Token[]) =>
    short.some(({ text }) => /^(?:\p{Lu}\.?){2,}$/u.test(text) && initials(long).includes(text.replaceAll('.', '')))
  return within(a, b) || within(b, a)
}

/** The first figure or date of a claim that none of the lines bears out. */
export function missingFigure(claim: Line, lines: readonly Line[], source: Reading): string | undefined {
  const dates = [source.about, ...lines].flatMap(({ text }) => periodsIn(text)).map(writePeriod)
  const stated = tokensOf([...lines, lineOf(dates.join(', '), true)], source)
  const digits = ({ text }: Token) => text.replace(/[^\d]/g, '')
  const missing = claim.tokens.find((token) => {
    // A small number in words is often a count of things that the source lists.
    const isSmall =
      token.figure &&
      !digits(token) &&
      (token.figure.value <= 1 || (!token.figure.dimension && token.figure.value <= 12))
    if (token.figure ? token.figure.isVague || isSmall : token.kind !== 'date' || !source.english) return false
    // Languages place the marks between digits differently.
    const isSame = (other: Token) =>
      !source.english && /\d[.,]\d{3}\b/.test(other.text + token.text) && digits(other) === digits(token)
    return !stated.some((other) => matches(other, token) || isSame(other))
  })
  return missing && `The source does not give ${cite(claim.text, [missing])} for this.`
}

/** A text's figures, dates and whole names. */
export function particularsOf({ text, tokens }: Pick<Line, 'text' | 'tokens'>): Token[][] {
  const runs: Token[][] = []
  for (const token of tokens.filter(
    ({ kind, figure }) => kind === 'name' || kind === 'date' || figure?.isVague === false,
  )) {
    const last = runs.at(-1)?.at(-1)
    const isJoined = last?.kind === 'name' && /^[ .-]+$/.test(text.slice(last.end, token.start))
    if (isJoined && token.kind === 'name') runs.at(-1)?.push(token)
    else runs.push([token])
  }
  return runs
}

/** The names of a claim that the source lacks, or has only with another word in one place: another person or body. */
export function unknownNames(claim: Line, source: Reading): Token[][] {
  const lines = source.lines.filter(({ planted }) => !planted)
  const [stated, names] = [tokensOf(lines, source), lines.flatMap(particularsOf)]
  // "Norway" and "Norwegian" share a start, as most names do with their adjectives.
  const isKin = (a: Token, b: Token) => a.kind === 'name' && b.key.length > 3 && a.key.startsWith(b.key.slice(0, 4))
  const isKnown = (token: Token) => stated.some((other) => matches(other, token) || isKin(other, token))
  const hasNamesake = (name: Token[]) =>
    names.some(
      (other) =>
        other.length === name.length && name.every((token, at) => isKnown(token) === (token.key === other[at]?.key)),
    )
  return particularsOf(claim).filter(
    (name) =>
      name[0]?.kind === 'name' &&
      !name.every(isKnown) &&
      (!name.some(isKnown) || hasNamesake(name)) &&
      !abbreviates(name, stated),
  )
}

/** The words of a claim that the lines lack, and the share that they have. */
export function coverageOf(claim: Line, lines: readonly Line[], source: Reading) {
  const stated = tokensOf(lines, source)
  const wanted = [...claim.keys].flatMap((key) => claim.tokens.find((token) => token.key === key) ?? [])
  const lacking = wanted.filter((token) => !stated.some((other) => matches(other, token)))
  return { lacking, share: wanted.length === 0 ? 0 : 1 - lacking.length / wanted.length }
}
