// Whose sources a question is about, and which of their versions applies.
import type { Passage, Source } from '@scholar-swarm/sdk'
import { bareTitle } from '../text/names.ts'
import { fitsPeriod } from '../text/periods.ts'
import { wordsOf } from '../text/words.ts'

const squashed = (text: string) => text.toLowerCase().replace(/['’]s\b|[^\p{L}\p{N}]/gu, '')

/** All that a source is known by. */
export const namesOf = ({ subject = '', title, id }: Source) => `${subject}; ${title}; ${id.replace(/\.\w+$/, '')}`

/** Whom or what a passage speaks of, where it does not say. */
export const whoseIs = ({ source }: Passage) => source.subject ?? bareTitle(source.title)

const fileName = /[\p{L}\p{N}_./-]+\.[a-z][a-z\d]{1,4}\b/giu
const run = /[\p{L}\p{N}][\p{L}\p{N}.&'’-]*/gu

/** Where a text names a source: by its file, or by the opening words of its subject or, with a capital, its title. */
function findName(text: string, source: Source): { start: number; end: number } | undefined {
  for (const { 0: name, index: start } of text.matchAll(fileName)) {
    if (source.id.toLowerCase().endsWith(name.toLowerCase())) return { start, end: start + name.length }
  }
  const file = source.id.replace(/^.*\//, '')
  const wholes = [source.subject, source.title, file].map((name) => (name ?? '').replace(/^the /i, ''))
  // "Best" is not Best Buy, but "Amazon" is Amazon.com: a name may stop wherever a word of it does.
  const ends = (name: string) => [...name.matchAll(/(?<=[\p{L}\p{N}])(?![\p{L}\p{N}])/gu)].map(({ index }) => index)
  const openings = wholes.map((name) => new Set(ends(name).map((end) => squashed(name.slice(0, end)))))
  const words = [...text.matchAll(run)]
  for (const [at, first] of words.entries()) {
    const known = /^\p{Lu}/u.test(first[0]) ? openings : openings.slice(0, 1)
    const last = words.slice(at, at + 6).findLast((word) => {
      const name = text.slice(first.index, word.index + word[0].length)
      const isFiller = word !== first && /^(?:\d|\p{Ll}+$)/u.test(word[0]) && !openings[0]?.has(squashed(name))
      return !isFiller && wordsOf(name).length > 0 && known.some((each) => each.has(squashed(name)))
    })
    if (last) return { start: first.index, end: last.index + last[0].length }
  }
  return undefined
}

const introduces = /(?:\b(?:according to|based on|for|of|in|at|by|from|per|did|does|the) )*$/i

/**
 * The question without the name of the one subject or file that it is about, since a source that says "we" never
 * repeats that name. A question about two keeps both, and each part of it has to find its own.
 */
export function withoutSubject(question: string, named: readonly Source[]): string {
  const found = named.flatMap((source) => findName(question, source) ?? [])
  const [first] = found
  if (!first || found.some(({ start }) => start !== first.start)) return question
  const before = question
    .slice(0, first.start)
    .replace(introduces, (words) => (/\b(?:did|does) $/i.test(words) ? words : ''))
  return `${before}${question.slice(first.end).replace(/^[:,]/, '')}`.replace(/\s+/g, ' ').trim()
}

export const isNamedIn = (question: string, source: Source) => findName(question, source) !== undefined

/** Whether a source applies at a time, or else today. One that says nothing of versions always does. */
function isInForce(source: Source, period: string | undefined, today: string): boolean {
  const { effectiveFrom, replacedBy, replaces } = source
  const at = period?.replace(/-[QH].*/, '') ?? today
  // Two versions may each have a part of the period. Both then speak, and rival each other.
  const hasBegun = !effectiveFrom || effectiveFrom <= at || fitsPeriod(at, effectiveFrom)
  if (!replacedBy) return hasBegun || (!replaces && !period)
  const { from } = replacedBy
  if (!from) return false
  const endsWithin = period !== undefined && from.startsWith(at) && !/^(?:-01){0,2}$/.test(from.slice(at.length))
  return hasBegun && (endsWithin || (from > at && !from.startsWith(at)))
}

/** Whether a passage is its source's own word, and stands at that time. */
export function stands(passage: Passage, period: string | undefined, today: string): boolean {
  return !passage.quoted && isInForce(passage.source, period, today)
}
