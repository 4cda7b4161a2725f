import { randomBytes, randomInt } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo, Server } from 'node:net'
import type { Address, Hex } from 'viem'
import { type RawData, WebSocketServer } from 'ws'
import { z } from 'zod'
import type { Deployment, RateLimits } from '../deployment.ts'
import { install, installBeside } from '../install.ts'
import { maxBodyBytes, RpcError, readJson } from '../rpc/jsonRpc.ts'
import { localChainId } from '../rpc/policy.ts'
import type { DurableChain } from './durableChain.ts'

type Created = { status: Hex; contractAddress: Address; blockNumber: Hex }

/** Below the ports that systems hand out by themselves, so that a kept one is seldom taken. */
const keptPorts = [20_000, 32_000] as const

export async function listen(server: Server, port = 0): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return (server.address() as AddressInfo).port
}

/**
 * A wallet remembers a chain by its address, so the port is kept from one start to the next. While another program has
 * it, the chain makes do with another, and `usualPort` names it.
 */
export async function listenOnKeptPort(
  server: Server,
  chain: DurableChain,
): Promise<{ port: number; usualPort?: number }> {
  const kept = Number(chain.fact('port')) || undefined
  const port = await listen(server, kept ?? randomInt(...keptPorts)).catch(() => listen(server))
  if (!kept) chain.setFact('port', `${port}`)
  return kept && kept !== port ? { port, usualPort: kept } : { port }
}

/** The contracts are deployed on first use. They hold the home's money and records, so a new version goes beside them. */
export async function ensureDeployed(chain: DurableChain, rateLimits?: RateLimits): Promise<Deployment> {
  const known: Deployment | null = JSON.parse(chain.fact('deployment') ?? 'null')
  if (known && known.version !== 1) return known

  // A deployer of its own gives each chain other addresses, so that a signature for one is worthless on another.
  const from = `0x${randomBytes(20).toString('hex')}`
  await chain.request('anvil_setBalance', [from, `0x${(10n ** 18n).toString(16)}`])
  const target: Parameters<typeof install>[0] = {
    chainId: localChainId,
    async create(data) {
      const mined = (await chain.request('eth_sendTransactionSync', [{ from, data, gas: '0x1000000' }])) as Created
      if (Number(mined.status) !== 1) throw new Error('a contract could not be deployed')
      return { address: mined.contractAddress, block: Number(mined.blockNumber) }
    },
    read: (to, data) => chain.request('eth_call', [{ to, data }, 'latest']) as Promise<Hex>,
  }
  const deployment = await (known ? installBeside(target, known) : install(target, {}, rateLimits))
  chain.setFact('deployment', JSON.stringify(deployment))
  return deployment
}

/** A wallet's extension asks a chain for its id before it adds it. It may read, and nothing else. */
const extensionOrigin = /^(chrome|moz|safari-web)-extension:\/\//
const reading = z.object({ method: z.string().regex(/^(net_version|eth_(chainId|blockNumber|call|gasPrice|get\w+))$/) })

/** The chain's JSON-RPC over HTTP and WebSocket. */
export function rpcServer(chain: DurableChain) {
  async function answer(message: unknown) {
    const { id = null, method, params } = (message ?? {}) as { id?: unknown; method?: unknown; params?: unknown }
    try {
      return { jsonrpc: '2.0', id, result: await chain.request(String(method), Array.isArray(params) ? params : []) }
    } catch (error) {
      if (!(error instanceof RpcError)) throw error
      return { jsonrpc: '2.0', id, error: { code: error.code, message: error.message, data: error.data } }
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    // Browsers add an origin to every POST. No web page has any business with a chain that anyone can edit.
    const { origin } = request.headers
    if (request.method !== 'POST' || (origin && !extensionOrigin.test(origin))) return response.writeHead(403).end()
    const body = await readJson(request).catch(() => undefined)
    if (body === undefined) return response.writeHead(400).end()
    if (origin && ![body].flat().every((call) => reading.safeParse(call).success)) return response.writeHead(403).end()
    const reply = await (Array.isArray(body) ? Promise.all(body.map(answer)) : answer(body))
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
  }

  // A call fails outright only if anvil died during it. The client's next try starts another.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    serve(request, response).catch(() => response.writeHead(503).end())
  })
  const verifyClient = ({ req }: { req: IncomingMessage }) => !req.headers.origin
  const sockets = new WebSocketServer({ server, verifyClient, maxPayload: maxBodyBytes })
  // It repeats the server's own errors, which `listen` reports.
  sockets.on('error', () => {})
  sockets.on('connection', (socket) => {
    const reply = async (data: RawData) => socket.send(JSON.stringify(await answer(JSON.parse(data.toString()))))
    socket.on('error', () => {}).on('message', (data) => void reply(data).catch(() => socket.terminate()))
  })
  return server
}
