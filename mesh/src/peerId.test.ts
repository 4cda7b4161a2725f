import { randomBytes } from 'node:crypto'
import { generateKeyPairFromSeed } from '@libp2p/crypto/keys'
import { expect, test } from 'vitest'
import { keyOf } from './peerId.ts'

test('a seed gives the key that libp2p would derive from it', async () => {
  const seed = randomBytes(32)
  expect(keyOf(seed).equals(await generateKeyPairFromSeed('Ed25519', seed))).toBe(true)
})
