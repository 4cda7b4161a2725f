import type { Context, Task } from '@scholar-swarm/sdk'
import { isFactPart } from '../question/facts.ts'
import type { Part, Reading } from '../question/reading.ts'
import { searchesFor } from '../question/wanted.ts'
import { inSentence, listOf } from '../text/wording.ts'
import { outline } from './outlines.ts'
import { claimsEach, factTask, makeTask } from './task.ts'

/** When the budget has no room for a task each, the last task takes all the aspects that are left. */
function fit(parts: Part[], room: number): Part[] {
  if (parts.length <= room) return parts
  const rest = parts.slice(room - 1)
  const aspect = listOf(rest.map(([each]) => inSentence(each)))
  return [...parts.slice(0, room - 1), [aspect, ...rest.flatMap(([, ...questions]) => questions)]]
}

export async function planTopics(reading: Reading, room: number, context: Context): Promise<Task[]> {
  const parts = fit(await outline(reading, room, context), room)
  const claims = claimsEach(parts.length, context.words)
  return parts.map((part) => {
    const [aspect, ...questions] = part
    return reading.shape === 'parts' && isFactPart(part)
      ? factTask(aspect)
      : makeTask(aspect, questions.join(' '), questions.flatMap(searchesFor), claims)
  })
}
