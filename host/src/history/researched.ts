import type { AskResult } from '@scholar-swarm/sdk'
import type { Researched } from '@scholar-swarm/sdk/libraries/api'
import type { BountyRecord } from './records.ts'

/** Which documents a bounty had. Where the record names none, as those of release 0.1.0 may not, its claims do. */
export function researchedBy(record: BountyRecord | undefined, claims: AskResult['claims'] = []): Researched {
  const { documents = [], documentCount, library } = record?.shown ?? {}
  if (documents.length > 0) return { documents, documentCount, library }
  return { documents: [...new Set(claims.flatMap(({ source }) => (source.kind === 'document' ? source.id : [])))] }
}
