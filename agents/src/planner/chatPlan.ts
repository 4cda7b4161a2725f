import type { ChatModel, Context, Task } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { consult, phrase, upTo } from '../chat/consult.ts'
import { fence } from '../chat/evidence.ts'
import { above } from '../evidence/angles.ts'
import { searchAll } from '../evidence/ranking.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import { clip } from '../text/wording.ts'
import { claimsEach, makeTask, type Progress } from './task.ts'

const maxFollowUps = 3

const replyOf = (most: number) =>
  z.object({ tasks: upTo(most, z.object({ aspect: phrase(3), question: phrase(10), queries: upTo(3, z.string()) })) })
type Proposal = z.infer<ReturnType<typeof replyOf>>['tasks'][number]

const fields = `Each task has:
- "aspect": a heading of a few words for its section of the report;
- "question": what to find out, complete in itself, naming its subject;
- "queries": two or three keyword searches, in the language and the words of the sources.`

const planning = `You plan research. Split the question into distinct tasks that researchers can do side by side.
${fields}
Give every aspect that the question names a task. If it asks which kinds of something there are, give each main kind that the sources name a task that asks all that the question asks of it. If the answer needs a chain of facts, ask for the first link only: you can follow it up later. Otherwise make three tasks. Use the excerpts to see what the sources hold, and do not answer the question.`

const following = `You direct research. Given what has been found, decide whether the question needs further tasks.
${fields}
When a finding names a missing link, make the next task from that name. When a part of the question is still open, ask for it in other words. Reuse an existing aspect unless the task opens a new one. Never repeat a task. If the findings answer the question, return no tasks.`

/** The proposals that are about the question or what was read for it, and that repeat no other task. */
function usable(proposals: Proposal[], earlier: Task[], read: string, claims: number): Task[] {
  const tasks: Task[] = []
  for (const { aspect, question, queries } of proposals) {
    const asked = concepts(question)
    const isRepeat = [...earlier, ...tasks].some(
      (task) => asked.isSubsetOf(concepts(task.question)) && shareIn(concepts(task.question), asked) >= 0.8,
    )
    const isGrounded = shareIn(concepts(`${question} ${queries.join(' ')}`), concepts(read)) >= 0.2
    const heading = aspect.replace(/^[\s#*\d.)]+(?=\D)|[\s*:]+$/g, '')
    if (concepts(heading).size > 0 && asked.size > 1 && isGrounded && !isRepeat) {
      tasks.push(makeTask(heading, question.trim(), [...queries.slice(0, 3), question], claims))
    }
  }
  return tasks
}

/** A plan by the chat model, which first sees what a search finds. `undefined` when it makes no usable task. */
export async function planByChat(chat: ChatModel, room: number, context: Context): Promise<Task[] | undefined> {
  const hits = await searchAll([context.question], { limit: 16 }, context)
  const evidence = hits.map((hit) => fence(above(hit), clip(hit.text, 320)))
  const most = room > 4 ? room - 2 : room
  const request = `Question: ${context.question}\n\nPlan at most ${most} tasks.`
  const reply = await consult(
    chat,
    { system: planning, evidence, request, schema: replyOf(most), maxTokens: 900 },
    context,
  )
  const proposals = reply?.tasks ?? []
  const tasks = usable(
    proposals,
    [],
    [context.question, ...evidence].join('\n'),
    claimsEach(proposals.length, context.words),
  )
  return tasks.length > 0 ? tasks.slice(0, most) : undefined
}

/** Further tasks by the chat model. `undefined` when its reply is of no use, and none when it sees nothing to add. */
export async function followUpByChat(
  chat: ChatModel,
  { tasks, claims, room }: Progress,
  context: Context,
): Promise<Task[] | undefined> {
  const evidence = tasks.map((task) => {
    const found = claims.filter((claim) => claim.task.question === task.question).slice(0, 6)
    return fence(
      `Task on ${task.aspect}`,
      [task.question, ...(found.length > 0 ? found.map(({ text }) => `- ${text}`) : ['Nothing was found.'])].join('\n'),
    )
  })
  const most = Math.min(room, maxFollowUps)
  const request = `Question: ${context.question}\n\nAdd at most ${most} tasks, or none.`
  const reply = await consult(
    chat,
    { system: following, evidence, request, schema: replyOf(most), maxTokens: 500 },
    context,
  )
  if (!reply || reply.tasks.length === 0) return reply && []
  const added = usable(reply.tasks, tasks, [context.question, ...evidence].join('\n'), 3)
  return added.length > 0 ? added.slice(0, most) : undefined
}
