import { type Log, messageOf, type Tool, type ToolChannel, ToolRefusalError } from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'
import { openFacilitator } from './facilitator.ts'
import {
  digestOf,
  type Market,
  networkOf,
  type Payment,
  paymentKey,
  paymentSchema,
  pending,
  receiptKey,
  recordsIn,
} from './protocol.ts'

/** How long a reply can be fetched again. */
const keptMs = 24 * 3_600_000
const workMs = 120_000

export type SellerOptions = Market & {
  /** The name of the tool that costs money. */
  tool: string
  price: bigint
  payTo: Address
  log?: Log
  /** Aborts when the node stops. */
  signal: AbortSignal
}

/** The one call that a payment is for. It is written before the money moves, so that a crash loses neither. */
type Sale = { call: Hex; block: number; output: Record<string, unknown> }
type Sold = { output: Sale['output']; transaction: Hex }

/** The same channel, but one of the tools that it serves answers only once it has been paid. */
export async function sellingChannel(channel: ToolChannel, options: SellerOptions): Promise<ToolChannel> {
  const { account, price, log, signal } = options
  const facilitator = await openFacilitator(options, price, options.payTo, signal)
  const sales = recordsIn<Sale>(options.journal, keptMs)
  const underWay = new Map<Hex, { call: Hex; sold: Promise<Sold> }>()

  const refusal = async (reason: string) =>
    new ToolRefusalError({ ...(await facilitator.demand(options.tool, reason)) })

  async function collect(payment: Payment, { block, output }: Sale): Promise<Sold> {
    const { authorization } = payment.payload
    let reason: string | undefined
    try {
      const earlier = await facilitator.paymentOf(authorization, block)
      if (earlier) return { output, transaction: earlier }
      reason = await facilitator.settle(payment, block)
      const transaction = await facilitator.paymentOf(authorization, block)
      if (transaction) {
        log?.info({ payer: authorization.from, amount: `${price}`, transaction }, 'sold a call')
        return { output, transaction }
      }
    } catch (error) {
      log?.warn({ cause: messageOf(error) }, 'could not learn whether a payment settled')
      throw await refusal(pending)
    }
    log?.warn({ payer: authorization.from, cause: reason }, 'a payment did not settle')
    throw await refusal(reason ?? pending)
  }

  async function sell(id: Hex, call: Hex, payment: Payment, work: () => Promise<Sale['output']>): Promise<Sold> {
    const [earlier] = sales.read(id)
    if (earlier && earlier.call !== call) throw await refusal('payment_is_for_another_call')
    if (earlier) return collect(payment, earlier)
    const block = await account.head(signal)
    const problem = await facilitator.problemWith(payment)
    if (problem) throw await refusal(problem)
    // Work that fails is not charged for.
    const sale = { call, block, output: await work() }
    sales.add(id, sale)
    return collect(payment, sale)
  }

  const paid = (tool: Tool): Tool => ({
    ...tool,
    async run(input, from, { meta, onMeta }) {
      const payment = paymentSchema.safeParse(meta?.[paymentKey]).data
      if (!payment) throw await refusal(meta?.[paymentKey] ? 'invalid_payload' : 'Payment required')
      const { from: payer, nonce } = payment.payload.authorization
      // The signature covers neither the call nor the caller, and verifying reserves nothing. So both are bound here.
      const id = digestOf(payer.toLowerCase(), nonce.toLowerCase())
      const call = digestOf(from, tool.name, input)
      let running = underWay.get(id)
      if (!running) {
        // A sale outlives its request, whose reply may be lost.
        const work = () => tool.run(input, from, { signal: AbortSignal.any([signal, AbortSignal.timeout(workMs)]) })
        running = { call, sold: sell(id, call, payment, work).finally(() => underWay.delete(id)) }
        underWay.set(id, running)
      }
      if (running.call !== call) throw await refusal('payment_is_for_another_call')
      const { output, transaction } = await running.sold
      onMeta?.({ [receiptKey]: { success: true, transaction, network: networkOf(options.chainId), payer } })
      return output
    },
  })

  return {
    ...channel,
    serve: (tools) => channel.serve(tools.map((tool) => (tool.name === options.tool ? paid(tool) : tool))),
  }
}
