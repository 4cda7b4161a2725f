import type { Context, Hit, Offer, Task } from '@scholar-swarm/sdk'
import { keyOf, mergeHits, searchAll } from '../evidence/ranking.ts'

type Strategy = {
  gather(task: Task, context: Context): Promise<Hit[]>
  /** The share of the price cap to ask for. */
  share(offer: Offer): number
}

const queriesOf = ({ queries, question }: Task) => (queries.length > 0 ? queries : [question])

/**
 * Runs the suggested searches at once, with the task's own words if they are few, and reads far down each list. That is one round trip
 * whatever the task's size, so it asks a high flat fee that load raises only slowly.
 */
const breadth: Strategy = {
  gather: (task, context) =>
    searchAll(
      [...queriesOf(task), ...(task.queries.length < 2 ? [task.question] : [])].slice(0, 6),
      { limit: 18 },
      context,
    ),
  share: ({ claims, load }) => 0.56 + 0.004 * claims + 0.05 * load,
}

/**
 * Finds the best few passages, then searches within their sources and reads on from the best of all. It is cheap when
 * idle, but the work grows with the claims wanted and takes two round trips, so a queue soon makes it dear.
 */
const depth: Strategy = {
  async gather(task, context) {
    const queries = queriesOf(task).slice(0, 3)
    const first = await searchAll(queries, { limit: 10 }, context)
    const sources = [...new Set(first.map(({ source }) => source.id))].slice(0, 2)
    const seen = new Set(first.map(keyOf))
    const onward = first.slice(0, 4).filter((hit) => !seen.has(keyOf({ ...hit, index: hit.index + 1 })))
    const [following, ...within] = await Promise.all([
      onward.length > 0
        ? context.tools.read(onward.map(({ source, index }) => ({ source: source.id, index: index + 1 })))
        : [],
      ...sources.map((source) => searchAll([queries.join(' ')], { limit: 6, source }, context)),
    ])
    const dug = [...following, ...within.flat()].map((passage) => ({ ...passage, score: 0.5 }))
    return mergeHits([...first, ...dug])
  },
  share: ({ claims, load }) => 0.38 + 0.012 * Math.min(claims, 16) + (0.42 * load) / (load + 0.5),
}

export const strategies = { breadth, depth }
export type StrategyName = keyof typeof strategies
