import type { ApprovedClaim, Context, SourcedClaim, Task } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { askJson } from '../llm/askJson.ts'
import { fence } from '../llm/evidence.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, mentions } from '../text/names.ts'
import { hasChatJudge } from './chatJudge.ts'
import { isEnglish } from './language.ts'
import { attempt } from './support.ts'

export type Assignment = { task: Task; known: readonly ApprovedClaim[] }

const namesOf = (text: string) => findNames(text).map((name) => name.text)
const aboutOf = ({ text, passage }: SourcedClaim) => `${passage.source.title}. ${passage.heading ?? ''}. ${text}`

/**
 * Whether a claim shares a subject with what was asked. The test is lenient on purpose: the first step towards an answer
 * may share only one name with the question, and the second only a name with the first.
 */
function touches(
  claim: SourcedClaim,
  { task, known }: Assignment,
  others: readonly SourcedClaim[],
  question: string,
): boolean {
  const about = aboutOf(claim)
  const has = concepts(about)
  for (const asked of [task.question, task.aspect, question, ...task.queries]) {
    const wanted = concepts(asked)
    if (wanted.size > 0 && has.intersection(wanted).size >= Math.min(2, Math.ceil(wanted.size / 3))) return true
    if (namesOf(asked).some((name) => mentions(about, name))) return true
  }
  const title = bareTitle(claim.passage.source.title)
  return [...known, ...others].some(
    (other) =>
      other.passage.source.id !== claim.passage.source.id &&
      (mentions(other.text, title) || namesOf(other.text).some((name) => mentions(claim.text, name))),
  )
}

const offTopicSchema = z.object({ irrelevant: z.array(z.int()) })

async function askOffTopic(claims: readonly SourcedClaim[], { task }: Assignment, context: Context) {
  if (claims.length === 0 || !(await hasChatJudge(context))) return undefined
  const { irrelevant } = await askJson(context, {
    system:
      'You check research notes for relevance. List the numbers of the notes that are of no use for the task or the question. A note that is only one step towards an answer, such as naming a person whom the question describes, is of use. When in doubt, do not list it.',
    user: [
      fence('question and task', `${context.question}\n${task.question}`),
      ...claims.map((claim, at) => fence(`note ${at + 1}`, aboutOf(claim))),
    ].join('\n'),
    schema: offTopicSchema,
    maxTokens: 150,
  })
  return claims.filter((_, at) => irrelevant.includes(at + 1))
}

/** The claims of a finding that, true or not, are beside the point. */
export async function findIrrelevant(claims: readonly SourcedClaim[], assignment: Assignment, context: Context) {
  const asked = await attempt(context, () => askOffTopic(claims, assignment, context))
  if (asked.result) return new Set(asked.result)
  const direct = claims.filter((claim) => touches(claim, assignment, [], context.question))
  // Words in two languages cannot be compared.
  const comparable = (claim: SourcedClaim) => isEnglish(claim.passage.text) === isEnglish(assignment.task.question)
  return new Set(
    claims.filter(
      (claim) => comparable(claim) && !direct.includes(claim) && !touches(claim, assignment, direct, context.question),
    ),
  )
}
