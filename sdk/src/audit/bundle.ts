import type { Hex } from 'viem'
import { z } from 'zod'
import { hashJson, keccak } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import { cardSchema } from '../protocol/card.ts'
import { addressSchema, amountSchema, hashSchema, signatureSchema } from '../protocol/fields.ts'
import { envelopeSchema, toEnvelope } from '../protocol/message.ts'
import { renderBibtex } from '../report/bibtex.ts'
import { type BountyRecord, buildResult } from '../report/buildResult.ts'
import { renderHtml } from '../report/html.ts'
import type { Result } from '../report/result.ts'
import { statementDigest } from '../rules/digests.ts'

/** An audit renders the report again and compares bytes. So a change to what is rendered needs a new version too. */
export const bundleVersion = 1
export const manifestPath = 'manifest.json'
export const recordPath = 'evidence/record.json'

/** A bundle's files, by path. */
export type Bundle = Map<string, Uint8Array>

export const manifestSchema = z.strictObject({
  version: z.literal(bundleVersion),
  network: z.strictObject({ chainId: z.int().positive(), factory: addressSchema }),
  bounty: hashSchema,
  poster: addressSchema,
  /** The Keccak-256 of each other file. */
  files: z.record(z.string(), hashSchema),
  signature: signatureSchema,
})
export type Manifest = z.infer<typeof manifestSchema>

const amount = amountSchema.transform(BigInt)

export const recordSchema = z.strictObject({
  version: z.literal(bundleVersion),
  token: z.strictObject({ address: addressSchema, symbol: z.string(), decimals: z.int().min(0).max(255) }),
  settlement: z.strictObject({
    closed: z.boolean(),
    close: hashSchema.optional(),
    payouts: z.array(
      z.strictObject({
        role: z.enum(['planner', 'researcher', 'critic', 'synthesizer']),
        agent: addressSchema,
        payee: addressSchema,
        amount,
      }),
    ),
    refund: amount,
    transactions: z.array(z.strictObject({ hash: hashSchema, gasUsed: amount })),
  }),
  cards: z.array(cardSchema),
  /** In the order that the poster saw them. Their artifacts are files of their own. */
  messages: z.array(envelopeSchema.omit({ attachment: true })),
})

export function artifactPath(digest: Hex): string {
  return `evidence/artifacts/${digest.slice(2)}.json`
}

export function jsonFile(value: unknown): Uint8Array {
  return new TextEncoder().encode(
    `${JSON.stringify(value, (_, field) => (typeof field === 'bigint' ? `${field}` : field), 2)}\n`,
  )
}

export function manifestDigest({ version, network, bounty, poster, files }: Omit<Manifest, 'signature'>): Hex {
  return statementDigest(network, { bounty, details: hashJson({ type: 'manifest', version, poster, files }) })
}

/** The files that people read. All of them follow from the record. */
export function renderFiles(result: Result): Bundle {
  const utf8 = new TextEncoder()
  return new Map([
    ['report.md', utf8.encode(result.report.markdown)],
    ['report.html', utf8.encode(renderHtml(result))],
    ['references.bib', utf8.encode(renderBibtex(result))],
    ['result.json', jsonFile(result)],
  ])
}

/** Artifacts go in as plain JSON, so a bundle never holds a private bounty's key. */
export function makeBundle(poster: Wallet, record: BountyRecord): { result: Result; bundle: Bundle } {
  const { docket, cards, settlement } = record
  const token = { address: record.token.address, symbol: record.token.symbol, decimals: record.token.decimals }
  const result = buildResult({ ...record, token })
  const bundle = renderFiles(result)
  const messages = docket.messages()
  bundle.set(
    recordPath,
    jsonFile({
      version: bundleVersion,
      token,
      settlement,
      cards,
      messages: messages.map((message) => ({ ...toEnvelope(message), attachment: undefined })),
    }),
  )
  for (const plain of messages.flatMap((message) => docket.plainBytes(message) ?? []))
    bundle.set(artifactPath(keccak(plain)), plain)

  const network = {
    chainId: docket.network.chainId,
    factory: addressSchema.parse(docket.network.factory.toLowerCase()),
  }
  const files = Object.fromEntries([...bundle].map(([path, bytes]) => [path, keccak(bytes)]))
  const manifest = { version: bundleVersion, network, bounty: docket.bounty, poster: poster.address, files } as const
  bundle.set(manifestPath, jsonFile({ ...manifest, signature: poster.sign(manifestDigest(manifest)) }))
  return { result, bundle }
}
