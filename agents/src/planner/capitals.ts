import type { Passage } from '@scholar-swarm/sdk'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames } from '../text/names.ts'

/** The names that some hits have, longest first: titles, and what their text writes with capitals and never without. */
function namesOf(hits: readonly Passage[]): string[] {
  const text = hits.map((hit) => hit.text).join('\n')
  const titles = hits
    .map(({ source }) => bareTitle(source.title))
    .filter((title) => title.includes(' ') && text.includes(title))
  const written = hits.flatMap((hit) => findNames(hit.text).map((name) => name.text))
  return [...new Set([...titles, ...written])]
    .filter((name) => concepts(name).size > 0 && !text.includes(name.toLowerCase()))
    .sort((a, b) => b.length - a.length)
}

/**
 * A question with its names written as the sources write them, since names are told by their capitals and people type
 * without. A title that has small words in it is put in quotation marks.
 *
 * @example restoreCapitals('who wrote big sky?', hits) // 'who wrote Big Sky?'
 */
export function restoreCapitals(question: string, hits: readonly Passage[]): string {
  let restored = question
  for (const name of namesOf(hits)) {
    if (!restored.toLowerCase().includes(name.toLowerCase())) continue
    const found = new RegExp(`(?<![\\p{L}\\p{N}"“])${RegExp.escape(name)}(?![\\p{L}\\p{N}])`, 'iu').exec(restored)
    if (!found) continue
    const [start, end] = [found.index, found.index + found[0].length]
    const overlapping = findNames(restored).filter((each) => each.start < end && start < each.end)
    const isKnown = overlapping.some((each) => each.start < start || each.end >= end)
    // One small word is more often a word than a name, unless the question has no other.
    if (isKnown || (concepts(name).size === 1 && findNames(question).length > 0)) continue
    const readsWhole = findNames(`of ${name}`)[0]?.text === name
    restored = restored.slice(0, start) + (readsWhole ? name : `"${name}"`) + restored.slice(end)
  }
  return restored
}
