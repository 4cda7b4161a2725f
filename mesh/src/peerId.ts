import { createPrivateKey, createPublicKey } from 'node:crypto'
import { privateKeyFromRaw } from '@libp2p/crypto/keys'
import type { PrivateKey } from '@libp2p/interface'
import { peerIdFromPrivateKey } from '@libp2p/peer-id'

/** What comes before the 32 bytes of an Ed25519 key in PKCS #8. */
const pkcs8Header = Buffer.from('302e020100300506032b657004220420', 'hex')

/** The key that libp2p derives from a seed. Node finds its public half at once, where libp2p first builds a table. */
export function keyOf(seed: Uint8Array): PrivateKey {
  const key = createPrivateKey({ key: Buffer.concat([pkcs8Header, seed]), format: 'der', type: 'pkcs8' })
  const publicKey = createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(-32)
  return privateKeyFromRaw(Uint8Array.from([...seed, ...publicKey]))
}

/** The id that `libp2pMesh` will have with this seed. */
export async function peerIdOf(seed: Uint8Array): Promise<string> {
  return peerIdFromPrivateKey(keyOf(seed)).toString()
}
