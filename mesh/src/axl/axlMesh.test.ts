import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { describeMesh } from '@scholar-swarm/sdk/testing'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { axlOverlay } from '../../test/axlStandIn.ts'
import { call, echo, freePort } from '../../test/meshes.ts'
import { wholeBounty } from '../../test/wholeBounty.ts'
import { mcpChannel } from '../mcpChannel.ts'
import { axlMesh } from './axlMesh.ts'
import { maxJsonBytes, truncatedId } from './wire.ts'

function standIns(options) {
  const overlay = axlOverlay(options)
  return { ...overlay, join: async (name) => axlMesh(await overlay.daemon(name)) }
}

async function pair(options, own = {}) {
  const overlay = axlOverlay(options)
  onTestFinished(overlay.close)
  const open = async (name) => {
    const daemon = await overlay.daemon(name)
    const mesh = await axlMesh({ ...daemon, ...own })
    onTestFinished(mesh.stop)
    mesh.handle('echo', async (body) => body)
    return { ...mesh, daemon }
  }
  return { overlay, a: await open('a'), b: await open('b') }
}

const post = (url, body, headers) => fetch(url, { method: 'POST', body, headers })
const rawCall = async (from, to, service, request) =>
  (
    await post(
      `${from.daemon.api}/mcp/${to.self().id}/${service}`,
      JSON.stringify({ jsonrpc: '2.0', id: 1, ...request }),
    )
  ).json()

async function expectAnswered(join) {
  const { result } = await wholeBounty(join)
  expect(result.status).toBe('answered')
  expect(result.claims[0]).toMatchObject({ verdict: 'approved', source: { id: 'dams.txt' } })
  for (const { peer } of result.agents) expect(peer).toMatch(/^[0-9a-f]{64}$/)
}

describeMesh({ describe, test }, 'AXL stand-in', standIns)

test('a whole bounty runs over AXL', async () => {
  const { join, close } = standIns()
  onTestFinished(close)
  await expectAnswered(join)
})

test('ids are truncated as the daemon does it', () => {
  expect(truncatedId('f0c7f37f0c413c3d13ea72f15ce254a6e09657d42d5586dffbb0a2bca98c2da8')).toBe(
    'f0c7f37f0c413c3d13ea72f15ce27fffffffffffffffffffffffffffffffffff',
  )
  expect(truncatedId(`001${'0'.repeat(61)}`)).toBe(`001${'0'.repeat(28)}${'f'.repeat(33)}`)
})

test("a caller cannot claim another's key, and one on another version is told so", async () => {
  const { a, b } = await pair()
  const params = { version: 1, from: b.self().id, ticket: randomUUID(), request: { service: 'echo', body: '' } }
  const resultOf = async (more) => (await rawCall(a, b, 'scholar-swarm', { params: { ...params, ...more } })).result
  expect(await resultOf({})).toMatchObject({ state: 'refused', reason: expect.stringContaining('other than') })
  expect(await resultOf({ from: a.self().id })).toEqual({ state: 'replied', body: '' })
  expect(await resultOf({ version: 2 })).toEqual({ state: 'other-version' })
})

test("a request that outlasts the daemon's cut runs once, and is answered", async () => {
  const { a, b } = await pair({ cutMs: 2000 }, { holdMs: 100 })
  let runs = 0
  b.handle('slow', () => setTimeout(2500, Uint8Array.of(++runs)))
  expect([...(await a.request(b.self(), 'slow', new Uint8Array(), call))]).toEqual([1])
  expect(runs).toBe(1)
})

test('a full inbox costs nothing, since no request goes through it', async () => {
  const { a, b } = await pair()
  for (let at = 0; at < 120; at++) await post(`${a.daemon.api}/send`, 'junk', { 'x-destination-peer-id': b.self().id })
  expect(b.daemon.inbox).toHaveLength(100)
  expect(await echo(a, b.self())).toBe('hello')
})

test('a plain MCP client lists the tools through its own daemon', async () => {
  const { a, b } = await pair()
  mcpChannel(b).serve([{ name: 'search', description: 'Searches.', run: async () => ({}) }])
  expect(await rawCall(a, b, 'mcp', { method: 'tools/list' })).toMatchObject({
    result: { tools: [{ name: 'search' }] },
  })
  expect(await rawCall(a, b, 'mcp', { id: undefined, method: 'notifications/cancelled' })).toBeNull()
})

test('each way to set it up wrongly has its own error', async () => {
  const { overlay, a, b } = await pair({ cutMs: 300 })
  const at = async (name, options) => ({ id: (await overlay.daemon(name, options)).key, routes: [] })
  await expect(echo(a, await at('other port', { tcpPort: 7001 }))).rejects.toThrow(/refused.*tcp_port/)
  await expect(echo(a, await at('no router', { hasRouter: false }))).rejects.toThrow(/no response.*router_addr/)
  await expect(echo(a, { id: '../send', routes: [] })).rejects.toThrow('not on AXL')
  await expect(axlMesh(b.daemon)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('EADDRINUSE'),
  })
  const nowhere = { api: `http://127.0.0.1:${await freePort()}`, routerPort: 0 }
  await expect(axlMesh(nowhere)).rejects.toMatchObject({ name: 'Mesh.AxlDaemonError' })
})

test('a failure inside HTTP 200 is a failure, and a dial that never ends can be given up', async () => {
  const { a, b } = await pair()
  await b.stop()
  await expect(echo(a, b.self())).rejects.toThrow('failed to contact router')
  const nobody = { id: 'ab'.repeat(32), routes: [] }
  await expect(a.request(nobody, 'echo', new Uint8Array(), { signal: AbortSignal.timeout(200) })).rejects.toThrow()
})

test('the router answers whatever the daemon brings it, and no web page', async () => {
  const { a, b } = await pair()
  const url = `http://127.0.0.1:${b.daemon.routerPort}/route`
  const params = fc.record({ version: fc.constant(1), from: fc.string(), ticket: fc.uuid(), request: fc.jsonValue() })
  const routed = fc.record({
    service: fc.constantFrom('scholar-swarm', 'mcp', 'other'),
    from_peer_id: fc.constantFrom(truncatedId(a.self().id), ''),
    request: fc.oneof(fc.jsonValue(), fc.record({ id: fc.nat(), params })),
  })
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), routed.map(JSON.stringify)), async (body) => {
      const { response, error } = await (await post(url, body)).json()
      expect(error ? response : response.result.state).toBe(error ? null : 'refused')
    }),
    { numRuns: 200, examples: [[' '.repeat(2 * maxJsonBytes)]] },
  )
  expect((await post(url, '{}', { origin: 'http://page.example' })).status).toBe(404)
  expect(await echo(a, b.self())).toBe('hello')
})

// Six linked daemons, as API_PORT:ROUTER_PORT on loopback, with commas between them.
const live = process.env.SCHOLAR_SWARM_TEST_AXL?.split(',').map((ports) => ports.split(':').map(Number))
function liveDaemons() {
  const names = []
  return {
    join(name) {
      if (!names.includes(name)) names.push(name)
      const [apiPort, routerPort] = live[names.indexOf(name)]
      return axlMesh({ api: `http://127.0.0.1:${apiPort}`, routerPort })
    },
  }
}

if (live) describeMesh({ describe, test }, 'AXL, live', liveDaemons)

test('a whole bounty runs over live daemons', async ({ skip }) => {
  if (!live) skip('set SCHOLAR_SWARM_TEST_AXL to the ports of six linked AXL daemons')
  await expectAnswered(liveDaemons().join)
})
