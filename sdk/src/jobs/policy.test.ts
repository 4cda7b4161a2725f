import { expect, onTestFinished, test } from 'vitest'
import { plainRoles, testSwarm } from '../testing/index.ts'

const documents = { 'dams.txt': 'Dams store water.', 'tides.txt': 'Tides follow the moon.' }
const { researcher, critic, planner } = plainRoles

async function swarmOf(roles) {
  const swarm = await testSwarm({ roles, documents })
  onTestFinished(swarm.stop)
  return swarm
}

const paid = (result, address) => result.settlement.payouts.find((payout) => payout.address === address)?.amount

test('a worker that declines passes at once, so the auction does not wait for it', async () => {
  const passes = []
  const policy = { declines: () => 'Not for this poster.', onPass: (_, reason) => passes.push(reason) }
  const swarm = await swarmOf({ choosy: { ...researcher, bid: () => 1n, policy }, other: researcher })
  const startedAtMs = swarm.clock.nowMs()
  const { result } = await swarm.research('What do dams store?')
  expect(passes).toEqual(['Not for this poster.'])
  expect(paid(result, swarm.node('choosy').address)).toBeUndefined()
  expect(result.status).toBe('answered')
  expect(swarm.clock.nowMs() - startedAtMs).toBeLessThan(10_000)
})

test('a critic that declines recuses itself, and the rest of the panel decides', async () => {
  const policy = { declines: () => 'Not for this poster.' }
  const swarm = await swarmOf({ first: critic, second: critic, choosy: { ...critic, policy } })
  const events = []
  const { result } = await swarm.research('What do dams store?', {}, { onEvent: (event) => events.push(event) })
  expect(events).toContainEqual({
    type: 'recusal',
    critic: swarm.node('choosy').address,
    reason: 'Not for this poster.',
  })
  expect(result.status).toBe('answered')
})

test('a planner that declines does no work, and one that is only busy serves terms that are in escrow', async () => {
  const declining = await swarmOf({ planner: { ...planner, policy: { declines: () => 'No.' } } })
  expect((await declining.research('What do dams store?')).result.status).toBe('expired')
  const busy = await swarmOf({ planner: { ...planner, policy: { unavailable: () => 'Busy.' } } })
  expect((await busy.research('What do dams store?')).result.status).toBe('answered')
})

test('the policy sets the price and the load, and hears how each bid fared', async () => {
  const records = {}
  const watch = (name, policy) => ({ ...policy, onChange: (_, bids) => Object.assign(records, { [name]: bids }) })
  const unavailable = (load) => (load >= 1 ? 'Full.' : undefined)
  const swarm = await swarmOf({
    cheap: { ...researcher, bid: () => 1n, policy: watch('cheap', { price: () => 1000n, unavailable }) },
    dear: { ...researcher, policy: watch('dear') },
  })
  await swarm.research('What do dams store?; What do tides follow?')
  expect(records.cheap).toMatchObject([{ task: 1, price: 1000n, outcome: 'done', approved: 1, asked: 2 }])
  expect(records.dear).toMatchObject([
    {
      task: 1,
      outcome: 'lost',
      winner: { worker: swarm.node('cheap').address, price: 1000n },
      own: { price: 4375000n },
    },
    { task: 2, outcome: 'done' },
  ])
})

const priceOf = async (swarm, request) => {
  const { result } = await swarm.research('What do dams store?', request)
  return result.settlement.payouts.find(({ role }) => role === 'researcher')?.amount
}

test('a role that asks for a share of the cap follows its costs, and one that wants more is offered the whole cap', async () => {
  const policy = { cost: () => 1000n }
  const sharing = await swarmOf({ one: { ...researcher, bid: ({ priceCap }) => priceCap / 3n, policy } })
  expect(await priceOf(sharing, { budget: 500_000_000n })).toBe(await priceOf(sharing, { budget: 5_000_000n }))
  const bid = ({ priceCap }) => (priceCap >= 1_000_000n ? 1_000_000n : undefined)
  expect(await priceOf(await swarmOf({ one: { ...researcher, bid, policy } }))).toBe('500000')
})

test('a task that costs more than its cap is passed, and the poster hears what budget would do', async () => {
  const swarm = await swarmOf({ dear: { ...researcher, bid: () => undefined, policy: { cost: () => 8_750_000n } } })
  const events = []
  const { result } = await swarm.research('What do dams store?', {}, { onEvent: (event) => events.push(event) })
  expect(events.find(({ type }) => type === 'notice').message).toContain('A budget 2 times as large would cover it.')
  expect(result.settlement.refund).toBe('50000000')
})
