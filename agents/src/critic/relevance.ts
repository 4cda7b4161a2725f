import { type Context, type Critic, isEnglish, type SourcedClaim, type Task } from '@scholar-swarm/sdk'
import { attempt } from '../chat/attempt.ts'
import { isExact } from '../evidence/repeats.ts'
import { sourcesToSumUp } from '../evidence/sections.ts'
import { mailOf } from '../extractive/prose/messages.ts'
import { otherWordsFor } from '../extractive/tables/records/tokens.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, isTitled, mentions } from '../text/names.ts'

const namesOf = (text: string) => findNames(text).map((name) => name.text)

/** The ranker's score for a text that has nothing to do with a query. A poor answer still gets ten times as much. */
const unrelatedScore = 3e-4

/** It is lenient on purpose, because the first step towards an answer may share just one name with the question. */
async function bearsOn(claim: SourcedClaim, task: Task, context: Context): Promise<boolean> {
  const { text, passage } = claim
  // Words in two languages cannot be compared, and in another language a fact is found by its meaning.
  const english = isEnglish(passage.text)
  if (english !== isEnglish(task.question, english) || (!english && task.claims === 1)) return true
  const about = `${passage.source.title}. ${passage.source.subject ?? passage.source.author ?? ''}. ${passage.heading ?? ''}. ${passage.table?.caption ?? ''} ${text}`
  const asked = [task.question, task.aspect, context.question, ...task.queries]
  // A sentence that names someone may be the link, though only its neighbours name what was asked about.
  const around = namesOf(text).length > 0 || task.claims === 1 ? `${about} ${passage.text}` : about
  if (mentions(about, task.aspect) || asked.flatMap(namesOf).some((name) => mentions(around, name))) return true
  // What settles one fact may take several sentences, each with a part of the question.
  const wording = [task.question, ...(passage.table ? otherWordsFor(task.question) : [])].join(' ')
  if (task.claims === 1 && !concepts(around).isDisjointFrom(concepts(wording))) return true
  const isShared = (wanted: ReadonlySet<string>) =>
    concepts(about).intersection(wanted).size >= (wanted.size > 3 ? 2 : 1)
  if (!asked.map(concepts).some(isShared)) return false
  // A few words may be shared by chance. But what refutes an ask, or is only a cell, is no answer in the ranker's eyes.
  if (context.format || isExact(claim) || !english) return true
  for (const query of new Set([task.question, context.question])) {
    const { result } = await attempt(context, () => context.models.ranker?.rank(query, [about], context))
    if ((result?.[0] ?? 1) >= unrelatedScore) return true
  }
  return false
}

/** Whether a claim is about something that a claim from another source names, and so may be the next step. */
const followsFrom = ({ text, passage: { source } }: SourcedClaim, other: SourcedClaim) =>
  other.passage.source.id !== source.id &&
  namesOf(other.text).some((name) => mentions(text, name) || isTitled(bareTitle(source.title), name))

/** A reply may overturn an answer in words of its own, so it belongs to whatever its thread is about. */
async function threadsOn({ question }: Task, context: Context): Promise<Set<string>> {
  const { result: hits = [] } = await attempt(context, () => context.tools.search(question, { only: 'prose' }))
  return new Set(hits.flatMap((hit) => mailOf(hit)?.thread ?? []))
}

/** The claims of a finding that, true or not, are beside the point. */
export async function findIrrelevant({ task, claims, known }: Parameters<Critic['review']>[0], context: Context) {
  const tied: SourcedClaim[] = [...known]
  let threads: Set<string> | undefined
  async function isInThread({ passage }: SourcedClaim): Promise<boolean> {
    const thread = task.claims === 1 && mailOf(passage)?.thread
    if (!thread) return false
    threads ??= await threadsOn(task, context)
    return threads.has(thread)
  }
  for (const claim of claims) if ((await bearsOn(claim, task, context)) || (await isInThread(claim))) tied.push(claim)
  const loose = claims.filter((claim) => !tied.some((other) => other === claim || followsFrom(claim, other)))
  if (loose.length === 0 || context.format) return new Set(loose)
  // A request for a summary names no topic, so nothing in its sources is beside the point.
  const { result: summed = [] } = await attempt(context, () => sourcesToSumUp(context.question, context))
  return new Set(loose.filter(({ passage }) => !summed.some(({ id }) => id === passage.source.id)))
}
