import type { Planner } from '@scholar-swarm/sdk'
import { byChat } from '../chat/askJson.ts'
import { followUpByChat, planByChat } from '../chat/plan.ts'
import { answerByTables } from '../extractive/answer.ts'
import { isFactual } from '../question/facts.ts'
import { readQuestion } from '../question/reading.ts'
import { factTask } from './task.ts'
import { planTopics } from './topicPlan.ts'

/**
 * Makes one task of a question of fact. A broad one gets tasks from its parts and from what the sources hold. A chat model
 * does so where there is one, and rules where there is none of any use. Only a chat model follows up.
 */
export function planner(): Required<Planner> {
  return {
    role: 'planner',
    async plan({ room }, context) {
      const planned = await byChat(context, () => planByChat(room, context))
      if (planned) return planned
      const { question, format } = context
      // "The change in sales and costs" looks like two parts, until a table shows it to be one.
      if (format || isFactual(question) || (await answerByTables(question, context)).answer) return [factTask(question)]
      return planTopics(readQuestion(question), room, context)
    },
    async followUp(progress, context) {
      if (progress.claims.length === 0) return []
      const tasks = (await byChat(context, () => followUpByChat(progress, context))) ?? []
      return tasks.slice(0, progress.room)
    },
  }
}
