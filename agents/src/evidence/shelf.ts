import type { ApprovedClaim, Context, Passage, RowQuery, SourcedClaim, Tools } from '@scholar-swarm/sdk'
import { keyOf } from './ranking.ts'
import { isExact, repeats, sharesQuote } from './repeats.ts'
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
      passages.flatMap((passage) => {
        const isOfKind = !only || (only === 'tables') === Boolean(passage.table)
        return isOfKind && (within?.includes(passage.source.id) ?? true) ? { ...passage, score: 1 } : []
      }),
    read: async (refs) =>
      passages.filter(({ source, index }) => refs.some((ref) => ref.source === source.id && ref.index === index)),
    sources: async (question) => sources.filter((source) => isNamedIn(question, source)),
    outline: async () => undefined,
    section: async () => [],
    async rows(query) {
      const nameOf = ({ source, table, where, take, column }: RowQuery) =>
        JSON.stringify([source, table, where, take, column])
      const claim = claims.find(({ tally }) => tally && nameOf(tally.query) === nameOf(query))
      if (!claim?.tally) return undefined
      const [{ passage, quote }, { result, hash }] = [claim, claim.tally]
      const row = passage.table?.rows[passage.text.split('\n').indexOf(quote)]
      const total = passage.table?.rowCount ?? 0
      return { result, hash, matched: total, total, passages: [passage], rows: row ? [row.index] : [] }
    },
  }
}

/** A desk with nothing on it but the passages of some claims. */
export const deskOf = (claims: readonly SourcedClaim[], desk: Desk): Desk => ({
  ...desk,
  tools: shelfOf(claims.flatMap(passagesOf), claims),
})

/** The approved claim that says what a claim found by answering does. */
export function approvedAs(claim: SourcedClaim, approved: readonly ApprovedClaim[]): ApprovedClaim | undefined {
  return approved.find((other) =>
    isExact(claim) || isExact(other) ? repeats(claim, other) : sharesQuote(claim, other),
  )
}
