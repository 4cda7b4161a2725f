import type { ApprovedClaim, Context, Task } from '@scholar-swarm/sdk'
import { factualScore, inquiryOf } from '../evidence/factual.ts'
import { bestFirst, keyOf, rank, searchAll } from '../evidence/ranking.ts'
import { findDescription, nextQuestion } from '../question/hops.ts'
import { coverage, wantedBy } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, isTitled, mentions } from '../text/names.ts'
import { contentWords, shareIn } from '../text/terms.ts'
import { answerAspect, linkTask } from './factPlan.ts'
import { makeTask } from './task.ts'

export type Progress = { tasks: Task[]; claims: ApprovedClaim[]; room: number }

/** A name in an approved claim that may be the missing link. */
type Lead = { name: string; claim: ApprovedClaim; score: number }

const claimsRead = 5
const leadsTried = 6
const leadsFollowed = 3

/** The names that the best claims add to what the question already has. */
async function findLeads(question: string, claims: ApprovedClaim[], context: Context): Promise<Lead[]> {
  const inquiry = inquiryOf(linkTask(question)?.question ?? question)
  const likely = bestFirst(claims.map((claim) => ({ claim, score: factualScore(claim, inquiry) }))).slice(0, 10)
  const ranks = await rank(
    inquiry.question,
    likely.map(({ claim }) => claim.text),
    context,
  )
  const best = bestFirst(
    likely.map(({ claim, score }, at) => ({ claim, score: ranks ? (score + (ranks[at] ?? 0)) / 2 : score })),
  ).slice(0, claimsRead)
  const texts = best.map(({ claim }) => claim.text)
  const answers = await context.models.answerer?.answer(inquiry.question, texts.slice(0, 3), { signal: context.signal })
  const leads = best.flatMap(({ claim, score }, at) => {
    const answer = answers?.[at]
    const names = findNames(claim.text).map(({ text }) => text)
    return [...new Set([bareTitle(claim.passage.source.title), ...names])]
      .filter((name) => shareIn(concepts(name), concepts(question)) < 1 && mentions(claim.text, name))
      .map((name) => ({
        name,
        claim,
        score:
          score +
          (answer && mentions(answer.text, name) ? 0.1 + 0.2 * answer.score : 0) +
          (name.includes(' ') ? 0.03 : 0),
      }))
  })
  return bestFirst(leads).filter(
    (lead, at, all) => !all.slice(0, at).some(({ name }) => mentions(name, lead.name) && mentions(lead.name, name)),
  )
}

/** What is still to be found once a lead's claim is known, as a search. */
function searchFor({ name, claim }: Lead, question: string): string {
  const rest = findDescription(question)
    ? contentWords(nextQuestion(question, ''))
    : contentWords(question).filter((word) => !concepts(word).isSubsetOf(concepts(claim.text)))
  return `${name} ${rest.join(' ')}`
}

/** A lead is worth a task when another passage names it and has what the question still lacks. */
async function tryLead(lead: Lead, question: string, context: Context): Promise<Lead> {
  const query = searchFor(lead, question)
  const lacking = new Map([...wantedBy(question)].filter(([concept]) => concepts(query).has(concept)))
  const hits = await searchAll([query], { limit: 5 }, context)
  const promise = hits
    .filter((hit) => keyOf(hit) !== keyOf(lead.claim.passage) && mentions(`${hit.source.title} ${hit.text}`, lead.name))
    .map(
      ({ source, text }) =>
        0.1 + 0.4 * coverage(lacking, [text, 1], [source.title, 1]) + (isTitled(source.title, lead.name) ? 0.15 : 0),
    )
  return { ...lead, score: promise.length > 0 ? lead.score + Math.max(...promise) : 0 }
}

/** Turns the names in approved claims into the next searches. */
export async function followLeads({ tasks, claims, room }: Progress, context: Context): Promise<Task[]> {
  const aspect = answerAspect(context.question)
  const followed = tasks.slice(1).filter((task) => task.aspect === aspect)
  // After the first round, only the best lead is taken further, and only if its question still describes something.
  const question = followed[0]?.question ?? context.question
  if (followed.length > leadsFollowed || (followed.length > 0 && !findDescription(question))) return []
  if (followed.length > 0 && !findDescription(context.question)) return []
  if (findNames(question).length === 0) return []
  const leads = (await findLeads(question, claims, context)).slice(0, leadsTried)
  const tried = bestFirst(await Promise.all(leads.map((lead) => tryLead(lead, question, context))))
  const best = tried[0]?.score ?? 0
  return tried
    .filter(({ score }) => score > 0 && score >= best - 0.25)
    .map((lead) => makeTask(aspect, nextQuestion(question, lead.name), [searchFor(lead, question), lead.name], 3))
    .filter((task) => !tasks.some((other) => other.question === task.question))
    .slice(0, Math.min(room, leadsFollowed))
}
