// Which passages are worth reading for a question: by themselves, or through a name that another passage supplies.
import type { Passage } from '@scholar-swarm/sdk'
import { bestFirst, keyOf, rerank } from '../../evidence/ranking.ts'
import { whoseIs } from '../../evidence/scope.ts'
import type { Statement } from '../../evidence/statements.ts'
import { bareTitle, findNames, isTitled, mentions } from '../../text/names.ts'
import { fitsPeriod } from '../../text/periods.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import { missingNames } from './evidence.ts'
import { coverOf, type Inquiry, labelsOf, searchProse, sentencesOf } from './inquiry.ts'
import type { Lead } from './spans.ts'

const sentencesRanked = 24
const linksFollowed = 3
const namesFollowed = 5
const pairsRanked = 16

export type Ranked = Statement & { score: number; rank?: number; original: Statement }

const inContext = ({ passage, text }: Statement) =>
  `${whoseIs(passage)}${passage.heading ? `, ${passage.heading.split(' > ').at(-1)}` : ''}: ${text}`

/** The sentences of some passages that bear most on a query, best first. Scores run from 0 to about 2. */
export async function rankSentences(query: string, passages: readonly Passage[], inquiry: Inquiry): Promise<Ranked[]> {
  const [period] = inquiry.periods
  const scored = passages.flatMap((passage, place) => {
    const around = coverOf(inquiry, passage.text, labelsOf(passage))
    const isOfPeriod = period && passage.source.period && fitsPeriod(period, passage.source.period)
    // Mostly a sentence's own words count, then its passage's, then the search's order and the source's period.
    const lift = 0.3 * around + 0.1 / (1 + place) + (isOfPeriod ? 0.1 : 0)
    const scoreOf = ({ text }: Statement) => 0.6 * coverOf(inquiry, text, labelsOf(passage)) + lift
    return sentencesOf(passage).map((original) => ({ ...original, original, score: scoreOf(original) }))
  })
  const ranked = await rerank(query, bestFirst(scored).slice(0, sentencesRanked), inContext, inquiry.desk)
  return bestFirst(ranked.map((each) => ({ ...each, score: each.score + (each.rank ?? each.score) })))
}

const firstOfEach = <Each extends { passage: Passage }>(all: readonly Each[]) =>
  all.filter(({ passage }, at) => all.findIndex((other) => other.passage === passage) === at)

/** The passages of the best sentences, but for those that lack a name in the question. */
export function directLeads(ranked: readonly Ranked[], inquiry: Inquiry): Lead[] {
  return firstOfEach(ranked).flatMap(({ passage, original, rank }) =>
    missingNames(inquiry.words, passage.text, labelsOf(passage)).length === 0 ? { passage, best: original, rank } : [],
  )
}

/** Where a question only describes its subject, a sentence that names it leads to the passage with the rest. */
export async function linkedLeads(
  ranked: readonly Ranked[],
  hits: readonly Passage[],
  inquiry: Inquiry,
): Promise<(Lead & { link: Statement })[]> {
  const names = inquiry.words.filter(({ isExact }) => isExact)
  const isLink = ({ text, passage }: Statement) =>
    lacking(names, text, labelsOf(passage)).length < names.length ||
    mentions(inquiry.question, bareTitle(passage.source.title))
  const links = ranked.flatMap(({ original }) => (isLink(original) ? original : [])).slice(0, linksFollowed)
  const bridges = links.flatMap((link) => {
    const found = new Set([bareTitle(link.passage.source.title), ...findNames(link.text).map(({ text }) => text)])
    const rest = lacking(inquiry.words, link.text, labelsOf(link.passage))
    return [...found].flatMap((name) =>
      rest.length > 0 && lacking(wordsOf(name), inquiry.question).length > 0 ? { link, name, rest } : [],
    )
  })
  // Two searches for each link find the passages on any of its names.
  const queries = [...Map.groupBy(bridges, ({ link }) => link).values()]
    .flatMap((own) => [own.slice(0, 2), own.slice(2, namesFollowed)])
    .flatMap((some) =>
      some[0] ? [...some.map(({ name }) => name), ...some[0].rest.map(({ text }) => text)].join(' ') : [],
    )
  const found = (await Promise.all(queries.map((query) => searchProse(query, inquiry, false)))).flat()
  const passages = [...new Map([...found, ...hits].map((passage) => [keyOf(passage), passage])).values()]
  const pairs = bridges.flatMap(({ link, name, rest }) =>
    passages.flatMap((passage) => {
      const isOwn = passage.source.id === link.passage.source.id
      // A source's own title ties none of its passages to another.
      if (isOwn && !link.text.includes(name)) return []
      const isOn = !isOwn && isTitled(passage.source.title, name)
      if (keyOf(passage) === keyOf(link.passage) || (!isOn && !mentions(passage.text, name))) return []
      const fit = (each: Statement) =>
        coverOf({ words: rest }, each.text, labelsOf(passage)) + (isOn || mentions(each.text, name) ? 0.3 : 0)
      const [best] = sentencesOf(passage).toSorted((a, b) => fit(b) - fit(a))
      const cover = coverOf(inquiry, link.text, labelsOf(link.passage), passage.text, labelsOf(passage))
      return best
        ? { passage, link, best, score: cover + 0.3 * fit(best) + (isOn ? 0.15 : 0) - 0.05 * links.indexOf(link) }
        : []
    }),
  )
  const textOf = ({ link, best }: (typeof pairs)[number]) => `${inContext(link)} ${inContext(best)}`
  const weighed = await rerank(
    inquiry.question,
    firstOfEach(bestFirst(pairs)).slice(0, pairsRanked),
    textOf,
    inquiry.desk,
  )
  return bestFirst(weighed.map((each) => ({ ...each, score: each.score + (each.rank ?? 0) })))
}
