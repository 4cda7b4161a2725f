import canonicalize from 'canonicalize'
import { createKeccak } from 'hash-wasm'
import type { Hex } from 'viem'

// A bounty takes thousands of hashes, and this Keccak is about five times faster than one in JavaScript.
const hasher = await createKeccak(256)

export function keccakBytes(bytes: Uint8Array): Uint8Array {
  return hasher.init().update(bytes).digest('binary')
}

export function keccak(bytes: Uint8Array): Hex {
  return `0x${hasher.init().update(bytes).digest('hex')}`
}

/** Hashes the one encoding of a JSON value (RFC 8785). */
export function hashJson(value: unknown): Hex {
  return keccak(new TextEncoder().encode(canonicalize(value)))
}
