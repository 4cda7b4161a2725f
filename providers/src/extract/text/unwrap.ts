import { endsSentence, gapBetween, startsListItem } from '../clean.ts'
import { hangsOn, isUnfinished, opensSentence, startsMidSentence } from '../sentences.ts'

/** No editor wraps lines wider than this. */
const widestWrap = 132
/** The most lines that are searched for the end of a sentence. */
const longestSentence = 20

const label = /^\p{Lu}[\p{L} -]{0,24}: /u

const indentOf = (line: string) => line.length - line.trimStart().length

/** The paragraphs in a run of lines. A line is either a whole paragraph or item, or was wrapped, by a program or by hand. */
export function unwrap(indented: readonly string[]): string[] {
  const lines = indented.map((line) => line.trim())
  if (lines.length === 1) return lines
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0)
  const isWrapped = width <= widestWrap && lines.filter(endsSentence).length <= Math.ceil(lines.length / 2)
  const hasSentences =
    isWrapped && lines.some((line) => endsSentence(line) || /[.!?。] /.test(line) || startsMidSentence(line))

  function reachesFullStop(at: number): boolean {
    const stop = lines
      .slice(at, at + longestSentence)
      .find((line) => startsListItem(line) || /[.!?](?:["”)]?$| )/.test(line))
    return stop !== undefined && !startsListItem(stop)
  }

  /** Whether a line goes on with the paragraph that began at `start`. */
  function continues(at: number, start: number): boolean {
    const [previous = '', line = '', first = ''] = [lines[at - 1], lines[at], lines[start]]
    if (previous.length > widestWrap && !startsMidSentence(line)) return false
    if (startsListItem(line) || (label.test(line) && (label.test(first) || endsSentence(previous)))) return false
    const isItem = startsListItem(first)
    if (isItem && indentOf(indented[at] ?? '') > indentOf(indented[start] ?? '')) return true
    const isOpen = isUnfinished(previous)
    if (isOpen && startsMidSentence(line) && (previous.length >= 30 || (at > start && reachesFullStop(at)))) return true

    const gap = gapBetween(previous, line)
    const firstWord = gap ? (line.split(' ', 1)[0] ?? '') : line.charAt(0)
    const fill = (previous.length + firstWord.length) / width
    const isOwnLine = (isItem || label.test(first)) && at === start + 1
    if (isWrapped && !isOwnLine && (hasSentences || !gap) && width >= (gap ? 50 : 20) && fill >= 0.9) return true

    if (endsSentence(previous) || previous.length < 25 || width > widestWrap || !reachesFullStop(at)) return false
    if (hangsOn(previous, line)) return true
    if (isOwnLine || !/\s\p{Ll}+$/u.test(previous)) return false
    return /^[$€£(]?\d/.test(line)
      ? !/^\d/.test(previous)
      : isWrapped && width >= 40 && fill >= 0.8 && !opensSentence(line)
  }

  const paragraphs: string[] = []
  let start = 0
  for (const [at, line] of lines.entries()) {
    const previous = lines[at - 1] ?? ''
    if (at > 0 && continues(at, start)) {
      const gap =
        /\p{L}-$/u.test(previous.slice(-2)) && !/^(?:and|or|und|oder) /.test(line) ? '' : gapBetween(previous, line)
      paragraphs[paragraphs.length - 1] += gap + line
    } else {
      paragraphs.push(line)
      start = at
    }
  }
  return paragraphs
}
