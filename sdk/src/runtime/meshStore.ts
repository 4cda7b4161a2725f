import { z } from 'zod'
import { type BlobRef, matchesRef } from '../crypto/merkle.ts'
import { systemClock, within } from '../ports/clock.ts'
import type { Mesh, Peer } from '../ports/mesh.ts'
import type { BlobStore } from '../ports/storage.ts'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { hashSchema } from '../protocol/fields.ts'
import { send, serve } from './wire.ts'

const askMs = 10_000
const askedAtOnce = 8
const maxAsked = 64

export const artifact = {
  name: 'artifact',
  request: z.object({ root: hashSchema, length: z.int().min(1).max(maxArtifactBytes) }),
  reply: z.object({ bytes: z.base64().optional() }),
}

/**
 * The store of a network that has no shared one: each node keeps its own artifacts, and serves them to whoever can name
 * them. Those of a private bounty are ciphertext. A peer that sends other bytes is passed over.
 */
export function meshStore({ local, mesh, peers }: { local: BlobStore; mesh: Mesh; peers(): Peer[] }): BlobStore {
  serve(mesh, artifact, async (ref) => {
    const bytes = await local.get(ref, { signal: AbortSignal.timeout(askMs) })
    return { bytes: bytes && Buffer.from(bytes).toString('base64') }
  })

  async function ask(peer: Peer, { root, length }: BlobRef, signal: AbortSignal): Promise<Uint8Array> {
    const reply = await send(mesh, peer, artifact, { root, length }, signal)
    const bytes = new Uint8Array(Buffer.from(reply.bytes ?? '', 'base64'))
    if (!matchesRef(bytes, { root, length })) throw new Error('The peer does not have the artifact.')
    return bytes
  }

  return {
    put: (bytes, call) => local.put(bytes, call),
    async get(ref, { signal }) {
      const kept = await local.get(ref, { signal })
      if (kept) return kept
      const others = peers()
        .filter(({ id }) => id !== mesh.self().id)
        .slice(0, maxAsked)
      while (others.length > 0) {
        const bytes = await within({ clock: systemClock, signal, limitMs: askMs }, (limited) =>
          Promise.any(others.splice(0, askedAtOnce).map((peer) => ask(peer, ref, limited))),
        ).catch(() => signal.throwIfAborted())
        if (!bytes) continue
        await local.put(bytes, { signal })
        return bytes
      }
      return undefined
    },
  }
}
