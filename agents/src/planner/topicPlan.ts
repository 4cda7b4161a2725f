import type { Context, Task } from '@scholar-swarm/sdk'
import { searchAll } from '../evidence/ranking.ts'
import { isFactPart } from '../question/facts.ts'
import type { Part, Reading } from '../question/reading.ts'
import { searchesFor } from '../question/wanted.ts'
import { topicClaims } from '../researcher/topicClaims.ts'
import { inSentence, listOf } from '../text/wording.ts'
import { outline } from './outlines.ts'
import { claimsEach, factTask, leastClaims, makeTask } from './task.ts'

/** When the budget has no room for a task each, the last task takes all the aspects that are left. */
function fit(parts: Part[], room: number): Part[] {
  if (parts.length <= room) return parts
  const rest = parts.slice(room - 1)
  const aspect = listOf(rest.map(([each]) => inSentence(each)))
  return [...parts.slice(0, room - 1), [aspect, ...rest.flatMap(([, ...questions]) => questions)]]
}

/**
 * A researcher is paid by the share of the claims that it finds, so no more are asked for than a quick reading finds. If
 * that finds none, it says nothing of what a closer one would.
 */
async function withinSources(task: Task, context: Context): Promise<Task> {
  if (task.claims <= leastClaims) return task
  const quick = { ...context, models: {} }
  const hits = await searchAll(task.queries, { limit: 18 }, quick)
  const { length } = await topicClaims({ task, hits, isFresh: () => true, count: task.claims }, quick)
  return length > 0 && length < task.claims ? { ...task, claims: Math.max(leastClaims, length) } : task
}

export async function planTopics(reading: Reading, room: number, context: Context): Promise<Task[]> {
  const parts = fit(await outline(reading, room, context), room)
  const claims = claimsEach(parts.length, context.words)
  const tasks = parts.map((part) => {
    const [aspect, ...questions] = part
    return reading.shape === 'parts' && isFactPart(part)
      ? factTask(aspect)
      : makeTask(aspect, questions.join(' '), questions.flatMap(searchesFor), claims)
  })
  // The web holds enough on any broad question, and each search of it may cost money.
  const hasDocuments = (await context.tools.sources('')).length > 0
  const sample = hasDocuments ? await searchAll([context.question], {}, context) : []
  if (sample.length === 0 || sample.some(({ source }) => source.kind !== 'document')) return tasks
  return Promise.all(tasks.map((task) => withinSources(task, context)))
}
