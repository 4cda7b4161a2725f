import type { Librarian } from '@scholar-swarm/sdk'

const passage = (id: string, index: number) => ({
  source: { id, uri: id, title: id, kind: 'document' as const, retrievedAt: '2026-01-01' },
  index,
  text: `Fact ${index} about ${id} is stated in this sentence. ${'The rest of the passage is filler. '.repeat(20)}`,
})

export default {
  role: 'librarian',
  library: {
    search: async (query, { limit }) =>
      Array.from({ length: limit }, (_, index) => ({ ...passage(query, index), score: 1 })),
    read: async (refs) => refs.map(({ source, index }) => passage(source, index)),
  },
} satisfies Librarian
