import type { ApprovedClaim, ChatModel, Context, Draft, Sentence } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { consult, oneOf, phrase, upTo } from '../chat/consult.ts'
import { fence } from '../chat/evidence.ts'
import { isFaithful } from '../evidence/faithful.ts'
import { overlap, saysTheSame } from '../evidence/repeats.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import { type Body, type Material, maxCitations, Page } from './page.ts'

const maxSentenceLength = 1500

const wordsPerSentence = 15

type Written = { text: string; claims: string[]; inference?: boolean }

function replyOf(ids: string[], aspects: string[], words: number) {
  const sentence = z.object({
    text: phrase(20),
    claims: upTo(maxCitations, oneOf(ids)),
    inference: z.boolean().optional(),
  })
  const sentences = upTo(Math.ceil(words / wordsPerSentence / aspects.length), sentence)
  return z.object({
    answered: z.boolean(),
    answer: upTo(3, sentence),
    sections: upTo(aspects.length, z.object({ aspect: oneOf(aspects), sentences })),
    disagreements: upTo(4, upTo(2, z.string())).optional(),
  })
}

const system = `You write a research report for an analyst, from checked claims and nothing else.
"answer": one to three sentences that answer the question directly. "sections": one for each aspect that has claims, under that aspect's exact name, with the most important first. "answered": false if the claims only touch the subject.
Write clear, connected prose, and say nothing twice. Every sentence lists in "claims" the ids of all the claims that back it, and has no ids in its text. It is checked against those alone and may be removed, so it must name its subject, never start with "it" or "this", and keep their figures, dates and hedges. Set "inference" on a conclusion that no single claim states.
"disagreements": pairs of ids of claims that cannot both be true. Where they are dated, use the newer in the text.`

function describe({ id, text, task, passage: { source } }: ApprovedClaim): string {
  return fence(
    `${id}, on ${task.aspect}, from ${source.title}${source.publishedAt ? ` of ${source.publishedAt}` : ''}`,
    text,
  )
}

/** The aspects take turns, so that a small window loses the last claims of each and not all of one. */
function interleaved(claims: ApprovedClaim[]): ApprovedClaim[] {
  const groups = [...Map.groupBy(claims, ({ task }) => task.aspect).values()]
  return groups
    .flatMap((group) => group.map((claim, turn) => ({ claim, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ claim }) => claim)
}

function toSentence(written: Written, aspect: string | undefined, { claims }: Material): Sentence[] {
  const mark = /\s*[[(]c\d+(?:[,;] ?c\d+)*[\])]/g
  const ids = [...written.claims, ...(written.text.match(mark) ?? [])].join(' ').match(/\w+/g) ?? []
  const cited = claims
    .filter(({ id }) => ids.some((each) => each.toLowerCase() === id.toLowerCase() || `c${each}` === id))
    .slice(0, maxCitations)
  const text = written.text.replace(mark, '').replace(/\s+/g, ' ').trim()
  if (cited.length === 0 || text.length > maxSentenceLength) return []
  // A small model cites all that it was given. A sentence that restates a claim rests on that, and infers nothing.
  const restated = cited.filter(
    (claim) => saysTheSame(claim.text, text) && shareIn(concepts(text), concepts(claim.text)) === 1,
  )
  const grounds = restated.length > 0 ? restated : cited
  const inference = written.inference && restated.length === 0 && cited.length > 1
  return [{ text, claims: grounds.map(({ id }) => id), ...(aspect && { aspect }), ...(inference && { inference }) }]
}

/** What the chat model writes, cleared of citations that lead nowhere. `undefined` when nothing is left. */
export async function writeByChat(chat: ChatModel, material: Material, context: Context): Promise<Draft | undefined> {
  const { claims, tasks, rejections } = material
  const aspects = [...new Set(tasks.map(({ aspect }) => aspect))]
  const refused = rejections
    .slice(0, 8)
    .map(({ text, reason }) => `\nDo not write again: ${JSON.stringify(text)} (${reason})`)
  const request = `Question: ${context.question}\nAspects: ${JSON.stringify(aspects)}${refused.join('')}\n\nWrite at most ${Math.round(context.words * 0.9)} words in all.`
  const evidence = interleaved(claims).map(describe)
  const schema = replyOf(
    claims.map(({ id }) => id),
    aspects,
    context.words,
  )
  const reply = await consult(
    chat,
    { system, evidence, request, schema, maxTokens: Math.min(8000, 500 + 4 * context.words) },
    context,
  )
  if (!reply) return undefined
  const aspectOf = (heading: string, [first]: string[]) =>
    aspects.find((aspect) => aspect.toLowerCase() === heading.trim().toLowerCase()) ??
    claims.find(({ id }) => id === first)?.task.aspect
  const written = [
    ...reply.answer.flatMap((each) => toSentence(each, undefined, material)),
    ...reply.sections.flatMap(({ aspect, sentences }) =>
      sentences
        .flatMap((each) => toSentence(each, aspect, material))
        .map((each) => ({ ...each, aspect: aspectOf(aspect, each.claims) })),
    ),
  ]
  // No critic checks these, so a pair must at least come from two sources and speak of one thing.
  const disagreements = (reply.disagreements ?? []).flatMap((ids): Draft['disagreements'] => {
    const [a, b] = ids.map((id) => claims.find((claim) => claim.id === id))
    if (!a || !b || a.passage.source.id === b.passage.source.id || a.text === b.text) return []
    return overlap(a.text, b.text) >= 0.5 ? [[a.id, b.id]] : []
  })
  return written.length > 0 ? { answered: reply.answered, sentences: written, disagreements } : undefined
}

/**
 * Fits a model's draft to the page. A sentence that strays or was rejected gives way to the claim that it cites, and
 * an aspect that the model passed over gets its best claims.
 */
export function edit({ answered, sentences: written }: Draft, material: Material, context: Context): Body {
  const page = new Page(material, context)
  const cited = (sentence: Sentence) => material.claims.filter(({ id }) => sentence.claims.includes(id))
  const kept = new Map<Sentence, Sentence>()
  const isSaid = (text: string) => [...kept.values()].some((other) => saysTheSame(other.text, text))
  const passedOver = [...Map.groupBy(material.claims, ({ task }) => task.aspect)]
    .filter(([, claims]) => !written.some((sentence) => cited(sentence).some((claim) => claims.includes(claim))))
    .flatMap(([aspect, claims]) => claims.slice(0, 2).map(({ id, text }): Sentence => ({ text, claims: [id], aspect })))
  const all = [...written, ...passedOver]
  // The opening goes first and the sections then take turns, so that a draft that is too long loses none whole.
  const turn = (sentence: Sentence) =>
    sentence.aspect ? all.filter(({ aspect }) => aspect === sentence.aspect).indexOf(sentence) : -1
  for (const sentence of all.toSorted((a, b) => turn(a) - turn(b))) {
    const claims = cited(sentence)
    const texts = claims.map(({ text }) => text)
    const dates = claims.map(({ passage }) => passage.source.publishedAt).join(' ')
    const stands =
      !material.rejections.some(({ text }) => text === sentence.text) &&
      isFaithful(sentence.text, [...texts, context.question], dates, context)
    const plain = claims.find(({ text }) => !isSaid(text))
    const chosen = stands ? sentence : plain && { text: plain.text, claims: [plain.id], aspect: sentence.aspect }
    if (chosen && !isSaid(chosen.text) && page.admit(chosen)) kept.set(sentence, chosen)
  }
  const [first, ...rest] = all.flatMap((sentence) => kept.get(sentence) ?? [])
  return { answered, sentences: first ? [{ ...first, aspect: undefined }, ...rest] : [] }
}
