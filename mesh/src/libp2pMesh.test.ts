import { noise } from '@chainsafe/libp2p-noise'
import { yamux } from '@chainsafe/libp2p-yamux'
import { tcp } from '@libp2p/tcp'
import { lpStream } from '@libp2p/utils'
import { multiaddr } from '@multiformats/multiaddr'
import { maxFrameBytes } from '@scholar-swarm/sdk'
import { describeMesh } from '@scholar-swarm/sdk/testing'
import * as fc from 'fast-check'
import { createLibp2p } from 'libp2p'
import { describe, expect, onTestFinished, test } from 'vitest'
import { call, echo, eventually, openMesh, seedOf } from '../test/meshes.ts'
import { libp2pMesh, requestProtocol } from './libp2pMesh.ts'
import { peerLimits } from './limits.ts'
import { decodeFrame, encodeFrame } from './link.ts'
import { dialableRoutes, formatPeer, parsePeer } from './routes.ts'
import { Services } from './services.ts'

describeMesh({ describe, test }, 'libp2p', () => ({ join: (name) => libp2pMesh({ seed: seedOf(name) }) }))

/** A libp2p node that knows nothing of the mesh's rules. */
async function bareNode() {
  const node = await createLibp2p({
    addresses: { listen: ['/ip4/127.0.0.1/tcp/0'] },
    transports: [tcp()],
    connectionEncrypters: [noise()],
    streamMuxers: [yamux()],
  })
  onTestFinished(() => node.stop())
  return { node, streamTo: (mesh) => node.dialProtocol(multiaddr(formatPeer(mesh.self())[0]), requestProtocol) }
}

test('a peer on another version of the mesh protocol is a clear error', async () => {
  const { node } = await bareNode()
  await node.handle('/scholar-swarm/request/2', () => {})
  await expect(echo(await openMesh('a'), parsePeer(`${node.getMultiaddrs()[0]}`))).rejects.toMatchObject({
    name: 'Mesh.VersionError',
    fix: expect.stringContaining('same release'),
  })
})

test("a node at another peer's address is sent nothing", async () => {
  const [a, b, c] = await Promise.all(['a', 'b', 'c'].map((name) => openMesh(name)))
  await expect(echo(a, { id: b.self().id, routes: c.self().routes })).rejects.toThrow('Another peer answered')
})

test('a port that is taken, or an address that is none, is bad input', async () => {
  const { routes } = (await openMesh('a')).self()
  await expect(openMesh('b', { listen: routes })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('EADDRINUSE'),
  })
  await expect(openMesh('b', { listen: ['localhost:4001'] })).rejects.toMatchObject({ name: 'InputError' })
})

describe('limits on one peer', () => {
  test('a flood is held to its rate while another peer is served', async () => {
    // A low rate, so that the slowest machine can pass it.
    const usual = { ...peerLimits }
    onTestFinished(() => Object.assign(peerLimits, usual))
    peerLimits.requestsPerSecond = 4
    const [server, flooder, other] = await Promise.all(['a', 'b', 'c'].map((name) => openMesh(name)))
    let served = 0
    server.handle('count', async () => Uint8Array.of(served++))
    const startMs = performance.now()
    for (let at = 0; at < 2000; at++) flooder.request(server.self(), 'count', new Uint8Array(), call).catch(() => {})
    await eventually(() => expect(server.status().refused).toBeGreaterThan(2))
    expect(await echo(other, server.self())).toBe('hello')
    const seconds = peerLimits.burstSeconds + (performance.now() - startMs) / 1000
    expect(served).toBeGreaterThan(peerLimits.burstSeconds * peerLimits.requestsPerSecond)
    expect(served).toBeLessThanOrEqual(seconds * peerLimits.requestsPerSecond + 1)
  })

  test('bytes count in both directions', async () => {
    const services = new Services()
    services.handle('large', async () => new Uint8Array(maxFrameBytes))
    const hour = 3600 * peerLimits.bytesPerSecond
    expect(services.charge('uploader', hour)).toBeGreaterThan(0)
    await Promise.all(Array.from({ length: 500 }, () => services.answer('large', new Uint8Array(), 'downloader')))
    expect(services.charge('downloader', 0)).toBeGreaterThan(0)
    expect(services.charge('other', maxFrameBytes)).toBe(0)
  })

  test('requests in flight', async () => {
    const [server, greedy, other] = await Promise.all(['a', 'b', 'c'].map((name) => openMesh(name)))
    server.handle('never', () => new Promise(() => {}))
    for (let at = 0; at < peerLimits.inFlight; at++)
      greedy.request(server.self(), 'never', new Uint8Array(), call).catch(() => {})
    await expect(echo(greedy, server.self())).rejects.toThrow(`${peerLimits.inFlight} of your requests at a time`)
    expect(await echo(other, server.self())).toBe('hello')
  })

  test('streams', async () => {
    const [server, { streamTo }] = await Promise.all([openMesh('a'), bareNode()])
    const streams = []
    for (let at = 0; at < peerLimits.streams + 3; at++) streams.push(await streamTo(server).catch(() => undefined))
    await eventually(() => expect(streams.filter((each) => each?.status === 'open')).toHaveLength(peerLimits.streams))
  })
})

describe('frames', () => {
  const frames = fc.record({
    kind: fc.integer({ min: 0, max: 2 }),
    id: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    service: fc.string({ unit: 'grapheme-composite', maxLength: 40 }),
    body: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  })

  test('read back as they were written, and any other bytes are refused or stay within bounds', () => {
    fc.assert(
      fc.property(frames, (frame) => void expect(decodeFrame(encodeFrame(frame).subarray(4))).toEqual({ ...frame })),
    )
    fc.assert(
      fc.property(fc.uint8Array({ max: 9, maxLength: 20 }), (bytes) => {
        const frame = decodeFrame(bytes)
        if (frame) expect(Uint8Array.from(encodeFrame(frame).subarray(4))).toEqual(bytes)
      }),
      { numRuns: 2000 },
    )
    expect(
      decodeFrame(encodeFrame({ kind: 0, id: 0, service: '', body: new Uint8Array(maxFrameBytes + 1) }).subarray(4)),
    ).toBeUndefined()
  })

  test('garbage ends the stream that carried it, and nothing else', async () => {
    const [server, other, { streamTo }] = await Promise.all([openMesh('a'), openMesh('b'), bareNode()])
    const oversized = Uint8Array.of(0, 0x21, 0, 0)
    const notARequest = fc.uint8Array().map((rest) => Uint8Array.of(0, 0, 0, rest.length + 1, 7, ...rest))
    await fc.assert(
      fc.asyncProperty(notARequest, async (bytes) => {
        const stream = await streamTo(server)
        const reading = lpStream(stream).read()
        stream.send(bytes)
        await expect(reading).rejects.toThrow()
        expect(await echo(other, server.self())).toBe('hello')
      }),
      { numRuns: 25, examples: [[oversized], [new Uint8Array(4)]] },
    )
  })
})

describe('addresses', () => {
  test('are read back as they are written', async () => {
    const peer = (await openMesh('a')).self()
    expect(parsePeer(` ${formatPeer(peer)[0]}\n`)).toEqual(peer)
    expect(formatPeer(parsePeer('AB'.repeat(32)))).toEqual(['ab'.repeat(32)])
    for (const bad of ['', peer.id, peer.routes[0], `${peer.routes[0]}/p2p/nobody`])
      expect(() => parsePeer(bad)).toThrow("is not a peer's address")
  })

  test("a card's routes name only TCP addresses that are not link-local", () => {
    const good = ['/ip4/127.0.0.1/tcp/1', '/dns4/relay.example/tcp/4001']
    const bad = ['/unix/%2Ftmp%2Fx.sock', '/ip4/169.254.1.1/tcp/80', '/ip6/fe80::1/tcp/1', '/ip4/127.0.0.1/udp/1', 'x']
    expect(dialableRoutes([...bad, ...good]).map(String)).toEqual(good)
  })
})
