import type { Context, Hit, SourcedClaim } from '@scholar-swarm/sdk'
import {
  type Angle,
  above,
  anglesOf,
  beyondTitle,
  inFull,
  isOnTopic,
  isPassageOnTopic,
  namesSubject,
} from '../evidence/angles.ts'
import { bestFirst, findAnswers, mergeHits, rerank, type Scored, searchAll } from '../evidence/ranking.ts'
import { overlap, repeats } from '../evidence/repeats.ts'
import { isWhole, labelled, type Statement, statementsOf, topicOfPassage } from '../evidence/statements.ts'
import { devotion, isSourceWithin, topicalScore } from '../evidence/topical.ts'
import { topicOf } from '../question/clauses.ts'
import { coverage, keyConcepts } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, mentions } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'
import type { Search } from './search.ts'

/** How many statements the ranking model sees for one task, at the least. */
const shortlistLength = 48
/** Below this the ranking model is sure that a statement is off the point, which only a full match of words outweighs. */
const leastRank = 0.2
/** A statement that scores this far below the best would be padding. */
const widestGap = 0.18
/** One of the best four that scores this much is sound, however far another is ahead. */
const soundScore = 0.62

/** A statement that leaves its subject to a heading or title takes that along. */
function withSubject(statement: Scored<Statement>, angle: Angle): Scored<Statement> {
  const { text, passage } = statement
  const labels = [topicOfPassage(passage), bareTitle(passage.source.title)]
  const keys = new Set(keyConcepts(angle.wanted))
  const label = namesSubject(text, angle)
    ? coverage(angle.wanted, [text, 1]) < 0.4 && labels.find((each) => shareIn(concepts(each), keys) > 0.6)
    : labels.find((each) => namesSubject(each, angle))
  return label ? labelled(statement, label, 1) : statement
}

/**
 * A source on the very subject deserves a closer reading than any search gives it: it says what the subject is in its
 * first lines, and has much to say on every facet in words of its own.
 */
async function readCloser(hits: Hit[], angles: Angle[], context: Context): Promise<Hit[]> {
  const isTitledFor = ({ source }: Hit, { question }: Angle) => mentions(source.title, topicOf(question))
  const sourceFor = (angle: Angle) =>
    hits.find((hit) => isSourceWithin(hit, angle)) ?? hits.find((hit) => isTitledFor(hit, angle))
  const own = Map.groupBy(angles, (angle) => sourceFor(angle)?.source.id)
  const found = [...own].slice(0, 3).flatMap(([source, asked]) => {
    if (source === undefined) return []
    const query = asked.flatMap(({ question, facets }) => [question, ...facets.map(({ search }) => search)]).join(' ')
    const opening = context.tools.read([0, 1].map((index) => ({ source, index })))
    return [
      opening.then((passages) => passages.map((each) => ({ ...each, score: 1 }))),
      searchAll([query], { limit: 20, source }, context),
    ]
  })
  return mergeHits([...hits, ...(await Promise.all(found)).flat()])
}

/** A pair of sentences that only comes to the point in the second reads as a digression. */
function startsOnTopic(statement: Statement, angle: Angle): boolean {
  const { joinedTo: text, passage } = statement
  if (text === undefined) return true
  const first = inFull({ ...statement, text })
  const rest = beyondTitle(passage, angle)
  return namesSubject(first, angle) && coverage(rest.length > 0 ? rest : angle.wanted, [first, 1]) > 0
}

/** Weighs in the models' views: the ranker's of the whole shortlist, and the answerer's of the best few. */
async function judge(
  { question, wanted }: Angle,
  shortlist: Scored<Statement>[],
  context: Context,
): Promise<Scored<Statement>[]> {
  const inContext = ({ text, passage }: Statement) =>
    `${passage.heading ? `${bareTitle(passage.source.title)}, ` : ''}${topicOfPassage(passage)}: ${text}`
  const ranked = bestFirst(
    (await rerank(question, shortlist, inContext, context))
      .filter(
        ({ rank = 1, passage }) =>
          rank >= leastRank || coverage(wanted, [passage.text, 1], [above(passage), 1]) >= 0.85,
      )
      .map((each) => ({ ...each, score: each.rank === undefined ? each.score : 0.7 * each.score + 0.5 * each.rank })),
  )
  const answers = await findAnswers(question, ranked.slice(0, Math.ceil(shortlist.length / 3)).map(inContext), context)
  return ranked.map((each, at) => ({ ...each, score: each.score + 0.17 * (answers[at]?.score ?? 0) }))
}

async function candidatesFor(angle: Angle, { hits, isFresh }: Search, length: number, context: Context) {
  const passages = hits
    .filter((hit) => isPassageOnTopic(hit, angle))
    .map((hit) => ({ hit, score: hit.score + devotion(hit, angle) }))
  const scored = bestFirst(passages)
    .slice(0, Math.max(32, length))
    .flatMap(({ hit }) =>
      statementsOf(hit)
        .filter((statement) => isWhole(statement) && isOnTopic(statement, angle) && startsOnTopic(statement, angle))
        .map((statement) => ({
          ...statement,
          score: topicalScore(statement, angle) + 0.1 * hit.score - (statement.joinedTo ? 0.1 : 0),
        })),
    )
  const shortlist = bestFirst(scored)
    .slice(0, length)
    .filter(isFresh)
    .map((statement) => withSubject(statement, angle))
  const ranked = await judge(angle, shortlist, context)
  // The very best may only echo the question, so the next few set the standard.
  const leaders = bestFirst(ranked).slice(0, 4)
  const standard = Math.max(leaders.at(-1)?.score ?? 0, (leaders[1]?.score ?? 0) - 0.1, (leaders[0]?.score ?? 0) - 0.2)
  return ranked.filter(
    (each) => each.score >= standard - widestGap || (leaders.includes(each) && each.score >= soundScore),
  )
}

/** The candidate that adds most to what has been chosen. Sharing the question's words makes no two alike. */
function mostUseful(
  candidates: Scored<Statement>[],
  chosen: SourcedClaim[],
  { question }: Angle,
): Statement | undefined {
  const gain = ({ text, score }: Scored<Statement>) => {
    const alike = Math.max(0, ...chosen.map((other) => overlap(other.text, text, concepts(question))))
    return alike >= 0.6 && !/\d/.test(text) ? 0 : score - 0.35 * alike
  }
  const open = candidates.filter((candidate) => !chosen.some((other) => repeats(candidate, other)))
  return bestFirst(open.map((candidate) => ({ ...candidate, score: gain(candidate) }))).find(({ score }) => score > 0)
}

/** The statements that best cover a task, best first, taking each thing that it asks in turn. */
export async function topicClaims(search: Search, context: Context): Promise<SourcedClaim[]> {
  const angles = anglesOf(search.task, context)
  const hits = await readCloser(search.hits, angles, context)
  const length = Math.ceil(Math.max(shortlistLength, 2 * search.count) / angles.length)
  const lists = await Promise.all(angles.map((angle) => candidatesFor(angle, { ...search, hits }, length, context)))
  const chosen: SourcedClaim[] = []
  for (let round = 0; round < search.count; round++) {
    for (const [at, angle] of angles.entries()) {
      const next = (round === 0 || chosen.length < search.count) && mostUseful(lists[at] ?? [], chosen, angle)
      if (next) chosen.push(next)
    }
  }
  return chosen
}
