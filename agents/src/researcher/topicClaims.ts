import type { Context, Hit, SourcedClaim } from '@scholar-swarm/sdk'
import { bestFirst, rank, type Scored } from '../evidence/ranking.ts'
import { overlap, repeats } from '../evidence/repeats.ts'
import { labelled, type Statement, statementsOf, topicOfPassage } from '../evidence/statements.ts'
import { type Angle, anglesOf, isOnTopic, isPassageOnTopic, topicalScore } from '../evidence/topical.ts'
import { coverage } from '../question/wanted.ts'
import type { Search } from './search.ts'

/** How many statements the ranking model sees for one task. */
const shortlistLength = 32
/** Below this the ranking model is sure that a statement is about something else. */
const leastRank = 0.2
/** A statement that scores this far below the best would be padding. */
const widestGap = 0.3

const isWhole = ({ text, adrift }: Statement) => !adrift && /[.!。！।]["'”’)\]]*$|: .+: /.test(text)

/** A statement that leaves its subject to a heading or title takes that along. */
function withSubject(statement: Statement, { wanted }: Angle): Statement {
  const { text, passage } = statement
  const own = coverage(wanted, [text, 1])
  if (own >= 0.4) return statement
  const label = [topicOfPassage(passage), passage.source.title].find(
    (each) => coverage(wanted, [text, 1], [each, 1]) > own,
  )
  return label ? labelled(statement, label) : statement
}

async function candidatesFor(angle: Angle, pool: [Hit, Statement[]][], length: number, context: Context) {
  const scored = pool.flatMap(([hit, statements]) =>
    statements
      .filter((statement) => isOnTopic(statement, angle))
      .map((statement) => ({ ...statement, score: topicalScore(statement, angle) + 0.1 * hit.score })),
  )
  const shortlist = bestFirst(scored)
    .slice(0, length)
    .map((statement) => ({ ...withSubject(statement, angle), score: statement.score }))
  const ranks = await rank(
    angle.question,
    shortlist.map(({ text }) => text),
    context,
  )
  const ranked = shortlist.flatMap((statement, at) => {
    const judged = ranks?.[at]
    if (judged === undefined) return statement
    return judged < leastRank ? [] : { ...statement, score: 0.7 * statement.score + 0.45 * judged }
  })
  const best = Math.max(...ranked.map(({ score }) => score))
  return ranked.filter(({ score }) => score >= best - widestGap)
}

/** The candidate that adds most to what has been chosen. */
function mostUseful(candidates: Scored<Statement>[], chosen: SourcedClaim[]): Statement | undefined {
  const gain = (candidate: Scored<Statement>) => {
    const alike = Math.max(0, ...chosen.map(({ text }) => overlap(text, candidate.text)))
    const neighbours = chosen.filter(({ passage }) => passage === candidate.passage).length
    return candidate.score - 0.25 * alike - 0.03 * neighbours
  }
  const open = candidates.filter((candidate) => !chosen.some((other) => repeats(candidate, other)))
  return bestFirst(open.map((candidate) => ({ ...candidate, score: gain(candidate) })))[0]
}

/** The statements that best cover a task, best first, taking each thing that it asks in turn. */
export async function topicClaims({ task, hits, isFresh, count }: Search, context: Context): Promise<SourcedClaim[]> {
  const angles = anglesOf(task, context)
  const pool = hits
    .filter((hit) => angles.some((angle) => isPassageOnTopic(hit, angle)))
    .map((hit): [Hit, Statement[]] => [hit, statementsOf(hit).filter(isWhole)])
  const length = Math.ceil(Math.max(shortlistLength, 2 * count) / angles.length)
  const lists = await Promise.all(angles.map((angle) => candidatesFor(angle, pool, length, context)))
  const fresh = lists.map((list) => list.filter(isFresh))
  const chosen: SourcedClaim[] = []
  for (let round = 0; round < count; round++) {
    for (const candidates of fresh) {
      const next = chosen.length < count && mostUseful(candidates, chosen)
      if (next) chosen.push(next)
    }
  }
  return chosen
}
