import { englishStopWords, foreignStopWords, stemmerOf } from '@scholar-swarm/sdk'
import { stem as porter } from 'porter2'

const unspaced = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー'
const unspacedRun = new RegExp(`[${unspaced}]+`, 'gu')
const asciiWord = /\d+(?:[.,]\d+)+|[a-z\d]+/g
let anyWord: RegExp | undefined

/** Overlapping pairs of characters stand in for the words of a script that has no spaces. */
function pairs(run: string): string {
  const characters = [...run]
  const all = characters.slice(1).map((character, at) => characters[at] + character)
  return ` ${all.join(' ') || run} `
}

/** The words and figures of a text, in order, in lower case and without accents. "1,200.5" is one word. */
export function words(text: string): string[] {
  const lower = text.toLowerCase()
  if (!/[À-῿Ⰰ-￿]/.test(lower)) return lower.match(asciiWord) ?? []
  anyWord ??= /\d+(?:[.,]\d+)+|[\p{L}\p{N}\p{M}]+/gu
  const plain = lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')
  return plain.normalize('NFC').replace(unspacedRun, pairs).match(anyWord) ?? []
}

const englishStops = new Set([
  ...englishStopWords.values().filter((word) => !word.includes("'")),
  ...'a s t d ll re ve also whose whether within upon among via yet just many much'.split(' '),
])

/** One language's stop words are another's content ("war", "son"), so a text is held to the list that fits it best. */
function stopsFor(all: readonly string[]): ReadonlySet<string> {
  const english = all.filter((word) => englishStops.has(word)).length
  if (all.length < 3 || english >= all.length / 5) return englishStops
  const { stopWords, count } = foreignStopWords(all)
  return count > Math.max(1, english) ? stopWords : englishStops
}

/** Whether a lower-case word is an English function word. Negations are among them. */
export function isStopWord(word: string): boolean {
  return englishStops.has(word)
}

/** Roles ask about the same words and texts again and again. */
export function remembering<Value>(most: number, compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>()
  return (text) => {
    let value = known.get(text)
    if (value === undefined) {
      if (known.size >= most) known.clear()
      value = compute(text)
      known.set(text, value)
    }
    return value
  }
}

/** The stem of one of `words`: as English for Latin letters, as Russian for Cyrillic ones, and as Arabic for its own. */
export const stem = remembering(50_000, (word) => {
  const language = /^\p{sc=Cyrillic}/u.test(word) ? 'ru' : /^\p{sc=Arabic}/u.test(word) ? 'ar' : undefined
  return /^[a-z]+$/.test(word) ? porter(word) : stemmerOf(language)?.(word) || word
})

/** The words of a text without its stop words, in order and with repeats. */
export function contentWords(text: string): string[] {
  const all = words(text)
  const stops = stopsFor(all)
  return all.filter((word) => !stops.has(word))
}

/** The share of `part` that is also in `whole`, from 0 to 1. Nothing is not a share of anything. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let shared = 0
  for (const term of part) if (whole.has(term)) shared++
  return shared / Math.max(1, part.size)
}
