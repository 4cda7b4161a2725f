import type { Planner } from '@scholar-swarm/sdk'
import { readQuestion } from '../question/reading.ts'
import { planFact } from './factPlan.ts'
import { followLeads } from './leads.ts'
import { fillGaps, planTopics } from './topicPlan.ts'

/** Makes tasks from the question and from what the sources hold, then from the leads and gaps in what was found. */
export function planner(): Required<Planner> {
  return {
    role: 'planner',
    async plan({ room }, context) {
      const reading = readQuestion(context.question)
      const tasks = reading.shape === 'fact' ? planFact(context) : await planTopics(reading, room, context)
      return tasks.slice(0, room)
    },
    async followUp(progress, context) {
      const follow = readQuestion(context.question).shape === 'fact' ? followLeads : fillGaps
      return (await follow(progress, context)).slice(0, progress.room)
    },
  }
}
