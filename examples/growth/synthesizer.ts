import type { Synthesizer } from 'scholar-swarm'

export default {
  role: 'synthesizer',
  bid: ({ priceCap }) => priceCap / 10n,

  async write({ claims }, { question }) {
    const claim = claims.find(({ calculation }) => calculation?.result?.unit === '%')
    const draft = { sentences: [], disagreements: [] }
    if (!claim) return { ...draft, answered: false, open: [question.slice(0, 500)] }
    return { ...draft, answered: true, answer: { text: `${claim.calculation?.result?.value}%`, claims: [claim.id] } }
  },
} satisfies Synthesizer
