import type { Researcher } from 'scholar-swarm'
import { findingAt, rules } from './rules.ts'

export default {
  role: 'researcher',
  // A search costs next to nothing, so it can underbid the researchers that read prose.
  bid: ({ priceCap }) => priceCap / 10n,
  async research({ task }, { tools }) {
    const rule = rules.find(({ name }) => name === task.aspect)
    if (!rule) return []
    const lines = await tools.search(rule.search, { limit: 100 })
    return lines
      .filter(({ text }) => rule.pattern.test(text))
      .slice(0, 32)
      .map(({ source, index, text }) => ({
        text: findingAt(source.id, index, rule),
        quote: text,
        passage: { source: source.id, index },
      }))
  },
} satisfies Researcher
