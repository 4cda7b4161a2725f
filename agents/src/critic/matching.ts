import { bearsOut } from '../text/figures.ts'
import type { Token } from '../text/tokens.ts'
import type { Line } from './reading.ts'

/** Whether a word of a source can be what a word of a claim was taken from. */
export function matches(stated: Token, claimed: Token): boolean {
  if (stated.figure && claimed.figure) return bearsOut(stated.figure, claimed.figure)
  if (stated.key === claimed.key) return true
  if (claimed.kind !== 'name' || stated.kind !== 'name') return false
  // An initial, or a short form such as "Dan" for "Daniel".
  const [short = '', long = ''] = [stated.key, claimed.key].sort((a, b) => a.length - b.length)
  return short.length !== 2 && long.startsWith(short) && (short.length === 1 || long.length - short.length >= 2)
}

/** Whether one list of names abbreviates the other, as "US" does "United States". */
export function abbreviates(a: readonly Token[], b: readonly Token[]): boolean {
  const initials = (tokens: readonly Token[]) =>
    tokens.map(({ kind, text }) => (kind === 'stop' ? '' : kind === 'name' ? text[0] : ' ')).join('')
  const within = (short: readonly Token[], long: readonly Token[]) =>
    short.some(({ text }) => /^(?:\p{Lu}\.?){2,}$/u.test(text) && initials(long).includes(text.replaceAll('.', '')))
  return within(a, b) || within(b, a)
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
