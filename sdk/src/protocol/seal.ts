import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { hashJson, keccak } from '../crypto/hash.ts'
import { signerOf, type Wallet } from '../crypto/wallet.ts'
import type { Passage } from '../evidence/source.ts'
import { statementDigest } from '../rules/digests.ts'
import type { Network } from '../rules/types.ts'
import { addressSchema, encodeJson, hashSchema, signatureSchema } from './fields.ts'

export const maxPassagesPerSeal = 100

export const sealSchema = z.object({
  librarian: addressSchema,
  passages: z.array(hashSchema).max(maxPassagesPerSeal),
  signature: signatureSchema,
})
/** A librarian's signature on the passages of one reply. It names the reader, so it is of no use to anyone else. */
export type Seal = z.infer<typeof sealSchema>

export type SealScope = { network: Network; bounty: Hex; reader: Address }

export function hashPassage({ source, index, text, heading, page }: Passage): Hex {
  const { id, uri, title, kind, publishedAt, retrievedAt } = source
  return keccak(encodeJson([id, uri, title, kind, publishedAt, retrievedAt, index, heading, page, text]))
}

function sealDigest({ network, bounty, reader }: SealScope, passages: readonly Hex[]): Hex {
  return statementDigest(network, { bounty, details: hashJson({ type: 'seal', reader, passages }) })
}

export function sealPassages(wallet: Wallet, scope: SealScope, served: readonly Passage[]): Seal {
  const passages = served.map(hashPassage)
  return { librarian: wallet.address, passages, signature: wallet.sign(sealDigest(scope, passages)) }
}

export function isGenuine(seal: Seal, scope: SealScope): boolean {
  return signerOf(sealDigest(scope, seal.passages), seal.signature) === seal.librarian
}
