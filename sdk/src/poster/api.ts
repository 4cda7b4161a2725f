// The gateway's HTTP API, version 1. The gateway, its OpenAPI document and the web app all follow these schemas.
import { z } from 'zod'
import { answerFormatSchema, askLimits } from '../answer/format.ts'
import { resultSchema } from '../report/result.ts'
import { askPreviewSchema, askResultSchema } from './askResult.ts'
import { bountyEventSchema, waitingSchema } from './eventSchema.ts'
import { documentSchema, libraryNameSchema, researchedSchema } from './libraryApi.ts'

export { documentSchema } from './libraryApi.ts'
export { type ApiOriginal, type ApiOriginalPage, originalSchema } from './originalApi.ts'
export { type ApiReportCheckEvent, reportCheckEventSchema } from './reportCheckApi.ts'

const mebibyte = 2 ** 20

export const apiLimits = {
  documents: 200,
  documentBytes: 48 * mebibyte,
  bodyBytes: 66 * mebibyte,
  running: 16,
  invoices: 256,
}

const count = z.int().nonnegative()
const amount = z
  .string()
  .regex(/^\d{1,40}$/, 'Give base units as a string of digits, such as "50000000".')
  .describe("The token's base units, as a decimal string.")
const hex = (bytes: number) =>
  z.string().regex(new RegExp(`^0x[0-9a-fA-F]{${bytes * 2}}$`), `Give 0x and ${bytes * 2} hexadecimal digits.`)
const { settlement, status } = resultSchema.shape
const names = z.record(z.string(), z.string()).describe('What to call the agents that have a name, by address.')

export const idSchema = hex(32)

const questionSchema = z.strictObject({
  question: z.string(),
  budget: amount.optional().describe('In base units. 50 tokens by default.'),
  durationSeconds: z.int().default(7200),
  critics: z.int().default(1).describe('The size of the panel, from 1 to 15.'),
  words: z.int().default(600).describe("The most words in the report's body."),
  language: z.string().max(40).optional().describe("By default the question's own, and for an ask `en`."),
  maxTokens: z.int().optional().describe("The most tokens that chat models may use. The node's own cap still holds."),
  maxCostUsd: z.number().optional().describe('The same, in US dollars.'),
  search: z.array(z.string().max(100)).max(20).default([]).describe('Search services, of those that the node offers.'),
  library: libraryNameSchema.optional().describe('The library to research, in place of documents.'),
  followUpOf: idSchema
    .optional()
    .describe(
      'An earlier bounty. Its sources and approved claims are used again, and the question may lean on it: "And in 2018?"',
    ),
  understood: z
    .string()
    .optional()
    .describe("With followUpOf: the complete question, such as a quote's `understood`, to be posted as it is."),
})

export const postingSchema = questionSchema.extend({
  documents: z.array(documentSchema).max(apiLimits.documents).default([]),
  ifUnread: z
    .enum(['refuse', 'proceed'])
    .optional()
    .describe(
      "What to do if a document that was sent, or a likely one of the node's own, cannot be read. HTTP proceeds by default, and MCP refuses.",
    ),
  payment: z
    .strictObject({
      invoice: idSchema.describe('The id of an invoice for this same request.'),
      signature: hex(65).describe("The payer's eth_signTypedData_v4 of the invoice's typedData."),
    })
    .optional()
    .describe("Without it, the node's own wallet pays."),
})
export type ApiPosting = z.output<typeof postingSchema>

const payer = hex(20).describe('The wallet that is to fund the escrow, and to get the refund.')

export const invoicingSchema = postingSchema.omit({ payment: true }).extend({ payer })
export type ApiInvoicing = z.output<typeof invoicingSchema>

const typedDataSchema = z.object({
  domain: z.object({ name: z.string(), version: z.string(), chainId: count, verifyingContract: z.string() }),
  types: z.record(z.string(), z.array(z.object({ name: z.string(), type: z.string() }))),
  primaryType: z.literal('ReceiveWithAuthorization'),
  message: z.object({
    from: z.string(),
    to: z.string().describe('The contract that opens the escrow. Nobody else can use the signature.'),
    value: amount,
    validAfter: z.string(),
    validBefore: z.string(),
    nonce: z.string().describe('Commits to the terms, so the signature pays once, and for no others.'),
  }),
})

export const invoiceSchema = z.object({
  id: z.string().describe('The id that the bounty will have.'),
  typedData: typedDataSchema.optional().describe('Absent if this payer has paid for this request, and it is running.'),
})
export type ApiInvoice = z.infer<typeof invoiceSchema>

export const oldTransferSchema = z.strictObject({
  transaction: idSchema,
  signature: hex(65).describe('The sender\'s personal_sign of "Scholar Swarm: send back " and the hash in lower case.'),
})

export const quotingSchema = postingSchema.omit({ payment: true, ifUnread: true })
export type ApiQuoting = z.output<typeof quotingSchema>

export const quoteSchema = z.object({
  understood: z.string().optional().describe('For a follow-up: the complete question that would be posted.'),
  unread: askPreviewSchema.shape.unread,
  budget: amount,
  split: z.object({ researchers: amount, planner: amount, critics: amount, synthesizer: amount }),
})
export type ApiQuote = z.infer<typeof quoteSchema>

export const swarmSchema = z.object({
  token: settlement.shape.token,
  playMoney: z.boolean(),
  embedded: z.boolean(),
  chainId: count,
  rpcUrl: z.string().optional().describe('Only for a chain on loopback.'),
  rpcProblem: z.string().optional().describe('Why that is not the address that it usually has, and what to do.'),
  // Not `wallet`: programs for release 0.1.0 transfer their budget to that, and nothing would send it back.
  poster: z.string().describe('The wallet that posts.'),
  faucet: z.boolean(),
  splitBps: z.object({ researchers: count, planner: count, critics: count, synthesizer: count }),
  cap: z.object({ limit: amount, left: amount }).describe("What the node's wallet may spend in any 24 hours."),
  usualSources: z.string().describe('What is researched when a posting names no documents and no search service.'),
  search: z.array(z.string()),
  disclosures: z.array(z.string()).describe('Which models hear what.'),
  limits: z.object({ documents: count, documentBytes: count, bodyBytes: count, running: count, invoices: count }),
})
export type ApiSwarm = z.infer<typeof swarmSchema>

export const bountySchema = z.object({
  id: z.string(),
  status: z.enum(['running', ...status.options, 'failed']),
  question: z.string(),
  postedAtMs: count,
  deadlineAtMs: count.optional(),
  budget: amount,
  refund: amount.optional(),
  critics: count,
  ...researchedSchema.shape,
  hasUploads: z.literal(true).optional().describe('It was sent documents, which a library can take by `fromBounty`.'),
  search: z.array(z.string()),
  followUpOf: z.string().optional(),
  asked: z.string().optional().describe("A follow-up in its poster's own words. `question` is how it was understood."),
  ask: askResultSchema
    .pick({ format: true, warnings: true, risk: true, cause: true })
    .extend({ status: askResultSchema.shape.status.optional().describe('Once it has ended.') })
    .optional()
    .describe('Present if the bounty is for an ask.'),
  unread: resultSchema.shape.unread,
  unconfirmed: resultSchema.shape.unconfirmed,
  stopped: resultSchema.shape.stopped,
  waiting: z.array(waitingSchema).optional().describe('Who has been waited for longer than 15 s, while it runs.'),
  rating: count.optional(),
  problem: z.string().optional().describe('Why it failed.'),
  unfinished: z
    .boolean()
    .optional()
    .describe('It is `failed` only in that no command follows it, and can still go on.'),
  names,
  payer: z.string().optional().describe("The wallet that funded the escrow and gets the refund, if not the node's."),
  payment: z
    .object({
      payer: z.string(),
      wallet: z.string(),
      transaction: z.string(),
      block: count,
      repaid: z.object({ amount, transaction: z.string().optional() }).optional(),
    })
    .optional()
    .describe("A transfer to the node's wallet, as release 0.1.0 took them, and its return."),
})
export type ApiBounty = z.infer<typeof bountySchema>

export const forgottenSchema = z.object({
  bounty: z.string(),
  removed: z.array(z.string()).describe('What the home no longer holds.'),
  stays: z.array(z.string()).describe('What cannot be removed from here.'),
})
export type ApiForgotten = z.infer<typeof forgottenSchema>

export const timelineEntrySchema = z.object({
  id: count.describe('Counts up from 1 within a bounty.'),
  atMs: count,
  event: z.discriminatedUnion('type', [
    ...bountyEventSchema.options,
    z.object({ type: z.literal('ended'), status, settlement }),
    z.object({ type: z.literal('failed'), reason: z.string() }),
  ]),
})
export type TimelineEntry = z.infer<typeof timelineEntrySchema>

export const agentSchema = z.object({
  address: z.string(),
  name: z.string().optional(),
  role: z.enum(['planner', 'researcher', 'critic', 'synthesizer']),
  engine: z.string(),
  online: z.boolean(),
  reputation: z.object({ good: count, total: count, ratings: count, ratingSum: count }).describe('From the chain.'),
  earned: amount.describe("From this home's bounties."),
  bounties: count.describe("How many of this home's bounties paid it."),
})
export type ApiAgent = z.infer<typeof agentSchema>

export const auditSchema = z.object({
  sound: z.boolean(),
  faults: z.array(z.object({ file: z.string(), problem: z.string() })),
  checked: z.array(z.string()),
  unchecked: z.array(z.string()),
})
export type ApiAudit = z.infer<typeof auditSchema>

const claimIdSchema = z.union([z.string().max(200), z.number()]).optional()

export const claimsSchema = z.strictObject({
  claims: z
    .array(
      z.strictObject({
        id: claimIdSchema.describe('It comes back with the verdict.'),
        claim: z.string().trim().min(1).max(5000),
        source: z.string().max(1_000_000).describe("The source's text."),
      }),
    )
    .min(1)
    .max(100),
})

export const verdictsSchema = z.object({
  engine: z.string(),
  results: z.array(
    z.object({
      id: claimIdSchema,
      verdict: z.enum(['supported', 'unsupported', 'unverifiable']),
      reason: z.string(),
      quote: z.string(),
    }),
  ),
})

export const faucetSchema = z.strictObject({ address: hex(20) })

export const errorSchema = z.object({ error: z.object({ name: z.string(), message: z.string(), fix: z.string() }) })

export const pageSchema = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().optional().describe('The `after` of the next page.') })
export type ApiPage<Item> = { items: Item[]; next?: string }

const [boolFormat, uintFormat, choiceFormat, textFormat] = answerFormatSchema.options

/** An `AnswerFormat` as a caller may give it. */
export const formatSchema = z.discriminatedUnion('type', [
  boolFormat,
  uintFormat.extend({
    unit: z.string().trim().min(1).max(askLimits.unitLength).optional().describe('Such as MW, km, % or year.'),
    scale: uintFormat.shape.scale.default(0).describe('How many decimal places to keep.'),
    rounding: uintFormat.shape.rounding.default('nearest'),
  }),
  choiceFormat.extend({ options: z.array(z.string().trim()).max(askLimits.options) }),
  textFormat.describe('It has a panel of one. Money should not be settled on it.'),
])

export const threadSchema = z.object({
  items: z
    .array(bountySchema.extend({ answer: z.string().optional() }))
    .describe('The first question and all that follow from it, oldest first.'),
})
export type ApiThread = z.infer<typeof threadSchema>

export const askSchema = postingSchema.omit({ words: true, payment: true }).extend({
  format: formatSchema,
  critics: z.int().optional().describe('The size of the panel, up to 15: 3 by default, and for text 1.'),
  threshold: z.int().optional().describe('How many equal answers settle: a majority by default.'),
  validSeconds: z.int().default(86_400).describe('How long the answer may be reused.'),
  callback: hex(20).optional().describe('A contract to tell of the outcome.'),
})
export type ApiAsk = z.output<typeof askSchema>

export const askQuoteSchema = askPreviewSchema.extend(quoteSchema.pick({ budget: true, understood: true }).shape)
export type ApiAskQuote = z.infer<typeof askQuoteSchema>

export const askPostingSchema = askSchema.extend({
  fresh: z.boolean().default(false).describe('Ask and pay even though an earlier answer is still valid.'),
  ignoreWarnings: z.boolean().default(false).describe('Without it, a question that has warnings is refused.'),
  payment: postingSchema.shape.payment.describe("Without it, the node's own wallet pays."),
})
export type ApiAskPosting = z.output<typeof askPostingSchema>

export const askInvoicingSchema = askPostingSchema.omit({ payment: true }).extend({ payer })
export type ApiAskInvoicing = z.output<typeof askInvoicingSchema>

export const pastAskSchema = askResultSchema.extend(researchedSchema.shape)
export type ApiPastAsk = z.infer<typeof pastAskSchema>

export const askedSchema = z.union([
  z.object({ reused: z.literal(false), bounty: bountySchema.describe('Follow it, and then fetch its answer.') }),
  z.object({ reused: z.literal(true), answer: askResultSchema }),
])
export type ApiAsked = z.infer<typeof askedSchema>
