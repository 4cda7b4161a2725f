import type { Context, Hit } from '@scholar-swarm/sdk'
import {
  type Angle,
  above,
  anglesOf,
  beyondTitle,
  isOnTopic,
  isPassageOnTopic,
  isUnderFacet,
} from '../evidence/angles.ts'
import { bestFirst, mergeHits, rerank, searchAll } from '../evidence/ranking.ts'
import { statementsOf, topicOfPassage } from '../evidence/statements.ts'
import { devotion, isSourceOn } from '../evidence/topical.ts'
import { aboutSubject, topicOf } from '../question/clauses.ts'
import { facetsIn, withoutFacets } from '../question/facets.ts'
import { askAbout, type Part, type Reading } from '../question/reading.ts'
import { isPlural } from '../question/subjects.ts'
import { coverage } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, isTitled } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'
import { capitalise, inSentence, listOf } from '../text/wording.ts'
import { discoverKinds } from './kinds.ts'
import { queriesFor } from './task.ts'

type Shaped<Shape> = Extract<Reading, { shape: Shape }>

const maxKinds = 5
const maxSections = 3

/** A section for each kind that the sources name, with all that the question asks of each. */
async function outlineKinds(reading: Shaped<'kinds'>, room: number, context: Context): Promise<Part[]> {
  const { phrase, topic, first, predicate, asks } = reading
  const [pertinent, general] = await Promise.all([
    searchAll([first], { limit: 25 }, context),
    searchAll([`${phrase} types methods`], { limit: 30 }, context),
  ])
  // A source on the topic itself is read through, for its headings.
  const source = [...general, ...pertinent].find((hit) => isTitled(hit.source.title, topic))?.source
  const own = source ? await searchAll([topic], { limit: 100, source: source.id }, context) : []
  const found = discoverKinds(topic, mergeHits([...pertinent, ...general, ...own]), pertinent)
  const kinds = found.slice(0, Math.min(maxKinds, room - 1))
  if (kinds.length < 2)
    return [[phrase, first], ...asks.map((ask): Part => [aboutSubject(ask, topic), aboutSubject(ask, topic)])]
  const ofEach = asks.filter((ask) => aboutSubject(ask, topic) !== ask)
  const partFor = (kind: string): Part => {
    const setting = shareIn(concepts(topic), concepts(kind)) > 0.3 ? '' : ` for ${topic}`
    const does = isPlural(kind) ? 'do' : 'does'
    const role = predicate ? `How ${does} ${kind}${setting} ${predicate}?` : `How ${does} ${kind}${setting} work?`
    return [kind, [role, ...ofEach.map((ask) => aboutSubject(ask, kind + setting))].join(' ')]
  }
  const others = asks.filter((ask) => !ofEach.includes(ask)).map((ask): Part => [ask, ask])
  return [[phrase, first], ...kinds.map(partFor), ...others]
}

function outlineComparison({ subjects, aspects }: Shaped<'comparison'>): Part[] {
  const ofEach = (aspect: string) => subjects.map((subject) => askAbout(aspect, subject)).join(' ')
  if (aspects.length > 0) return aspects.map((aspect) => [aspect, ofEach(aspect)])
  const describe = (subject: string) =>
    [
      `What ${isPlural(subject) ? 'are' : 'is'} ${subject}?`,
      askAbout('advantages', subject),
      askAbout('disadvantages', subject),
    ].join(' ')
  return [
    ['Side by side', `How do ${listOf(subjects)} compare?`],
    ...subjects.map((subject): Part => [subject, describe(subject)]),
  ]
}

const apparatus =
  /^(?:see also|references|notes|external links|further reading|sources|overview|introduction|background|definitions?|etymology|other\b.*)$/i

const sideline = /\b(?:history|origins?|research|examples?|projects|deployments?|by country|culture)\b/i

/** The main sections of a source on the very subject. A writer puts the basics first, and readers ask about facets. */
function sectionsOfSource(hits: Hit[]): string[] {
  const inOrder = hits.toSorted((a, b) => a.index - b.index)
  const sections = [...Map.groupBy(inOrder, ({ heading = '' }) => bareTitle(heading.split(' > ')[0] ?? ''))]
  const scored = sections.map(([heading, { length }], place) => ({
    heading,
    score:
      Math.min(length, 4) / 4 +
      Math.min(1, facetsIn(heading).length) -
      place / sections.length -
      (sideline.test(heading) ? 2 : 0),
  }))
  return bestFirst(scored).map(({ heading }) => heading)
}

/** The headings under which the sources say most that is to the point, best first. */
async function sectionsOnPoint(hits: Hit[], angle: Angle, context: Context): Promise<string[]> {
  const sections = [
    ...Map.groupBy(
      hits.filter(({ heading }) => heading),
      topicOfPassage,
    ),
  ].flatMap(([heading, found]) => {
    const onPoint = found.flatMap(statementsOf).filter((each) => isOnTopic(each, angle))
    const [hit] = found
    if (!hit || onPoint.length === 0) return []
    const isAnnounced = isUnderFacet({ ...hit, heading }, angle) || coverage(beyondTitle(hit, angle), [heading, 1]) > 0
    const score = 0.4 * hit.score + devotion(hit, angle)
    return score >= 0.65 && onPoint.length >= (isAnnounced ? 2 : 6) ? { heading, hit, score } : []
  })
  const ranked = await rerank(
    angle.question,
    bestFirst(sections).slice(0, 8),
    ({ hit }) => `${above(hit)}: ${hit.text.slice(0, 600)}`,
    context,
  )
  const good = ranked
    .filter(({ rank = 1 }) => rank >= 0.5)
    .map((each) => ({ ...each, score: each.score + (each.rank ?? 0) }))
  return bestFirst(good).map(({ heading }) => heading)
}

/** An open question has no parts of its own, so it takes them from the sections that the sources give to it. */
async function outlineOpen(context: Context): Promise<Part[]> {
  const { question, language } = context
  const [angle] = anglesOf({ aspect: question, question }, context)
  const all = await searchAll(queriesFor(question), { limit: 30 }, context)
  const hits = angle ? all.filter((hit) => isPassageOnTopic(hit, angle)) : []
  if (!angle || hits.length === 0) return [[question, question]]
  const main: Part = [language.startsWith('en') ? 'Main findings' : question, question]
  const [topic] = concepts(topicOf(question))
  const isTopic = (heading: string) => concepts(heading).size <= 2 && [...concepts(heading)][0] === topic
  const isNew = (heading: string) =>
    !isTopic(heading) &&
    heading !== '' &&
    heading.length <= 60 &&
    !apparatus.test(heading) &&
    shareIn(concepts(withoutFacets(heading) || heading), concepts(question)) < 1

  const source = hits.find((hit) => isSourceOn(hit, angle))?.source
  if (source) {
    const subject = inSentence(bareTitle(source.title))
    const sections = sectionsOfSource(await searchAll([source.title], { limit: 100, source: source.id }, context))
    return [
      main,
      ...sections
        .filter(isNew)
        .slice(0, maxSections)
        .map((each): Part => [each, askAbout(inSentence(each), subject)]),
    ]
  }
  const headings = (await sectionsOnPoint(hits, angle, context)).filter(isNew)
  const stem = question.replace(/[?.\s]+$/, '')
  return [
    main,
    ...headings.slice(0, maxSections).map((each): Part => [capitalise(each), `${stem} (${inSentence(each)})?`]),
  ]
}

/** The sections that a report on a broad question should have, each with the question that it answers. */
export async function outline(reading: Reading, room: number, context: Context): Promise<Part[]> {
  if (reading.shape === 'kinds') return outlineKinds(reading, room, context)
  if (reading.shape === 'comparison') return outlineComparison(reading)
  return reading.shape === 'parts' ? reading.parts : (await outlineOpen(context)).slice(0, room)
}
