import { type Context, type Hit, isEnglish, type Passage, type SearchOptions } from '@scholar-swarm/sdk'
import { clip } from '../text/wording.ts'

export type Scored<T> = T & { score: number }

export function bestFirst<T extends { score: number }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => b.score - a.score)
}

export function keyOf({ source, index }: Passage): string {
  return `${index} ${source.id}`
}

/** Each passage once, at its best score. */
export function mergeHits(hits: readonly Hit[]): Hit[] {
  const seen = new Set<string>()
  return bestFirst(hits).filter((hit) => !seen.has(keyOf(hit)) && seen.add(keyOf(hit)))
}

/** Runs searches side by side. Scores become shares of each search's best, so that they can be compared. */
export async function searchAll(queries: readonly string[], options: SearchOptions, { tools }: Context) {
  const results = await Promise.all([...new Set(queries)].map((query) => tools.search(clip(query, 400), options)))
  const rescale = (hits: Hit[]) => {
    const best = hits[0]?.score ?? 0
    return hits.map((hit, place) => ({ ...hit, score: best > 0 ? Math.max(0, hit.score / best) : 1 / (1 + place / 5) }))
  }
  return mergeHits(results.flatMap(rescale))
}

/**
 * Adds the ranking model's view to a shortlist, where there is a model and the query is in its language. The model's
 * probabilities crowd at 0 and 1, so their log-odds are spread over that range instead: 0.5 is an even chance.
 */
export async function rerank<T>(
  query: string,
  shortlist: readonly T[],
  textOf: (item: T) => string,
  { models: { ranker }, signal }: Pick<Context, 'models' | 'signal'>,
): Promise<(T & { rank?: number })[]> {
  const usable = shortlist.length > 0 && ranker && isEnglish(query)
  const chances = usable ? await ranker.rank(query, shortlist.map(textOf), { signal }) : []
  const spread = (chance: number) => Math.min(1, Math.max(0, 0.5 + Math.log(chance / (1 - chance)) / 22))
  return shortlist.map((item, at) => ({ ...item, rank: chances[at] === undefined ? undefined : spread(chances[at]) }))
}
