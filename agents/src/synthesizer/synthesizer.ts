import type { ApprovedClaim, ChatModel, Context, Draft, Sentence, Synthesizer } from '@scholar-swarm/sdk'
import { disagree } from '../evidence/disagreement.ts'
import { priceAt } from '../evidence/price.ts'
import { saysTheSame, sharesQuote } from '../evidence/repeats.ts'
import { readQuestion } from '../question/reading.ts'
import { edit, writeByChat } from './chatDraft.ts'
import { draftFact } from './factDraft.ts'
import { type Body, type Material, maxCitations } from './page.ts'
import { draftTopics } from './topicDraft.ts'

const maxDisagreements = 16
const maxRememberedDrafts = 64

/** Of several claims that say the same, only the newest is paired, so that one disagreement stays one. */
function findDisagreements(claims: ApprovedClaim[]): Draft['disagreements'] {
  const dateOf = ({ passage }: ApprovedClaim) => passage.source.publishedAt ?? ''
  const distinct = claims
    .filter(({ text }) => /\d/.test(text))
    .toSorted((a, b) => dateOf(b).localeCompare(dateOf(a)))
    .filter((claim, at, all) => !all.slice(0, at).some(({ text }) => saysTheSame(text, claim.text)))
  return distinct.flatMap((first, at) =>
    distinct
      .slice(at + 1)
      .filter((second) => disagree(first, second))
      .map((second): [string, string] => [first.id, second.id]),
  )
}

/**
 * Tasks that run side by side may find the same sentence, which the report gives once. If that leaves an aspect with no
 * sentence, its copy is cited too, so that the aspect is not taken for unestablished.
 */
function creditCopies({ answered, sentences }: Body, claims: ApprovedClaim[]): Body {
  const citedBy = (sentence: Sentence) => claims.filter(({ id }) => sentence.claims.includes(id))
  const heard = new Set(
    sentences.flatMap((sentence) => [sentence.aspect, ...citedBy(sentence).map(({ task }) => task.aspect)]),
  )
  const credit = (sentence: Sentence): Sentence => {
    const cited = citedBy(sentence)
    const copies = claims.filter(
      (claim) =>
        !heard.has(claim.task.aspect) &&
        cited.some((other) => sharesQuote(claim, other)) &&
        heard.add(claim.task.aspect),
    )
    return { ...sentence, claims: [...sentence.claims, ...copies.map(({ id }) => id)].slice(0, maxCitations) }
  }
  return {
    answered,
    sentences: sentences.map((sentence) => (answered && !sentence.inference ? credit(sentence) : sentence)),
  }
}

async function draftByRule(material: Material, context: Context): Promise<Body> {
  const reading = readQuestion(context.question)
  return reading.shape === 'fact' ? draftFact(material, context) : draftTopics(reading, material, context)
}

/**
 * Writes the report from approved claims alone: the answer first, then a section for each aspect. A chat model writes
 * prose where there is one. Otherwise the report is an arrangement of the claims themselves.
 */
export function synthesizer(): Synthesizer {
  // A second attempt mends the first, so that sentences which passed are not put at risk again.
  const firstDrafts = new Map<string, Draft>()
  async function draftByChat(chat: ChatModel, material: Material, context: Context): Promise<Draft | undefined> {
    const key = JSON.stringify([context.question, context.language, material.claims.map(({ id, text }) => id + text)])
    const earlier = material.rejections.length > 0 && !context.attested ? firstDrafts.get(key) : undefined
    const draft = earlier ?? (await writeByChat(chat, material, context))
    if (firstDrafts.size >= maxRememberedDrafts) firstDrafts.clear()
    if (draft) firstDrafts.set(key, draft)
    return draft && { ...draft, ...edit(draft, material, context) }
  }
  return {
    role: 'synthesizer',
    bid: (offer) => priceAt(0.6 + 0.005 * offer.claims + 0.05 * offer.load, offer),
    async write(material, context) {
      const { chat } = context.models
      const written = chat && (await draftByChat(chat, material, context))
      const body = written?.sentences.length ? written : await draftByRule(material, context)
      const pairs = [...findDisagreements(material.claims), ...(written?.disagreements ?? [])]
      const distinct = new Map(pairs.map((pair) => [pair.toSorted().join(), pair]))
      return {
        ...creditCopies(body, material.claims),
        disagreements: [...distinct.values()].slice(0, maxDisagreements),
      }
    },
  }
}
