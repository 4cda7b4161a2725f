// The words of a question and of its evidence, as they are compared to see whether the one covers the other.
import { conceptOf } from './concepts.ts'
import { isStopWord, remembering } from './terms.ts'

export type Word = {
  text: string
  /** The same for all forms of one word. A code, such as E-21.1, is its own key. */
  key: string
  /** A name, a number or a code, for which no other word can stand. */
  isExact: boolean
}

const token = /[\p{L}\p{N}\p{M}]+(?:(?:[-‑./&_'’]|(?<=\d),(?=\d{3}))[\p{L}\p{N}\p{M}]+)*|%/gu
const code = /^(?=.*\d)(?:\p{Lu}{1,5}[-‑./]?\d[\p{Lu}\d\-‑./]*|[\d.,]+)$/u
const acronym = /^\p{Lu}(?:[.&]?\p{Lu}){1,4}s?$/u
/** Function words that tell one line of a table from another. */
const telling = /^(?:other|before|after|not|no|over|under|above|below|own|off|up|down|out|more|most|only|further)$/

function split(text: string, opensSentence: boolean): Word[] {
  if (text === '%') return [{ text, key: conceptOf('percent'), isExact: false }]
  if (code.test(text)) return [{ text, key: text.toLowerCase().replace(/[-‑,]/g, ''), isExact: true }]
  if (acronym.test(text)) return [{ text, key: conceptOf(text.replace(/[.&]|s$/g, '').toLowerCase()), isExact: true }]
  return text.split(/(?<!\bnon)[-‑./&_]/i).flatMap((part, at) => {
    const lower = part
      .toLowerCase()
      .normalize('NFKD')
      .replace(/[\u0300-\u036f'’‑-]/g, '')
    if (!lower || (isStopWord(lower) && !telling.test(lower) && !acronym.test(part))) return []
    const isExact = /\d/.test(part) || (/^\p{Lu}/u.test(part) && (at > 0 || !opensSentence))
    return { text: part, key: conceptOf(lower.replace(/^percentages?$/, 'percent')), isExact }
  })
}

/** A text's content words, in order. */
export const wordsOf = remembering(20_000, (text): readonly Word[] => {
  // In a title of capitals, OF is no acronym.
  const calm = text.replace(/(?<=\p{Lu}{4} )\p{Lu}{2,4}\b|\b\p{Lu}{2,4}(?= \p{Lu}{4})/gu, (word) =>
    isStopWord(word.toLowerCase()) ? word.toLowerCase() : word,
  )
  const plain = calm
    .replace(/['’]s\b|n['’]t\b/g, (ending) => (ending[0] === 'n' ? ' not' : ''))
    .replace(/\bper cent\b/gi, '%')
  return [...plain.matchAll(token)].flatMap(({ 0: each, index }) =>
    split(each, /(?:^|[.?!:]\s)\W*$/.test(plain.slice(Math.max(0, index - 4), index))),
  )
})

const joined = (first: Word, second?: Word) => second && conceptOf(`${first.text}${second.text}`.toLowerCase())

/** The words from `at` on whose initials an acronym is. */
function spelledBy({ text }: Word, words: readonly Word[], at: number): Word[] | undefined {
  if (!acronym.test(text)) return undefined
  const letters = text.replace(/[.&]|s$/g, '').toLowerCase()
  const run = words.slice(at, at + letters.length)
  return run.map((word) => word.text.charAt(0).toLowerCase()).join('') === letters ? run : undefined
}

/** Those of `wanted` that `given` has: in any form, joined or apart ("carry forward"), in full or by their initials. */
export function coveredBy(wanted: readonly Word[], given: readonly Word[]): Set<Word> {
  const keys = new Set(given.map(({ key }) => key))
  const pairs = new Set(given.map((word, at) => joined(word, given[at + 1])))
  const acronyms = given.filter(({ text }) => acronym.test(text))
  const covered = new Set<Word>()
  for (const [at, word] of wanted.entries()) {
    const next = wanted[at + 1]
    if (keys.has(word.key) || (pairs.has(word.key) && !/\d/.test(word.key))) covered.add(word)
    else if (acronym.test(word.text) && given.some((_, from) => spelledBy(word, given, from))) covered.add(word)
    if (next && !/\d/.test(word.key) && keys.has(joined(word, next) ?? '')) covered.add(word).add(next)
    for (const short of acronyms) for (const each of spelledBy(short, wanted, at) ?? []) covered.add(each)
  }
  return covered
}

/** Those of `wanted` that none of the texts has. */
export function lacking(wanted: readonly Word[], ...texts: (string | undefined)[]): Word[] {
  const covered = texts.map((text) => coveredBy(wanted, wordsOf(text ?? '')))
  return wanted.filter((word) => !covered.some((each) => each.has(word)))
}

/** The keys of some words, to look others up in. */
export const keysOf = (list: string): ReadonlySet<string> => new Set(wordsOf(list).map(({ key }) => key))
