import type { Planner, Task } from 'scholar-swarm'

export default {
  role: 'planner',

  // One task for each of the sources that bear most on the question. Each task's aspect heads a section of the report.
  async plan({ room }, { question, tools }) {
    const hits = await tools.search(question, { limit: 20 })
    const titles = [...new Set(hits.map(({ source }) => source.title))]
    return titles.slice(0, Math.min(3, room)).map(
      (title): Task => ({
        aspect: title.slice(0, 120),
        question: `${question} (${title})`,
        queries: [`${title} ${question}`.slice(0, 400)],
        claims: 3,
      }),
    )
  },

  // Asked whenever all tasks have ended. Returning more tasks starts another round.
  followUp: async () => [],
} satisfies Planner
