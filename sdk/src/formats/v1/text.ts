// How version 1 found a quote and counted words. Its results follow from both, so they may never change.
const typography: Record<string, string> = {}
for (const [plain, variants] of Object.entries({ "'": '‘’‚‛′`´"“”„‟«»″‹›', '-': '‐‑‒–—―−' })) {
  for (const variant of variants) typography[variant] = plain
}

const invisible = /[\s\p{Cf}]/u
const raised = /\p{No}/u
const wordCharacter = /[\p{L}\p{N}\p{M}]/u
const unspacedScript = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u

function isSpacedWord(character: string | undefined): boolean {
  return character !== undefined && wordCharacter.test(character) && !unspacedScript.test(character)
}

/** Text without its typography. `starts[i]` and `ends[i]` bound the character that unit `i` came from. */
function fold(text: string): { folded: string; starts: number[]; ends: number[] } {
  let folded = ''
  let last: string | undefined
  let spaced = false
  let offset = 0
  const starts: number[] = []
  const ends: number[] = []
  for (const character of text) {
    const start = offset
    offset += character.length
    const ascii = character > ' ' && character <= '~' && character !== '"' && character !== '`'
    if (!ascii && invisible.test(character)) {
      spaced ||= /\s/.test(character)
      continue
    }
    // Superscripts and fractions keep their form, because 10² is not 102.
    let plain = ascii || raised.test(character) ? character : (typography[character] ?? character.normalize('NFKD'))
    // White space matters only between words: "not able" is not "notable".
    if (spaced && isSpacedWord(last) && isSpacedWord(plain[0])) plain = ` ${plain}`
    plain = plain.toLowerCase().replaceAll('ς', 'σ')
    for (let unit = 0; unit < plain.length; unit++) {
      starts.push(start)
      ends.push(offset)
    }
    folded += plain
    last = plain.at(-1)
    spaced = false
  }
  return { folded, starts, ends }
}

/** Whether a match that has its edge at `at` would cut a word, or a number such as 12.5, in two. */
function splitsWord(text: string, at: number): boolean {
  if (isSpacedWord(text[at - 1]) && isSpacedWord(text[at])) return true
  return /\d[.,]\d/.test(text.slice(Math.max(0, at - 2), at + 2))
}

export function findQuote(quote: string, text: string): { start: number; end: number } | undefined {
  if (!wordCharacter.test(quote)) return undefined
  const exact = text.indexOf(quote)
  if (exact >= 0 && !splitsWord(text, exact) && !splitsWord(text, exact + quote.length)) {
    return { start: exact, end: exact + quote.length }
  }
  const needle = fold(quote).folded
  const { folded, starts, ends } = fold(text)
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + 1)) {
    const start = starts[at] ?? 0
    const end = ends[at + needle.length - 1] ?? text.length
    if (!splitsWord(text, start) && !splitsWord(text, end)) return { start, end }
  }
  return undefined
}

const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu

export function countWords(text: string): number {
  const characters = text.match(unspaced)?.length ?? 0
  const rest = characters > 0 ? text.replace(unspaced, ' ').match(/\S*[\p{L}\p{N}]\S*/gu) : text.match(/\S+/g)
  return (rest?.length ?? 0) + Math.ceil(characters / 2)
}
