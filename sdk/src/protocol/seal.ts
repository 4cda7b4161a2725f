import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { hashJson } from '../crypto/hash.ts'
import { signerOf, type Wallet } from '../crypto/wallet.ts'
import { type Passage, passageSchema } from '../evidence/source.ts'
import { statementDigest } from '../rules/digests.ts'
import type { Network } from '../rules/types.ts'
import { excerptOf, hashExcerpt, saltFor, saltSchema } from './excerpt.ts'
import { addressSchema, hashSchema, signatureSchema } from './fields.ts'

export const maxPassagesPerSeal = 100

export const sealSchema = z.object({
  librarian: addressSchema,
  passages: z.array(hashSchema).max(maxPassagesPerSeal),
  signature: signatureSchema,
})
/** A librarian's signature on the passages of one reply. It names the reader, so it is of no use to anyone else. */
export type Seal = z.infer<typeof sealSchema>

export type SealScope = { network: Network; bounty: Hex; reader: Address }

/** The seal as its reader gets it. The salt opens all its passages, so a finding leaves it out. */
export const servedSealSchema = sealSchema.extend({ salt: saltSchema })
export type ServedSeal = z.infer<typeof servedSealSchema>

export function passageSalt(sealSalt: string, { source, index, text }: Passage): string {
  return saltFor(sealSalt, JSON.stringify([source.id, index, text]))
}

function sealDigest({ network, bounty, reader }: SealScope, passages: readonly Hex[]): Hex {
  return statementDigest(network, { bounty, details: hashJson({ type: 'seal', reader, passages }) })
}

export function sealPassages(wallet: Wallet, scope: SealScope, served: readonly Passage[]): ServedSeal {
  const { network, bounty, reader } = scope
  // A signature that is shown to nobody is a secret that the librarian need not keep.
  const salt = saltFor(
    wallet.sign(statementDigest(network, { bounty, details: hashJson({ type: 'salt', reader }) })),
    '',
  )
  const passages = served
    // As its reader will have it, without whatever else a library put on it.
    .map((passage) => passageSchema.parse(passage))
    .map((passage) => hashExcerpt(excerptOf(passage, passageSalt(salt, passage))))
  return { librarian: wallet.address, passages, signature: wallet.sign(sealDigest(scope, passages)), salt }
}

export function isGenuine(seal: Seal, scope: SealScope): boolean {
  return signerOf(sealDigest(scope, seal.passages), seal.signature) === seal.librarian
}
