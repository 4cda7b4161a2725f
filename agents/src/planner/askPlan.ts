import type { AnswerFormat, Context, Task } from '@scholar-swarm/sdk'
import { needsOf } from '../answer/needs.ts'
import { isReadable } from '../answer/readable.ts'
import { planByChat } from './chatPlan.ts'
import { makeTask } from './task.ts'

const claimsWanted = 4
const maxChatTasks = 2

/** One task, whose searches cover whatever could decide the ask either way. A chat model may add two. */
export async function planAsk(format: AnswerFormat, room: number, context: Context): Promise<Task[]> {
  const { question, models } = context
  const task = makeTask(
    'Evidence',
    question,
    isReadable(question) ? needsOf(question, format) : [question],
    claimsWanted,
  )
  const added = (models.chat && (await planByChat(models.chat, maxChatTasks, context))) || []
  const others = added
    .filter((other) => other.question !== task.question)
    .map((other) => ({ ...other, claims: claimsWanted }))
  return [task, ...others].slice(0, room)
}
