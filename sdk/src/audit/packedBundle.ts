// A bundle as one blob, for a public store.
import { gunzipSync, gzipSync } from 'node:zlib'
import type { Hex } from 'viem'
import { z } from 'zod'
import type { Wallet } from '../crypto/wallet.ts'
import { decrypt, encrypt, keyFor } from '../protocol/artifact.ts'
import { decodeJson, encodeJson } from '../protocol/fields.ts'
import { recordSchema } from './bundle.ts'
import { type Bundle, recordPath } from './files.ts'

/** Of the packing alone. The files inside name their own. */
const packedVersion = 1
const maxUnpackedBytes = 128 * 2 ** 20
const forms = { open: 0, encrypted: 1 }

const packedSchema = z.object({
  version: z.literal(packedVersion),
  files: z.array(z.tuple([z.string().max(200), z.string()])).max(10_000),
})

/** The bundle of a private bounty is encrypted with that bounty's key. */
export function packBundle(bundle: Bundle, poster: Wallet): Uint8Array {
  const terms = decodeJson(bundle.get(recordPath) ?? new Uint8Array(), recordSchema)?.messages[0]?.body
  if (terms?.type !== 'terms') throw new Error('The bundle has no terms.')
  const files = [...bundle].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')])
  const packed = gzipSync(encodeJson({ version: packedVersion, files }))
  return terms.keyHash
    ? Buffer.concat([Uint8Array.of(forms.encrypted), encrypt(packed, keyFor(poster, terms.escrow.salt))])
    : Buffer.concat([Uint8Array.of(forms.open), packed])
}

/** `locked` when the key is missing or wrong. Anyone can pack anything, so what comes out is still to be verified. */
export function unpackBundle(bytes: Uint8Array, key?: Hex): Bundle | 'locked' | undefined {
  const body = bytes.subarray(1)
  const packed = bytes[0] === forms.encrypted ? key && decrypt(body, key) : body
  if (!packed) return 'locked'
  try {
    const { files } = decodeJson(gunzipSync(packed, { maxOutputLength: maxUnpackedBytes }), packedSchema) ?? {}
    return files && new Map(files.map(([path, text]) => [path, Buffer.from(text, 'base64')]))
  } catch {
    return undefined
  }
}
