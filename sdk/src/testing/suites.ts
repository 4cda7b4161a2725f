// What every adapter of a port must do. The suites use `node:assert`, so any test runner can run them.
import assert from 'node:assert/strict'
import { blobRef } from '../crypto/merkle.ts'
import { passageSchema } from '../evidence/source.ts'
import type { Library, LibraryContext } from '../ports/library.ts'
import type { BlobStore, Journal } from '../ports/storage.ts'

/** `describe` and `test` from Vitest or `node:test`. */
export type Runner = {
  describe(name: string, body: () => void): unknown
  test(name: string, body: () => Promise<void>): unknown
}

const call = { signal: new AbortController().signal }

export function describeBlobStore({ describe, test }: Runner, name: string, open: () => Promise<BlobStore>): void {
  const bytesOf = (length: number, seed = 0) => Uint8Array.from({ length }, (_, at) => (at + seed) % 251)
  const read = async (store: BlobStore, bytes: Uint8Array) =>
    Uint8Array.from((await store.get(blobRef(bytes), call)) ?? [])

  describe(`BlobStore: ${name}`, () => {
    test('names bytes by their root and length, and returns them', async () => {
      const store = await open()
      for (const bytes of [bytesOf(257), bytesOf(300 * 1024)]) {
        assert.deepEqual(await store.put(bytes, call), blobRef(bytes))
        assert.deepEqual(await read(store, bytes), bytes)
      }
    })
    test('gives the same name when a write is repeated, even at the same time', async () => {
      const store = await open()
      const bytes = bytesOf(600, 1)
      const [first, second] = await Promise.all([store.put(bytes, call), store.put(bytes, call)])
      assert.deepEqual(first, second)
      assert.deepEqual(await read(store, bytes), bytes)
    })
    test('keeps apart two blobs that have one root', async () => {
      const store = await open()
      const twins = [Uint8Array.of(0x61), Uint8Array.of(0x61, 0)]
      for (const bytes of twins) await store.put(bytes, call)
      for (const bytes of twins) assert.deepEqual(await read(store, bytes), bytes)
    })
    test('has nothing under a name that it was never given', async () => {
      assert.equal(await (await open()).get(blobRef(bytesOf(77, 2)), call), undefined)
    })
    test('gives up when it is told to', async () => {
      await assert.rejects((await open()).put(bytesOf(10, 3), { signal: AbortSignal.abort() }))
    })
  })
}

export function describeJournal({ describe, test }: Runner, name: string, open: () => Promise<Journal>): void {
  describe(`Journal: ${name}`, () => {
    test("keeps each bounty's lines apart and in order, until it is dropped", async () => {
      const journal = await open()
      journal.append('0x01', ['a', 'ü 水'])
      journal.append('0x02', ['other'])
      journal.append('0x01', ['c'])
      assert.deepEqual(journal.bounties(), ['0x01', '0x02'])
      assert.deepEqual(journal.read('0x01'), ['a', 'ü 水', 'c'])
      journal.drop('0x01')
      assert.deepEqual(journal.bounties(), ['0x02'])
      assert.deepEqual(journal.read('0x01'), [])
    })
  })
}

/** `query` must find something in the library. */
export function describeLibrary(
  { describe, test }: Runner,
  name: string,
  open: () => Promise<Library>,
  query: string,
): void {
  const context: LibraryContext = {
    bounty: '0x01',
    domains: { allow: [], block: [] },
    language: 'en',
    notify() {},
    ...call,
  }

  describe(`Library: ${name}`, () => {
    test('finds well-formed passages, best first and within the limit', async () => {
      const hits = await (await open()).search(query, { limit: 2 }, context)
      assert.ok(hits.length === 1 || hits.length === 2, `expected 1 or 2 hits, and got ${hits.length}`)
      for (const hit of hits) passageSchema.parse(hit)
      assert.deepEqual(
        hits,
        hits.toSorted((a, b) => b.score - a.score),
      )
    })
    test('reads a hit back with the same text, and leaves out what does not exist', async () => {
      const library = await open()
      const [hit] = await library.search(query, { limit: 1 }, context)
      assert.ok(hit)
      const refs = [
        { source: hit.source.id, index: hit.index },
        { source: hit.source.id, index: 2 ** 30 },
      ]
      assert.deepEqual(
        (await library.read(refs, context)).map(({ text }) => text),
        [hit.text],
      )
    })
    test('takes a query as words, never as syntax', async () => {
      assert.ok((await (await open()).search(`"${query} * (`, { limit: 5 }, context)).length > 0)
    })
  })
}
