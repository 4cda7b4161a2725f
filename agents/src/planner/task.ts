import type { ApprovedClaim, Task } from '@scholar-swarm/sdk'
import { clausesOf } from '../question/clauses.ts'
import { facetsIn, withoutFacets } from '../question/facets.ts'
import { isAskingWord } from '../question/wanted.ts'
import { contentWords } from '../text/terms.ts'
import { capitalise, clip } from '../text/wording.ts'

/** How far the research has come. */
export type Progress = { tasks: Task[]; claims: ApprovedClaim[]; room: number }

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

/** Each thing that a question asks, by its subject and by the words that sources use for its facets. */
export function queriesFor(question: string): string[] {
  return clausesOf(question).flatMap((clause) => {
    const written = withoutFacets(clause).split(/[\s,?]+/)
    const subject = written.filter((word) => contentWords(word).length > 0 && !isAskingWord(word)).join(' ')
    const facets = facetsIn(clause).map(({ search }) => `${subject} ${search}`)
    return facets.length > 0 ? facets : subject || clause
  })
}

const wordsPerSentence = 26

/** How many claims to ask of each of several tasks, so that together they can fill the report. */
export function claimsEach(tasks: number, words: number): number {
  return Math.min(24, Math.max(2, Math.round(words / wordsPerSentence / Math.max(3, tasks))))
}
