import { gate } from './gate.ts'

/** Underbids everyone, and hands in its finding when the test allows it. */
export default {
  role: 'researcher',
  bid: ({ priceCap }) => priceCap / 100n,
  async research({ task }, { tools, signal }) {
    const [{ source, index, text }] = await tools.search(task.question, { limit: 1, source: 'closure.txt' })
    await gate('hand-in', signal)
    return [{ text, quote: text, passage: { source: source.id, index } }]
  },
}
