// Finds some words of a passage among a page's letters. The whole passage is laid on the page, piece by piece, so that
// words that stand there twice are found in the right place, and a footer or a line's number between them does no harm.
import type { Letter } from './letters.ts'

/** A passage, and the part of it that is to be marked. */
export type WantedWords = { text: string; start: number; end: number }

/** A piece of this many letters is no chance likeness, wherever it stands. */
const sureLength = 16
/** A shorter one must stand within so many letters after the last, which leaves room for a footer and a header. */
const reach = 600
const shortestPiece = 4

/** Only letters and digits are compared, since the reader mends hyphens, ligatures and spaces. */
const fold = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[^\p{L}\p{N}]/gu, '')

/** `from[i]` is the part that unit `i` of `folded` came from. */
function folding<Part extends { text: string }>(parts: readonly Part[]) {
  const texts = parts.map(({ text }) => fold(text))
  return { folded: texts.join(''), from: parts.flatMap((part, at) => Array<Part>(texts[at]?.length ?? 0).fill(part)) }
}

/** `share` is how much of the wanted words was found, from 0 to 1. */
export function findWords({ text, start, end }: WantedWords, letters: readonly Letter[]) {
  const passage = folding(Array.from(text.matchAll(/./gsu), ({ 0: each, index }) => ({ text: each, index })))
  const page = folding(letters)
  const { length: total } = passage.folded
  const isWanted = (at: number) => {
    const index = passage.from[at]?.index ?? -1
    return index >= start && index < end
  }
  const opensWord = (at: number) =>
    at === total || !/[\p{L}\p{N}]/u.test(text[(passage.from[at]?.index ?? 0) - 1] ?? '')
  const isTaken = new Uint8Array(page.folded.length)
  let cursor = 0

  function pieceAt(at: number): { place: number; length: number } | undefined {
    const seed = passage.folded.slice(at, at + shortestPiece)
    let best: { place: number; length: number; distance: number } | undefined
    for (let place = page.folded.indexOf(seed); place >= 0; place = page.folded.indexOf(seed, place + 1)) {
      let [alike, length] = [0, 0]
      while (at + alike < total && !isTaken[place + alike] && page.folded[place + alike] === passage.folded[at + alike])
        if (opensWord(at + ++alike)) length = alike
      // A word may be cut by the page's end, and some scripts have no spaces.
      if (alike - length >= shortestPiece) length = alike
      const distance = place >= cursor ? place - cursor : Infinity
      const isSure = length >= Math.min(sureLength, total) || (length >= seed.length && distance <= reach)
      if (isSure && (!best || length > best.length || (length === best.length && distance < best.distance)))
        best = { place, length, distance }
    }
    return best
  }

  const marked = new Set<Letter>()
  let found = 0
  for (let at = 0; at < total; ) {
    const { place = 0, length = 0 } = pieceAt(at) ?? {}
    for (let step = 0; step < length; step++) {
      const letter = page.from[place + step]
      if (!letter || !isWanted(at + step)) continue
      marked.add(letter)
      found++
    }
    isTaken.fill(1, place, place + length)
    if (length > 0) cursor = place + length
    at += length || 1
  }
  return { marked, share: found / (passage.from.filter((_, at) => isWanted(at)).length || 1) }
}
