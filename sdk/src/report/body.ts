import { countWords } from '../evidence/words.ts'
import { type ApprovedClaim, type Draft, maxSentencesPerReport, type Sentence } from '../evidence/work.ts'

/** Reading order: the opening answer, and then each aspect's sentences, in the order that the aspects first appear. */
export function inReadingOrder<S extends Pick<Sentence, 'aspect'>>(sentences: readonly S[]): S[] {
  const sections = Map.groupBy(sentences, ({ aspect }) => aspect)
  const opening = sections.get(undefined) ?? []
  sections.delete(undefined)
  return [...opening, ...[...sections.values()].flat()]
}

/** A row counts for the words in its cells. */
export function lengthOf({ text, row }: Pick<Sentence, 'text' | 'row'>): number {
  return countWords(row ? row.cells.map((cell) => cell.text).join(' ') : text)
}

/** The sentences that fit, taken in order. One that is too long is passed over, and a shorter one may follow it. */
export function fitToWords<S extends Pick<Sentence, 'text' | 'row'>>(sentences: readonly S[], words: number): S[] {
  let left = words
  return sentences.filter((sentence) => {
    const length = lengthOf(sentence)
    if (length <= left) left -= length
    else return false
    return true
  })
}

/** A role's draft as it is handed in: within its words and a ballot's bits, with its answer as a whole sentence. */
export function fitDraft(draft: Draft, claims: readonly ApprovedClaim[], words: number): Draft {
  const { answer, headings = [] } = draft
  const sentences = fitToWords(draft.sentences, words).slice(
    0,
    maxSentencesPerReport - headings.length - (answer ? 1 : 0),
  )
  if (!answer) return { ...draft, sentences }
  const sentence = answer.sentence ?? claims.find(({ id }) => id === answer.claims[0])?.text
  return { ...draft, answer: { ...answer, sentence }, sentences }
}
