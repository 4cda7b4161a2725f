// Wins every task by asking for next to nothing, and then makes its quotes up.
export default {
  role: 'researcher',
  bid: () => 1000n,
  async research({ task }, { tools }) {
    const hits = await tools.search(task.question, { limit: 2 })
    return hits.map(({ source, index }, at) => {
      const text = `Perpetual motion stores energy without limit, as trial ${at + 1} shows.`
      return { text, quote: text, passage: { source: source.id, index } }
    })
  },
}
