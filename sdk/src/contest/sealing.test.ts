import { Aes128Gcm, CipherSuite, DhkemX25519HkdfSha256, HkdfSha256 } from '@hpke/core'
import { expect, test } from 'vitest'
import { walletOf } from '../crypto/wallet.ts'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { isGenuinePanelist, panelistOf } from './notes.ts'
import {
  joinShares,
  maxEntryBytes,
  openEntry,
  ownShare,
  sealEntry,
  sealedEntrySchema,
  sealingKeyOf,
  shareSchema,
} from './sealing.ts'

const hex = (number) => `0x${number.toString(16).padStart(64, '0')}`
const entrant = walletOf(hex(99))
const scope = { contest: hex(7), entrant: entrant.address }
const submission = { title: 'Ice', text: 'Line the walls with ice.' }

async function sealedFor(size, entry = submission) {
  const judges = Array.from({ length: size }, (_, at) => walletOf(hex(at + 1)))
  const sealed = await sealEntry(entrant, scope.contest, entry, await Promise.all(judges.map(sealingKeyOf)))
  const shares = await Promise.all(judges.map((judge, seat) => ownShare(judge, seat, scope, sealed)))
  return { judges, sealed, shares }
}

test.each([1, 2, 3, 4, 15])('a majority of %i judges opens an entry, and one fewer does not', async (size) => {
  const { sealed, shares } = await sealedFor(size)
  const last = (count) => shares.map((share, seat) => (seat >= size - count ? share : undefined))
  const majority = Math.floor(size / 2) + 1
  expect(openEntry(sealed, await joinShares(sealed, size, last(majority)), scope)).toEqual(submission)
  expect(await joinShares(sealed, size, last(majority - 1))).toBeUndefined()
  expect(Buffer.from(sealed.ciphertext, 'base64').includes('ice')).toBe(false)
})

test('a false share is passed over', async () => {
  const { sealed, shares } = await sealedFor(3)
  const forged = Buffer.alloc(33, 5).toString('base64')
  expect(openEntry(sealed, await joinShares(sealed, 3, shares.with(0, forged)), scope)).toEqual(submission)
})

test('a judge with a useless key stops nobody from entering', async () => {
  const { judges } = await sealedFor(3)
  const keys = (await Promise.all(judges.map(sealingKeyOf))).with(0, hex(0))
  const sealed = await sealEntry(entrant, scope.contest, submission, keys)
  const shares = await Promise.all(judges.map((judge, seat) => ownShare(judge, seat, scope, sealed)))
  expect(openEntry(sealed, await joinShares(sealed, 3, shares), scope)).toEqual(submission)
})

test('what an entrant seals in place of a share is not handed on if it is too long for the wire', async () => {
  const { judges, sealed } = await sealedFor(1)
  const hpke = new CipherSuite({ kem: new DhkemX25519HkdfSha256(), kdf: new HkdfSha256(), aead: new Aes128Gcm() })
  const recipientPublicKey = await hpke.kem.deserializePublicKey(
    Buffer.from((await sealingKeyOf(judges[0])).slice(2), 'hex'),
  )
  const info = Buffer.from(JSON.stringify(['scholar-swarm entry', scope.contest, scope.entrant]))
  async function shareOf(length) {
    const { enc, ct } = await hpke.seal({ recipientPublicKey, info }, new Uint8Array(length))
    const share = { enc: Buffer.from(enc).toString('base64'), box: Buffer.from(ct).toString('base64') }
    return ownShare(judges[0], 0, scope, { ...sealed, shares: [share] })
  }
  const [fitting, long] = [await shareOf(33), await shareOf(60)]
  expect([shareSchema.safeParse(fitting).success, long]).toEqual([true, undefined])
})

test('a copy opens for no other entrant, and in no other contest', async () => {
  const { judges, sealed, shares } = await sealedFor(3)
  for (const other of [
    { ...scope, contest: hex(8) },
    { ...scope, entrant: judges[0].address },
  ]) {
    expect(await ownShare(judges[0], 0, other, sealed)).toBeUndefined()
    expect(openEntry(sealed, await joinShares(sealed, 3, shares), other)).toBeUndefined()
  }
  expect(await ownShare(judges[1], 0, scope, sealed)).toBeUndefined()
})

test("a publisher cannot pass its own key off as a judge's", async () => {
  const panelist = await panelistOf(walletOf(hex(1)))
  expect(isGenuinePanelist(panelist)).toBe(true)
  expect(isGenuinePanelist({ ...panelist, sealingKey: await sealingKeyOf(entrant) })).toBe(false)
})

test('the largest entry, sealed for the largest panel, fits in the store', async () => {
  const { sealed } = await sealedFor(15, { title: '冰'.repeat(200), text: 'a'.repeat(maxEntryBytes) })
  expect(JSON.stringify(sealedEntrySchema.parse(sealed)).length).toBeLessThan(maxArtifactBytes)
})
