import { type Library, maxScopeSources, wholeLibrary } from '@scholar-swarm/sdk'

/** One library of several. Their scores cannot be compared, so their hits take turns, and are scored by their place. */
export function mergeLibraries(parts: readonly Library[]): Required<Library> {
  const libraries = parts.map(wholeLibrary)
  /** A source is in one of them only. */
  async function firstOf<Found>(ask: (library: Required<Library>) => Promise<Found | undefined>) {
    return (await Promise.all(libraries.map(ask))).find((found) => found !== undefined)
  }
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
    async sources(question, context) {
      const lists = await Promise.all(libraries.map((library) => library.sources(question, context)))
      return lists.flat().slice(0, maxScopeSources)
    },
    outline: (source, context) => firstOf((library) => library.outline(source, context)),
    async section(ref, context) {
      return (await Promise.all(libraries.map((library) => library.section(ref, context)))).flat()
    },
    rows: (query, context) => firstOf((library) => library.rows(query, context)),
    release(bounty) {
      for (const library of libraries) library.release(bounty)
    },
  }
}
