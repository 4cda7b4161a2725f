import { describe, expect, test } from 'vitest'
import { hashJson } from '../crypto/hash.ts'
import { walletOf } from '../crypto/wallet.ts'
import { pause } from '../ports/clock.ts'
import { silentLog } from '../ports/log.ts'
import { signCard } from '../protocol/card.ts'
import { encodeJson, protocolVersion } from '../protocol/fields.ts'
import { fakeClock } from '../testing/fakeClock.ts'
import { memoryNetwork } from '../testing/memoryMesh.ts'
import { heartbeatMs, joinSwarm, startBootstrap } from './discovery.ts'
import { maxSilentBeats, Roster } from './roster.ts'
import { maxCards } from './wire.ts'

const network = { chainId: 31337, factory: `0x${'12'.repeat(20)}` }
const never = new AbortController().signal
const walletFor = (name) => walletOf(hashJson(name))
const cardOf = (name, facts = {}) =>
  signCard(walletFor(name), network, {
    role: 'researcher',
    engine: 'lexical',
    peer: { id: name, routes: [] },
    issuedAtMs: 1,
    ...facts,
  })

async function swarmOf({ gossip }) {
  const clock = fakeClock()
  const cut = new Set()
  const meshes = memoryNetwork({
    intercept: ({ from, to }, deliver) => (cut.has(from) || cut.has(to) ? Promise.reject(new Error('cut')) : deliver()),
  })
  const open = (name) => ({ ...meshes.join(name), ...(gossip ? {} : { gossip: undefined }) })
  const hub = open('hub')
  const bootstrap = await startBootstrap({ mesh: hub, network, clock })
  async function join(name, { issuedAtMs = clock.nowMs(), routes = [], through = [hub.self()] } = {}) {
    const life = new AbortController()
    const mesh = { ...open(name), self: () => ({ id: name, routes: [...routes] }) }
    const roster = new Roster(network)
    const host = {
      mesh,
      roster,
      clock,
      wallet: walletFor(name),
      ledger: { network },
      log: silentLog,
      signal: life.signal,
    }
    await clock.drive(joinSwarm(host, cardOf(name, { issuedAtMs, peer: mesh.self() }), through))
    const knows = () => roster.reachable().map(({ peer }) => peer.id)
    const stop = () => {
      life.abort()
      return mesh.stop()
    }
    return { mesh, roster, stop, knows: () => knows().sort() }
  }
  const beats = (count) => clock.drive(pause(clock, count * heartbeatMs + 1, never))
  return { clock, cut, hub, bootstrap, join, beats }
}

describe.each([{ gossip: true }, { gossip: false }])('with gossip: $gossip', (options) => {
  test('the living stay known, the dead are aged out everywhere, and come back', async () => {
    const { join, beats, bootstrap } = await swarmOf(options)
    const [a, b, c] = [await join('a'), await join('b'), await join('c')]
    await beats(20)
    for (const node of [a, b, c]) expect(node.knows()).toEqual(['a', 'b', 'c'])
    await c.stop()
    await beats(maxSilentBeats + 2)
    for (const node of [a, b]) expect(node.knows()).toEqual(['a', 'b'])
    expect(bootstrap.cards()).toHaveLength(2)
    await join('c')
    expect(a.knows()).toEqual(['a', 'b', 'c'])
  })

  test('a partition heals, and the swarm outlives its bootstrap peer', async () => {
    const { join, beats, cut, hub } = await swarmOf(options)
    const [a, b] = [await join('a'), await join('b')]
    cut.add('b')
    await beats(10)
    expect([a.knows(), b.knows()]).toEqual([['a'], ['b']])
    cut.clear()
    await beats(2)
    await hub.stop()
    await beats(20)
    for (const node of [a, b]) expect(node.knows()).toEqual(['a', 'b'])
  })

  test('new routes reach the others, even from a node whose clock was set back', async () => {
    const { join, beats, clock } = await swarmOf(options)
    const a = await join('a')
    await (await join('b', { issuedAtMs: clock.nowMs() + 86_400_000, routes: ['old'] })).stop()
    const routes = ['restarted']
    await join('b', { routes })
    const seen = () => a.roster.get(walletFor('b').address).peer.routes
    expect(seen()).toEqual(['restarted'])
    routes[0] = 'moved'
    await beats(2)
    expect(seen()).toEqual(['moved'])
  })
})

test("nobody can announce or present another node's card", async () => {
  const { join, beats, hub } = await swarmOf({ gossip: true })
  const [a, mallory] = [await join('a'), await join('mallory')]
  const card = cardOf('victim')
  await mallory.mesh.gossip.announce('scholar-swarm/cards/1', encodeJson(card))
  const reply = await mallory.mesh.request(
    hub.self(),
    'hello',
    encodeJson({ version: protocolVersion, payload: { card } }),
    {
      signal: never,
    },
  )
  await beats(1)
  expect(new TextDecoder().decode(reply)).toContain('another peer')
  expect(a.knows()).toEqual(['a', 'mallory'])
})

test('a peer on another protocol version is told so, and one dead bootstrap peer is no obstacle', async () => {
  const { join, hub } = await swarmOf({ gossip: true })
  const a = await join('a', { through: [{ id: 'gone', routes: [] }, hub.self()] })
  const reply = await a.mesh.request(hub.self(), 'hello', encodeJson({ version: 1, payload: {} }), { signal: never })
  expect(new TextDecoder().decode(reply)).toContain('speaks protocol version 2, and was spoken to in version 1')
  await expect(join('b', { through: [{ id: 'gone', routes: [] }] })).rejects.toThrow('No bootstrap peer answered')
})

test('a flood of fresh keys displaces neither old acquaintances nor newcomers that are in use', () => {
  const [senior, dead, hired, idle] = ['senior', 'dead', 'hired', 'idle'].map((name) => cardOf(name))
  const roster = new Roster(network, () => new Set([hired.address]))
  const flood = (from, count) => {
    for (let at = from; at < from + count; at++) roster.add(cardOf(`sybil ${at}`))
  }
  roster.add(dead)
  for (let beat = 0; beat <= maxSilentBeats; beat++) roster.age()
  roster.add(senior)
  flood(0, maxCards)
  roster.add(hired)
  roster.add(idle)
  flood(maxCards, maxCards / 4)
  expect([senior, hired, dead, idle].map(({ address }) => roster.get(address))).toEqual([
    senior,
    hired,
    undefined,
    undefined,
  ])
  expect(roster.reachable()).toHaveLength(maxCards)
})
