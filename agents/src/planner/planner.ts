import type { Context, Planner, Task } from '@scholar-swarm/sdk'
import { answerByTables } from '../extractive/answer.ts'
import { isFactual } from '../question/facts.ts'
import { type Reading, readQuestion } from '../question/reading.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import { followUpByChat, planByChat } from './chatPlan.ts'
import { factTask } from './task.ts'
import { fillGaps, planTopics } from './topicPlan.ts'

/** The tasks for the aspects that the question names and a model's plan has passed over. */
async function passedOver(planned: Task[], reading: Reading, room: number, context: Context): Promise<Task[]> {
  const namesAspects = reading.shape === 'parts' || (reading.shape === 'comparison' && reading.aspects.length > 0)
  // A plan in another language cannot be compared with the question word for word.
  if (!namesAspects || !context.language.startsWith('en')) return []
  const covered = concepts(planned.map(({ aspect, question }) => `${aspect} ${question}`).join(' '))
  return (await planTopics(reading, room, context)).filter(({ aspect }) => shareIn(concepts(aspect), covered) <= 0.5)
}

/**
 * Makes one task of a question of fact. A broad one gets tasks from its parts and from what the sources hold, and then
 * from the gaps in what was found. A chat model does so where there is one, and rules take over wherever its reply is of no use.
 */
export function planner(): Required<Planner> {
  return {
    role: 'planner',
    async plan({ room }, context) {
      const { question, format, models } = context
      // "The change in sales and costs" looks like two parts, until a table shows it to be one.
      if (format || isFactual(question) || (await answerByTables(question, context)).answer) return [factTask(question)]
      const reading = readQuestion(question)
      const planned = models.chat && (await planByChat(models.chat, room, context))
      // One task for a broad question only hands the question on.
      if (!planned || (planned.length === 1 && room > 1)) return planTopics(reading, room, context)
      const added = await passedOver(planned, reading, room, context)
      return [...planned.slice(0, Math.max(0, room - added.length)), ...added]
    },
    async followUp(progress, context) {
      if (progress.claims.length === 0) return []
      const { chat } = context.models
      const tasks = (chat && (await followUpByChat(chat, progress, context))) ?? (await fillGaps(progress, context))
      return tasks.slice(0, progress.room)
    },
  }
}
