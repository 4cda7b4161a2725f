import { noise } from '@chainsafe/libp2p-noise'
import { yamux } from '@chainsafe/libp2p-yamux'
import { generateKeyPairFromSeed } from '@libp2p/crypto/keys'
import { peerIdFromString } from '@libp2p/peer-id'
import { tcp } from '@libp2p/tcp'
import { multiaddr } from '@multiformats/multiaddr'
import type { Handler, Mesh, Peer } from '@scholar-swarm/sdk'
import { createLibp2p } from 'libp2p'
import { answerOver, type Caller, callOver, checkSize, MeshRefusal } from './link.ts'

const protocol = '/scholar-swarm/request/1'
const dialMs = 10_000
/** How many requests of one peer are handled at a time. */
const maxInFlight = 512

export type Libp2pOptions = {
  /** 32 secret bytes. The peer id follows from them. */
  seed: Uint8Array
  /** Multiaddrs to listen on: a free port on loopback by default. */
  listen?: string[]
}

/** The mesh on libp2p: TCP, Noise and yamux, with one kept stream to each peer that is called. */
export async function libp2pMesh({ seed, listen = ['/ip4/127.0.0.1/tcp/0'] }: Libp2pOptions): Promise<Mesh> {
  const node = await createLibp2p({
    privateKey: await generateKeyPairFromSeed('Ed25519', seed),
    addresses: { listen },
    transports: [tcp()],
    connectionEncrypters: [noise()],
    streamMuxers: [yamux()],
    // A whole swarm may dial in from one address at once.
    connectionManager: { inboundConnectionThreshold: 100, maxIncomingPendingConnections: 100 },
    // A peer that is busy with a model is slow, not gone. Requests have deadlines of their own.
    connectionMonitor: { enabled: false },
  })
  const handlers = new Map<string, Handler>()
  const callers = new Map<string, Promise<Caller>>()
  const inFlight = new Map<string, number>()

  await node.handle(
    protocol,
    (stream, { remotePeer }) => {
      const from = remotePeer.toString()
      return answerOver(stream, async (service, body) => {
        const handler = handlers.get(service)
        const busy = inFlight.get(from) ?? 0
        if (!handler) throw new MeshRefusal('The peer does not offer this service.')
        if (busy >= maxInFlight) throw new MeshRefusal(`The peer handles ${maxInFlight} of your requests at a time.`)
        inFlight.set(from, busy + 1)
        try {
          return await handler(body, from)
        } finally {
          const left = (inFlight.get(from) ?? 1) - 1
          if (left > 0) inFlight.set(from, left)
          else inFlight.delete(from)
        }
      })
    },
    { maxInboundStreams: 4 },
  )

  async function connect({ id, routes }: Peer): Promise<Caller> {
    const signal = AbortSignal.timeout(dialMs)
    const [open] = node.getConnections(peerIdFromString(id)).filter(({ status }) => status === 'open')
    // With the id in the address, the handshake fails unless it is that peer who answers.
    const connection =
      open ??
      (await node.dial(
        routes.map((route) => multiaddr(`${route}/p2p/${id}`)),
        { signal },
      ))
    return callOver(await connection.newStream(protocol, { signal }))
  }

  function callerFor(peer: Peer): Promise<Caller> {
    let caller = callers.get(peer.id)
    if (!caller) {
      caller = connect(peer)
      callers.set(peer.id, caller)
      const forget = () => callers.delete(peer.id)
      caller.then(({ closed }) => closed).then(forget, forget)
    }
    return caller
  }

  const id = node.peerId.toString()
  return {
    self: () => ({ id, routes: node.getMultiaddrs().map((address) => address.toString().replace(`/p2p/${id}`, '')) }),
    async request(to, service, body, { signal }) {
      signal.throwIfAborted()
      checkSize(body)
      return (await callerFor(to)).request(service, body, signal)
    },
    handle: (service, handler) => void handlers.set(service, handler),
    stop: async () => node.stop(),
  }
}
