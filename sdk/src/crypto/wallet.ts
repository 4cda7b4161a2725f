import { pointFromScalar, recover, signRecoverable } from 'tiny-secp256k1'
import { type Address, bytesToHex, type Hex, hexToBytes } from 'viem'
import { keccak } from './hash.ts'

/** Signs digests. Addresses are in lower case throughout the protocol. */
export type Wallet = { readonly address: Address; sign(digest: Hex): Hex }

const halfOrder = 0x7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0n

function addressOf(publicKey: Uint8Array): Address {
  return `0x${keccak(publicKey.subarray(1)).slice(-40)}`
}

/** Signing is deterministic, so a node that repeats a step after a restart repeats the very same message. */
export function walletOf(privateKey: Hex): Wallet {
  const key = hexToBytes(privateKey)
  const publicKey = pointFromScalar(key, false)
  if (!publicKey) throw new RangeError('The private key is not a secp256k1 scalar.')
  return {
    address: addressOf(publicKey),
    sign(digest) {
      const { signature, recoveryId } = signRecoverable(hexToBytes(digest), key)
      return `${bytesToHex(signature)}${(27 + recoveryId).toString(16)}`
    },
  }
}

/** Who signed a digest. Like the contracts, it refuses the malleated twin of a signature. */
export function signerOf(digest: Hex, signature: Hex): Address | undefined {
  const bytes = hexToBytes(signature)
  const v = bytes[64]
  if (bytes.length !== 65 || (v !== 27 && v !== 28) || BigInt(`0x${signature.slice(66, 130)}`) > halfOrder) {
    return undefined
  }
  try {
    const publicKey = recover(hexToBytes(digest), bytes.subarray(0, 64), v === 27 ? 0 : 1, false)
    return publicKey ? addressOf(publicKey) : undefined
  } catch {
    return undefined
  }
}
