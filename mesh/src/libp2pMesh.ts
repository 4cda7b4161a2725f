import { yamux } from '@chainsafe/libp2p-yamux'
import type { Libp2p, PeerId } from '@libp2p/interface'
import { peerIdFromString } from '@libp2p/peer-id'
import { tcp } from '@libp2p/tcp'
import { isLoopback } from '@libp2p/utils'
import { InputError, type Mesh, messageOf, type Peer } from '@scholar-swarm/sdk'
import { createLibp2p, type Libp2pOptions as NodeOptions } from 'libp2p'
import { dialMs, dialRoutes, openConnection } from './dial.ts'
import { peerLimits } from './limits.ts'
import { answerOver, type Caller, callOver, LinkClosedError } from './link.ts'
import { keyOf } from './peerId.ts'
import { dialableRoutes, isDialable, isRelayed } from './routes.ts'
import { checkSize, Services, VersionError } from './services.ts'
import { tunedNoise } from './tuning.ts'
import { unlessAborted } from './unlessAborted.ts'
import type { WideOptions } from './wide/wideArea.ts'

export const requestProtocol = '/scholar-swarm/request/1'
/** As many as a card holds. */
const maxRoutes = 16

export type Libp2pOptions = {
  /** 32 secret bytes. The peer id follows from them. */
  seed: Uint8Array
  /** Multiaddrs to listen on: a free port on loopback by default. */
  listen?: string[]
  /** Adds the DHT, gossip, relays and reconnection, for a swarm on more than one machine. */
  wide?: WideOptions
}

export type MeshStatus = {
  /** Connected peers, and how many of them are reached only through a relay. */
  peers: number
  relayed: number
  /** Slots that this node holds on relays. */
  reservations: number
  /** How often a peer has been held back for passing a limit. */
  refused: number
}

/** The mesh on libp2p: TCP, Noise and yamux, with one kept stream to each peer that is called. */
export async function libp2pMesh(options: Libp2pOptions): Promise<Mesh & { status(): MeshStatus }> {
  const life = new AbortController()
  const { node, wide } = await startLibp2p(options, life.signal)
  const services = new Services()
  const links = new Map<string, { routes: string; link: Promise<Caller>; isOpen: boolean }>()
  await node.handle(requestProtocol, (stream, { remotePeer }) => answerOver(stream, services, `${remotePeer}`), {
    maxInboundStreams: peerLimits.streams,
  })

  async function connect({ id, routes }: Peer): Promise<Caller> {
    const signal = AbortSignal.any([life.signal, AbortSignal.timeout(dialMs)])
    const peer = peerIdFromString(id)
    const connection =
      openConnection(node, peer) ??
      (await (wide ? wide.dial(peer, routes, signal) : dialRoutes(node, peer, dialableRoutes(routes), signal)))
    const stream = await connection.newStream(requestProtocol, { signal }).catch((cause) => {
      if (cause.name === 'UnsupportedProtocolError') throw new VersionError(id)
      throw new LinkClosedError(`The peer did not take the request: ${messageOf(cause)}`, { cause })
    })
    const caller = callOver(stream)
    wide?.watch(connection, caller.isAwaited)
    return caller
  }

  function linkTo(peer: Peer): Promise<Caller> {
    const routes = peer.routes.join()
    const known = links.get(peer.id)
    // A dial of routes that have since been replaced is not worth waiting for.
    if (known && (known.isOpen || known.routes === routes)) return known.link
    const entry = { routes, link: connect(peer), isOpen: false }
    links.set(peer.id, entry)
    const forget = () => links.get(peer.id) === entry && links.delete(peer.id)
    entry.link.then(({ closed }) => {
      entry.isOpen = true
      void closed.then(forget)
    }, forget)
    return entry.link
  }

  const id = node.peerId.toString()
  return {
    self: () => ({ id, routes: routesOf(node) }),
    async request(to, service, body, { signal }) {
      signal.throwIfAborted()
      life.signal.throwIfAborted()
      checkSize(body)
      const send = async () => (await unlessAborted(linkTo(to), signal)).request(service, body, signal)
      return send().catch(async (error) => {
        if (!(error instanceof LinkClosedError)) throw error
        // A kept stream goes stale when its peer restarts, and hole punching replaces a connection under it.
        await new Promise(setImmediate)
        return send()
      })
    },
    handle: (service, handler) => services.handle(service, handler),
    gossip: wide?.gossip,
    onRoutes: wide?.onRoutes,
    status() {
      const peers = node.getPeers()
      const relayed = peers.filter((peer) => openConnection(node, peer)?.direct === false).length
      return { peers: peers.length, relayed, reservations: wide?.reservations() ?? 0, refused: services.refused }
    },
    async stop() {
      life.abort(new Error('The mesh has stopped.'))
      await node.stop()
    },
  }
}

/** Loopback is of no use to another machine, so it is left out if there is any other direct route. */
function routesOf(node: Libp2p): string[] {
  const all = node.getMultiaddrs().filter(isDialable)
  const isOutward = all.some((route) => !isRelayed(route) && !isLoopback(route))
  const routes = all
    .filter((route) => isRelayed(route) || !isOutward || !isLoopback(route))
    .sort((a, b) => Number(isRelayed(b)) - Number(isRelayed(a)))
    .map((route) => `${route}`.replace(`/p2p/${node.peerId}`, ''))
  return routes.slice(0, maxRoutes)
}

async function startLibp2p({ seed, listen = ['/ip4/127.0.0.1/tcp/0'], wide }: Libp2pOptions, stopped: AbortSignal) {
  let started: Libp2p | undefined
  const isCrowding = (peer: PeerId) => (started?.getConnections(peer).length ?? 0) >= peerLimits.connections
  const base: NodeOptions = {
    privateKey: keyOf(seed),
    addresses: { listen },
    transports: [tcp()],
    connectionEncrypters: [tunedNoise()],
    streamMuxers: [yamux()],
    // A whole swarm may dial in from one address at once.
    connectionManager: {
      inboundConnectionThreshold: 100,
      maxIncomingPendingConnections: 100,
      addressDialTimeout: dialMs,
    },
    connectionGater: { denyInboundEncryptedConnection: isCrowding },
    // It would drop a peer that is busy with a model. See wide/liveness.ts for what stands in for it.
    connectionMonitor: { enabled: false },
  }
  try {
    const area = wide && (await (await import('./wide/wideArea.ts')).startWideArea(base, wide, stopped))
    started = area?.node ?? (await createLibp2p(base))
    return { node: started, wide: area }
  } catch (cause) {
    if (!(cause instanceof Error) || !/Listen|Multiaddr|UnknownProtocol|Validation/.test(cause.name)) throw cause
    const reason = /\bE[A-Z]{4,}\b[^\n]*/.exec(cause.message)?.[0] ?? cause.message.split('\n')[0]
    throw new InputError(
      `The mesh cannot use the addresses ${[...listen, ...(wide?.announce ?? [])].join(', ')}: ${reason}`,
      {
        fix: 'Name an address of this machine and a free port, as in /ip4/0.0.0.0/tcp/4001.',
        cause,
      },
    )
  }
}
