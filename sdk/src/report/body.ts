import { countWords } from '../evidence/words.ts'
import type { Sentence } from '../evidence/work.ts'

/** Reading order: the opening answer, and then each aspect's sentences, in the order that the aspects first appear. */
export function inReadingOrder<S extends Pick<Sentence, 'aspect'>>(sentences: readonly S[]): S[] {
  const sections = Map.groupBy(sentences, ({ aspect }) => aspect)
  const opening = sections.get(undefined) ?? []
  sections.delete(undefined)
  return [...opening, ...[...sections.values()].flat()]
}

/** The sentences that fit, taken in order. One that is too long is passed over, and a shorter one may follow it. */
export function fitToWords<S extends Pick<Sentence, 'text'>>(sentences: readonly S[], words: number): S[] {
  let left = words
  return sentences.filter(({ text }) => {
    const length = countWords(text)
    if (length <= left) left -= length
    else return false
    return true
  })
}
