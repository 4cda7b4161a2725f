import type { Context, SourcedClaim } from '@scholar-swarm/sdk'
import { bearsOn, factualScore, inquiryOf } from '../evidence/factual.ts'
import { bestFirst, rerank } from '../evidence/ranking.ts'
import { repeats } from '../evidence/repeats.ts'
import { labelled, type Statement, statementsOf } from '../evidence/statements.ts'
import { isIn, leadIn } from '../question/hops.ts'
import { bareTitle, isTitled, mentions } from '../text/names.ts'
import type { Search } from './search.ts'

const maxPassages = 20
const shortlistLength = 24
/** A statement that scores this far below the best is about something else. */
const widestGap = 0.85

/** No title can stand for "these", and only a person's name for "he" or "her". */
function canStandFor(title: string, sentence: string): boolean {
  if (/^(?:These|Those|Such|That)\b/.test(sentence)) return false
  return (
    !/^(?:\S+ ){0,3}?(?:he|his|she|her)\b/i.test(sentence) ||
    /^\p{Lu}\S*(?: (?:\p{Lu}\S*|of|de|van|von)){0,4}$/u.test(title)
  )
}

/** The statements most likely to answer a question of fact, or to name the next link towards its answer. */
export async function factClaims({ task, hits, isFresh, count }: Search, context: Context): Promise<SourcedClaim[]> {
  const start = leadIn(task.question, context.question)
  const inquiry = {
    ...inquiryOf(task.question),
    start,
    isLead: start !== undefined && !isIn(context.question, start),
  }
  const saysWhatOf = ({ text, adrift }: Statement) =>
    !adrift && inquiry.names.some((name) => mentions(text.split(' ', 8).join(' '), name))
  const candidates = hits
    .filter((hit) => bearsOn(hit, inquiry))
    .slice(0, maxPassages)
    .flatMap((hit) => {
      // A source's opening is about what its title names, so there the title can stand for "the film" or "she".
      const isOpening = hit.index < 2 && hit.heading === undefined
      return statementsOf(hit)
        .filter(({ adrift, text }) => !adrift || (isOpening && canStandFor(bareTitle(hit.source.title), text)))
        .map((statement) =>
          isOpening && !saysWhatOf(statement)
            ? labelled(statement, bareTitle(hit.source.title), statement.adrift ? Infinity : 0.5)
            : statement,
        )
        .map((statement) => ({
          ...statement,
          score:
            factualScore(statement, inquiry) +
            0.2 * hit.score -
            statement.text.length / 4000 -
            (statement.joinedTo ? 0.04 : 0),
        }))
    })
  const ranked = await rerank(
    inquiry.question,
    bestFirst(candidates).slice(0, shortlistLength),
    ({ text }) => text,
    context,
  )
  const sorted = bestFirst(ranked.map((each) => ({ ...each, score: each.score + (each.rank ?? 0) })))
  const least = (sorted[0]?.score ?? 0) - widestGap
  // The first sentence of a source on a name says what that is, and so holds most links, in none of the question's words.
  const introductions = candidates.filter(
    ({ passage, quote }) =>
      passage.index === 0 &&
      passage.text.startsWith(quote) &&
      inquiry.names.some((name) => isTitled(passage.source.title, name)),
  )
  const chosen: SourcedClaim[] = []
  const take = (claims: SourcedClaim[], most: number) => {
    for (const claim of claims) {
      if (chosen.length < most && isFresh(claim) && !chosen.some((other) => repeats(claim, other))) chosen.push(claim)
    }
  }
  take(
    sorted.filter(({ score }) => score >= least),
    count,
  )
  take(bestFirst(introductions).slice(0, 2), count + 1)
  return chosen
}
