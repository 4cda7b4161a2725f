// x402's own resource server and facilitator, in this process and on this wallet's queue of transactions.
import { setTimeout as sleep } from 'node:timers/promises'
import type { FacilitatorEvmSigner } from '@x402/evm'
import { type Address, encodeEventTopics, encodeFunctionData, formatLog, type Hex, type RpcLog } from 'viem'
import { getCode, readContract } from 'viem/actions'
import {
  type Authorization,
  clientOf,
  isUsed,
  type Market,
  networkOf,
  type Payment,
  PaymentError,
  tokenAbi,
  validSeconds,
} from './protocol.ts'

const receiptLooks = 60

export async function openFacilitator(market: Market, price: bigint, payTo: Address, signal: AbortSignal) {
  const { account, token } = market
  const network = networkOf(market.chainId)
  const client = clientOf(account, signal)
  const [{ x402Facilitator }, { x402ResourceServer }, facilitating, serving] = await Promise.all([
    import('@x402/core/facilitator'),
    import('@x402/core/server'),
    import('@x402/evm/exact/facilitator'),
    import('@x402/evm/exact/server'),
  ])

  /** A used nonce does not say who was paid. The transfer that the token logs next does. */
  async function paymentOf({ from, nonce }: Authorization, fromBlock: number): Promise<Hex | undefined> {
    const used = encodeEventTopics({ abi: tokenAbi, eventName: 'AuthorizationUsed', args: { authorizer: from, nonce } })
    const topics = encodeEventTopics({ abi: tokenAbi, eventName: 'Transfer', args: { from, to: payTo } })
    for await (const use of account.logs({ address: token, topics: used }, fromBlock, signal)) {
      const block = Number(use.blockNumber)
      for await (const { logIndex, data } of account.logs({ address: token, topics }, block, signal, block)) {
        if (Number(logIndex) === Number(use.logIndex) + 1 && BigInt(data) >= price)
          return use.transactionHash ?? undefined
      }
    }
    return undefined
  }

  const settling = new Map<string, { authorization: Authorization; fromBlock: number }>()
  const unsupported = () => Promise.reject(new Error('Smart wallets cannot pay here.'))
  const signer: FacilitatorEvmSigner = {
    getAddresses: () => [account.address],
    readContract: (call) => readContract(client, call),
    getCode: (call) => getCode(client, call),
    verifyTypedData: unsupported,
    sendTransaction: unsupported,
    async writeContract({ address: to, ...call }) {
      const sale = settling.get(String(call.args[5]))
      if (!sale) throw new Error('No such payment is being settled.')
      const step = { to, data: encodeFunctionData(call) }
      await account.send(async () => ((await isUsed(market, sale.authorization, signal)) ? undefined : step), signal)
      const hash = await paymentOf(sale.authorization, sale.fromBlock)
      if (!hash) throw new Error('authorization is used')
      return hash
    },
    async waitForTransactionReceipt({ hash }) {
      for (let look = 1; look <= receiptLooks; look++) {
        type Receipt = { status: Hex; logs: RpcLog[] } | null
        const receipt = await account.request<Receipt>('eth_getTransactionReceipt', [hash], signal).catch(() => null)
        if (receipt)
          return {
            status: Number(receipt.status) ? 'success' : 'reverted',
            logs: receipt.logs.map((log) => formatLog(log)),
          }
        await sleep(20 * look, undefined, { signal })
      }
      throw new Error('The receipt lags.')
    },
  }

  const facilitator = new x402Facilitator().register(network, new facilitating.ExactEvmScheme(signer))
  // Given no facilitator, the server would use a public one.
  const server = new x402ResourceServer({
    verify: (payment, requirement) => facilitator.verify(payment, requirement),
    settle: (payment, requirement) => facilitator.settle(payment, requirement),
    getSupported: async () => {
      const supported = facilitator.getSupported()
      return { ...supported, kinds: supported.kinds.map((kind) => ({ ...kind, network })) }
    },
  }).register(network, new serving.ExactEvmScheme())
  await server.initialize()

  const read = (functionName: 'name' | 'version') =>
    readContract(client, { address: token, abi: tokenAbi, functionName })
  const probe = { address: token, abi: tokenAbi, functionName: 'authorizationState' } as const
  const [name, version] = await Promise.all([
    read('name'),
    read('version'),
    readContract(client, { ...probe, args: [payTo, `0x${'00'.repeat(32)}`] }),
  ]).catch(() => {
    throw new PaymentError(`The token at ${token} does not answer as one with EIP-3009, which x402 needs.`, {
      fix: 'Check the chain, or take searchPrice out of [x402].',
    })
  })
  const accepts = await server.buildPaymentRequirements({
    scheme: 'exact',
    network,
    payTo,
    price: { asset: token, amount: `${price}`, extra: { name, version } },
    maxTimeoutSeconds: validSeconds,
  })

  return {
    paymentOf,
    demand: (tool: string, reason: string) =>
      server.createPaymentRequiredResponse(accepts, { url: `mcp://tool/${tool}` }, reason),

    /** Why a payment is no good. A good one reserves nothing: it may still be spent elsewhere. */
    async problemWith(payment: Payment): Promise<string | undefined> {
      const requirement = server.findMatchingRequirements(accepts, payment)
      if (!requirement) return 'no_matching_requirements'
      const { isValid, invalidReason = 'invalid_payment' } = await server.verifyPayment(payment, requirement)
      return isValid ? undefined : invalidReason
    },

    /** Why it did not settle. The caller asks the chain either way, since a failure may have moved the money. */
    async settle(payment: Payment, fromBlock: number): Promise<string | undefined> {
      const { authorization } = payment.payload
      const requirement = server.findMatchingRequirements(accepts, payment)
      if (!requirement) return 'no_matching_requirements'
      settling.set(authorization.nonce, { authorization, fromBlock })
      try {
        return (await server.settlePayment(payment, requirement)).errorReason
      } finally {
        settling.delete(authorization.nonce)
      }
    },
  }
}
