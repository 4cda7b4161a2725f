import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { type Mesh, messageOf, retrying, SwarmError } from '@scholar-swarm/sdk'
import { z } from 'zod'
import type { MeshStatus } from '../libp2pMesh.ts'
import { checkSize, Services, VersionError } from '../services.ts'
import { startRouter } from './router.ts'
import { Turns } from './turns.ts'
import {
  type AxlCall,
  axlService,
  axlVersion,
  keySchema,
  type Outcome,
  outcomeSchema,
  parseJson,
  readText,
} from './wire.ts'

/** The daemon waits 30 s for a reply, and for ever for a connection. */
const callMs = 35_000
const attempts = 3
/** A daemon takes 128 connections from all its peers together, and closes any more. */
const callsPerPeer = 24
const topologyMs = 15_000

export type AxlOptions = {
  /** The daemon's HTTP API, such as `http://127.0.0.1:9002`. */
  api: string
  /** The daemon's `router_port`. This node listens there, on loopback. */
  routerPort: number
  /** How long a caller is kept waiting before it is told to ask again. It must be well under AXL's 30 s. */
  holdMs?: number
}

class AxlDaemonError extends SwarmError {
  override readonly name = 'Mesh.AxlDaemonError'
  constructor(api: string, cause: unknown) {
    const reason = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause)
    super(`No AXL daemon answers at ${new URL(api).origin}: ${reason}`, {
      fix: 'Start the daemon, and check that the address has its bridge_addr and api_port.',
      cause,
    })
  }
}

/** Worth another try: the daemon says the same of a peer that is gone and of one that is at its connection limit. */
class NotCarriedError extends Error {}

const topologySchema = z.object({
  our_public_key: keySchema,
  peers: z.array(z.object({ up: z.boolean() })).nullable(),
})
const replySchema = z.union([
  z.object({ result: outcomeSchema }),
  z.object({ error: z.object({ message: z.string() }) }),
])

async function readTopology(api: string) {
  try {
    const response = await fetch(new URL('/topology', api), { signal: AbortSignal.timeout(10_000), redirect: 'error' })
    const topology = parseJson(response.body ? await readText(response.body) : '', topologySchema)
    if (!topology) throw new Error("what answers there is not AXL's API.")
    return topology
  } catch (cause) {
    throw new AxlDaemonError(api, cause)
  }
}

/** The mesh on Gensyn's AXL, through the operator's own daemon. A peer id is a daemon's public key. */
export async function axlMesh({
  api,
  routerPort,
  holdMs = 10_000,
}: AxlOptions): Promise<Mesh & { status(): MeshStatus }> {
  let topology = await readTopology(api)
  const services = new Services()
  const router = await startRouter(services, routerPort, holdMs)
  const life = new AbortController()
  const turns = new Turns(callsPerPeer)
  // A daemon without a key file comes back from a restart as somebody else. The next heartbeat then issues a new card.
  const refresh = setInterval(async () => {
    topology = await readTopology(api).catch(() => ({ ...topology, peers: null }))
  }, topologyMs).unref()

  async function post(peer: string, call: AxlCall, outer: AbortSignal): Promise<Outcome> {
    const signal = AbortSignal.any([outer, AbortSignal.timeout(callMs)])
    // The method is never `initialize`, for which the daemon would keep a session that never expires.
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'request', params: { version: axlVersion, ...call } })
    const headers = { 'content-type': 'application/json' }
    const url = new URL(`/mcp/${peer}/${axlService}`, api)
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'error' }).catch((cause) => {
      outer.throwIfAborted()
      throw signal.aborted ? new Error('AXL found no way to the peer.') : new AxlDaemonError(api, cause)
    })
    const text = response.body ? await readText(response.body) : ''
    if (!response.ok) {
      throw new NotCarriedError(
        `AXL could not carry the request (${text?.trim().slice(0, 200)}). Check that the peer's daemon is up, with router_addr set and the same tcp_port.`,
      )
    }
    const reply = parseJson(text, replySchema)
    if (!reply) throw new Error("The peer's reply could not be read.")
    // A failure at the far end comes as HTTP 200.
    if ('error' in reply) throw new Error(`The peer's daemon reports: ${reply.error.message.slice(0, 300)}`)
    return reply.result
  }

  function carry(peer: string, call: AxlCall, signal: AbortSignal): Promise<Outcome> {
    return retrying(() => turns.run(peer, signal, () => post(peer, call, signal)), {
      firstMs: 100,
      jitter: true,
      tries: attempts,
      signal,
      pauseAfter: (error, { pauseMs }) => (error instanceof NotCarriedError ? pauseMs : undefined),
    })
  }

  return {
    self: () => ({ id: topology.our_public_key, routes: [] }),
    async request(to, service, body, call) {
      const signal = AbortSignal.any([call.signal, life.signal])
      signal.throwIfAborted()
      checkSize(body)
      // The id comes from a stranger's card, and goes into a URL.
      if (!keySchema.safeParse(to.id).success)
        throw new Error('The peer is not on AXL: its id is not a public key. One swarm uses one transport.')
      const claim = { from: topology.our_public_key, ticket: randomUUID() }
      const request = { service, body: Buffer.from(body).toString('base64') }
      let outcome = await carry(to.id, { ...claim, request }, signal)
      while (outcome.state === 'pending') {
        // A peer that says "pending" at once must not spin this loop.
        await setTimeout(50)
        outcome = await carry(to.id, claim, signal)
      }
      if (outcome.state === 'other-version') throw new VersionError(to.id)
      if (outcome.state === 'refused') throw new Error(outcome.reason)
      const reply = Buffer.from(outcome.body, 'base64')
      checkSize(reply)
      return reply
    },
    handle: (service, handler) => services.handle(service, handler),
    status() {
      const peers = topology.peers?.filter(({ up }) => up).length ?? 0
      return { peers, relayed: 0, reservations: 0, refused: services.refused }
    },
    async stop() {
      life.abort(new Error('The mesh has stopped.'))
      clearInterval(refresh)
      const closed = new Promise((resolve) => router.close(resolve))
      router.closeAllConnections()
      await closed
    },
  }
}
