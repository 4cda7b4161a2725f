// Stand-in AXL daemons, written from the behaviour of gensyn-ai/axl at 9cba555. The overlay between them is a Map.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { freePort } from './meshes.ts'

/** By way of the overlay address, as the daemon does it: the key is inverted, and 112 bits follow its first zero. */
function seenAs(key) {
  const bits = [...BigInt(`0x${key}`).toString(2).padStart(256, '0')].map((bit) => 1 - bit).join('')
  const kept = bits.slice(0, bits.indexOf('0') + 113).padEnd(256, '0')
  return BigInt(`0b${[...kept].map((bit) => 1 - bit).join('')}`)
    .toString(16)
    .padStart(64, '0')
}

const goJson = (value) => JSON.stringify(value).replace(/[<>&]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`)
const parse = (bytes) => {
  try {
    return JSON.parse(bytes)
  } catch {}
}
const forever = () => new Promise(() => {})

/** `cutMs` is the daemon's 30 s, which a test may shorten. */
export function axlOverlay({ cutMs = 30_000, maxConnections = 128, maxMessageBytes = 16 * 1024 * 1024 } = {}) {
  const daemons = new Map()
  const servers = []

  async function forward({ routerPort }, from, { service, request }) {
    try {
      const response = await fetch(`http://127.0.0.1:${routerPort}/route`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: goJson({ service, request, from_peer_id: seenAs(from) }),
        signal: AbortSignal.timeout(cutMs),
      })
      const reply = await response.json()
      if (reply.error) return { error: `router error: ${reply.error}` }
      return 'response' in reply ? { response: reply.response } : forever()
    } catch (error) {
      return error.name === 'TimeoutError' ? forever() : { error: `failed to contact router: ${error.message}` }
    }
  }

  /** Resolves with the far daemon's reply, with nothing if it closes the connection, or never. */
  async function receive(daemon, from, payload) {
    if (daemon.connections >= maxConnections || payload.length > maxMessageBytes) return undefined
    const fields = Object.entries(parse(payload) ?? {}).map(([name, value]) => [name.toLowerCase(), value])
    const sniffed = Object.fromEntries(fields)
    if (!daemon.routerPort || typeof sniffed.service !== 'string' || !sniffed.service) {
      daemon.inbox = [...daemon.inbox, { from: seenAs(from), payload }].slice(-100)
      return forever()
    }
    daemon.connections++
    return forward(daemon, from, sniffed).finally(() => daemon.connections--)
  }

  /** A dial has no deadline: one to a key that nobody holds never ends. */
  async function dial(self, peer) {
    if (!/^[0-9a-f]{64}$/i.test(peer)) throw new Error('invalid peer ID')
    const daemon = daemons.get(peer) ?? (await forever())
    if (daemon.tcpPort !== self.tcpPort) throw new Error('failed to reach peer: connection was refused')
    return daemon
  }

  async function respond(self, { method, url, headers }, body) {
    if (url === '/topology') {
      const peers = [...daemons.keys()].filter((key) => key !== self.key).slice(0, 1)
      const links = peers.length > 0 ? peers.map((key) => ({ uri: 'tls://hub', up: true, public_key: key })) : null
      return [200, goJson({ our_ipv6: '200::1', our_public_key: self.key, peers: links, tree: null })]
    }
    if (url === '/recv') {
      const message = self.inbox.shift()
      return message ? [200, message.payload, { 'x-from-peer-id': message.from }] : [204]
    }
    if (method !== 'POST') return [405, 'Method not allowed\n']
    if (url === '/send') {
      void receive(await dial(self, headers['x-destination-peer-id']), self.key, body)
      return [200, '', { 'x-sent-bytes': body.length }]
    }
    const [, peer, service] = /^\/mcp\/([^/]+)\/(.+)$/.exec(url) ?? []
    const request = parse(body)
    if (!peer) return [400, 'URL must be /mcp/{peer_id}/{service}\n']
    if (request?.constructor !== Object) return [400, 'Invalid JSON-RPC\n']
    if (request.method === 'notifications/initialized') return [202]
    const sent = receive(await dial(self, peer), self.key, Buffer.from(goJson({ service, request })))
    const reply = await Promise.race([sent, setTimeout(cutMs, undefined, { ref: false })])
    if (!reply) return [502, 'no response from peer: EOF\n']
    const failure = { jsonrpc: '2.0', id: request.id, error: { code: -32603, message: reply.error } }
    return [200, goJson(reply.error ? failure : reply.response), { 'content-type': 'application/json' }]
  }

  return {
    /** Starts the daemon of this name, unless it runs already. */
    async daemon(name, { tcpPort = 7000, hasRouter = true } = {}) {
      const key = createHash('sha256').update(name).digest('hex')
      if (daemons.has(key)) return daemons.get(key)
      const self = { key, tcpPort, routerPort: hasRouter ? await freePort() : undefined, inbox: [], connections: 0 }
      const server = createServer(async (incoming, outgoing) => {
        const [status, body, headers] = await buffer(incoming)
          .then((bytes) => respond(self, incoming, bytes))
          .catch((error) => [502, `Failed to reach peer: ${error.message}\n`])
        outgoing.writeHead(status, headers).end(body)
      })
      server.keepAliveTimeout = 0
      await once(server.listen(0, '127.0.0.1'), 'listening')
      servers.push(server)
      daemons.set(key, Object.assign(self, { api: `http://127.0.0.1:${server.address().port}` }))
      return self
    },
    async close() {
      for (const server of servers) server.close().closeAllConnections()
    },
  }
}
