import { countWords } from '../evidence/words.ts'
import { type ApprovedClaim, type Draft, maxSentencesPerReport, type Sentence } from '../evidence/work.ts'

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

/** A role's draft as it is handed in: within its words and a ballot's bits, with its answer as a whole sentence. */
export function fitDraft(draft: Draft, claims: readonly ApprovedClaim[], words: number): Draft {
  const { answer } = draft
  const sentences = fitToWords(draft.sentences, words)
  if (!answer) return { ...draft, sentences }
  const sentence = answer.sentence ?? claims.find(({ id }) => id === answer.claims[0])?.text
  return { ...draft, answer: { ...answer, sentence }, sentences: sentences.slice(0, maxSentencesPerReport - 1) }
}
