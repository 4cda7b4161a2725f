import type { Context, Task } from '@scholar-swarm/sdk'
import { bestFirst, mergeHits, searchAll } from '../evidence/ranking.ts'
import { topicOfPassage } from '../evidence/statements.ts'
import { anglesOf, isOnTopic, isPassageOnTopic } from '../evidence/topical.ts'
import { aboutSubject, clausesOf } from '../question/clauses.ts'
import { facetsIn, withoutFacets } from '../question/facets.ts'
import type { Reading } from '../question/reading.ts'
import { coverage } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { contentWords, shareIn } from '../text/terms.ts'
import { inSentence, listOf } from '../text/wording.ts'
import { discoverKinds } from './kinds.ts'
import type { Progress } from './leads.ts'
import { claimsEach, makeTask } from './task.ts'

type Shaped<Shape> = Extract<Reading, { shape: Shape }>
type Outline = [aspect: string, question: string][]

const maxKinds = 5

/** Each thing that a question asks, in its own words and in those that sources use for its facets. */
function queriesFor(question: string): string[] {
  return clausesOf(question).flatMap((clause) => {
    const subject = contentWords(withoutFacets(clause.replace(/^What is known about /, ''))).join(' ')
    const facets = facetsIn(clause).map(({ search }) => `${subject} ${search}`)
    return facets.length > 0 ? facets : subject || clause
  })
}

async function outlineKinds(reading: Shaped<'kinds'>, room: number, context: Context): Promise<Outline> {
  const { phrase, topic, first, asks } = reading
  const [pertinent, general] = await Promise.all([
    searchAll([first], { limit: 25 }, context),
    searchAll([`${phrase} types methods`], { limit: 40 }, context),
  ])
  const kinds = discoverKinds(topic, mergeHits([...pertinent, ...general]), pertinent).slice(
    0,
    Math.min(maxKinds, room - 1),
  )
  if (kinds.length < 2) return [[phrase, first], ...asks.map((ask): Outline[number] => [ask, aboutSubject(ask, topic)])]
  return [
    ['Overview', first],
    ...kinds.map((kind): Outline[number] => {
      const subject = shareIn(concepts(topic), concepts(kind)) > 0.5 ? kind : `${kind} for ${topic}`
      const asked = asks.map((ask) => aboutSubject(ask, subject)).filter((ask) => ask.includes(subject))
      return [kind, [`What is the role of ${subject}?`, ...asked].join(' ')]
    }),
    ...asks.filter((ask) => aboutSubject(ask, topic) === ask).map((ask): Outline[number] => [ask, ask]),
  ]
}

function outlineComparison({ subjects, aspects }: Shaped<'comparison'>): Outline {
  const ofEach = (aspect: string) => subjects.map((subject) => `What is known about the ${aspect} of ${subject}?`)
  if (aspects.length > 0) return aspects.map((aspect) => [aspect, ofEach(aspect).join(' ')])
  return [
    ['Side by side', `How do ${listOf(subjects)} compare?`],
    ...subjects.map((subject): Outline[number] => [
      subject,
      `What is ${subject}? What are the advantages of ${subject}? What are the disadvantages of ${subject}?`,
    ]),
  ]
}

/** An open question has no parts of its own, so it takes them from the sections that the sources give to it. */
async function outlineOpen(context: Context): Promise<Outline> {
  const { question, language } = context
  const [angle] = anglesOf({ aspect: question, question }, context)
  if (!angle) return [[question, question]]
  const hits = (await searchAll(queriesFor(question), { limit: 20 }, context)).filter((hit) =>
    isPassageOnTopic(hit, angle),
  )
  if (hits.length === 0) return [[question, question]]
  const sections = [
    ...Map.groupBy(
      hits.filter(({ heading }) => heading),
      topicOfPassage,
    ),
  ]
    .filter(([heading]) => heading.length <= 60 && shareIn(concepts(heading), concepts(question)) < 1)
    .map(([heading, found]) => {
      const own = found.filter((hit) => isOnTopic({ text: hit.text, quote: hit.text, passage: hit }, angle))
      const devoted = (hit: (typeof own)[number]) => coverage(angle.wanted, [`${hit.source.title} ${hit.heading}`, 1])
      return { heading, score: Math.max(0, ...own.map((hit) => hit.score * devoted(hit))) + 0.05 * own.length }
    })
    .filter(({ score }) => score >= 0.6)
  const stem = question.replace(/[?.\s]+$/, '')
  return [
    [language.startsWith('en') ? 'Main findings' : question, question],
    ...bestFirst(sections)
      .slice(0, 2)
      .map(({ heading }): Outline[number] => [heading, `${stem} (${inSentence(heading)})?`]),
  ]
}

async function outline(reading: Reading, room: number, context: Context): Promise<Outline> {
  switch (reading.shape) {
    case 'kinds':
      return outlineKinds(reading, room, context)
    case 'comparison':
      return outlineComparison(reading)
    case 'aspects':
      return reading.aspects.map((aspect) => [aspect, `What is known about the ${aspect} of ${reading.subject}?`])
    case 'parts':
      return reading.parts.map((part) => [part, part])
    default:
      return outlineOpen(context)
  }
}

/** When the budget has no room for a task each, the last task takes all the aspects that are left. */
function fit(sections: Outline, room: number): Outline {
  if (sections.length <= room) return sections
  const rest = sections.slice(room - 1)
  const aspect = listOf(rest.map(([each]) => inSentence(each)))
  return [...sections.slice(0, room - 1), [aspect, rest.map(([, question]) => question).join(' ')]]
}

export async function planTopics(reading: Reading, room: number, context: Context): Promise<Task[]> {
  const sections = fit(await outline(reading, room, context), room)
  const claims = claimsEach(sections.length, context.words)
  return sections.map(([aspect, question]) => makeTask(aspect, question, queriesFor(question), claims))
}

/** Asks once more, on its own and with other searches, for each thing that a task asked and no claim speaks of. */
export async function fillGaps({ tasks, claims }: Progress, context: Context): Promise<Task[]> {
  return tasks.flatMap((task) => {
    const angles = anglesOf(task, context)
    const found = claims.filter((claim) => claim.task.aspect === task.aspect)
    if (angles.length < 2 || found.length === 0) return []
    return angles
      .filter((angle) => !found.some((claim) => isOnTopic(claim, angle)))
      .filter(({ question }) => !tasks.some((other) => other.question === question))
      .map(({ question, facets }) => {
        const cues = facets.flatMap(({ search }) => search.split(' ').slice(0, 3))
        return makeTask(task.aspect, question, [question, ...cues.map((cue) => `${task.aspect} ${cue}`)], 2)
      })
  })
}
