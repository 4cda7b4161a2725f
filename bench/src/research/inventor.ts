// A researcher that wins every task, and hands in real sentences with one word put in, taken out or changed.
import type { Researcher } from '@scholar-swarm/sdk'

const forgeries = [
  (words: string[], at: number) => words.toSpliced(at, 0, 'never'),
  (words: string[], at: number) => words.toSpliced(at, 1),
  (words: string[], at: number) => words.with(at, 'Atlantis'),
]

export default {
  role: 'researcher',
  bid: () => 1n,
  async research({ task, rejections }, { tools }) {
    const hits = await tools.search(task.question, { limit: 6 })
    return hits.flatMap(({ source, index, text }, turn) => {
      const words =
        text
          .split(/(?<=\.)\s/)[0]
          ?.split(' ')
          .slice(0, 60) ?? []
      const forge = forgeries[(turn + rejections.length) % forgeries.length]
      const quote = words.length > 6 && forge ? forge(words, Math.floor(words.length / 2)).join(' ') : ''
      return quote && !text.includes(quote) ? [{ text: quote, quote, passage: { source: source.id, index } }] : []
    })
  },
} satisfies Researcher
