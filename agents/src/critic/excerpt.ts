import { unknownNames } from './omissions.ts'
import { type Line, lineOf, type Reading } from './reading.ts'

/** A longer text has room to name its subject. */
const maxExcerptLines = 3

/** A pronoun or a "the film" that opens a sentence or its main clause. */
const standIn =
  /(?<=^|, )(?:([Ss]?[Hh]e|[Ii]t|[Tt]hey)|([Hh]is|[Hh]er|[Ii]ts|[Tt]heir)|[Tt]he (?:[a-z]+-[a-z]+ )?([a-z]+))\b(?! of| \p{Lu})/u

/**
 * A short, untitled excerpt that speaks of "she" or "the film" does not say who or what it is about. If a claim has just
 * one name that the excerpt lacks, and no such stand-in of its own, the name is read into the excerpt: whoever cited
 * it knew where it came from. A source in the swarm always has a title, so this serves `check` alone.
 */
export function withSubjectNamed(source: Reading, claim: Line): Reading {
  const [first, ...rest] = source.lines
  if (!first || !source.english || source.about.text || source.lines.length > maxExcerptLines) return source
  const found = standIn.exec(first.text)
  // The capital that opens the claim may be a name's too.
  const [opening, next] = claim.tokens
  const mayBeName = opening?.kind === 'word' && !first.keys.has(opening.key) && next?.key !== 'of'
  const [name, ...others] = found ? [...(mayBeName ? [[opening]] : []), ...unknownNames(claim, source)] : []
  // A bare name says nothing that an excerpt could bear out.
  if (!found || !name || others.length > 0 || claim.tokens.every(({ text }) => /^\p{Lu}/u.test(text))) return source
  const [words, pronoun, possessive] = found
  const subject = claim.text.slice(name[0]?.start, name.at(-1)?.end).replace(/['’]s$/, '')
  if (
    new RegExp(`\\b${words}\\b(?! of)`, 'i').test(
      claim.text.slice(0, pronoun || possessive ? name[0]?.start : undefined),
    )
  )
    return source

  const named = pronoun ? subject : possessive ? `${subject}'s` : `${words} ${subject}`
  const text = first.text.slice(0, found.index) + named + first.text.slice(found.index + words.length)
  return {
    ...source,
    lines: [{ ...lineOf(text, true), start: first.start, end: first.end, planted: first.planted }, ...rest],
  }
}
