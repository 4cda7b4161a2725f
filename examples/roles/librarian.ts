import type { Librarian, Passage } from 'scholar-swarm'

// Put your own source here: a database, an API, a wiki. A passage is at most 2,000 characters of its own text.
const records: Record<string, string> = {
  'opening-hours': 'The reading room is open from nine to five on weekdays.',
  loans: 'Members may borrow six books at a time, for three weeks.',
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? []

function passages(): Passage[] {
  const retrievedAt = new Date().toISOString().slice(0, 10)
  return Object.entries(records).map(([id, text]) => ({
    source: { id, uri: id, title: id, kind: 'document', retrievedAt },
    index: 0,
    text,
  }))
}

export default {
  role: 'librarian',
  // The node serves these two as MCP tools, to hired agents only, and signs what it serves.
  library: {
    search: async (query, { limit, source }) =>
      passages()
        .map((passage) => ({
          ...passage,
          score: wordsOf(query).filter((word) => wordsOf(passage.text).includes(word)).length,
        }))
        .filter((hit) => hit.score > 0 && (source === undefined || hit.source.id === source))
        .sort((a, b) => b.score - a.score)
        .slice(0, limit),
    read: async (refs) =>
      passages().filter(({ source, index }) => refs.some((ref) => ref.source === source.id && ref.index === index)),
  },
} satisfies Librarian
