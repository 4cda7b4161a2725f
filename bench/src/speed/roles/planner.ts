import type { Planner } from '@scholar-swarm/sdk'

/** Reads the number of tasks, and of claims in each, from a question such as "3 tasks of 4 claims". */
export default {
  role: 'planner',
  async plan(_, { question }) {
    const [tasks = 1, claims = 1] = question.match(/\d+/g)?.map(Number) ?? []
    const topics = ['coal', 'wind', 'solar', 'nuclear', 'battery', 'hydrogen', 'grid', 'geothermal']
    return topics.slice(0, tasks).map((topic) => ({ aspect: topic, question: topic, queries: [], claims }))
  },
} satisfies Planner
