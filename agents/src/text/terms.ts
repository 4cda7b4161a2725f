import { stopwords as dutch } from '@orama/stopwords/dutch'
import { stopwords as english } from '@orama/stopwords/english'
import { stopwords as french } from '@orama/stopwords/french'
import { stopwords as german } from '@orama/stopwords/german'
import { stopwords as italian } from '@orama/stopwords/italian'
import { stopwords as portuguese } from '@orama/stopwords/portuguese'
import { stopwords as russian } from '@orama/stopwords/russian'
import { stopwords as spanish } from '@orama/stopwords/spanish'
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
  ...english.filter((word) => !word.includes("'")),
  ...'a s t d ll re ve also whose whether within upon among via yet just many much'.split(' '),
])
let foreignStops: Set<string>[] | undefined

/** One language's stop words are another's content ("war", "son"), so a text is held to the list that fits it best. */
function stopsFor(all: readonly string[]): Set<string> {
  const count = (stops: Set<string>) => all.reduce((sum, word) => sum + Number(stops.has(word)), 0)
  let best = englishStops
  let most = count(best)
  if (all.length < 3 || most >= all.length / 5) return best
  most = Math.max(1, most)
  foreignStops ??= [german, french, spanish, italian, portuguese, dutch, russian].map(
    (list) => new Set(words(list.join(' '))),
  )
  for (const stops of foreignStops) {
    const found = count(stops)
    if (found > most) [best, most] = [stops, found]
  }
  return best
}

/** Whether a lower-case word is an English function word. Negations are among them. */
export function isStopWord(word: string): boolean {
  return englishStops.has(word)
}

const maxRememberedStems = 50_000
const stems = new Map<string, string>()

/** The stem of one of `words`: Porter2 for Latin letters, and the first six letters of a longer Cyrillic or Greek word. */
export function stem(word: string): string {
  let found = stems.get(word)
  if (found === undefined) {
    if (stems.size >= maxRememberedStems) stems.clear()
    found = /^[a-z]+$/.test(word) ? porter(word) : /^[Ͱ-ӿ]/.test(word) ? word.slice(0, 6) : word
    stems.set(word, found)
  }
  return found
}

/** The words of a text without its stop words, in order and with repeats. */
export function contentWords(text: string): string[] {
  const all = words(text)
  const stops = stopsFor(all)
  return all.filter((word) => !stops.has(word))
}

/**
 * The stems of a text's content words, in order and with repeats.
 *
 * @example terms('The dams were storing water') // ['dam', 'store', 'water']
 */
export function terms(text: string): string[] {
  return contentWords(text).map(stem)
}

/** The share of `part` that is also in `whole`, from 0 to 1. Nothing is not a share of anything. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let shared = 0
  for (const term of part) if (whole.has(term)) shared++
  return shared / Math.max(1, part.size)
}
