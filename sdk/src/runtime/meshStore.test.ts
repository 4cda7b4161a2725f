import { describe, expect, test } from 'vitest'
import { blobRef } from '../crypto/merkle.ts'
import { describeBlobStore, memoryNetwork, memoryStore } from '../testing/index.ts'
import { meshStore } from './meshStore.ts'

const call = { signal: new AbortController().signal }
const bytes = new TextEncoder().encode('a claim and its quote')

function storesOn(locals) {
  const network = memoryNetwork()
  const meshes = locals.map((_, at) => network.join(`node-${at}`))
  const peers = () => meshes.map((mesh) => mesh.self())
  return { meshes, stores: locals.map((local, at) => meshStore({ local, mesh: meshes[at], peers })) }
}

describeBlobStore({ describe, test }, 'mesh', async () => storesOn([memoryStore(), memoryStore()]).stores[0])

test('fetches from whichever peer has the artifact, and keeps a copy', async () => {
  const { stores, meshes } = storesOn(Array.from({ length: 12 }, memoryStore))
  await meshes[1].stop()
  const ref = await stores[11].put(bytes, call)
  expect(await stores[0].get(ref, call)).toEqual(bytes)
  await meshes[11].stop()
  expect(await stores[0].get(ref, call)).toEqual(bytes)
})

test.each([
  ['other bytes', bytes.toReversed()],
  ['the same root with another length', new Uint8Array([...bytes, 0])],
])('passes over a peer that sends %s', async (_, sent) => {
  const { stores } = storesOn([memoryStore(), { get: async () => sent }, memoryStore()])
  expect(await stores[0].get(blobRef(bytes), call)).toBeUndefined()
  await stores[2].put(bytes, call)
  expect(await stores[0].get(blobRef(bytes), call)).toEqual(bytes)
})
