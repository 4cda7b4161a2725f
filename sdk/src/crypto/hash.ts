import canonicalize from 'canonicalize'
import { bytesToHex, type Hex, keccak256 } from 'viem'

// Node's own Keccak is several times faster than one in JavaScript. Browsers and older Nodes have none.
const node = globalThis.process?.getBuiltinModule?.('node:crypto')
const native = node?.getHashes().includes('keccak-256') ? node : undefined

export function keccakBytes(bytes: Uint8Array): Uint8Array {
  return native ? native.hash('keccak-256', bytes, 'buffer') : keccak256(bytes, 'bytes')
}

export function keccak(bytes: Uint8Array): Hex {
  return native ? `0x${native.hash('keccak-256', bytes, 'hex')}` : bytesToHex(keccakBytes(bytes))
}

/** The one encoding of a JSON value (RFC 8785), in UTF-8. */
export function canonicalBytes(value: unknown): Uint8Array {
  return new TextEncoder().encode(canonicalize(value))
}

export function hashJson(value: unknown): Hex {
  return keccak(canonicalBytes(value))
}
