import {
  type ApprovedClaim,
  type Context,
  countWords,
  type Draft,
  type Sentence,
  type Synthesizer,
} from '@scholar-swarm/sdk'
import { byChat } from '../chat/askJson.ts'
import { writeByChat } from '../chat/write.ts'
import { disagree } from '../evidence/disagreement.ts'
import { priceAt } from '../evidence/price.ts'
import { saysTheSame, sharesQuote } from '../evidence/repeats.ts'
import { factsIn, isFactual } from '../question/facts.ts'
import { readQuestion } from '../question/reading.ts'
import { clip } from '../text/wording.ts'
import { withCustomClaims } from './customClaims.ts'
import { draftFact, type Settled } from './factDraft.ts'
import { type Body, type Material, maxCitations, Page } from './page.ts'
import { draftTopics } from './topicDraft.ts'

const maxDisagreements = 16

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
      .flatMap((second): [string, string][] => (disagree(first, second) ? [[first.id, second.id]] : [])),
  )
}

/**
 * Tasks that run side by side may find the same sentence, which the report gives once. If that leaves an aspect with no
 * sentence, its copy is cited too, so that the aspect is not taken for unestablished.
 */
function creditCopies({ answered, sentences }: Body, claims: ApprovedClaim[]): Sentence[] {
  const citedBy = (sentence: Sentence) => claims.filter(({ id }) => sentence.claims.includes(id))
  const heard = new Set(sentences.flatMap((each) => [each.aspect, ...citedBy(each).map(({ task }) => task.aspect)]))
  return sentences.map((sentence) => {
    const cited = answered && !sentence.inference ? citedBy(sentence) : []
    const copies = claims
      .filter((claim) => cited.some((other) => sharesQuote(claim, other)))
      .filter(({ task }) => !heard.has(task.aspect) && heard.add(task.aspect))
    return { ...sentence, claims: [...sentence.claims, ...copies.map(({ id }) => id)].slice(0, maxCitations) }
  })
}

/** Each part of the question that is one fact gets its answer, or is listed as open. The other parts get sections. */
async function draftByRule(material: Material, context: Context): Promise<Draft> {
  const { question } = context
  const page = new Page(material, context)
  const [only, second] = material.tasks
  if (isFactual(question) || (only?.claims === 1 && !second)) {
    const settled = await draftFact({ question }, material, page, context)
    const sentences = withCustomClaims(settled.sentences, material, context)
    return { ...settled, sentences, answered: Boolean(settled.answer ?? settled.falsePremise) }
  }
  const facts = material.tasks.filter(({ claims }) => claims === 1)
  const parts: Settled[] = []
  for (const task of facts) parts.push(await draftFact(task, material, page, context))
  const unanswered = facts.filter((_, at) => !parts[at]?.answer)
  const open = unanswered
    .filter(({ question }) => !material.claims.some(({ custom, task }) => custom && task.question === question))
    .map((task) => clip(task.question, 500))
  const grounds = parts.flatMap((part) =>
    part.answer ? part.sentences.map(({ text, claims }) => ({ text, claims })) : [],
  )
  const told = withCustomClaims(grounds, material, context)
  const tasks = material.tasks.filter((task) => !facts.includes(task))
  const claims = material.claims.filter(({ task }) => task.claims > 1)
  const left = { ...context, words: context.words - told.reduce((sum, { text }) => sum + countWords(text), 0) }
  const broad = tasks[0] && draftTopics(readQuestion(question), { ...material, tasks, claims }, left)
  const answers = parts.flatMap(({ answer }) => answer ?? [])
  const isWhole = !broad && unanswered.length === 0 && factsIn(question).length === answers.length
  const prose = claims.filter(({ custom }) => !custom)
  const sentences = [...told, ...(broad ? creditCopies(broad, prose) : [])]
  const cited = answers.flatMap((each) => each.claims).slice(0, maxCitations)
  return {
    answered: unanswered.length === 0 && (broad?.answered ?? true),
    ...(isWhole && { answer: { text: answers.map(({ text }) => text).join('; '), claims: cited } }),
    ...(open.length > 0 && { open }),
    sentences,
    disagreements: [...parts.flatMap((part) => part.disagreements), ...findDisagreements(prose)],
  }
}

/**
 * Writes the report from approved claims alone: the answer first, then a section for each aspect. A chat model writes
 * prose where there is one. Otherwise the report is an arrangement of the claims themselves.
 */
export function synthesizer(): Synthesizer {
  return {
    role: 'synthesizer',
    bid: (offer) => priceAt(0.6 + 0.005 * offer.claims + 0.05 * offer.load, offer),
    async write(material, context) {
      const draft =
        (await byChat(context, (chat) => writeByChat(chat, material, context))) ??
        (await draftByRule(material, context))
      const distinct = new Map(draft.disagreements.map((pair) => [pair.toSorted().join(), pair]))
      return { ...draft, disagreements: [...distinct.values()].slice(0, maxDisagreements) }
    },
  }
}
