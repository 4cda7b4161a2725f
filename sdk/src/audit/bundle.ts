// The bundle of a bounty or an ask.
import type { Hex } from 'viem'
import { z } from 'zod'
import { askLimits } from '../answer/format.ts'
import { hashJson } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import * as v1 from '../formats/v1/messages.ts'
import { cardSchema } from '../protocol/card.ts'
import { addressSchema, amountSchema, bytesSchema, hashSchema, lowerHex, protocolVersion } from '../protocol/fields.ts'
import { envelopeSchema, toEnvelope } from '../protocol/message.ts'
import { renderBibtex } from '../report/bibtex.ts'
import type { BountyRecord } from '../report/buildResult.ts'
import { documentOf } from '../report/document.ts'
import { renderMarkdown } from '../report/markdown.ts'
import type { Result } from '../report/result.ts'
import { statementDigest } from '../rules/digests.ts'
import { editionOf } from './editions.ts'
import { artifactPath, type Bundle, writeBundle } from './files.ts'
import { manifestOf } from './manifest.ts'
import { share } from './sharing.ts'

export const evidencePath = 'evidence/approved.json'

export const manifestSchema = manifestOf({
  network: z.strictObject({ chainId: z.int().positive(), factory: addressSchema }),
  bounty: hashSchema,
  poster: addressSchema,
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

const onChain = {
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
}

/** Its version is that of its messages, which are in the order that the poster saw them. Artifacts are files of their own. */
export const recordSchema = z.discriminatedUnion('version', [
  z.strictObject({
    version: z.literal(protocolVersion),
    ...onChain,
    cards: z.array(cardSchema),
    messages: z.array(envelopeSchema.omit({ attachment: true })),
  }),
  z.strictObject({
    version: z.literal(1),
    ...onChain,
    cards: z.array(v1.cardSchema),
    messages: z.array(v1.envelopeSchema),
  }),
])

export function manifestDigest({ version, network, bounty, poster, files }: Omit<Manifest, 'signature'>): Hex {
  return statementDigest(network, { bounty, details: hashJson({ type: 'manifest', version, poster, files }) })
}

/**
 * `result` is the poster's own, with every text. The bundle is for others: its files are made from what it shares of the
 * artifacts, and it never holds a private bounty's key.
 */
export function makeBundle(poster: Wallet, record: BountyRecord): { result: Result; bundle: Bundle } {
  const { docket, cards, settlement, ask } = record
  const token = { address: record.token.address, symbol: record.token.symbol, decimals: record.token.decimals }
  const own = editionOf({ ...record, token }).result()
  const shared = share(docket, own)
  const edition = editionOf({ ...record, token, docket: shared.docket })
  const findings = edition.result()
  const document = documentOf(findings)
  const markdown = renderMarkdown(document)
  const result = { ...findings, report: { markdown, ...findings.report } }

  const others: Bundle = new Map([['references.bib', new TextEncoder().encode(renderBibtex(result))]])
  const evidence = edition.evidenceFile()
  if (evidence) others.set(evidencePath, evidence)
  for (const [digest, bytes] of shared.artifacts) others.set(artifactPath(digest), bytes)
  const messages = docket.messages().map((message) => ({ ...toEnvelope(message), attachment: undefined }))

  const network = { chainId: docket.network.chainId, factory: lowerHex(docket.network.factory) }
  const bundle = writeBundle(
    { document, result, others, record: { version: docket.version, token, settlement, ask, cards, messages } },
    { network, bounty: docket.bounty, poster: poster.address },
    (manifest) => poster.sign(manifestDigest(manifest)),
  )
  return { result: { ...own, report: { markdown, ...own.report } }, bundle }
}
