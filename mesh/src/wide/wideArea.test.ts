import { setTimeout } from 'node:timers/promises'
import { describeMesh } from '@scholar-swarm/sdk/testing'
import { describe, expect, test } from 'vitest'
import { call, echo, eventually, faultyHop, freePort, openMesh, seedOf } from '../../test/meshes.ts'
import { libp2pMesh } from '../libp2pMesh.ts'
import { peerLimits } from '../limits.ts'

const asRelay = { wide: { relay: true } }
const behind = (relay, more = {}) => ({ listen: [], wide: { bootstrap: [relay], relays: [relay], ...more } })

describeMesh({ describe, test }, 'libp2p, with no open port, through a relay', async () => {
  const relay = await libp2pMesh({ seed: seedOf('relay'), ...asRelay })
  return { join: (name) => libp2pMesh({ seed: seedOf(name), ...behind(relay.self()) }), close: relay.stop }
})

/** Resolves once an announcement has crossed from one mesh to the other. */
async function gossips(from, to, hub) {
  const heard = []
  const topic = `${Math.random()}`
  for (const mesh of [from, hub]) mesh?.gossip.listen(topic, () => true)
  to.gossip.listen(topic, (_, author) => heard.push(author) > 0)
  await eventually(async () => {
    await from.gossip.announce(topic, Uint8Array.of(1))
    await setTimeout(500)
    expect(heard).toContain(from.self().id)
  })
}

test('nodes take their slots again when the relay restarts, and their routes stay good', async () => {
  const relay = await openMesh('relay', asRelay)
  const address = relay.self()
  const [a, b] = await Promise.all(['a', 'b'].map((name) => openMesh(name, behind(address))))
  const card = b.self()
  expect(card.routes).toEqual([`${address.routes[0]}/p2p/${address.id}/p2p-circuit`])
  expect(await echo(a, card)).toBe('hello')
  expect(a.status()).toMatchObject({ peers: 2, relayed: 1, reservations: 1 })

  await relay.stop()
  await eventually(() => expect(b.status()).toMatchObject({ peers: 0, reservations: 0 }))
  const again = await openMesh('relay', { ...asRelay, listen: address.routes })
  await eventually(() => expect([a, b].map((mesh) => mesh.status().reservations)).toEqual([1, 1]))
  await gossips(a, b, again)
  expect(await echo(a, card)).toBe('hello')
})

test('a node that hides its private addresses shows the relay alone, unless it is told to announce one', async () => {
  const relay = (await openMesh('relay', asRelay)).self()
  const circuit = `${relay.routes[0]}/p2p/${relay.id}/p2p-circuit`
  const own = [`/ip4/127.0.0.1/tcp/${await freePort()}`]
  const [plain, hiding, told] = await Promise.all([
    openMesh('a', { wide: behind(relay).wide }),
    openMesh('b', { wide: behind(relay, { hidesPrivate: true }).wide }),
    openMesh('c', { ...behind(relay, { hidesPrivate: true, announce: own }), listen: own }),
  ])
  expect(plain.self().routes).toEqual([circuit, expect.stringMatching(/^\/ip4\/127.0.0.1\/tcp\/\d+$/)])
  expect(hiding.self().routes).toEqual([circuit])
  expect(told.self().routes).toEqual([circuit, ...own])
  expect(await echo(plain, hiding.self())).toBe('hello')
})

test('a relayed connection becomes a direct one if either side can be dialled, and a call survives that', async () => {
  const relay = (await openMesh('relay', asRelay)).self()
  const hidden = await openMesh('a', behind(relay))
  const port = await freePort()
  // Hole punching passes over private addresses, but takes a name on trust.
  const open = await openMesh('b', {
    ...behind(relay, { announce: [`/dns4/localhost/tcp/${port}`] }),
    listen: [`/ip4/127.0.0.1/tcp/${port}`],
  })
  const isDirect = () => expect(hidden.status()).toMatchObject({ peers: 2, relayed: 0 })
  hidden.handle('slow', () => eventually(isDirect).then(() => Uint8Array.of(1)))
  expect([...(await open.request(hidden.self(), 'slow', new Uint8Array(), call))]).toEqual([1])
  await gossips(open, hidden)
})

test('a node starts while its bootstrap peer is down, and not with one on another transport', async () => {
  const relay = await openMesh('relay', asRelay)
  const address = relay.self()
  await relay.stop()
  const early = await openMesh('a', behind(address))
  await openMesh('relay', { ...asRelay, listen: address.routes })
  await eventually(() => expect(early.status().reservations).toBe(1))
  await expect(openMesh('b', behind({ id: 'ab'.repeat(32), routes: [] }))).rejects.toMatchObject({
    name: 'InputError',
    fix: expect.stringContaining('[mesh.axl]'),
  })
})

test('the DHT finds a peer whose routes are stale', async () => {
  const hub = (await openMesh('relay', asRelay)).self()
  const first = await openMesh('b', { wide: { bootstrap: [hub] } })
  const stale = first.self()
  await first.stop()
  await openMesh('b', behind(hub))
  const a = await openMesh('a', behind(hub))
  await eventually(async () => expect(await echo(a, stale)).toBe('hello'))
})

test('a connection that is lost without being closed is replaced, and gossip moves with it', async () => {
  const patience = { probeMs: 300 }
  const relay = await openMesh('relay', { wide: { relay: true, patience } })
  const hop = await faultyHop(relay)
  const hidden = await openMesh('a', behind(hop.peer, { patience }))
  const caller = await openMesh('b', { wide: { bootstrap: [relay.self()] } })
  const card = { ...hidden.self(), routes: [`${relay.self().routes[0]}/p2p/${relay.self().id}/p2p-circuit`] }
  expect(await echo(hidden, hop.peer)).toBe('hello')
  hop.forget()
  await eventually(async () => expect(await echo(hidden, hop.peer)).toBe('hello'))
  expect(hop.connections()).toBeGreaterThan(1)
  await gossips(hidden, relay)
  await eventually(async () => expect(await echo(caller, card)).toBe('hello'))
})

test('a peer that is only busy keeps its connection, and its calls', async () => {
  const busy = await openMesh('a', { wide: {} })
  let calls = 0
  busy.handle('count', async () => Uint8Array.of(++calls))
  const hop = await faultyHop(busy)
  const caller = await openMesh('b', { wide: { bootstrap: [hop.peer], patience: { probeMs: 500 } } })
  await echo(caller, hop.peer)
  hop.stall()
  const reply = caller.request(hop.peer, 'count', new Uint8Array(), call)
  await eventually(() => expect(hop.connections()).toBe(2))
  await setTimeout(1500)
  hop.resume()
  expect([...(await reply)]).toEqual([1])
  await setTimeout(1500)
  expect(calls).toBe(1)
})

test('an announcement made before anyone listens is heard, and a flood of them is cut to its rate', async () => {
  const hub = await openMesh('relay', asRelay)
  const a = await openMesh('a', { wide: { bootstrap: [hub.self()] } })
  const heard = []
  a.gossip.listen('news', () => true)
  const startMs = performance.now()
  await a.gossip.announce('news', Uint8Array.of(0))
  hub.gossip.listen('news', ([first]) => heard.push(first) > 0)
  await eventually(() => expect(heard).toEqual([0]))
  for (let at = 0; at < 200; at++) await a.gossip.announce('news', Uint8Array.of(1))
  await eventually(async () => {
    await a.gossip.announce('news', Uint8Array.of(2))
    expect(heard).toContain(2)
  })
  const seconds = peerLimits.burstSeconds + (performance.now() - startMs) / 1000
  expect(heard.length).toBeLessThanOrEqual(seconds * peerLimits.announcementsPerSecond + 1)
})
