import type { Context, SourcedClaim } from '@scholar-swarm/sdk'
import { bearsOn, factualScore, inquiryOf } from '../evidence/factual.ts'
import { bestFirst, rank } from '../evidence/ranking.ts'
import { repeats } from '../evidence/repeats.ts'
import { labelled, statementsOf } from '../evidence/statements.ts'
import { bareTitle } from '../text/names.ts'
import type { Search } from './search.ts'

const maxPassages = 16
const shortlistLength = 18

/** The statements most likely to answer a question of fact, or to name the next link towards its answer. */
export async function factClaims({ task, hits, isFresh, count }: Search, context: Context): Promise<SourcedClaim[]> {
  const inquiry = inquiryOf(task.question)
  const candidates = hits
    .filter((hit) => bearsOn(hit, inquiry))
    .slice(0, maxPassages)
    .flatMap((hit) =>
      statementsOf(hit)
        .filter(({ adrift }) => !adrift || hit.index === 0)
        .map((statement) => (hit.index === 0 ? labelled(statement, bareTitle(hit.source.title)) : statement))
        .map((statement) => ({
          ...statement,
          score: factualScore(statement, inquiry) + 0.2 * hit.score - statement.text.length / 4000,
        })),
    )
  const shortlist = bestFirst(candidates).filter(isFresh).slice(0, shortlistLength)
  const ranks = await rank(
    inquiry.question,
    shortlist.map(({ text }) => text),
    context,
  )
  const chosen: SourcedClaim[] = []
  for (const claim of bestFirst(shortlist.map((each, at) => ({ ...each, score: each.score + (ranks?.[at] ?? 0) })))) {
    if (chosen.length < count && !chosen.some((other) => repeats(claim, other))) chosen.push(claim)
  }
  return chosen
}
