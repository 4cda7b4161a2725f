import type { Context, Task } from '@scholar-swarm/sdk'
import { anglesOf, isOnTopic } from '../evidence/angles.ts'
import { topicOf } from '../question/clauses.ts'
import { isFactual } from '../question/facts.ts'
import type { Part, Reading } from '../question/reading.ts'
import { inSentence, listOf } from '../text/wording.ts'
import { outline } from './outlines.ts'
import { claimsEach, factTask, makeTask, type Progress, queriesFor } from './task.ts'

/** When the budget has no room for a task each, the last task takes all the aspects that are left. */
function fit(parts: Part[], room: number): Part[] {
  if (parts.length <= room) return parts
  const rest = parts.slice(room - 1)
  const aspect = listOf(rest.map(([each]) => inSentence(each)))
  return [...parts.slice(0, room - 1), [aspect, rest.map(([, question]) => question).join(' ')]]
}

export async function planTopics(reading: Reading, room: number, context: Context): Promise<Task[]> {
  const parts = fit(await outline(reading, room, context), room)
  const claims = claimsEach(parts.length, context.words)
  return parts.map(([aspect, question]) =>
    reading.shape === 'parts' && isFactual(question)
      ? factTask(question, aspect)
      : makeTask(aspect, question, queriesFor(question), claims),
  )
}

/**
 * Asks once more, with other searches, for each thing that a task asked and no claim speaks of. It is an aspect of its
 * own now, so that the report names it if it stays open.
 */
export async function fillGaps({ tasks, claims }: Progress, context: Context): Promise<Task[]> {
  return tasks.flatMap((task) => {
    const angles = anglesOf(task, context)
    const found = claims.filter((claim) => claim.task.aspect === task.aspect)
    if (task.claims === 1 || angles.length < 2 || found.length === 0) return []
    return angles
      .filter((angle) => !found.some((claim) => isOnTopic(claim, angle)))
      .filter(({ question }) => !tasks.some((other) => other.question === question))
      .map(({ question, facets }) => {
        const plainly = facets.map(({ search }) => `${topicOf(question)} ${search}`)
        return makeTask(question, question, [question, ...plainly], 2)
      })
  })
}
