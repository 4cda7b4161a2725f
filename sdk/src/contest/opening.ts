import type { Hex } from 'viem'
import type { Wallet } from '../crypto/wallet.ts'
import type { BlobStore } from '../ports/storage.ts'
import { documentOf, fetchDocuments, refsOf } from './documents.ts'
import type { ContestRecord } from './rules/types.ts'
import { joinShares, openEntry, ownShare, type SealedEntry, type Submission, sealedEntrySchema } from './sealing.ts'

/** No `key`: the entry or its shares could not be had. A key and no `submission`: what it opens is not an entry. */
export type Opened = { key?: Hex; submission?: Submission }

/** By entry. */
export async function sealedEntries(store: BlobStore, { entries }: ContestRecord, signal: AbortSignal) {
  const documents = await fetchDocuments(store, refsOf({ entries, ballots: [] }), signal)
  return entries.map(({ note }) => documentOf(documents, note, sealedEntrySchema))
}

/** A judge's share of each entry's key. */
export function ownShares(wallet: Wallet, record: ContestRecord, sealed: readonly (SealedEntry | undefined)[]) {
  const seat = record.terms.judges.indexOf(wallet.address)
  return Promise.all(
    record.entries.map(async ({ entrant }, entry) => {
      const box = sealed[entry]
      return (box && (await ownShare(wallet, seat, { contest: record.id, entrant }, box))) ?? null
    }),
  )
}

/** `shares` is by judge, in the panel's order, and then by entry. */
export function openEntries(
  { id: contest, terms, entries }: ContestRecord,
  sealed: readonly (SealedEntry | undefined)[],
  shares: readonly (readonly (string | null)[] | undefined)[],
): Promise<Opened[]> {
  return Promise.all(
    entries.map(async ({ entrant }, entry) => {
      const box = sealed[entry]
      const offered = shares.map((list) => list?.[entry] ?? undefined)
      const key = box && (await joinShares(box, terms.judges.length, offered))
      return box && key ? { key, submission: openEntry(box, key, { contest, entrant }) } : {}
    }),
  )
}
