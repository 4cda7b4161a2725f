// An entry is encrypted with a key of its own, and the key is split among the judges. A majority of them can open it,
// and they do so only after the close. So an entrant can leave, and nobody else reads the entry early.
import { type Address, bytesToHex, type Hex, hexToBytes } from 'viem'
import { z } from 'zod'
import { hashJson, keccak } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import { decrypt, encrypt } from '../protocol/artifact.ts'
import { addressSchema, decodeJson, encodeJson, hashSchema } from '../protocol/fields.ts'

/** In UTF-8. Sealed, it stays within what the store takes. */
export const maxEntryBytes = 256 * 1024

const base64 = (bytes: Uint8Array | ArrayBuffer) => Buffer.from(new Uint8Array(bytes)).toString('base64')
const bytesOf = (text: string) => new Uint8Array(Buffer.from(text, 'base64'))

/** A key's 32 bytes, and one that says which share it is. */
const maxShareBytes = 33
export const shareSchema = z.base64().max((maxShareBytes * 4) / 3)

export const sealedEntrySchema = z.strictObject({
  version: z.literal(1),
  keyHash: hashSchema,
  /** One for each judge, in the panel's order. The hash exposes a judge that hands out a false share. */
  shares: z.array(z.strictObject({ hash: hashSchema, enc: z.base64().max(64), box: z.base64().max(128) })).max(15),
  ciphertext: z.base64(),
})
export type SealedEntry = z.infer<typeof sealedEntrySchema>

const plainSchema = z.strictObject({
  contest: hashSchema,
  entrant: addressSchema,
  title: z.string().max(200),
  text: z.string().max(maxEntryBytes),
})

export type Submission = { title: string; text: string }

/** Whose entry, in which contest. Everything sealed names it, so a copy opens nowhere else. */
export type Scope = { contest: Hex; entrant: Address }

/** A secret that the wallet can always make again. Signing is deterministic, and this signature is never shown. */
export function secretOf(wallet: Wallet, purpose: readonly string[]): Hex {
  return keccak(hexToBytes(wallet.sign(hashJson({ type: 'contest secret', purpose }))))
}

async function suite() {
  const { Aes128Gcm, CipherSuite, DhkemX25519HkdfSha256, HkdfSha256 } = await import('@hpke/core')
  return new CipherSuite({ kem: new DhkemX25519HkdfSha256(), kdf: new HkdfSha256(), aead: new Aes128Gcm() })
}

const deriveKeyPair = async (judge: Wallet) =>
  (await suite()).kem.deriveKeyPair(hexToBytes(secretOf(judge, ['sealing key'])))
const keyPairs = new WeakMap<Wallet, ReturnType<typeof deriveKeyPair>>()

/** Deriving it takes as long as opening a share, so it is done once. */
function keyPairOf(judge: Wallet) {
  const pair = keyPairs.get(judge) ?? deriveKeyPair(judge)
  keyPairs.set(judge, pair)
  return pair
}

/** The X25519 public key that entrants seal a judge's share to. */
export async function sealingKeyOf(judge: Wallet): Promise<Hex> {
  return bytesToHex(new Uint8Array(await (await suite()).kem.serializePublicKey((await keyPairOf(judge)).publicKey)))
}

export const sharesNeeded = (panel: number) => Math.floor(panel / 2) + 1

const infoOf = ({ contest, entrant }: Scope) => encodeJson(['scholar-swarm entry', contest, entrant])

/** The entrant can make it again, and so can read what it entered. */
export function entryKeyOf(entrant: Wallet, contest: Hex): Hex {
  return secretOf(entrant, ['entry key', contest])
}

export async function sealEntry(
  entrant: Wallet,
  contest: Hex,
  submission: Submission,
  sealingKeys: readonly Hex[],
): Promise<SealedEntry> {
  const scope = { contest, entrant: entrant.address }
  const key = entryKeyOf(entrant, contest)
  const { split } = await import('shamir-secret-sharing')
  const panel = sealingKeys.length
  const parts = panel === 1 ? [hexToBytes(key)] : await split(hexToBytes(key), panel, sharesNeeded(panel))
  const hpke = await suite()
  const shares = await Promise.all(
    parts.map(async (share, judge) => {
      // A judge whose key is no key loses its own share, and stops nobody from entering.
      const { enc, ct } = await hpke.kem
        .deserializePublicKey(hexToBytes(sealingKeys[judge] ?? '0x'))
        .then((recipientPublicKey) => hpke.seal({ recipientPublicKey, info: infoOf(scope) }, share))
        .catch(() => ({ enc: new ArrayBuffer(), ct: new ArrayBuffer() }))
      return { hash: keccak(share), enc: base64(enc), box: base64(ct) }
    }),
  )
  const plain = encodeJson({ ...scope, title: submission.title, text: submission.text })
  return { version: 1, keyHash: keccak(hexToBytes(key)), shares, ciphertext: base64(encrypt(plain, key)) }
}

/** The share of the judge at `seat`. `undefined` if it is no share, or was not sealed to this judge for this entry. */
export async function ownShare(judge: Wallet, seat: number, scope: Scope, sealed: SealedEntry) {
  const share = sealed.shares[seat]
  if (!share) return undefined
  const recipient = { recipientKey: await keyPairOf(judge), enc: bytesOf(share.enc), info: infoOf(scope) }
  const opened = await (await suite()).open(recipient, bytesOf(share.box)).catch(() => undefined)
  return opened && opened.byteLength <= maxShareBytes ? base64(opened) : undefined
}

/** The entry's key, if enough of the shares, by seat, are the true ones. */
export async function joinShares(sealed: SealedEntry, panel: number, offered: readonly (string | undefined)[]) {
  const genuine = sealed.shares.flatMap(({ hash }, seat) => {
    const share = bytesOf(offered[seat] ?? '')
    return keccak(share) === hash ? [share] : []
  })
  if (genuine.length < sharesNeeded(panel)) return undefined
  const { combine } = await import('shamir-secret-sharing')
  const key = panel === 1 ? genuine[0] : await combine(genuine).catch(() => undefined)
  return key?.length === 32 && keccak(key) === sealed.keyHash ? bytesToHex(key) : undefined
}

/** `undefined` unless the key is the one that the entrant committed to, and what it opens is that entrant's entry. */
export function openEntry(sealed: SealedEntry, key: Hex, scope: Scope): Submission | undefined {
  const bytes = keccak(hexToBytes(key)) === sealed.keyHash ? decrypt(bytesOf(sealed.ciphertext), key) : undefined
  const plain = bytes && decodeJson(bytes, plainSchema)
  if (plain?.contest !== scope.contest || plain.entrant !== scope.entrant) return undefined
  return { title: plain.title, text: plain.text }
}
