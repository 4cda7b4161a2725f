import type { AnswerFormat, Context, Hit, Passage, SourcedClaim } from '@scholar-swarm/sdk'
import { factsOf } from '../answer/facts.ts'
import { holds } from '../answer/holds.ts'
import { readingsOf } from '../answer/lookup.ts'
import { type Match, matchOf, required } from '../answer/match.ts'
import { assertionsOf, needsOf } from '../answer/needs.ts'
import { readQuestion } from '../answer/question.ts'
import { termsOf } from '../answer/terms.ts'
import { soughtBy } from '../answer/uint.ts'
import { above } from '../evidence/angles.ts'
import { bestFirst, keyOf, mergeHits, rerank, searchAll } from '../evidence/ranking.ts'
import { repeats } from '../evidence/repeats.ts'
import { statementsOf } from '../evidence/statements.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'
import type { Search } from './search.ts'

const maxPassages = 48
const maxOpenings = 4
const maxClaims = 16
const maxClaimLength = 1000
const shortlistLength = 16
/** A statement with less of what is needed than this is about something else. */
const leastCoverage = 0.55

/** Each sentence of a passage. One that leans on those before it is quoted with them, back to one that stands alone. */
function candidatesIn(passage: Passage): SourcedClaim[] {
  let anchor: number | undefined
  let end = 0
  return statementsOf(passage)
    .filter(({ joinedTo }) => !joinedTo)
    .map(({ text, quote, adrift }) => {
      const start = passage.text.indexOf(quote, end)
      end = start + quote.length
      const run = passage.text.slice(anchor ?? start, end)
      const isJoined = adrift && run.length <= maxClaimLength && !run.includes('\n')
      if (!isJoined && (adrift || !/^(?:It|Its|They|Their|He|His|She|Her) /.test(quote))) anchor = start
      return isJoined ? { text: run, quote: run, passage } : { text, quote, passage }
    })
}

/** A match's coverage, where a synonym counts for a little less than the word itself. */
const closeness = ({ coverage, found }: Match) =>
  coverage - 0.04 * [...found].filter(([asked, stated]) => asked.key !== stated.key).length

/** The first passages of the sources whose titles the ask names. They hold its plainest facts, and searches often miss them. */
async function openings(hits: Hit[], wanted: ReadonlySet<string>, { tools }: Context): Promise<Hit[]> {
  const titled = hits.filter(({ source }) => shareIn(concepts(bareTitle(source.title)), wanted) >= 0.5)
  const sources = [...new Set(titled.map(({ source }) => source.id))].slice(0, maxOpenings)
  const passages =
    sources.length > 0
      ? await tools.read(sources.flatMap((source) => [0, 1, 2].map((index) => ({ source, index }))))
      : []
  return passages.map((passage) => ({ ...passage, score: passage.index === 0 ? 1 : 0.9 }))
}

/** The statements that could decide an ask either way: some for each thing that it needs, and all that disagree. */
export async function askClaims(
  { task, hits, isFresh }: Search,
  format: AnswerFormat,
  context: Context,
): Promise<SourcedClaim[]> {
  const needs = needsOf(task.question, format)
  const wanted = concepts(needs.join(' '))
  const searched = mergeHits([...hits, ...(await searchAll(needs, { limit: 10 }, context))])
  const found = mergeHits([...(await openings(searched, wanted, context)), ...searched])
  const question = readQuestion(task.question)
  const assertions = assertionsOf(task.question, format)
  const sought = format.type === 'uint' ? soughtBy(question, format.unit) : undefined
  const candidates = found.slice(0, maxPassages).flatMap((hit) =>
    candidatesIn(hit)
      .filter((claim) => isFresh(claim) && !concepts(`${above(hit)} ${claim.text}`).isDisjointFrom(wanted))
      .map((claim) => {
        const facts = factsOf(claim)
        const decides = sought
          ? readingsOf(sought, facts).some(({ missing }) => missing.length === 0)
          : facts.some((fact) => assertions.some((assertion) => holds(assertion, fact) !== undefined))
        const hasFigure = facts.some(({ own }) => own.some(({ amount }) => amount))
        return {
          claim,
          facts,
          decides,
          bonus:
            0.1 * hit.score +
            (hit.index === 0 ? 0.08 : 0) +
            (hasFigure && format.type !== 'text' ? 0.05 : 0) -
            claim.text.length / 8000,
        }
      }),
  )
  const [main = [], ...others] = needs.map((need) => {
    const terms = required(termsOf(`so ${need}`))
    const rated = candidates.map((each) => {
      const coverage = Math.max(0, ...each.facts.map((fact) => closeness(matchOf(terms, fact))))
      const isAbout = each.facts.some(
        ({ subject }) => subject.length <= 8 && subject.some(({ key }) => key === terms[0]?.key),
      )
      return { ...each, coverage, score: coverage + each.bonus + (isAbout ? 0.08 : 0) + (each.decides ? 0.15 : 0) }
    })
    return bestFirst(rated.filter(({ coverage, decides }) => decides || coverage >= leastCoverage))
  })
  const ranked = await rerank(task.question, main.slice(0, shortlistLength), ({ claim }) => claim.text, context)
  const likeliest = bestFirst(ranked.map((each) => ({ ...each, score: each.score + (each.rank ?? 0) })))
  const inTurn = [0, 1, 2].flatMap((place) => others.flatMap((list) => list[place] ?? []))

  const chosen: SourcedClaim[] = []
  for (const { claim } of [...main.filter(({ decides }) => decides).slice(0, 8), ...likeliest.slice(0, 5), ...inTurn]) {
    const isHere = (other: SourcedClaim) => keyOf(other.passage) === keyOf(claim.passage)
    const part = chosen.findIndex((other) => isHere(other) && claim.quote.includes(other.quote))
    const isRepeat = chosen.some(
      (other, at) =>
        at !== part &&
        (isHere(other)
          ? other.quote.includes(claim.quote)
          : other.passage.source.id === claim.passage.source.id && repeats(claim, other)),
    )
    if (!isRepeat && part >= 0) chosen[part] = claim
    else if (!isRepeat && chosen.length < maxClaims) chosen.push(claim)
  }
  return chosen
}
