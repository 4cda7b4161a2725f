import type { Context, Passage, SourcedClaim, Tools } from '@scholar-swarm/sdk'
import { keyOf } from './ranking.ts'
import { isExact, sharesQuote } from './repeats.ts'
import { isNamedIn } from './scope.ts'

/** What answering needs of a role's context. */
export type Desk = Pick<Context, 'models' | 'today' | 'signal' | 'tools'>

/** The passages that a claim rests on. */
export const passagesOf = ({ passage, calculation }: SourcedClaim): Passage[] =>
  calculation?.operands.map((operand) => operand.passage) ?? [passage]

/** Tools over some passages alone, for answering from approved claims or from one source. A search finds them all. */
export function shelfOf(given: readonly Passage[], claims: readonly SourcedClaim[] = []): Tools {
  const passages = [...new Map(given.map((passage) => [`${keyOf(passage)} ${passage.text}`, passage])).values()]
  const sources = [...new Map(passages.map(({ source }) => [source.id, source])).values()]
  return {
    search: async (_, { only, sources: within } = {}) =>
      passages
        .filter(
          ({ table, source }) =>
            (!only || (only === 'tables') === Boolean(table)) && (within?.includes(source.id) ?? true),
        )
        .map((passage) => ({ ...passage, score: 1 })),
    read: async (refs) =>
      passages.filter(({ source, index }) => refs.some((ref) => ref.source === source.id && ref.index === index)),
    sources: async (question) => sources.filter((source) => isNamedIn(question, source)),
    outline: async () => undefined,
    section: async () => [],
    async rows(query) {
      const asked = JSON.stringify([query.source, query.table, query.where, query.take, query.column])
      const claim = claims.find(
        ({ tally: { query: other } = {} }) =>
          other && JSON.stringify([other.source, other.table, other.where, other.take, other.column]) === asked,
      )
      if (!claim?.tally) return undefined
      const { passage, quote, tally } = claim
      const row = passage.table?.rows[passage.text.split('\n').indexOf(quote)]
      const total = passage.table?.rowCount ?? 0
      return {
        result: tally.result,
        hash: tally.hash,
        matched: total,
        total,
        passages: [passage],
        rows: row ? [row.index] : [],
      }
    },
  }
}

/** The approved claim that says what a claim found by answering does. */
export function approvedAs<Approved extends SourcedClaim>(
  claim: SourcedClaim,
  approved: readonly Approved[],
): Approved | undefined {
  if (isExact(claim))
    return approved.find((other) => other.text === claim.text && other.passage.source.id === claim.passage.source.id)
  return approved.find((other) => !isExact(other) && sharesQuote(claim, other))
}
