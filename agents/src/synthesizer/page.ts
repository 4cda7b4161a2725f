import {
  type ApprovedClaim,
  type Context,
  countWords,
  type Draft,
  maxSentencesPerReport,
  type Rejection,
  type Sentence,
  type Task,
} from '@scholar-swarm/sdk'
import { disagree } from '../evidence/disagreement.ts'
import { isOwn, nameIn } from '../evidence/dossier.ts'
import { isExact, paraphrases, repeats, saysTheSame } from '../evidence/repeats.ts'
import { inVoice } from '../evidence/standing.ts'
import { concepts } from '../text/concepts.ts'
import { periodsIn } from '../text/periods.ts'
import { measuresIn } from '../text/quantities.ts'
import { shareIn } from '../text/terms.ts'

/** What a synthesizer has to write from. */
export type Material = { tasks: Task[]; claims: ApprovedClaim[]; rejections: Rejection[] }
export type Body = Omit<Draft, 'disagreements'>

export const maxCitations = 8

const dateOf = ({ passage }: ApprovedClaim) => passage.source.publishedAt

/** A report in the making. It takes no repeat, no sentence that the critics rejected, and nothing past its length. */
export class Page {
  /** How many words it has so far. */
  words = 0
  readonly #material: Material
  readonly #maxWords: number
  readonly #understood: string
  readonly #used: ApprovedClaim[] = []
  #sentences = 0
  #hasOwn: boolean | undefined

  /** `understood` is what every sentence may be taken to be about, so that none needs it as a label. */
  constructor(material: Material, { words }: Context, understood = '') {
    this.#understood = understood
    this.#material = material
    this.#maxWords = words
  }

  /** Makes room for a sentence, if there is any. */
  admit(sentence: Sentence): Sentence | undefined {
    const length = countWords(sentence.text)
    const wasRejected = this.#material.rejections.some(({ text }) => text === sentence.text)
    if (wasRejected || this.words + length > this.#maxWords || this.#sentences >= maxSentencesPerReport)
      return undefined
    this.words += length
    this.#sentences++
    return sentence
  }

  /** States a claim, or the one that is preferred to it, citing every other source that says as much. */
  state(wanted: ApprovedClaim, aspect?: string): Sentence | undefined {
    const claim = this.#preferred(wanted)
    if (this.#used.some((other) => repeats(claim, other))) return undefined
    const backing = this.#material.claims.filter(
      (other) =>
        other.passage.source.id !== claim.passage.source.id &&
        saysTheSame(claim.text, other.text) &&
        shareIn(concepts(claim.text), concepts(other.text)) >= 0.7,
    )
    const perSource = new Map(backing.map((other) => [other.passage.source.id, other]))
    const claims = [claim, ...perSource.values()].slice(0, maxCitations).map(({ id }) => id)
    const wording = wordingUnder(claim, `${this.#understood} ${aspect ?? ''}`)
    const sentence = this.admit({
      text: this.#needsByline(claim) ? inVoice(claim).join('') : wording,
      claims,
      ...(aspect && { aspect }),
    })
    if (sentence) this.#used.push(claim)
    return sentence
  }

  /** Whether the report has as good as said this already. */
  echoes(claim: ApprovedClaim, asked: ReadonlySet<string>): boolean {
    return !isExact(claim) && this.#used.some((other) => paraphrases(claim.text, other.text, asked))
  }

  /** Beside an organisation's own pages, a reader must know whose word each sentence is. Elsewhere a figure needs its date. */
  #needsByline({ text, task, passage: { source } }: ApprovedClaim): boolean {
    if (source.kind !== 'web' || task.claims <= 1) return false
    this.#hasOwn ??= this.#material.claims.some((each) => isOwn(each.passage.source, nameIn(each.task.question)))
    const isUndated = measuresIn(text).length > 0 && periodsIn(text).length === 0
    return this.#hasOwn || (isUndated && Boolean(source.publishedAt ?? source.author))
  }

  /** A report stands before what others say of its period, and otherwise the later source does. */
  #preferred(claim: ApprovedClaim): ApprovedClaim {
    const isReport = ({ passage }: ApprovedClaim) => passage.source.period !== undefined
    const isNewer = (a: ApprovedClaim, b: ApprovedClaim) =>
      isReport(a) === isReport(b) || [a, b].every(({ passage }) => passage.source.kind === 'document')
        ? (dateOf(a) ?? '') > (dateOf(b) ?? '9999')
        : isReport(a)
    return this.#material.claims.reduce(
      (best, other) => (isNewer(other, best) && disagree(claim, other) ? other : best),
      claim,
    )
  }
}

/** A claim needs no label under a heading that says the same. */
function wordingUnder({ text, quote }: ApprovedClaim, headings: string): string {
  const [, label, rest] = /^([^:]{1,80}): (\p{Lu}.+)$/su.exec(text) ?? []
  const isAdded = label && !quote.startsWith(`${label}:`)
  return isAdded && rest && shareIn(concepts(label), concepts(headings)) > 0.6 ? rest : text
}
