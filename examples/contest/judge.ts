import type { Judge } from 'scholar-swarm'

/** Passes what costs at most $2,000, and ranks the cheapest first. */
export default {
  role: 'judge',
  async assess({ text }) {
    const [quote, digits] = /costs[^.$]*\$(\d+(?:,\d{3})*)/.exec(text) ?? []
    if (!quote || !digits) return { vote: 'abstain', reason: 'It names no price in dollars.', remarks: [] }
    const dollars = Number(digits.replaceAll(',', ''))
    return {
      vote: dollars <= 2000 ? 'yes' : 'no',
      score: 1 / (1 + dollars),
      reason: `It costs $${dollars}, and the clinic can afford $2000.`,
      remarks: [{ about: 'Cost', note: 'It names its price.', quote }],
    }
  },
} satisfies Judge
