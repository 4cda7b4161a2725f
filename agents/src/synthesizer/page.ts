import { type ApprovedClaim, countWords, type Rejection, type Sentence, type Task } from '@scholar-swarm/sdk'
import { repeats, saysTheSame } from '../evidence/repeats.ts'

/** What a synthesizer has to write from. */
export type Material = { tasks: Task[]; claims: ApprovedClaim[]; rejections: Rejection[] }

const maxCitations = 8
const maxSentences = 256

/** A report in the making. It takes no repeat, no sentence that the critics rejected, and nothing past its length. */
export class Page {
  readonly #material: Material
  readonly #used: ApprovedClaim[] = []
  #sentences = 0
  #wordsLeft: number

  constructor(material: Material, words: number) {
    this.#material = material
    this.#wordsLeft = words
  }

  /** Makes room for a sentence, if there is any. */
  admit(sentence: Sentence): Sentence | undefined {
    const length = countWords(sentence.text)
    const wasRejected = this.#material.rejections.some(({ text }) => text === sentence.text)
    if (wasRejected || length > this.#wordsLeft || this.#sentences >= maxSentences) return undefined
    this.#wordsLeft -= length
    this.#sentences++
    return sentence
  }

  /** States a claim, citing with it every other claim that says as much. */
  state(claim: ApprovedClaim, aspect?: string): Sentence | undefined {
    if (this.#used.some((other) => repeats(claim, other))) return undefined
    const backing = this.#material.claims.filter(
      (other) => other.passage.source.id !== claim.passage.source.id && saysTheSame(claim.text, other.text),
    )
    const claims = [claim, ...backing].slice(0, maxCitations).map(({ id }) => id)
    // A section's heading already says what a label would.
    const text = aspect && claim.text.startsWith(`${aspect}: `) ? claim.text.slice(aspect.length + 2) : claim.text
    const sentence = this.admit({ text, claims, ...(aspect && { aspect }) })
    if (sentence) this.#used.push(claim)
    return sentence
  }
}
