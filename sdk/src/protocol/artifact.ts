import { createCipheriv, createDecipheriv, createHmac, createSecretKey } from 'node:crypto'
import { type Hex, hexToBytes } from 'viem'
import { z } from 'zod'
import { hashJson, keccak } from '../crypto/hash.ts'
import { blobRef } from '../crypto/merkle.ts'
import type { Wallet } from '../crypto/wallet.ts'
import type { ArtifactRef } from './bodies.ts'
import { decodeJson, encodeJson, parseWhole, protocolVersion } from './fields.ts'
import { veil } from './veil.ts'

const nonceBytes = 12
const tagBytes = 16
const lineBreak = 0x0a
const wrapperSchema = z.strictObject({
  version: z.literal(protocolVersion),
  salt: z.string().optional(),
  content: z.unknown(),
  replies: z.unknown().optional(),
})

function derive(key: Hex, purpose: string, bytes: Uint8Array = new Uint8Array()): Buffer {
  // Node takes a key object several times faster than it takes a key's bytes.
  return createHmac('sha256', createSecretKey(hexToBytes(key)))
    .update(`${purpose}:`)
    .update(bytes)
    .digest()
}

const cipherKey = (key: Hex) => createSecretKey(derive(key, 'cipher'))

/**
 * Turns content into the bytes that travel and are stored: JSON, or with a key, AES-256-GCM of salted JSON. Salt and
 * nonce come from the key and the content, so packing the same thing twice gives the same bytes. An annex follows on a line
 * of its own, outside the digest, so that a bundle can do without it.
 */
export function packArtifact(
  content: unknown,
  key: Hex | undefined,
  replies?: unknown,
  annex?: unknown,
): { ref: ArtifactRef; stored: Uint8Array } {
  const salt = key && derive(key, 'salt', encodeJson(content)).toString('hex')
  const plain = encodeJson({ version: protocolVersion, salt, content, replies })
  const whole = annex === undefined ? plain : Buffer.concat([plain, Uint8Array.of(lineBreak), encodeJson(annex)])
  const stored = key ? encrypt(whole, key) : whole
  return { ref: { ...blobRef(stored), digest: keccak(veil(plain, key)) }, stored }
}

export function splitAnnex(whole: Uint8Array): { plain: Uint8Array; annex?: Uint8Array } {
  const at = whole.indexOf(lineBreak)
  return at < 0 ? { plain: whole } : { plain: whole.subarray(0, at), annex: whole.subarray(at + 1) }
}

export function encrypt(plain: Uint8Array, key: Hex): Uint8Array {
  const nonce = derive(key, 'nonce', plain).subarray(0, nonceBytes)
  const cipher = createCipheriv('aes-256-gcm', cipherKey(key), nonce)
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()])
}

/** `undefined` when the bytes were not encrypted with this key. */
export function decrypt(stored: Uint8Array, key: Hex): Uint8Array | undefined {
  try {
    const nonce = stored.subarray(0, nonceBytes)
    const decipher = createDecipheriv('aes-256-gcm', cipherKey(key), nonce, { authTagLength: tagBytes })
    decipher.setAuthTag(stored.subarray(-tagBytes))
    return Buffer.concat([decipher.update(stored.subarray(nonceBytes, -tagBytes)), decipher.final()])
  } catch {
    return undefined
  }
}

export function readContent<T>(plain: Uint8Array, schema: z.ZodType<T>): T | undefined {
  return parseWhole(schema, decodeJson(plain, wrapperSchema)?.content)
}

/** Only the poster can make this signature, so it can make the key again from the salt that is on the chain. */
export function keyFor(poster: Wallet, salt: Hex): Hex {
  return keccak(hexToBytes(poster.sign(hashJson({ type: 'bounty key', salt }))))
}
