import type { ApprovedClaim, Context, Task } from '@scholar-swarm/sdk'
import { factualScore, inquiryOf } from '../evidence/factual.ts'
import { bestFirst, findAnswers, keyOf, rerank, searchAll } from '../evidence/ranking.ts'
import { asPlanned, findDescription, nextQuestion } from '../question/hops.ts'
import { coverage, wantedBy } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, isTitled, mentions } from '../text/names.ts'
import { contentWords, shareIn } from '../text/terms.ts'
import { answerAspect, linkTask } from './factPlan.ts'
import { makeTask, type Progress } from './task.ts'

/** A name in an approved claim that may be the missing link. */
type Lead = { name: string; claim: ApprovedClaim; score: number }

const claimsRead = 5
/** Half as many on the web, where searches are slow and rationed. */
const leadsTried = 8
const leadsFollowed = 3

/** A claim's names and its source's title. Where one runs on from a `given` name, as "Orrin Dam of Tarn" does, its end. */
function namesIn({ text, passage }: ApprovedClaim, given: string[]): string[] {
  // A surname that opens the claim is a name in full somewhere before it.
  const [first = ''] = text.split(/[ ,'’]/, 1)
  const inFull = findNames(passage.text).filter((name) => name.text === first || name.text.endsWith(` ${first}`))
  const names = [
    bareTitle(passage.source.title),
    ...[...inFull.slice(0, 1), ...findNames(text)].map((name) => name.text),
  ]
  const beyond = (name: string) => {
    const known = given.find((each) => each.includes(' ') && name.includes(each))
    return known ? (/ (?:of|for) (?:the )?(.+)/.exec(name.slice(name.indexOf(known) + known.length))?.[1] ?? []) : name
  }
  return [...new Set(names.flatMap(beyond))]
}

/** The names that the best claims add to what the question already has. */
async function findLeads(question: string, claims: ApprovedClaim[], context: Context): Promise<Lead[]> {
  const inquiry = inquiryOf(linkTask(question)?.question ?? question)
  const likely = bestFirst(claims.map((claim) => ({ claim, score: factualScore(claim, inquiry) }))).slice(0, 10)
  const ranked = await rerank(inquiry.question, likely, ({ claim }) => claim.text, context)
  const best = bestFirst(
    ranked.map(({ claim, score, rank }) => ({ claim, score: (score + (rank ?? score)) / 2 })),
  ).slice(0, claimsRead)
  const texts = best.slice(0, 3).map(({ claim }) => claim.text)
  const answers = await findAnswers(inquiry.question, texts, context)
  // "Lake County" fits "the county where ...".
  const [sort = ''] = concepts(findDescription(question)?.text ?? '')
  const leads = best.flatMap(({ claim, score }, at) => {
    const answer = answers[at]
    const fit = (name: string) =>
      (answer && mentions(answer.text, name) ? 0.1 + 0.2 * answer.score : 0) +
      (concepts(name).has(sort) ? 0.1 : 0) +
      (name.includes(' ') ? 0.03 : 0) -
      // A name that a small word follows at once only describes that word: "an American actor".
      (new RegExp(`\\b(?:an?|\\d{4}) ${RegExp.escape(name)} \\p{Ll}`, 'u').test(claim.text) ? 0.15 : 0)
    return namesIn(claim, inquiry.names)
      .filter(
        (name) =>
          shareIn(concepts(name), concepts(question)) < 1 && shareIn(concepts(name), concepts(claim.text)) >= 0.5,
      )
      .map((name) => ({ name, claim, score: score + fit(name) }))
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
  const lacking = wantedBy(question).filter(({ concept }) => concepts(query).has(concept))
  const promise = (await searchAll([query], { limit: 8 }, context))
    .filter((hit) => keyOf(hit) !== keyOf(lead.claim.passage) && mentions(`${hit.source.title} ${hit.text}`, lead.name))
    .map(
      ({ source: { title }, text }) =>
        0.4 * coverage(lacking, [text, 1], [title, 1]) + (isTitled(title, lead.name) ? 0.15 : 0),
    )
  return { ...lead, score: promise.length > 0 ? lead.score + Math.max(...promise) : 0 }
}

/** Turns the names in approved claims into the next searches. */
export async function followLeads({ tasks, claims, room }: Progress, context: Context): Promise<Task[]> {
  const asked = asPlanned(context.question, tasks)
  const aspect = answerAspect(asked)
  const followed = tasks.slice(1).filter((task) => task.aspect === aspect)
  // After the first round, only the best lead is taken further, and only if its question still describes something.
  const question = followed[0]?.question ?? asked
  const goesOn = followed.length <= leadsFollowed && findDescription(asked) && findDescription(question)
  if ((followed.length > 0 && !goesOn) || findNames(question).length === 0) return []
  const leads = (await findLeads(question, claims, context)).slice(
    0,
    claims.some(({ passage }) => passage.source.kind === 'web') ? leadsTried / 2 : leadsTried,
  )
  const tried = bestFirst(await Promise.all(leads.map((lead) => tryLead(lead, question, context))))
  const best = tried[0]?.score ?? 0
  return tried
    .filter(({ score }) => score > 0 && score >= best - 0.35)
    .map((lead) => makeTask(aspect, nextQuestion(question, lead.name), [searchFor(lead, question), lead.name], 3))
    .filter((task) => !tasks.some((other) => other.question === task.question))
    .slice(0, Math.min(room, leadsFollowed))
}
