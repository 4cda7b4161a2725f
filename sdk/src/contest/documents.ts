import type { Hex } from 'viem'
import type { z } from 'zod'
import { type BlobRef, matchesRef } from '../crypto/merkle.ts'
import { systemClock, within } from '../ports/clock.ts'
import type { BlobStore } from '../ports/storage.ts'
import { decodeJson } from '../protocol/fields.ts'
import { refIn } from './notes.ts'
import type { ContestRecord } from './rules/types.ts'

const fetchMs = 15_000
const fetchedAtOnce = 16

/** Sealed entries and judges' reasons, by `nameOf`. */
export type Documents = ReadonlyMap<string, Uint8Array>

export const nameOf = ({ root, length }: BlobRef) => `${root.slice(2)}-${length}`

/** The documents that the chain names. */
export function refsOf({ entries, ballots }: Pick<ContestRecord, 'entries' | 'ballots'>): BlobRef[] {
  const notes = [...entries, ...ballots.flatMap(({ revealed }) => revealed ?? [])]
  const refs = notes.flatMap(({ note }) => refIn(note) ?? [])
  return [...new Map(refs.map((ref) => [nameOf(ref), ref])).values()]
}

/** Those that can be had. Anyone can name a document that does not exist, so a missing one is no failure. */
export async function fetchDocuments(
  store: BlobStore,
  refs: readonly BlobRef[],
  signal: AbortSignal,
  limitMs = Number.POSITIVE_INFINITY,
): Promise<Documents> {
  const dueAtMs = Date.now() + limitMs
  const found = new Map<string, Uint8Array>()
  const waiting = [...refs]
  async function fetchNext(): Promise<void> {
    for (let ref = waiting.pop(); ref && Date.now() < dueAtMs; ref = waiting.pop()) {
      const wanted = ref
      const bytes = await within(
        { clock: systemClock, signal, limitMs: Math.min(fetchMs, dueAtMs - Date.now()) },
        (limited) => store.get(wanted, { signal: limited }),
      ).catch(() => signal.throwIfAborted())
      if (bytes) found.set(nameOf(ref), bytes)
    }
  }
  await Promise.all(Array.from({ length: fetchedAtOnce }, fetchNext))
  return found
}

/** The document that a note names, if it is at hand, unaltered and of the schema. */
export function documentOf<T>(documents: Documents, note: Hex, schema: z.ZodType<T>): T | undefined {
  const ref = refIn(note)
  const bytes = ref && documents.get(nameOf(ref))
  return ref && bytes && matchesRef(bytes, ref) ? decodeJson(bytes, schema) : undefined
}
