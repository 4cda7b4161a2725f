// Attestations ride in the artifact of the message that they led to, beside its content.
import { z } from 'zod'
import { type Attestation, attestationSchema } from './attestation.ts'
import { maxArtifactBytes } from './bodies.ts'
import { decodeJson, encodeJson } from './fields.ts'

const maxReplies = 128
const maxBytes = maxArtifactBytes / 2
/** For the artifact's wrapper and its encryption. */
const spareBytes = 1024

const repliesSchema = z.object({ kept: z.array(attestationSchema).max(maxReplies), leftOut: z.int().nonnegative() })
export type Replies = z.infer<typeof repliesSchema>

/** Keeps as much as fits beside the content. Quotes go first, then requests, and only then whole replies. */
export function fitReplies(
  all: readonly Attestation[],
  content: unknown,
  withoutRequests: boolean,
): Replies | undefined {
  if (all.length === 0) return undefined
  const room = Math.min(maxBytes, maxArtifactBytes - encodeJson(content).length) - spareBytes
  const kept = all.slice(0, maxReplies).map((each, at) => ({
    ...each,
    request: withoutRequests ? undefined : each.request,
    quote: all.findIndex(({ quote }) => quote === each.quote) === at ? each.quote : undefined,
  }))
  let size = encodeJson(kept).length
  for (const part of ['quote', 'request'] as const) {
    for (const each of kept.toReversed()) {
      if (size <= room) break
      size -= each[part]?.length ?? 0
      each[part] = undefined
    }
  }
  while (size > room && kept.length > 0) size -= encodeJson(kept.pop()).length
  return { kept, leftOut: all.length - kept.length }
}

/** `plain` is an artifact, decrypted. */
export function repliesIn(plain: Uint8Array | undefined): Replies {
  return (plain && decodeJson(plain, z.object({ replies: repliesSchema }))?.replies) ?? { kept: [], leftOut: 0 }
}
