import { SwarmError } from '@scholar-swarm/sdk'
import { describe, expect, test } from 'vitest'
import { addressOf } from '../../../cli/test/scratchHome.ts'
import { nodeSettingsSchema } from '../config/network.ts'
import { openBook } from './book.ts'
import { explainBid } from './bookkeeping.ts'
import { trackCosts } from './costs.ts'
import { openLog } from './logger.ts'
import { operatorPolicy } from './policy.ts'

const token = { address: addressOf(4), symbol: 'pUSD', decimals: 6 }
const engagement = { poster: addressOf(1), critics: [addressOf(2)], token: token.address }
const offer = { claims: 1, priceCap: 4_000_000n, load: 0 }

function operate(table = {}, { prices, decimals = 6, draining = false, role = 'researcher', gwei = [0n] } = {}) {
  const clock = { nowMs: 1e12 }
  const book = openBook(':memory:', () => clock.nowMs)
  const settings = nodeSettingsSchema.parse({ machineHourUsd: 0, ...table })
  const costs = trackCosts({ book, settings, prices, role })
  const self = addressOf(9)
  const chain = { token: { ...token, decimals }, gasPrices: () => gwei.map((each) => each * 10n ** 9n) }
  const own = operatorPolicy({ ...chain, settings, costs, self, role, isDraining: () => draining })
  const policy = { ...own, price: (asked, lot) => own.price(asked, { ...lot, cost: own.cost(lot) }) }
  const complete = async () => ({ text: '', usage: { inputTokens: 1, outputTokens: 1, costUsd: 1 } })
  const { chat } = costs.meterModels({ chat: { id: 'scribe', complete } })
  return { clock, book, costs, policy, chat }
}

describe('a bid', () => {
  test("is the role's own while that covers the costs", () => {
    expect(operate().policy.price(1n, offer)).toBe(1n)
    expect(operate({ searchCostUsd: 0.01 }).policy.price(2_000_000n, offer)).toBe(2_000_000n)
  })

  test('rises to the model and search costs plus the margin', () => {
    // 12,000 tokens at $125 a million, and five searches at $0.10.
    const table = { searchCostUsd: 0.1, marginPercent: 50 }
    const prices = { input: 125, output: 0 }
    expect(operate(table, { prices }).policy.price(1n, offer)).toBe(3_000_000n)
    const other = operate({ ...table, tokenUsd: 2 }, { prices, decimals: 18 })
    expect(other.policy.price(1n, { ...offer, priceCap: 10n ** 19n })).toBe(15n * 10n ** 17n)
  })

  test('counts machine time and gas, and grows with the claims and with reading whole', () => {
    // 40 seconds at $90 an hour, and 8,000 gas at 12,500 gwei of a coin worth $5.
    const { cost } = operate({ machineHourUsd: 90, coinUsd: 5, marginPercent: 0 }, { gwei: [12_500n] }).policy
    expect([{ claims: 1 }, { claims: 17 }, { claims: 1, whole: true }].map(cost)).toEqual([
      1_500_000n,
      2_500_000n,
      4_500_000n,
    ])
  })

  test('follows what the work has really cost, and becomes a pass above the cap', async () => {
    const { book, chat, policy } = operate({ marginPercent: 0 })
    book.noteBid({ bounty: '0x1', task: 1, price: '1', outcome: 'done', why: '' })
    await chat.complete()
    expect(policy.price(1n, offer)).toBe(500_000n)
    expect(policy.price(1n, { ...offer, priceCap: 400_000n })).toEqual({
      pass: 'Its costs and margin come to 0.50 pUSD, and the price cap is 0.40 pUSD.',
    })
  })
})

test('the spending cap stops bids, then calls, and lifts after a day', async () => {
  const { clock, chat, costs, policy } = operate({ dailyCapUsd: 2, searchCostUsd: 0.125 })
  const search = () => costs.meterChannel({ call: async () => 'hits' }).call({}, 'search')
  expect(policy.price(1n, offer)).toBe(750_000n)
  expect(policy.price(1n, { ...offer, load: 3 })).toHaveProperty('pass')
  expect(await search()).toBe('hits')
  await chat.complete()
  await chat.complete()
  await expect(chat.complete()).rejects.toThrow('spending cap')
  await expect(search()).rejects.toThrow('spending cap')
  expect(policy.declines(engagement)).toMatch('spending cap')
  clock.nowMs += 25 * 3_600_000
  expect(policy.declines(engagement)).toBeUndefined()
  expect(operate({ dailyCapUsd: 0 }).policy.declines(engagement)).toBeUndefined()
})

test.each([
  [{}, {}, undefined],
  [{}, { token: addressOf(5) }, /own token/],
  [{ posters: [addressOf(1)], critics: [addressOf(2)] }, {}, undefined],
  [{ posters: [addressOf(3)] }, {}, /this poster/],
  [{ blockedPosters: [addressOf(1)] }, {}, /this poster/],
  [{ critics: [addressOf(2)] }, { critics: [addressOf(2), addressOf(3)] }, /critic 0x3333/],
  [{ critics: [addressOf(2)] }, { critics: [addressOf(2), addressOf(9)] }, undefined],
  [{ blockedCritics: [addressOf(2)] }, {}, /critic 0x2222/],
])('whom a node works with (%#)', (table, change, reason) => {
  expect(operate(table).policy.declines({ ...engagement, ...change })).toEqual(reason && expect.stringMatching(reason))
})

test.each([
  ['planner', 400_000n],
  ['critic', 8000n],
])('a %s declines terms that do not cover its costs, at the lowest recent price of gas', (role, cost) => {
  const { policy } = operate({}, { role, gwei: [1000n, 9000n] })
  const declines = (fee) => policy.declines({ ...engagement, fees: { planner: 0n, critic: 0n, [role]: fee } })
  expect(declines(cost)).toBeUndefined()
  expect(declines(cost / 2n)).toMatch(/^Its costs come to 0\.\d+ pUSD, and the terms assure it of only 0\.\d+ pUSD/)
})

test('a node that is full or draining takes on nothing', () => {
  const { policy } = operate({ concurrency: 2 })
  expect([policy.unavailable(1), policy.unavailable(2)]).toEqual([undefined, 'It has all the work that it can take.'])
  expect(operate({}, { draining: true }).policy.unavailable(0)).toBe('It is shutting down.')
})

test('a lost bid is told why', () => {
  const entry = (price, good, total, score) => ({ worker: addressOf(7), price, good, total, score })
  const own = entry(2_000_000n, 1, 10, 4_000_000n)
  const why = (winner, mine = own) => explainBid({ outcome: 'lost', winner, own: mine || undefined }, token)
  expect(why(entry(900_000n, 0, 0, 1_000_000n))).toBe(
    '0x77777777 won at 0.90, a lower price. A bid under 0.50 would have won.',
  )
  expect(why(entry(2_700_000n, 0, 0, 3_000_000n))).toBe(
    '0x77777777 won at 2.70, on a better record (no record, against 1 of 10 approved). A bid under 1.50 would have won.',
  )
  expect(why(own)).toContain('breaks a tie')
  expect(why(own, null)).toContain('not in the running')
})

test("the log holds an error's fix, and neither its other fields nor a key", async () => {
  const lines = []
  const stream = { write: (line) => lines.push(JSON.parse(line)) }
  const { log } = await openLog({
    node: 'critic',
    level: 'info',
    stacks: false,
    stream,
    env: { EXA_API_KEY: 'sk-12345678' },
  })
  const err = Object.assign(new SwarmError('No.', { fix: 'Mend it.' }), { request: 'the question' })
  log.warn({ cause: 'sk-12345678 is refused', err }, 'a job failed')
  expect(lines).toEqual([
    {
      level: 'warn',
      time: expect.any(String),
      node: 'critic',
      msg: 'a job failed',
      cause: '[secret] is refused',
      fix: 'Mend it.',
    },
  ])
})

test('a terminal is shown an amount in whole tokens only', async () => {
  const lines = []
  const stream = { write: (line) => lines.push(line), isTTY: true }
  const { log } = await openLog({ node: 'critic', level: 'info', stacks: false, stream, env: {} })
  log.info({ amount: '3687', money: '0.003687 pUSD' }, 'paid')
  expect(lines).toEqual([expect.stringMatching(/ paid {2}money=0.003687 pUSD\n$/)])
})

test('a warning keeps a fix that comes with no error', async () => {
  const lines = []
  const stream = { write: (line) => lines.push(JSON.parse(line)) }
  const { log } = await openLog({ node: 'critic', level: 'info', stacks: false, stream, env: {} })
  log.warn({ fix: 'Join again.' }, 'outdated')
  expect(lines).toMatchObject([{ fix: 'Join again.' }])
})
