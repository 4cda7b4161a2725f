import { type Hex, zeroHash } from 'viem'
import { z } from 'zod'
import { hashJson } from '../crypto/hash.ts'
import { signerOf, type Wallet } from '../crypto/wallet.ts'
import { statementDigest } from '../rules/digests.ts'
import type { Network } from '../rules/types.ts'
import {
  addressSchema,
  amountSchema,
  engineSchema,
  labelSchema,
  protocolVersion,
  signatureSchema,
  versionSchema,
} from './fields.ts'

export const cardSchema = z.strictObject({
  version: versionSchema,
  address: addressSchema,
  role: z.enum(['poster', 'planner', 'researcher', 'critic', 'synthesizer', 'librarian', 'keeper']),
  peer: z.strictObject({ id: labelSchema, routes: z.array(labelSchema).max(16) }),
  engine: engineSchema,
  /** What a librarian asks for one search, in base units of the network's token. */
  searchPrice: amountSchema.optional(),
  /** A later card replaces an earlier one. */
  issuedAtMs: z.int().nonnegative(),
  signature: signatureSchema,
})
/** Binds a node's place on the mesh to its wallet and role. */
export type Card = z.infer<typeof cardSchema>

function cardDigest(network: Network, card: Omit<Card, 'signature'>): Hex {
  return statementDigest(network, { bounty: zeroHash, details: hashJson({ type: 'card', ...card }) })
}

export function signCard(
  wallet: Wallet,
  network: Network,
  facts: Pick<Card, 'role' | 'peer' | 'engine' | 'searchPrice' | 'issuedAtMs'>,
): Card {
  const card = { version: protocolVersion, address: wallet.address, ...facts } as const
  return { ...card, signature: wallet.sign(cardDigest(network, card)) }
}

export function isGenuineCard(network: Network, { signature, ...card }: Card): boolean {
  return signerOf(cardDigest(network, card), signature) === card.address
}
