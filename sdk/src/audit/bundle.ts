import type { Hex } from 'viem'
import { z } from 'zod'
import { askLimits } from '../answer/format.ts'
import { hashJson, keccak } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import { evidenceFile } from '../protocol/ask.ts'
import { cardSchema } from '../protocol/card.ts'
import { briefSchema } from '../protocol/contents.ts'
import { addressSchema, amountSchema, bytesSchema, hashSchema, lowerHex, signatureSchema } from '../protocol/fields.ts'
import { envelopeSchema, toEnvelope } from '../protocol/message.ts'
import { approvedIn } from '../protocol/receipts.ts'
import { renderBibtex } from '../report/bibtex.ts'
import { type BountyRecord, buildResult, listingIn } from '../report/buildResult.ts'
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

const seconds = z
  .int()
  .min(0)
  .max(2 ** 40)
const role = z.enum(['planner', 'researcher', 'critic', 'synthesizer'])
const money = {
  payouts: z.array(z.strictObject({ role, agent: addressSchema, payee: addressSchema, amount })),
  refund: amount,
  transactions: z.array(z.strictObject({ hash: hashSchema, gasUsed: amount })),
}

export const recordSchema = z.strictObject({
  version: z.literal(bundleVersion),
  token: z.strictObject({ address: addressSchema, symbol: z.string(), decimals: z.int().min(0).max(255) }),
  settlement: z.strictObject({
    closed: z.boolean(),
    close: hashSchema.optional(),
    ...money,
  }),
  ask: z
    .strictObject({
      status: z.enum(['unknown', 'open', 'attested', 'split', 'unanswered']),
      remaining: amount,
      answer: z
        .strictObject({
          ask: hashSchema,
          value: bytesSchema(askLimits.textBytes),
          evidence: hashSchema,
          agreed: z.int().positive(),
          panel: z.int().positive(),
          answeredAt: seconds,
          validUntil: seconds,
        })
        .optional(),
      ...money,
    })
    .optional(),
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

/** The file whose Merkle root an ask's answer names. A bounty that wants a report has none. */
export function evidenceFileOf(record: BountyRecord): Uint8Array | undefined {
  const { docket } = record
  const brief = docket.content(docket.posting, briefSchema)?.ask
  const claims = brief ? approvedIn(docket, listingIn(record)).map(({ claim }) => claim) : []
  return claims.length > 0 ? evidenceFile(claims, brief?.salt) : undefined
}

/** The files that people read. All of them follow from the record. */
export function renderFiles(record: BountyRecord, result: Result): Bundle {
  const utf8 = new TextEncoder()
  const evidence = evidenceFileOf(record)
  return new Map([
    ['report.md', utf8.encode(result.report.markdown)],
    ['report.html', utf8.encode(renderHtml(result))],
    ['references.bib', utf8.encode(renderBibtex(result))],
    ['result.json', jsonFile(result)],
    ...(evidence ? [['evidence/approved.json', evidence] as const] : []),
  ])
}

/** Artifacts go in as plain JSON, so a bundle never holds a private bounty's key. */
export function makeBundle(poster: Wallet, record: BountyRecord): { result: Result; bundle: Bundle } {
  const { docket, cards, settlement, ask } = record
  const token = { address: record.token.address, symbol: record.token.symbol, decimals: record.token.decimals }
  const result = buildResult({ ...record, token })
  const bundle = renderFiles(record, result)
  const messages = docket.messages()
  bundle.set(
    recordPath,
    jsonFile({
      version: bundleVersion,
      token,
      settlement,
      ask,
      cards,
      messages: messages.map((message) => ({ ...toEnvelope(message), attachment: undefined })),
    }),
  )
  for (const plain of messages.flatMap((message) => docket.plainBytes(message) ?? []))
    bundle.set(artifactPath(keccak(plain)), plain)

  const network = {
    chainId: docket.network.chainId,
    factory: lowerHex(docket.network.factory),
  }
  const files = Object.fromEntries([...bundle].map(([path, bytes]) => [path, keccak(bytes)]))
  const manifest = { version: bundleVersion, network, bounty: docket.bounty, poster: poster.address, files } as const
  bundle.set(manifestPath, jsonFile({ ...manifest, signature: poster.sign(manifestDigest(manifest)) }))
  return { result, bundle }
}
