import type { Hex } from 'viem'
import { z } from 'zod'
import { type Bundle, jsonFile, manifestPath, recordPath } from '../audit/bundle.ts'
import { hashJson, keccak } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import { addressSchema, hashSchema, signatureSchema } from '../protocol/fields.ts'
import { buildResult, type Dossier } from './buildResult.ts'
import { nameOf, refsOf } from './documents.ts'
import { renderHtml } from './report.ts'
import type { ContestResult } from './result.ts'
import { recordSchema } from './rules/recordSchema.ts'

export const contestBundleVersion = 1

/** A bounty's manifest has `bounty` where this has `contest`. Anyone can make a bundle, and `signer` is who did. */
export const manifestSchema = z.strictObject({
  version: z.literal(contestBundleVersion),
  network: z.strictObject({ chainId: z.int().positive(), contests: addressSchema }),
  contest: hashSchema,
  signer: addressSchema,
  files: z.record(z.string(), hashSchema),
  signature: signatureSchema,
})

export const evidenceSchema = z.strictObject({
  version: z.literal(contestBundleVersion),
  token: z.strictObject({ address: addressSchema, symbol: z.string(), decimals: z.int().min(0).max(255) }),
  record: recordSchema,
})

export const documentPath = (name: string) => `evidence/artifacts/${name}.json`

export function manifestDigest({ signature: _, ...manifest }: Partial<z.infer<typeof manifestSchema>>): Hex {
  return hashJson({ type: 'contest manifest', ...manifest })
}

/** The files that people read. All of them follow from the evidence. */
export function renderFiles(result: ContestResult): Bundle {
  const utf8 = new TextEncoder()
  return new Map([
    ['report.md', utf8.encode(result.markdown)],
    ['report.html', utf8.encode(renderHtml(result))],
    ['result.json', jsonFile(result)],
  ])
}

export function makeContestBundle(signer: Wallet, dossier: Dossier): { result: ContestResult; bundle: Bundle } {
  const { network, record, documents } = dossier
  const result = buildResult(dossier)
  const bundle = renderFiles(result)
  const evidence = { version: contestBundleVersion, token: result.token, record: z.encode(recordSchema, record) }
  bundle.set(recordPath, jsonFile(evidence))
  for (const name of refsOf(record).map(nameOf)) {
    const bytes = documents.get(name)
    if (bytes) bundle.set(documentPath(name), bytes)
  }
  const manifest = {
    version: contestBundleVersion,
    network: { chainId: network.chainId, contests: network.contests },
    contest: record.id,
    signer: signer.address,
    files: Object.fromEntries([...bundle].map(([path, bytes]) => [path, keccak(bytes)])),
  } as const
  bundle.set(manifestPath, jsonFile({ ...manifest, signature: signer.sign(manifestDigest(manifest)) }))
  return { result, bundle }
}
