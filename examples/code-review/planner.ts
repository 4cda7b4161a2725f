import type { Planner } from 'scholar-swarm'
import { rules } from './rules.ts'

export default {
  role: 'planner',
  plan: async () =>
    rules.map(({ name, search, says }) => ({
      aspect: name,
      question: `Which code ${says}?`,
      queries: [search],
      claims: 1,
    })),
} satisfies Planner
