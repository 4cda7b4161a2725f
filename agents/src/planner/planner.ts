import type { Context, Planner, Task } from '@scholar-swarm/sdk'
import { type Reading, readQuestion } from '../question/reading.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import { followUpByChat, planByChat } from './chatPlan.ts'
import { planFact } from './factPlan.ts'
import { followLeads } from './leads.ts'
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
 * Makes tasks from the question and from what the sources hold, and then from the leads and gaps in what was found.
 * A chat model does so where there is one, and rules take over wherever its reply is of no use.
 */
export function planner(): Required<Planner> {
  return {
    role: 'planner',
    async plan({ room }, context) {
      if (context.format) return (await import('./askPlan.ts')).planAsk(context.format, room, context)
      const reading = readQuestion(context.question)
      const { chat } = context.models
      const planned = chat && (await planByChat(chat, room, context))
      // One task for a broad question only hands the question on.
      if (!planned || (planned.length === 1 && reading.shape !== 'fact' && room > 1))
        return reading.shape === 'fact' ? (await planFact(context)).slice(0, room) : planTopics(reading, room, context)
      const added = await passedOver(planned, reading, room, context)
      return [...planned.slice(0, Math.max(0, room - added.length)), ...added]
    },
    async followUp(progress, context) {
      if (progress.claims.length === 0) return []
      const { chat } = context.models
      if (context.format)
        return ((chat && (await followUpByChat(chat, progress, context))) || []).slice(0, progress.room)
      const byRule = readQuestion(context.question).shape === 'fact' ? followLeads : fillGaps
      const tasks = (chat && (await followUpByChat(chat, progress, context))) ?? (await byRule(progress, context))
      return tasks.slice(0, progress.room)
    },
  }
}
