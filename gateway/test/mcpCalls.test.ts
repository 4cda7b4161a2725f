// The tools, the guards and the home's history, over a swarm that only notes what it is paid for.
import { randomBytes } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { InputError } from '@scholar-swarm/sdk'
import { testSwarm } from '@scholar-swarm/sdk/testing'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openHistory } from '../../host/src/history/history.ts'
import { archive } from '../../host/src/home/archive.ts'
import { webLibrary, wikipedia } from '../../providers/src/web/index.ts'
import { hastyLog } from '../../providers/test/hastyLog.ts'
import { wikipediaStandIn } from '../../providers/test/searchServices.ts'
import { status } from '../../providers/test/site.ts'
import { askingOf } from '../src/callers/asking.ts'
import { bountiesIn } from '../src/callers/bounties.ts'
import { postingOf } from '../src/callers/posting.ts'
import { gatewayApp } from '../src/http/app.ts'
import { mcpServer } from '../src/mcp/server.ts'
import { standingSchema } from '../src/mcp/watch.ts'

const question = 'Did the Harrow bridge open in 1931?'
const inputs = { research: { question }, ask: { question, format: { type: 'bool' } } }
const risk = { chance: 0.12, message: 'Risk of no answer: about 12%.' }
const nothing = () => {}

function aHome() {
  const home = mkdtempSync(join(tmpdir(), 'mcp-'))
  onTestFinished(() => rmSync(home, { recursive: true, force: true }))
  const paid = []

  /** `opening` and `reading` hold up the start of the swarm, and a posting before it is admitted. */
  async function serve({
    name = 'mcp-1',
    opening = undefined,
    reading = nothing,
    docs = [],
    caller = undefined,
    check = nothing,
  } = {}) {
    const stack = new AsyncDisposableStack()
    const history = openHistory(stack, { home, scope: 'embedded', durable: false })
    async function post(order, { admit }) {
      await reading()
      const filing = await admit(order.budget)
      const id = `0x${randomBytes(32).toString('hex')}`
      paid.push(id)
      const shown = {
        id,
        status: 'running',
        question: order.question,
        postedAtMs: Date.now(),
        documents: [],
        names: {},
        ask: order.ask && { warnings: [], format: order.ask.format, risk },
      }
      history.tell(history.begin({ ...filing, shown }), { type: 'posted', bounty: id, critics: [] })
      return { shown }
    }
    const service = {
      history,
      signal: new AbortController().signal,
      check: (order) => order,
      withinCaps: nothing,
      post,
      ask: post,
    }
    const posting = postingOf({
      ...{ name, caller, service, usual: { docs }, notices: [], posted: () => history.records.ofGateway(name) },
      sources: { check: nothing, editionOf: () => '', store: () => ({ names: [] }) },
      ...{ uploads: { remove: nothing }, oldPayments: { requireOwnFunds: nothing }, cap: { require: nothing } },
    })
    const gateway = {
      ...posting,
      ...askingOf(service, posting),
      bounties: bountiesIn(service),
      token: { decimals: 6 },
      describe: () => ({}),
    }
    const open = async () => (await opening) ?? gateway
    const [near, far] = InMemoryTransport.createLinkedPair()
    const client = new Client({ name: 'test', version: '1' })
    await mcpServer({ gateway: open, check, warn: console.error }).connect(far)
    await client.connect(near)
    const stop = () => client.close().then(() => stack.disposeAsync())
    onTestFinished(stop)
    const call = (tool, input = {}, options = {}) =>
      client.callTool({ name: tool, arguments: input }, undefined, options)
    const pay = (tool, more = {}, options = {}) => call(tool, { ...inputs[tool], waitSeconds: 0, ...more }, options)
    return { call, pay, history, stop, client, gateway, sent: vi.spyOn(far, 'send') }
  }
  return { serve, paid, home }
}

test('an ask that is still running tells its risk of no answer', async () => {
  const { structuredContent, content } = await (await aHome().serve()).pay('ask')
  expect([structuredContent.news[0], content[0].text]).toEqual([risk.message, expect.stringContaining(risk.message)])
})

describe.each(['research', 'ask'])('%s', (tool) => {
  test('pays once when it is made again, also after a restart under another name, until it has a new key', async () => {
    const { serve, paid } = aHome()
    const first = await serve()
    const [, again] = await Promise.all([first.pay(tool), first.pay(tool, { full: true })])
    expect(again.structuredContent).toMatchObject({
      bounty: paid[0],
      note: expect.stringContaining('nothing more was paid'),
    })
    expect(again.content[0].text).toContain(again.structuredContent.note)
    await first.pay(tool, { idempotencyKey: 'second' })
    await first.stop()

    const next = await serve({ name: 'mcp-2' })
    expect((await next.pay(tool)).structuredContent.bounty).toBe(paid[0])
    expect((await next.pay(tool, { idempotencyKey: 'second' })).structuredContent.bounty).toBe(paid[1])
    expect(paid).toHaveLength(2)
  })

  test('keeps to waitSeconds while the swarm starts, and the next call gets the same bounty', async () => {
    const { serve, paid } = aHome()
    const opening = Promise.withResolvers()
    const { pay } = await serve({ opening: opening.promise })
    const early = await pay(tool, { waitSeconds: 0.01 })
    expect(early.structuredContent.error).toMatchObject({
      name: 'Gateway.StillStarting',
      fix: expect.stringContaining('again'),
    })
    opening.resolve()
    expect([(await pay(tool)).structuredContent.bounty]).toEqual(paid)
  })

  test.each(['opening', 'reading'])('pays nothing and sends nothing once it is cancelled while %s', async (stage) => {
    const { serve, paid } = aHome()
    const held = Promise.withResolvers()
    const { pay, client, sent } = await serve(
      stage === 'opening' ? { opening: held.promise } : { reading: () => held.promise },
    )
    const giveUp = new AbortController()
    const call = pay(tool, {}, { signal: giveUp.signal, onprogress: nothing })
    await client.ping()
    giveUp.abort()
    await expect(call).rejects.toThrow()
    await client.ping()
    sent.mockClear()
    held.resolve()
    await new Promise(setImmediate)
    expect([paid, sent.mock.calls]).toEqual([[], []])
    expect([(await pay(tool)).structuredContent.bounty]).toEqual(paid)
  })
})

test('a retry takes over the posting of a call that was cancelled, and hears if it is refused', async () => {
  const { serve, paid } = aHome()
  for (const refusal of [new InputError('Unreadable.', { fix: 'Mend it.' }), undefined]) {
    const held = Promise.withResolvers()
    const reading = vi.fn(() => held.promise)
    const { pay, stop } = await serve({ reading })
    await expect(pay('research', {}, { timeout: 20 })).rejects.toThrow(/timed out/)
    const retry = pay('research')
    await new Promise(setImmediate)
    if (refusal) held.reject(refusal)
    else held.resolve()
    expect((await retry).structuredContent).toMatchObject(
      refusal ? { error: { fix: 'Mend it.' } } : { bounty: paid[0] },
    )
    expect(reading).toHaveBeenCalledOnce()
    await stop()
  }
})

test('two servers of a home that get the same call at once pay once', async () => {
  const { serve, paid } = aHome()
  const held = Promise.withResolvers()
  const [slow, quick] = [await serve({ reading: () => held.promise }), await serve({ name: 'mcp-2' })]
  const late = slow.pay('research')
  await new Promise(setImmediate)
  await quick.pay('research')
  held.resolve()
  expect((await late).structuredContent.error.name).toBe('Gateway.Busy')
  expect([(await slow.pay('research')).structuredContent.bounty]).toEqual(paid)
})

test('a start that takes long sends rising progress', async () => {
  const { pay, client } = await aHome().serve({ opening: new Promise(nothing) })
  vi.useFakeTimers()
  onTestFinished(vi.useRealTimers)
  const heard = []
  const call = pay('research', { waitSeconds: 12 }, { onprogress: (each) => heard.push(each) })
  await client.ping()
  await vi.advanceTimersByTimeAsync(30_000)
  expect((await call).isError).toBe(true)
  expect(heard).toMatchObject([0, 1].map((progress) => ({ progress, message: expect.stringContaining('Starting') })))
})

test("another caller's request, one on other sources, a fresh ask and one that is forgotten or old are paid for", async () => {
  const { serve, paid } = aHome()
  const { pay, history } = await serve()
  await pay('research')
  await (await serve({ caller: 'alice' })).pay('research')
  await (await serve({ name: 'mcp-2', docs: ['other'] })).pay('research')
  for (const fresh of [false, true, true]) await pay('ask', { fresh })
  expect(paid).toHaveLength(5)

  history.records.forget(history.find(paid[0]))
  expect(history.find(paid[0]).idempotency).toEqual({ key: '', request: '' })
  await pay('research')
  history.fail(history.find(paid[5]), 'The planner left.')
  expect((await pay('research')).content[0].text).toContain(paid[5])
  vi.setSystemTime(Date.now() + 3_600_000)
  onTestFinished(vi.useRealTimers)
  await pay('research')
  expect(paid).toHaveLength(7)
})

test.each([
  ['a fresh ask', 'ask', { fresh: true }, {}, 2],
  ['a bounty that was stopped', 'research', {}, { stopped: true }, 2],
  ['a bounty whose searches were refused', 'research', {}, { unread: { sources: ['arXiv'], search: 'refused' } }, 2],
  ['a bounty that expired', 'research', {}, { status: 'expired' }, 2],
  ['a bounty that was answered', 'research', {}, {}, 1],
])('%s is given to a retry, and is paid for anew after five minutes or not', async (_, tool, input, end, times) => {
  const { serve, paid } = aHome()
  const { pay, history } = await serve()
  await pay(tool, input)
  history.end(history.find(paid[0]), { status: 'answered', question, settlement: { payouts: [] }, ...end })
  await pay(tool, input)
  expect(paid).toHaveLength(1)
  vi.setSystemTime(Date.now() + 300_000)
  onTestFinished(vi.useRealTimers)
  await pay(tool, input)
  expect(paid).toHaveLength(times)
})

test('whoever tries a failed bounty again is told where its budget may be', async () => {
  const { serve, paid } = aHome()
  const { pay, call, history } = await serve()
  await pay('research')
  history.fail(history.find(paid[0]), 'The chain did not answer.')
  for (const { structuredContent } of [await pay('research'), await call('follow_bounty', { bounty: paid[0] })])
    expect(structuredContent.error.fix).toMatch(new RegExp(`may be in escrow.*bounties refund ${paid[0].slice(0, 10)}`))
  expect(paid).toHaveLength(1)
})

test('a bounty whose searches were refused says so over MCP and HTTP', async () => {
  const wiki = await wikipediaStandIn([], { failures: Array(9).fill(status(429, { 'retry-after': '600' })) })
  const library = webLibrary({ services: [wikipedia({ baseUrl: wiki.url, log: hastyLog() })] })
  onTestFinished(() => library.close())
  const swarm = await testSwarm({ roles: { librarian: { role: 'librarian', library } }, patienceMs: 60_000 })
  onTestFinished(swarm.stop)
  const finished = await swarm.research(question)
  const { bounty } = finished.result

  const { serve, home } = aHome()
  vi.stubEnv('SCHOLAR_SWARM_HOME', home)
  onTestFinished(vi.unstubAllEnvs)
  await archive(home, finished)
  const { call, history, gateway } = await serve()
  history.end(history.begin({ key: 'refused', bounty, shown: { id: bounty, names: {} } }), finished.result)
  const app = gatewayApp({
    gateway,
    otherRoutesOf: () => [],
    webApp: { assets: {} },
    token: 't',
    callers: [],
    origins: [],
  })
  const headers = { host: 'localhost', authorization: 'Bearer t' }
  const get = (path = '') => app.request(`/v1/bounties/${bounty}${path}`, { headers })

  const replies = [await call('follow_bounty', { bounty }), await call('get_report', { bounty })]
  const texts = replies.flatMap(({ content, structuredContent }) => [content[0].text, structuredContent.report])
  for (const path of ['/result', '/files/report.md', '/files/report.html']) texts.push(await (await get(path)).text())
  for (const text of texts) {
    expect(text).toContain('Searches were refused by')
    expect(text).not.toContain('found in the sources')
  }
  expect((await (await get()).json()).unread).toMatchObject({ sources: ['Wikipedia'], search: 'refused' })
})

test("a failed bounty's id, news and cause are in both the text and the structure", async () => {
  const { serve, paid } = aHome()
  const { pay, call, history } = await serve()
  await pay('research')
  history.fail(history.find(paid[0]), 'The planner left.')
  const { isError, content, structuredContent } = await call('follow_bounty', { bounty: paid[0] })
  const { bounty, news, error } = standingSchema.strict().parse(structuredContent)
  expect([isError, bounty, news.length, error.message]).toEqual([
    true,
    paid[0],
    2,
    expect.stringContaining('The planner left.'),
  ])
  for (const part of [bounty, ...news, ...Object.values(error)]) expect(content[0].text).toContain(part)
})

test('a list comes in bounded pages that make the whole', async () => {
  const { serve, paid } = aHome()
  const { pay, call } = await serve()
  for (let at = 0; at < 10; at++) await pay('research', { question: `${at} ${'word '.repeat(380)}` })
  const page = async (more) => (await call('list_bounties', { limit: 100, ...more })).structuredContent
  const pages = [await page({})]
  while (pages.at(-1).next) pages.push(await page({ from: pages.at(-1).next }))
  expect(Math.max(...pages.map(({ bounties }) => JSON.stringify(bounties).length))).toBeLessThanOrEqual(8001)
  expect(pages.flatMap(({ bounties }) => bounties)).toEqual((await page({ full: true })).bounties)
  expect(pages.flatMap(({ bounties }) => bounties.map(({ bounty }) => bounty)).sort()).toEqual(paid.sort())
})

test('a check gives every verdict, and cuts long quotes unless it is told not to', async () => {
  const claims = Array.from({ length: 100 }, (_, id) => ({ id, claim: 'It opened.', source: '収入😀'.repeat(500) }))
  const results = claims.map(({ id, source }) => ({ id, verdict: 'supported', reason: 'It says so.', quote: source }))
  const { call } = await aHome().serve({ check: async () => ({ engine: 'lexical', results }) })
  const brief = (await call('check_claims', { claims })).structuredContent
  const texts = brief.results.map(({ reason, quote }) => reason + quote).join('')
  expect(brief).toMatchObject({
    results: results.map(({ quote, ...kept }) => kept),
    note: expect.stringContaining('full'),
  })
  expect([Buffer.byteLength(texts) <= 24_000, texts.isWellFormed()]).toEqual([true, true])
  expect((await call('check_claims', { claims, full: true })).structuredContent.results).toEqual(results)
})
