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

const wordsPerSentence = 24

/** How many claims to ask of each of several tasks, so that together they can fill the report. */
export function claimsEach(tasks: number, words: number): number {
  return Math.min(24, Math.max(2, Math.round(words / wordsPerSentence / tasks)))
}
