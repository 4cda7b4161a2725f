// The simplest roles that keep to the protocol. They fill the places that a test leaves empty.
import { findQuote } from '../evidence/quote.ts'
import type { Judgement } from '../evidence/work.ts'
import type { Critic, Planner, Researcher, Synthesizer } from '../roles/roles.ts'

function sameWords(text: string, quotes: string[]): Judgement {
  return quotes.some((quote) => findQuote(text, quote) && findQuote(quote, text))
    ? { vote: 'yes', reason: 'It is the quote, word for word.' }
    : { vote: 'no', reason: 'The plain critic passes only what is quoted word for word.' }
}

export const plainRoles: { planner: Planner; researcher: Researcher; critic: Critic; synthesizer: Synthesizer } = {
  /** One task for each part of the question, as semicolons divide it. */
  planner: {
    role: 'planner',
    plan: async (_, { question }) =>
      question.split(/;\s*/).map((part) => ({ aspect: part.slice(0, 120), question: part, queries: [], claims: 2 })),
  },
  /** Quotes the first sentence of the best passages, and asks for the whole price cap. */
  researcher: {
    role: 'researcher',
    bid: ({ priceCap }) => priceCap,
    async research({ task }, { tools }) {
      return (await tools.search(task.question, { limit: task.claims })).map(({ source, index, text }) => {
        const [quote = text] = text.split(/(?<=[.!?])\s/)
        return { text: quote.slice(0, 1200), quote, passage: { source: source.id, index } }
      })
    },
  },
  critic: {
    role: 'critic',
    review: async ({ claims }) => claims.map(({ text, quote }) => sameWords(text, [quote])),
    reviewReport: async ({ sentences }) =>
      sentences.map(({ sentence, claims }) =>
        sameWords(
          sentence.text,
          claims.map(({ text }) => text),
        ),
      ),
  },
  /** Lists the claims. */
  synthesizer: {
    role: 'synthesizer',
    bid: ({ priceCap }) => priceCap,
    write: async ({ claims }) => ({
      answered: true,
      disagreements: [],
      sentences: claims.map(({ id, text, task }) => ({ text, claims: [id], aspect: task.aspect })),
    }),
  },
}
