import type { Task } from '@scholar-swarm/sdk'
import { capitalise, clip } from '../text/wording.ts'

/** A task within the protocol's limits, however long the question that it was made from. */
export function makeTask(aspect: string, question: string, queries: readonly string[], claims: number): Task {
  const searches = queries.map((query) => clip(query.replace(/[\s,]+/g, ' ').trim(), 400)).filter(Boolean)
  return {
    aspect: clip(capitalise(aspect.trim()), 120),
    question: clip(question, 2500),
    queries: [...new Set(searches)].slice(0, 8),
    claims,
  }
}

/** A question of fact is one task, and one claim can settle it. */
export const factTask = (question: string, aspect = question) => makeTask(aspect, question, [question], 1)

const wordsPerSentence = 26
/** With fewer, a task would be a question of fact. */
export const leastClaims = 2
/** Leaves room in a finding for spare claims and for what other sources say. */
const maxClaimsEach = 24

/** How many claims to ask of each of several tasks, so that together they can fill the report. A lone task fills half. */
export function claimsEach(tasks: number, words: number): number {
  return Math.min(maxClaimsEach, Math.max(leastClaims, Math.round(words / wordsPerSentence / Math.max(2, tasks))))
}
