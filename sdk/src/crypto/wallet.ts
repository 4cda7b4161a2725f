import { createRequire } from 'node:module'
import { type Address, bytesToHex, type Hex } from 'viem'
import { keccak } from './hash.ts'

// libsecp256k1 recovers a signer twenty times faster than JavaScript does, and a bounty has each node do it dozens of
// times. The package falls back to JavaScript where it has no binary. It must be required from where it is installed.
const secp256k1: {
  publicKeyCreate(key: Uint8Array, compressed: false): Uint8Array
  ecdsaSign(digest: Uint8Array, key: Uint8Array): { signature: Uint8Array; recid: number }
  ecdsaRecover(signature: Uint8Array, recid: number, digest: Uint8Array, compressed: false): Uint8Array
} = createRequire(import.meta.url)('secp256k1')

/** Signs digests. Addresses are in lower case throughout the protocol. */
export type Wallet = { readonly address: Address; sign(digest: Hex): Hex }

const halfOrder = 0x7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0n

const bytesOf = (hex: Hex) => Buffer.from(hex.slice(2), 'hex')

function addressOf(publicKey: Uint8Array): Address {
  return `0x${keccak(publicKey.subarray(1)).slice(-40)}`
}

/** Signing is deterministic, so a node that repeats a step after a restart repeats the very same message. */
export function walletOf(privateKey: Hex): Wallet {
  const key = bytesOf(privateKey)
  return {
    address: addressOf(secp256k1.publicKeyCreate(key, false)),
    sign(digest) {
      const { signature, recid } = secp256k1.ecdsaSign(bytesOf(digest), key)
      return `${bytesToHex(signature)}${(27 + recid).toString(16)}`
    },
  }
}

/** Who signed a digest. Like the contracts, it refuses the malleated twin of a signature. */
export function signerOf(digest: Hex, signature: Hex): Address | undefined {
  const bytes = bytesOf(signature)
  const v = bytes[64]
  if (bytes.length !== 65 || (v !== 27 && v !== 28) || BigInt(`0x${signature.slice(66, 130)}`) > halfOrder)
    return undefined
  try {
    return addressOf(secp256k1.ecdsaRecover(bytes.subarray(0, 64), v - 27, bytesOf(digest), false))
  } catch {
    return undefined
  }
}
