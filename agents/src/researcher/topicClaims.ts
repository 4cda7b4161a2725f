import type { Context, Hit, Passage, Source, SourcedClaim, Task } from '@scholar-swarm/sdk'
import { type Dossier, legalForm, nameIn, speaksOf } from '../evidence/dossier.ts'
import { bestFirst, keyOf, rerank, type Scored, searchAll } from '../evidence/ranking.ts'
import { overlap, repeats } from '../evidence/repeats.ts'
import { stands, withoutSubject } from '../evidence/scope.ts'
import { isOutdated, readSections, sectionsOf, sourcesToSumUp, subjectSources } from '../evidence/sections.ts'
import { isSecondHand } from '../evidence/standing.ts'
import { above, isWhole, labelled, type Statement, statementsOf, topicOfPassage } from '../evidence/statements.ts'
import {
  type Ask,
  hasFocus,
  isOnTopic,
  isProse,
  isTitledFor,
  namesSubject,
  readAsk,
  topicalScore,
} from '../evidence/topical.ts'
import { asksOfFinances, coverage, plainly, searchesFor } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, mentions } from '../text/names.ts'
import { periodsIn } from '../text/periods.ts'
import { keyFigures } from './keyFigures.ts'

/** How many sentences the ranker sees for one task. It takes about a second for these on two cores. */
const shortlistLength = 48
/** How many sources have their outlines read for one ask, and how many passages of each. */
const maxSources = 3
const maxPassages = 24
/** An organisation spreads what it says over its site. */
const maxOwnPages = 8
/** Below this, about one chance in a thousand, the ranker is sure that a sentence is beside the point. */
const leastRank = 0.2
/** A sentence with less than this share of the best one's score would be padding. */
const leastShare = 0.6
/** What a sentence loses for repeating all of another's words: enough to put any fresh one before it. */
const repeatCost = 1 - leastShare
/** Two sentences of one passage are taken to be half alike, whatever their words. */
const neighbourLikeness = 0.5
/** How many of a text's commonest words stand for what it is about. */
const themeWords = 10

/** What a researcher has to choose at most `count` claims from. A fresh one is neither approved already nor was rejected. */
export type Search = {
  task: Task
  hits: Hit[]
  isFresh(claim: SourcedClaim): boolean
  count: number
  dossiers?: Dossier[]
}

type Candidates = Scored<Statement>[]

/** The hits, more from a source on the very subject, and the sections whose headings name what is asked. */
async function passagesFor(ask: Ask, hits: Passage[], subjects: Source[], context: Context): Promise<Passage[]> {
  const met = [...subjects, ...hits.map(({ source }) => source)]
  const sources = [...new Map(met.map((each) => [each.id, each])).values()]
  // A note such as "Call with Acme" has no subject of its own, and still belongs with Acme's reports.
  const isNoteOn = ({ kind, subject, title }: Source, { subject: name }: Source) =>
    kind === 'document' && !subject && name !== undefined && mentions(title, name.replace(legalForm, ''))
  const own = sources.filter(
    (source) => subjects.length === 0 || subjects.some((each) => each.id === source.id || isNoteOn(source, each)),
  )
  const found = own.map(async (source, place) => {
    const within = hits.filter((hit) => hit.source.id === source.id)
    if (place >= (subjects[0]?.kind === 'web' ? maxOwnPages : maxSources)) return within
    const sections = await sectionsOf(source, context)
    const headed = sections.filter(({ heading }) => isOnTopic({ source, heading, index: 0, text: '' }, ask))
    const isInBody = ({ heading = '' }: Passage) =>
      sections.length === 0 || sections.some((each) => each.heading === heading)
    const isOwn = subjects.length > 0 || isTitledFor(source, ask.subject)
    const closer = isOwn
      ? await searchAll(searchesFor(ask.question), { limit: maxPassages, source: source.id }, context)
      : []
    return [...within, ...closer, ...(await readSections(source, headed, maxPassages, context))].filter(isInBody)
  })
  const passages = new Map((await Promise.all(found)).flat().map((passage) => [keyOf(passage), passage]))
  const period = periodsIn(ask.question)[0]
  return [...passages.values()].filter((passage) => stands(passage, period, context.today) && isOnTopic(passage, ask))
}

/** A sentence that leaves its subject to a heading or title takes that along. Among several owners, "we" needs its own. */
function withSubject(statement: Statement, { subject }: Ask, owners: number): Statement {
  const owner = statement.passage.source.subject
  if (owner && owners > 1) return labelled(statement, owner)
  const labels = [topicOfPassage(statement.passage), bareTitle(statement.passage.source.title)]
  const label = labels.find((each) => coverage(subject, each) > 0)
  return label && coverage(subject, statement.text) === 0 ? labelled(statement, label, 1) : statement
}

async function answering(question: string, subjects: Source[], search: Search, length: number, context: Context) {
  const { hits, isFresh } = search
  const owners = new Set((await subjectSources(context.question, context)).map(({ subject }) => subject))
  const ask = readAsk(question, subjects)
  const statements = (await passagesFor(ask, hits, subjects, context)).flatMap(statementsOf)
  // What is said of finances without a sum or a share is mostly said of any company.
  const isTelling = ({ text }: Statement) =>
    subjects.length === 0 || !asksOfFinances(question) || /[\p{Sc}%]|\d (?:per ?cent|[mb]illion)/u.test(text)
  const prose = statements.filter((each) => isProse(each) && hasFocus(each, ask) && isTelling(each))
  const pointed = prose.filter(
    ({ text, passage }) =>
      !isOutdated(passage.source, subjects, question) &&
      (isTitledFor(passage.source, ask.subject) || namesSubject(`${above(passage)} ${text}`, ask)),
  )
  const loose = prose.filter(({ text }) => coverage([...ask.subject, ...ask.focus], text) > 0.5)
  // A row is no prose, and serves only where there is none and it has every word that was asked.
  const rows = statements.filter(
    (each) => isWhole(each) && coverage(ask.sides.flat(), each.text) === 1 && subjects.length === 0,
  )
  const scored = ([pointed, loose].find((some) => some.length > 0) ?? rows).map((each) => ({
    ...withSubject(each, ask, owners.size),
    score: topicalScore(each, ask),
  }))
  const shortlist = bestFirst(scored).slice(0, length).filter(isFresh)
  const query = plainly(withoutSubject(question, subjects)).replace(/^\W+/, '')
  const ranked = await rerank(query, shortlist, ({ text, passage }) => `${above(passage)}: ${text}`, context)
  const list = ranked
    .filter(({ rank = 1 }) => rank >= leastRank)
    .map((each) => ({ ...each, score: (each.score + (each.rank ?? each.score)) / 2 }))
  return list.filter(({ score }) => list.every((other) => score >= leastShare * other.score))
}

/** On the open web, what an organisation says of itself is one list, and what others add to that is a second. */
async function listsFor(question: string, search: Search, length: number, context: Context): Promise<Candidates[]> {
  const subjects = await subjectSources(question, context)
  const dossier = search.dossiers?.find(({ name }) => name === nameIn(question))
  if (!dossier) return [await answering(question, subjects, search, length, context)]
  const own = [...subjects.filter(({ kind }) => kind === 'document'), ...dossier.own].map((source) => ({
    subject: dossier.name,
    ...source,
  }))
  const hits = search.hits.filter(({ source }) => !own.some(({ id }) => id === source.id))
  const { focus } = readAsk(question, [])
  const isNews = (claim: SourcedClaim) =>
    coverage(focus, claim.quote) > 0 && speaksOf(claim, dossier) && !isSecondHand(claim, own) && search.isFresh(claim)
  const [said, added] = await Promise.all([
    own.length > 0 ? answering(question, own, search, length, context) : [],
    answering(question, [], { ...search, hits, isFresh: isNews }, length, context),
  ])
  return [said, bestFirst(added).slice(0, Math.max(search.count / 3, search.count - said.length))]
}

/** The sentences that sum up a section, or else whole sources: those that come early and have the commonest words. */
async function summing(sources: Source[], { task, isFresh }: Search, context: Context): Promise<Candidates> {
  const titled = sources.filter(({ title }) => title === task.aspect)
  const read = (titled.length > 0 ? titled : sources.slice(0, maxSources)).map(async (source) => {
    const all = await sectionsOf(source, context)
    const headed = all.filter(({ path }) => path.some((name) => task.question.endsWith(`: ${name}?`)))
    const sections = headed.length > 0 ? headed : all.slice(0, maxSources)
    const passages = await readSections(source, sections, maxPassages, context)
    return passages.filter(({ quoted }) => !quoted).sort((a, b) => a.index - b.index)
  })
  return (await Promise.all(read)).flatMap((passages) => {
    const statements = passages.flatMap(statementsOf).filter(isProse)
    const uses = Map.groupBy(
      statements.flatMap(({ text }) => [...concepts(text)]),
      String,
    )
    const theme = bestFirst([...uses].map(([concept, { length }]) => ({ concept, score: length }))).slice(0, themeWords)
    const ask = { ...readAsk(task.question, []), focus: theme.map(({ concept }) => new Set([concept])) }
    return statements
      .map((each, place) => ({ ...each, score: topicalScore(each, ask) + repeatCost / (1 + place) }))
      .filter(isFresh)
  })
}

/** The candidate that adds most to what has been chosen. Sharing the question's words makes no two alike. */
function mostUseful(candidates: Candidates, chosen: SourcedClaim[], question: string): Statement | undefined {
  const likenessOf = ({ text, passage }: Statement, other: SourcedClaim) =>
    Math.max(
      overlap(other.text, text, concepts(question)),
      keyOf(other.passage) === keyOf(passage) ? neighbourLikeness : 0,
    )
  const likeness = (candidate: Statement) => Math.max(0, ...chosen.map((other) => likenessOf(candidate, other)))
  const open = candidates.filter((candidate) => !chosen.some((other) => repeats(candidate, other)))
  return bestFirst(open.map((each) => ({ ...each, score: each.score - repeatCost * likeness(each) })))[0]
}

export const asksIn = ({ question }: Task) => question.split(/(?<=[?？]) /)

/** The sentences that best cover a task, best first, taking each thing that it asks in turn. */
export async function topicClaims(search: Search, context: Context): Promise<SourcedClaim[]> {
  const { question } = search.task
  const sources = await sourcesToSumUp(context.question, context)
  const asks = asksIn(search.task)
  const length = Math.ceil(Math.max(shortlistLength, 2 * search.count) / asks.length)
  const lists =
    sources.length > 0
      ? [await summing(sources, search, context)]
      : (await Promise.all(asks.map((ask) => listsFor(ask, search, length, context)))).flat()
  const figures = await Promise.all(
    asks.filter(asksOfFinances).map((ask) => keyFigures(ask, search.dossiers ?? [], context)),
  )
  const chosen = figures.flat().filter(search.isFresh)
  for (let round = 0; round < search.count; round++) {
    for (const list of lists) {
      const next = (round === 0 || chosen.length < search.count) && mostUseful(list, chosen, question)
      if (next) chosen.push(next)
    }
  }
  return chosen
}
