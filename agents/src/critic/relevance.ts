import { type ApprovedClaim, type Context, isEnglish, type SourcedClaim, type Task } from '@scholar-swarm/sdk'
import { attempt } from '../chat/attempt.ts'
import { isExact } from '../evidence/repeats.ts'
import { sourcesToSumUp } from '../evidence/sections.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, isTitled, mentions } from '../text/names.ts'

type Assignment = { task: Task; known: readonly ApprovedClaim[] }

const namesOf = (text: string) => findNames(text).map((name) => name.text)
const aboutOf = ({ text, passage }: SourcedClaim) =>
  `${passage.source.title}. ${passage.heading ?? ''}. ${passage.table?.caption ?? ''} ${text}`

/** The ranker's score for a text that has nothing to do with a query. A poor answer still gets ten times as much. */
const unrelatedScore = 3e-4

/**
 * How a claim is tied to what was asked: by a name or the task's own subject, by a few words only, or not at all. It is
 * lenient on purpose, because the first step towards an answer may share just one name with the question.
 */
function tieOf(claim: SourcedClaim, task: Task, question: string): 'subject' | 'words' | undefined {
  const about = aboutOf(claim)
  const has = concepts(about)
  const asked = [task.question, task.aspect, question, ...task.queries]
  // A sentence that names someone may be the link, though only its neighbours name what was asked about.
  const around = namesOf(claim.text).length > 0 || task.claims === 1 ? `${about} ${claim.passage.text}` : about
  if (mentions(about, task.aspect) || asked.flatMap(namesOf).some((name) => mentions(around, name))) return 'subject'
  const sharesWords = (wanted: ReadonlySet<string>) => has.intersection(wanted).size >= (wanted.size > 3 ? 2 : 1)
  // What settles one fact may take several sentences, each with a part of the question.
  if (task.claims === 1 && !concepts(around).isDisjointFrom(concepts(task.question))) return 'subject'
  return asked.map(concepts).some(sharesWords) ? 'words' : undefined
}

/** Whether a claim is about something that a claim from another source names, and so may be the next step. */
function followsFrom(claim: SourcedClaim, others: readonly SourcedClaim[]): boolean {
  const title = bareTitle(claim.passage.source.title)
  return others.some(
    (other) =>
      other.passage.source.id !== claim.passage.source.id &&
      namesOf(other.text).some((name) => mentions(claim.text, name) || isTitled(title, name)),
  )
}

async function isUnrelated(claim: SourcedClaim, task: Task, context: Context): Promise<boolean> {
  if (!isEnglish(task.question)) return false
  for (const query of new Set([task.question, context.question])) {
    const { result } = await attempt(context, () => context.models.ranker?.rank(query, [aboutOf(claim)], context))
    if ((result?.[0] ?? 1) >= unrelatedScore) return false
  }
  return true
}

/** The claims of a finding that, true or not, are beside the point. */
export async function findIrrelevant(claims: readonly SourcedClaim[], assignment: Assignment, context: Context) {
  const { task, known } = assignment
  const tied: SourcedClaim[] = []
  for (const claim of claims) {
    // Words in two languages cannot be compared, and in another language a fact is found by its meaning.
    const english = isEnglish(claim.passage.text)
    const isComparable = english === isEnglish(task.question, english) && (english || task.claims > 1)
    const tie = isComparable ? tieOf(claim, task, context.question) : 'subject'
    // What refutes an ask, or speaks of one of its options, is no answer to it in the ranker's eyes.
    const isRelated = tie === 'words' && (context.format !== undefined || !(await isUnrelated(claim, task, context)))
    if (tie === 'subject' || isRelated || (isExact(claim) && tie)) tied.push(claim)
  }
  const loose = claims.filter((claim) => !tied.includes(claim) && !followsFrom(claim, [...known, ...tied]))
  if (loose.length === 0 || context.format) return new Set(loose)
  // A request for a summary names no topic, so nothing in its sources is beside the point.
  const { result: summed = [] } = await attempt(context, () => sourcesToSumUp(context.question, context))
  return new Set(loose.filter(({ passage }) => !summed.some(({ id }) => id === passage.source.id)))
}
