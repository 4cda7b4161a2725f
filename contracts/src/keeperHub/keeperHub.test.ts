import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { askId, bountyId } from '@scholar-swarm/sdk'
import { expect, test, vi } from 'vitest'
import { askCastOf } from '../../test/askCast.ts'
import { castOf } from '../../test/cast.ts'
import { call, scratchFolder } from '../../test/chain.ts'
import { keeperHubStandIn, rateLimit } from '../../test/keeperHubStandIn.ts'
import { zeroGChain } from '../../test/zeroGChain.ts'
import { keeperHub } from './index.ts'

const chain = await zeroGChain()
const { deployment } = chain
const poster = await chain.member(10n ** 10n)

async function bed(options = {}) {
  const hub = await keeperHubStandIn(chain)
  const trailPath = join(scratchFolder(), 'trail.jsonl')
  const warn = vi.fn()
  const start = () =>
    chain.member(0n, { relay: keeperHub({ ...hub, deployment, trailPath, retryMs: 1, log: { warn }, ...options }) })
  const cast = castOf(deployment)
  async function post() {
    const terms = cast.terms({ poster: poster.address })
    await poster.ledger.post(terms, call)
    const receipts = cast.goodWork(terms)
    const close = cast.close(terms, receipts)
    return {
      settle: ({ ledger }, how = call) => ledger.settle(terms, receipts, close, how),
      settlement: () => poster.ledger.settlement(bountyId(deployment, terms), call),
    }
  }
  const trail = () => readFileSync(trailPath, 'utf8').trim().split('\n').map(JSON.parse)
  const earned = () => poster.ledger.balance(deployment.token, cast.ada.address, call)
  return { hub, warn, start, post, trail, trailPath, earned, keeper: await start() }
}

const sentBy = async ({ address }) => Number(await chain.rpc.call('eth_getTransactionCount', [address, 'latest']))
const inProgress = [409, { code: 'idempotency_in_progress', retryable: true }]
const busy = [429, { error: 'Too many concurrent executions' }, { 'retry-after': '0' }]

test.each([
  ['at once', []],
  ['after limits, an error and a run in progress', [rateLimit, busy, [502, {}], inProgress]],
  ['when the reply is lost after the broadcast', ['loses the reply']],
  ['when it is unconfirmed, and lands later', ['unconfirmed']],
  ['when it is called failed, yet lands', ['fails, yet lands']],
])('KeeperHub settles %s, in one transaction under one key', async (_, script) => {
  const { hub, post, keeper, trail, earned } = await bed()
  hub.script = [...script]
  const bounty = await post()
  await bounty.settle(keeper)
  await bounty.settle(keeper)
  expect(await earned()).toBe(10_000_000n)
  expect(await sentBy(keeper)).toBe(0)
  expect(hub.sent).toEqual([(await bounty.settlement()).transactions.at(-1).hash])
  expect(new Set(hub.writes.map(({ key, body }) => key + body)).size).toBe(1)
  expect(trail().map(({ event }) => event)).toEqual(['sending', 'accepted', 'ended', 'confirmed'])
})

test.each([
  ['a 202 that failed', { script: ['fails'] }, {}, 1, 'the call is failed'],
  ['a "completed" that the chain does not show', { script: ['lies'] }, {}, 1, 'does not show its effect'],
  ['the monthly limit', { script: [[429, { error: 'Monthly execution limit exceeded' }]] }, {}, 1, 'Monthly'],
  ['a missing wallet', { script: [[422, { code: 'WALLET_NOT_CONFIGURED' }]] }, {}, 1, '422'],
  ['a conflict', { script: [[409, { code: 'idempotency_conflict', retryable: false }]] }, {}, 1, '409'],
  ['an outage', { script: Array(9).fill([503, {}]) }, {}, 5, '503'],
  ['a wrong key', {}, { apiKey: 'kh_wrong' }, 0, 'Invalid Bearer [key]'],
  ['a chain that it does not serve', { chainId: 1 }, {}, 0, 'does not serve chain 16602'],
  ['a call that never ends', { script: ['stuck'] }, { timeoutMs: 500 }, expect.any(Number), 'took over'],
])('after %s the keeper sends directly', async (_, state, options, tries, cause) => {
  const { hub, post, keeper, trail, earned, warn } = await bed(options)
  Object.assign(hub, state)
  await (await post()).settle(keeper)
  expect(await earned()).toBe(10_000_000n)
  expect([await sentBy(keeper), hub.writes.length]).toEqual([1, tries])
  expect(trail().at(-1)).toMatchObject({
    event: 'fell-back',
    function: 'settle',
    cause: expect.stringContaining(cause),
  })
  expect(warn.mock.calls[0][0].err.name).toBe('KeeperHub.Error')
})

test('a failure spares the next call the wait, and a write that needs the wallet is never offered', async () => {
  const { hub, post, keeper, trail } = await bed()
  await keeper.ledger.register(call)
  hub.script = ['fails']
  for (const _ of [1, 2]) await (await post()).settle(keeper)
  expect(hub.writes).toHaveLength(1)
  expect(new Set(trail().map((entry) => entry.function))).toEqual(new Set(['settle']))
})

test.each([true, false])(
  'a restart keeps an open key, and drops a spent one (failures replayed: %s)',
  async (replays) => {
    const stopAt = { warn: () => stopping.abort() }
    let stopping = new AbortController()
    const { hub, post, keeper, start, trailPath, earned } = await bed({ log: stopAt })
    Object.assign(hub, { replaysFailures: replays, script: ['fails', ...Array(5).fill([500, {}])] })
    const bounty = await post()
    await expect(bounty.settle(keeper, stopping)).rejects.toThrow()
    appendFileSync(trailPath, '{"version":1,"event":"ended"')
    stopping = new AbortController()
    await expect(bounty.settle(await start(), stopping)).rejects.toThrow()
    await bounty.settle(await start())
    expect(hub.writes.map(({ key }) => key.slice(-2))).toEqual(['-0', ...Array(6).fill('-1')])

    // Once its keys have expired, the chain still says that there is nothing to do.
    hub.expireKeys()
    await bounty.settle(await start())
    expect([hub.sent.length, await earned()]).toEqual([1, 10_000_000n])
  },
)

test('KeeperHub settles an ask too', async () => {
  const { keeper } = await bed()
  const { domain, termsOf, signed } = askCastOf(deployment, poster.address)
  const terms = termsOf()
  await poster.ledger.asks.post(terms, '', call)
  await keeper.ledger.asks.settle(
    terms,
    [0, 1].map((critic) => signed(domain, terms, { critic, value: '0x01' })),
    call,
  )
  expect((await poster.ledger.asks.state(askId(domain, terms), call)).status).toBe('attested')
  expect(await sentBy(keeper)).toBe(0)
})
