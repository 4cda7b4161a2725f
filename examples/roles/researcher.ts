import type { Researcher } from 'scholar-swarm'

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? []

export default {
  role: 'researcher',

  // A third of the cap when idle, and more when busy. `undefined` passes.
  bid: ({ priceCap, load }) => (load < 4 ? (priceCap * BigInt(2 + load)) / 6n : undefined),

  // Quotes the sentences that share most words with the task. Only claims that the critics approve are paid for.
  async research({ task, known, rejections }, { tools }) {
    const wanted = new Set(wordsOf(task.question))
    const used = new Set([...known, ...rejections].map(({ text }) => text))
    const hits = await tools.search(task.question)
    return hits
      .flatMap(({ source, index, text }) =>
        text.split(/(?<=[.!?])\s+|\n/).map((quote) => ({
          claim: { text: quote, quote, passage: { source: source.id, index } },
          shared: new Set(wordsOf(quote).filter((word) => wanted.has(word))).size,
        })),
      )
      .filter(({ claim, shared }) => shared >= 2 && claim.text.length < 600 && !used.has(claim.text))
      .sort((a, b) => b.shared - a.shared)
      .slice(0, task.claims)
      .map(({ claim }) => claim)
  },
} satisfies Researcher
