import { gate } from './gate.ts'

const taskOf = (question) => ({ aspect: question, question, queries: [], claims: 1 })

/** One task, and a second when the test allows it. */
export default {
  role: 'planner',
  plan: async (_, { question }) => [taskOf(question)],
  async followUp({ tasks }, { signal }) {
    if (tasks.length > 1) return []
    await gate('follow-up', signal)
    return [taskOf('When did the Quillmere lighthouse close?')]
  },
}
