import type { Hex } from 'viem'
import { z } from 'zod'
import { type Bundle, writeBundle } from '../audit/files.ts'
import { manifestOf } from '../audit/manifest.ts'
import { hashJson } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import { addressSchema, hashSchema } from '../protocol/fields.ts'
import { buildResult, type Dossier } from './buildResult.ts'
import { nameOf, refsOf } from './documents.ts'
import { contestDocument } from './outline.ts'
import type { ContestResult } from './result.ts'
import { recordSchema } from './rules/recordSchema.ts'

/** A bounty's manifest has `bounty` where this has `contest`. Anyone can make a bundle, and `signer` is who did. */
export const manifestSchema = manifestOf({
  network: z.strictObject({ chainId: z.int().positive(), contests: addressSchema }),
  contest: hashSchema,
  signer: addressSchema,
})
export type Manifest = z.infer<typeof manifestSchema>

export const evidenceSchema = z.strictObject({
  version: z.literal(1),
  token: z.strictObject({ address: addressSchema, symbol: z.string(), decimals: z.int().min(0).max(255) }),
  record: recordSchema,
})

export const documentPath = (name: string) => `evidence/artifacts/${name}.json`

export function manifestDigest({ signature: _, ...manifest }: Partial<Manifest>): Hex {
  return hashJson({ type: 'contest manifest', ...manifest })
}

export function makeContestBundle(signer: Wallet, dossier: Dossier): { result: ContestResult; bundle: Bundle } {
  const { network, record, documents } = dossier
  const result = buildResult(dossier)
  const others: Bundle = new Map()
  for (const name of refsOf(record).map(nameOf)) {
    const bytes = documents.get(name)
    if (bytes) others.set(documentPath(name), bytes)
  }
  const bundle = writeBundle(
    {
      document: contestDocument(result),
      result,
      record: { version: 1, token: result.token, record: z.encode(recordSchema, record) },
      others,
    },
    { network: { chainId: network.chainId, contests: network.contests }, contest: record.id, signer: signer.address },
    (manifest) => signer.sign(manifestDigest(manifest)),
  )
  return { result, bundle }
}
