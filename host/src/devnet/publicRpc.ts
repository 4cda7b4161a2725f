// The public face of a devnet's chain. Behind it is an anvil that would do anything for anyone, so only what a public
// node offers is passed on.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { Address } from 'viem'
import { z } from 'zod'
import { addressSchema } from '../config/network.ts'
import { sendJson } from '../system/httpServer.ts'
import { rateLimit } from './rateLimit.ts'

/** A settlement with 15 critics is the largest real call, at under 400 KiB. */
const maxBodyBytes = 2 ** 20
const maxBatch = 100

/** Each method, with the most parameters that it may have. Those beyond would override state. */
const allowed = new Map(
  Object.entries({
    eth_blockNumber: 0,
    eth_call: 2,
    eth_chainId: 0,
    eth_estimateGas: 2,
    eth_feeHistory: 3,
    eth_gasPrice: 0,
    eth_getBalance: 2,
    eth_getBlockByHash: 2,
    eth_getBlockByNumber: 2,
    eth_getCode: 2,
    eth_getLogs: 1,
    eth_getStorageAt: 3,
    eth_getTransactionByHash: 1,
    eth_getTransactionCount: 2,
    eth_getTransactionReceipt: 1,
    eth_maxPriorityFeePerGas: 0,
    eth_sendRawTransaction: 1,
    net_version: 0,
  }),
)

/** Legacy, EIP-2930 and EIP-1559. Anvil also knows a type that names its sender and has no signature. */
const signedTransaction = /^0x(0[12]|[c-f][0-9a-f])[0-9a-f]+$/i

const callSchema = z.object({
  id: z.union([z.string().max(200), z.number(), z.null()]).default(null),
  method: z.string().max(100),
  params: z.array(z.unknown()).nullish(),
})
const faucetSchema = z.object({ address: addressSchema, tokens: z.boolean().optional() })

export type Backend = {
  /** Resolves to the chain's own reply, with its `result` or `error`. */
  call(method: string, params: unknown[]): Promise<object>
  fund(address: Address, withTokens: boolean): Promise<void>
}

async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of request) {
    bytes += chunk.length
    if (bytes <= maxBodyBytes) chunks.push(chunk)
  }
  return bytes <= maxBodyBytes ? Buffer.concat(chunks) : undefined
}

const failure = (code: number, message: string, id: unknown = null) => ({
  jsonrpc: '2.0',
  id,
  error: { code, message },
})

export function publicRpc(backend: Backend) {
  const calls = rateLimit(20_000, 10)
  const sends = rateLimit(1000, 10)
  const giftsByHost = rateLimit(200, 3600)
  const giftsByWallet = rateLimit(10, 3600)

  async function answer(message: unknown, from: string): Promise<object> {
    const call = callSchema.safeParse(message).data
    if (!call) return failure(-32600, 'That is not a JSON-RPC call.')
    const { id, method } = call
    const params = call.params ?? []
    const most = allowed.get(method)
    if (most === undefined) return failure(-32601, 'The devnet does not offer this method.', id)
    if (params.length > most) return failure(-32602, `${method} takes at most ${most} parameters here.`, id)
    if (method === 'eth_sendRawTransaction') {
      const [raw] = params
      if (typeof raw !== 'string' || !signedTransaction.test(raw))
        return failure(-32602, 'The devnet takes signed transactions of types 0, 1 and 2.', id)
      if (sends(from)) return failure(-32005, 'Too many transactions. Wait a few seconds.', id)
    }
    return { ...(await backend.call(method, params)), jsonrpc: '2.0', id }
  }

  function slowDown(response: ServerResponse, seconds: number): void {
    sendJson(response.setHeader('retry-after', seconds), 429, failure(-32005, `Ask again in ${seconds} s.`))
  }

  async function serveCalls(body: unknown, from: string, response: ServerResponse): Promise<void> {
    const batch: unknown[] = Array.isArray(body) ? body : [body]
    if (batch.length < 1 || batch.length > maxBatch)
      return sendJson(response, 400, failure(-32600, `A batch holds 1 to ${maxBatch} calls.`))
    const wait = calls(from, batch.length)
    if (wait) return slowDown(response, wait)
    const replies = []
    for (const message of batch) replies.push(await answer(message, from))
    sendJson(response, 200, Array.isArray(body) ? replies : replies[0])
  }

  async function serveFaucet(body: unknown, from: string, response: ServerResponse): Promise<void> {
    const wanted = faucetSchema.safeParse(body).data
    if (!wanted) return sendJson(response, 400, failure(-32602, 'Send {"address": "0x…", "tokens": true}.'))
    const wait = giftsByHost(from) || giftsByWallet(wanted.address)
    if (wait) return slowDown(response, wait)
    await backend.fund(wanted.address, wanted.tokens === true)
    sendJson(response, 200, { funded: wanted.address })
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = request.url === '/' ? serveCalls : request.url === '/faucet' ? serveFaucet : undefined
    if (!route || request.method !== 'POST') return sendJson(response, 404, failure(-32600, 'POST to / or /faucet.'))
    // Browsers add an origin to every POST, so a web page cannot use its visitor to reach a devnet on loopback.
    if (request.headers.origin) return sendJson(response, 403, failure(-32600, 'Web pages are not served.'))
    const bytes = await readBody(request)
    if (!bytes) return sendJson(response, 413, failure(-32600, `A request holds at most ${maxBodyBytes} bytes.`))
    let body: unknown
    try {
      body = JSON.parse(bytes.toString())
    } catch {
      return sendJson(response, 400, failure(-32700, 'That is not JSON.'))
    }
    return route(body, request.socket.remoteAddress ?? '', response)
  }

  const server = createServer({ requestTimeout: 30_000, keepAliveTimeout: 120_000 }, (request, response) => {
    // With no JSON-RPC error in it, a client takes this for an outage and tries again.
    serve(request, response).catch(() => response.writeHead(503).end())
  })
  server.maxConnections = 4096
  return server
}
