// Finds what shares no word with a query, where the query or a source is in a language other than English.
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Hit,
  isEnglish,
  isForeign,
  type LibraryContext,
  messageOf,
  type SearchOptions,
  type Source,
  scopeOf,
} from '@scholar-swarm/sdk'
import type { PassageIndex } from './passageIndex.ts'
import { type Embedder, Vectors } from './vectors.ts'

export type Meaning = {
  /** Called only once a search needs it. Without one, passages are found by their words alone. */
  embedder?: () => Promise<Embedder | undefined>
  /** How long the first searches wait for the model and the vectors. */
  embeddingWaitMs?: number
}

/** Shorter than a call to a librarian may take on any mesh. */
const defaultWaitMs = 25_000
/** More windows than this cannot be embedded within the wait, so no search waits for them. */
const maxAwaitedWindows = 1000
/** Texts on unrelated matters score about 0.1, and a question and its answer about 0.6. */
const leastSimilarity = 0.3
/** How many hits by words stand between two by meaning. In English, words find most of what there is. */
const spacing = { english: 3, other: 1 }

type Query = SearchOptions & { limit: number; admits?: (source: Source) => boolean }

/** Puts the hits by meaning among the others, each with the score of the one before. */
function inTurns(byWords: Hit[], byMeaning: Omit<Hit, 'score'>[], gap: number, limit: number): Hit[] {
  const hits = new Map<string, Hit>()
  let score = byWords[0]?.score ?? 1
  for (let turn = 0; hits.size < limit && (turn < byMeaning.length || turn * gap < byWords.length); turn++) {
    for (const hit of [...byWords.slice(turn * gap, (turn + 1) * gap), ...byMeaning.slice(turn, turn + 1)]) {
      const key = `${hit.index} ${hit.source.id}`
      if ('score' in hit) score = Number(hit.score)
      if (!hits.has(key)) hits.set(key, { ...hit, score })
    }
  }
  return [...hits.values()].slice(0, limit)
}

export function searchByMeaning(passages: PassageIndex, sources: readonly Source[], path: string, options: Meaning) {
  const { embedder, embeddingWaitMs = defaultWaitMs } = options
  const inOtherLanguage = ({ language }: Source) => isForeign(language)
  const foreign = sources.filter(inOtherLanguage)
  const begun = new Map<boolean, Promise<unknown>>()
  let vectors: Vectors | undefined
  let unfinished = 0
  let failure: string | undefined
  let isClosed = false

  /** Embeds the sources in other languages, or all the rest. It resolves when waiting is of no more use. */
  function begin(isOfForeign: boolean): Promise<unknown> {
    const tooMany = Promise.withResolvers<void>()
    async function embed() {
      const model = await embedder?.()
      if (!model || isClosed) return
      vectors ??= new Vectors(path, model)
      const steps = vectors.load(passages.of((source) => inOtherLanguage(source) === isOfForeign))
      if (steps.length > maxAwaitedWindows) tooMany.resolve()
      for (const step of steps) if (!isClosed) await step()
    }
    unfinished++
    const done = embed().then(
      () => unfinished--,
      (error) => (failure = messageOf(error)),
    )
    const waited = Promise.race([done, tooMany.promise, sleep(embeddingWaitMs, undefined, { ref: false })])
    begun.set(isOfForeign, waited)
    return waited
  }

  return {
    async prepare(question: string): Promise<void> {
      if (foreign.length > 0 || !isEnglish(question)) await embedder?.()
    },
    /** An English query is compared with the sources in other languages, and any other query with all. */
    async add(hits: Hit[], query: string, wanted: Query, { notify }: LibraryContext): Promise<Hit[]> {
      const english = isEnglish(query)
      const scope = scopeOf(wanted)
      const admits = (source: Source) =>
        (!english || inOtherLanguage(source)) &&
        (scope?.includes(source.id) ?? true) &&
        (wanted.admits?.(source) ?? true)
      if (!embedder || wanted.only === 'tables' || (english && !foreign.some(admits))) return hits
      await Promise.all((english ? [true] : [true, false]).map((part) => begun.get(part) ?? begin(part)))
      if (unfinished > 0) {
        const message = failure ?? 'They are still being embedded, which each question takes further.'
        notify({
          kind: 'skipped',
          subject: 'Search by meaning',
          message: `Some passages could be found only by their words. ${message}`.slice(0, 500),
        })
      }
      const near = failure || isClosed ? [] : ((await vectors?.nearest(query, admits)) ?? [])
      const refs = near
        .filter(({ similarity }) => similarity >= leastSimilarity)
        .slice(0, 2 * wanted.limit)
        .map(({ source, index }) => ({ source: source.id, index }))
      const distinct = [...new Map(refs.map((ref) => [`${ref.index} ${ref.source}`, ref])).values()]
      return inTurns(hits, passages.read(distinct), english ? spacing.english : spacing.other, wanted.limit)
    },
    close() {
      isClosed = true
      vectors?.close()
    },
  }
}
