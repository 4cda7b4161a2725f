import { bytesToHex, concatBytes, type Hex } from 'viem'
import { keccakBytes } from './hash.ts'

const chunkBytes = 256

/** Names stored bytes. The root alone would not: trailing zeros do not change it. */
export type BlobRef = { root: Hex; length: number }

/** The name of some bytes in every store: their 0G Merkle root and their length. */
export function blobRef(bytes: Uint8Array): BlobRef {
  if (bytes.length === 0) throw new RangeError('An empty blob has no Merkle root.')
  const chunks = Math.ceil(bytes.length / chunkBytes)
  const unit = Math.max(1, 2 ** Math.ceil(Math.log2(chunks)) / 16)
  const padded = new Uint8Array(Math.ceil(chunks / unit) * unit * chunkBytes)
  padded.set(bytes)
  return { root: bytesToHex(rootOf(padded)), length: bytes.length }
}

/** Pairing level by level, with an odd node moving up, puts the largest whole power of two on the left. */
function rootOf(bytes: Uint8Array): Uint8Array {
  if (bytes.length === chunkBytes) return keccakBytes(bytes)
  const left = 2 ** (Math.ceil(Math.log2(bytes.length / chunkBytes)) - 1) * chunkBytes
  return keccakBytes(concatBytes([rootOf(bytes.subarray(0, left)), rootOf(bytes.subarray(left))]))
}

export function matchesRef(bytes: Uint8Array, ref: BlobRef): boolean {
  return bytes.length === ref.length && bytes.length > 0 && blobRef(bytes).root === ref.root
}
