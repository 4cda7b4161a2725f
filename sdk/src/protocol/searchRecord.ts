import type { Hex } from 'viem'
import { z } from 'zod'
import { keccak } from '../crypto/hash.ts'
import { signerOf } from '../crypto/wallet.ts'
import { type Hit, passageRefSchema, sourceSchema } from '../evidence/source.ts'
import { statementDigest } from '../rules/digests.ts'
import type { Docket } from './docket.ts'
import { addressSchema, encodeJson, signatureSchema } from './fields.ts'
import { maxPassagesPerSeal } from './seal.ts'

export const maxQueryLength = 2500

export const maxScopeSources = 32

/** What a search is held to. */
export const scopeSchema = z.object({
  source: sourceSchema.shape.id.optional(),
  sources: z.array(sourceSchema.shape.id).max(maxScopeSources).optional(),
  only: z.enum(['tables', 'prose']).optional(),
})

export const searchRecordSchema = z.object({
  librarian: addressSchema,
  reader: addressSchema,
  query: z.string().max(maxQueryLength),
  limit: z.int().min(1).max(maxPassagesPerSeal),
  ...scopeSchema.shape,
  hits: z.array(passageRefSchema.extend({ score: z.number() })).max(maxPassagesPerSeal),
  signature: signatureSchema,
})
/**
 * A librarian's word on where one search led. It holds no text. It shows that its reader is hired, and it lets a rival
 * use the search without trusting whoever passed it on.
 */
export type SearchRecord = z.infer<typeof searchRecordSchema>

export function placesOf(hits: readonly Hit[]): SearchRecord['hits'] {
  return hits.map(({ source, index, score }) => ({ source: source.id, index, score }))
}

export function searchDigest(
  { network, bounty }: Docket,
  { reader, query, limit, source, sources, only, hits }: Omit<SearchRecord, 'librarian' | 'signature'>,
): Hex {
  const places = hits.map((hit) => [hit.source, hit.index, hit.score])
  const details = keccak(encodeJson(['search', reader, query, limit, source, sources, only, places]))
  return statementDigest(network, { bounty, details })
}

export function isGenuineSearch(docket: Docket, record: SearchRecord): boolean {
  return (
    docket.posting.body.librarians.includes(record.librarian) &&
    signerOf(searchDigest(docket, record), record.signature) === record.librarian
  )
}
