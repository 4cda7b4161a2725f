import type { Library } from '@scholar-swarm/sdk'

/** One library of several. Their scores cannot be compared, so their hits take turns, and are scored by their place. */
export function mergeLibraries(libraries: readonly Library[]): Library {
  const [only] = libraries
  if (only && libraries.length === 1) return only
  return {
    async search(query, options, context) {
      const lists = await Promise.all(libraries.map((library) => library.search(query, options, context)))
      return lists
        .flatMap((hits) => hits.map((hit, rank) => ({ ...hit, score: 10 / (10 + rank) })))
        .sort((a, b) => b.score - a.score)
        .slice(0, options.limit)
    },
    async read(refs, context) {
      const found = (await Promise.all(libraries.map((library) => library.read(refs, context)))).flat()
      return refs.flatMap(
        (ref) => found.find(({ source, index }) => source.id === ref.source && index === ref.index) ?? [],
      )
    },
    release(bounty) {
      for (const library of libraries) library.release?.(bounty)
    },
  }
}
