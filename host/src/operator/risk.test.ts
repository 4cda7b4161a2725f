import { expect, test } from 'vitest'
import { addressOf } from '../../../cli/test/scratchHome.ts'
import { nodeSettingsSchema } from '../config/network.ts'
import { openBook } from './book.ts'
import { withinRisk } from './risk.ts'

function worker(table = {}, playMoney = false) {
  const clock = { nowMs: 1e12 }
  const book = openBook(':memory:', () => clock.nowMs)
  const settings = nodeSettingsSchema.parse(table)
  const price = withinRisk((asked) => asked, { book, settings, playMoney, trusted: () => [addressOf(1)] })
  /** How many of 20 tasks it bids for. */
  const bids = (bounty, ...panel) =>
    Array.from({ length: 20 }, () => price(100n, { priceCap: 100n }, { bounty, critics: panel.map(addressOf) })).filter(
      (bid) => bid === 100n,
    ).length
  async function end(bounty, outcomes, amount) {
    for (const [task, outcome] of outcomes.entries()) book.noteBid({ bounty, task, price: '100', outcome, why: '' })
    book.expectPayment(bounty)
    const ledger = { settlement: async () => ({ closed: true, payouts: [{ agent: 'me', amount }] }) }
    await book.collect(ledger, 'me', {})
    book.closeBids(bounty, '')
  }
  return { clock, bids, end }
}

test('with real money, critics that a worker does not know can cost it 16 tasks a day', async () => {
  const { clock, bids, end } = worker()
  expect([bids('0x1', 2), bids('0x2', 3)]).toEqual([16, 0])
  await end('0x1', Array(16).fill('forfeited'), 0n)
  expect([bids('0x2', 3), bids('0x2', 1, 2), bids('0x2', 1)]).toEqual([0, 0, 20])
  clock.nowMs += 25 * 3_600_000
  expect(bids('0x3', 2)).toBe(16)
})

test('once a bounty ends, only what was won and not paid counts', async () => {
  const { bids, end } = worker({ unpaidTasks: 8 })
  expect(bids('0x1', 2)).toBe(8)
  await end('0x1', ['done', 'done', 'done', 'forfeited', 'lost', 'open'], 150n)
  expect(bids('0x2', 2)).toBe(5)
  await end('0x2', ['lost'], 0n)
  expect(bids('0x3', 2)).toBe(5)
})

test('listed critics are known, and play money has no bound unless one is set', () => {
  expect(worker({ critics: [addressOf(2)] }).bids('0x1', 1, 2, 3)).toBe(20)
  expect([worker({}, true).bids('0x1', 2), worker({ unpaidTasks: 0 }, true).bids('0x1', 2)]).toEqual([20, 0])
})
