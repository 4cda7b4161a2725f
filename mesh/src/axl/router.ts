import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import { InputError, messageOf } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { peerLimits } from '../limits.ts'
import type { Answer, Services } from '../services.ts'
import {
  type AxlCall,
  axlService,
  axlVersion,
  callSchema,
  keySchema,
  type Outcome,
  parseJson,
  readText,
  truncatedId,
} from './wire.ts'

/** How long a reply waits to be collected. */
const keepMs = 60_000
const maxKeptBytes = 64 * 1024 * 1024
const maxTickets = 8 * peerLimits.inFlight

const routedSchema = z.object({ service: z.string(), request: z.unknown(), from_peer_id: keySchema })
const envelopeSchema = z.object({ id: z.int(), params: z.looseObject({ version: z.int() }) })

const refusal = (reason: string): Outcome => ({ state: 'refused', reason })

/** The requests that are running or waiting to be collected. AXL cuts a call at 30 s, and a search may take longer. */
class Tickets {
  readonly #services: Services
  readonly #holdMs: number
  readonly #open = new Map<string, { answer: Promise<Answer>; keptBytes: number }>()
  #keptBytes = 0

  constructor(services: Services, holdMs: number) {
    this.#services = services
    this.#holdMs = holdMs
  }

  /** Limits go by the truncated id, since a sender can put any ending on its key. */
  async answer({ from, ticket, request }: AxlCall, sender: string): Promise<Outcome> {
    if (truncatedId(from) !== sender) return refusal('The request names a sender other than the one who sent it.')
    const key = `${sender}/${ticket}`
    if (request && !this.#open.has(key)) {
      if (this.#open.size >= maxTickets) return refusal('The peer has too many requests open.')
      this.#start(key, this.#services.answer(request.service, Buffer.from(request.body, 'base64'), from, sender))
    }
    const running = this.#open.get(key)
    if (!running) return refusal('The peer has restarted, or has dropped the reply.')

    const held = Promise.withResolvers<undefined>()
    const timer = setTimeout(() => held.resolve(undefined), this.#holdMs).unref()
    const answer = await Promise.race([running.answer, held.promise])
    clearTimeout(timer)
    if (!answer) return { state: 'pending' }
    this.#drop(key)
    return 'reply' in answer
      ? { state: 'replied', body: Buffer.from(answer.reply).toString('base64') }
      : refusal(answer.refusal)
  }

  #start(key: string, answer: Promise<Answer>): void {
    const entry = { answer, keptBytes: 0 }
    this.#open.set(key, entry)
    void answer.then((done) => {
      entry.keptBytes = 'reply' in done ? done.reply.length : 0
      this.#keptBytes += entry.keptBytes
      setTimeout(() => this.#drop(key), this.#keptBytes > maxKeptBytes ? 0 : keepMs).unref()
    })
  }

  #drop(key: string): void {
    this.#keptBytes -= this.#open.get(key)?.keptBytes ?? 0
    this.#open.delete(key)
  }
}

/** Serves the one endpoint that a daemon calls on its MCP router, in place of AXL's own router. */
export async function startRouter(services: Services, port: number, holdMs: number): Promise<Server> {
  const tickets = new Tickets(services, holdMs)

  /** A daemon sends nothing back if `response` is missing, and its caller then waits 30 s. So it never is. */
  async function route(incoming: IncomingMessage): Promise<{ response: unknown; error?: string }> {
    const text = await readText(incoming.iterator({ destroyOnReturn: false }))
    incoming.resume()
    const routed = parseJson(text, routedSchema)
    if (!routed) return { response: null, error: 'The request is malformed or too large.' }
    const { service, request, from_peer_id: sender } = routed
    if (!services.admit(sender, text?.length ?? 0)) return { response: null, error: 'Too many requests.' }

    // Any MCP client can list the tools through its own daemon. With no whole key, it is nobody's hired agent.
    if (service === 'mcp') {
      const answer = await services.answer(service, Buffer.from(JSON.stringify(request ?? null)), sender)
      if ('refusal' in answer) return { response: null, error: answer.refusal }
      return { response: parseJson(Buffer.from(answer.reply).toString(), z.unknown()) ?? null }
    }
    const envelope = service === axlService ? envelopeSchema.safeParse(request).data : undefined
    if (!envelope) return { response: null, error: 'The peer does not offer this service.' }
    const call = callSchema.safeParse(envelope.params).data
    let result: Outcome = { state: 'other-version' }
    if (envelope.params.version === axlVersion)
      result = call ? await tickets.answer(call, sender) : refusal('The peer could not read the request.')
    return { response: { jsonrpc: '2.0', id: envelope.id, result } }
  }

  const server = createServer((incoming, outgoing) => {
    // The daemon cannot prove itself to the router. A web page, at least, cannot post without naming its origin.
    if (incoming.method !== 'POST' || incoming.url !== '/route' || incoming.headers.origin !== undefined)
      return void outgoing.writeHead(404).end()
    route(incoming)
      .then((reply) => JSON.stringify(reply))
      .catch(() => JSON.stringify({ response: null, error: 'The peer failed to handle the request.' }))
      .then((reply) => outgoing.writeHead(200, { 'content-type': 'application/json' }).end(reply))
  })
  // Longer than the daemon keeps an idle connection, so that it never posts on one that is being closed.
  server.keepAliveTimeout = 120_000
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (cause) {
    throw new InputError(`The AXL router cannot listen on port ${port}: ${messageOf(cause)}`, {
      fix: "Stop AXL's own router, or give each node and its daemon a router port of their own.",
      cause,
    })
  }
  return server
}
