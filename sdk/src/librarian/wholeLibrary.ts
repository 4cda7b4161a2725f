import { setImmediate as yieldToEvents } from 'node:timers/promises'
import type { Hit, Passage } from '../evidence/source.ts'
import type { Library, LibraryContext, SearchOptions, Tools } from '../ports/library.ts'
import { maxPassagesPerSeal } from '../protocol/seal.ts'
import { maxReadRefs } from './libraryTools.ts'
import { outlineOf, sectionAround } from './outline.ts'
import { takeRows } from './rows.ts'

/** Bounds the work on a library that has a passage for every index. A file of the largest size has fewer. */
const maxPassagesPerSource = 2 ** 22

async function* passagesOf(library: Library, source: string, context: LibraryContext): AsyncGenerator<Passage> {
  for (let first = 0; first < maxPassagesPerSource; first += maxReadRefs) {
    const refs = Array.from({ length: maxReadRefs }, (_, offset) => ({ source, index: first + offset }))
    const passages = (await library.read(refs, context)).filter(({ index }) => index >= first)
    if (passages.length === 0) return
    yield* passages.sort((a, b) => a.index - b.index)
    // A long table must not keep the node from its other work.
    if (first > 0) await yieldToEvents()
    context.signal.throwIfAborted()
  }
}

/** The one source and the several that a search is held to, as one list. */
export function scopeOf({ source, sources }: SearchOptions): readonly string[] | undefined {
  if (source === undefined) return sources
  return !sources || sources.includes(source) ? [source] : []
}

async function searchWithin(library: Library, ...[query, options, context]: Parameters<Library['search']>) {
  const { limit, sources, only } = options
  const scope = scopeOf(options)
  const fits = ({ source, table }: Hit) =>
    (!scope || scope.includes(source.id)) && (!only || (only === 'tables') === (table !== undefined))
  const hits = await library.search(query, options, context)
  if (hits.every(fits) || (!sources && !only)) return hits

  // The library takes no notice of `sources` or `only`.
  const found: Hit[] = []
  for (const source of new Set(scope ?? [undefined])) {
    found.push(...(await library.search(query, { limit: only ? maxPassagesPerSeal : limit, source }, context)))
  }
  return found
    .filter(fits)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
}

/** A library with every tool. What it lacks is worked out from `read`, and without `sources` no question names one. */
export function wholeLibrary(library: Library): Required<Library> {
  return {
    search: (...call) => searchWithin(library, ...call),
    read: (refs, context) => library.read(refs, context),
    sources: async (question, context) => library.sources?.(question, context) ?? [],
    outline: (source, context) => library.outline?.(source, context) ?? outlineOf(passagesOf(library, source, context)),
    section: (ref, context) =>
      library.section?.(ref, context) ?? sectionAround(ref, (refs) => library.read(refs, context)),
    rows: (query, context) =>
      library.rows?.(query, context) ?? takeRows(query, passagesOf(library, query.source, context)),
    release: (bounty) => library.release?.(bounty),
  }
}

/** A role's tools straight over a library, with no librarian, mesh or seal between them. */
export function directTools(library: Library, context: LibraryContext): Tools {
  const whole = wholeLibrary(library)
  return {
    search: (query, { limit = 10, ...options } = {}) => whole.search(query, { limit, ...options }, context),
    read: (refs) => whole.read(refs, context),
    sources: (question) => whole.sources(question, context),
    outline: (source) => whole.outline(source, context),
    section: (ref) => whole.section(ref, context),
    rows: (query) => whole.rows(query, context),
  }
}

/** For work that is done without the sources. */
export const noTools: Tools = Object.freeze({
  search: async () => [],
  read: async () => [],
  sources: async () => [],
  outline: async () => undefined,
  section: async () => [],
  rows: async () => undefined,
})
