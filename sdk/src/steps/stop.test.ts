import { expect, onTestFinished, test } from 'vitest'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { pause } from '../ports/clock.ts'
import { plainRoles, testSwarm } from '../testing/index.ts'

const never = () => new AbortController().signal
const budget = 50_000_000n

/** The plan takes ten seconds, and the research five minutes. */
async function begin(request = {}, planner = {}) {
  const after =
    (ms, work) =>
    (...args) =>
      sleep(ms).then(() => work(...args))
  const roles = {
    planner: { role: 'planner', plan: after(10_000, plainRoles.planner.plan), ...planner },
    researcher: { ...plainRoles.researcher, research: after(300_000, plainRoles.researcher.research) },
  }
  const swarm = await testSwarm({ roles, documents: { dams: 'Dams hold water.' }, patienceMs: 0 })
  onTestFinished(swarm.stop)
  const sleep = (ms) => pause(swarm.clock, ms, never())
  const told = { events: [], waits: [] }
  const watcher = { onEvent: ({ type }) => told.events.push(type), onWaits: (waits) => told.waits.push(waits) }
  const { bounty, finished } = await swarm.clock.drive(swarm.post('dams', { private: true, ...request }, watcher))
  const startMs = swarm.clock.nowMs()
  async function end() {
    const { result, bundle } = await swarm.clock.drive(finished)
    expect((await verifyBundle(bundle)).faults).toEqual([])
    const paid = result.settlement.payouts.map(({ role }) => role).sort()
    return { ...result, paid, seconds: (swarm.clock.nowMs() - startMs) / 1000 }
  }
  return { ...swarm, told, end, wait: (ms) => swarm.clock.drive(sleep(ms)), stopIt: () => swarm.stopBounty(bounty) }
}

test('a bounty that is stopped before any award is refunded whole, and does not say that the sources are silent', async () => {
  const swarm = await begin()
  swarm.stopIt()
  const { status, stopped, report, settlement, seconds } = await swarm.end()
  expect([status, stopped, settlement.refund, seconds]).toEqual(['expired', true, `${budget}`, 0])
  expect(report.markdown).toContain('The poster stopped this bounty. The research could not be completed')
})

test.each([false, true])(
  'awarded work is finished and paid, and no report is bought (restart: %s)',
  async (restarts) => {
    const swarm = await begin()
    await swarm.wait(60_000)
    if (restarts) swarm.halt('planner')
    swarm.stopIt()
    swarm.stopIt()
    if (restarts) {
      swarm.halt('poster')
      for (const name of ['poster', 'planner']) await swarm.clock.drive(swarm.start(name))
    }
    const { status, stopped, paid, report, settlement } = await swarm.end()
    expect([status, stopped, settlement.state]).toEqual(['partial', true, 'closed'])
    expect(paid).toEqual(['critic', 'planner', 'researcher'])
    expect(report.markdown).toMatch(/The poster stopped this bounty\..*Dams hold water/s)
    expect(swarm.told.events.filter((type) => type === 'stopped')).toHaveLength(1)
  },
)

test('the critics acknowledge no award of a planner that ignores the stop', async () => {
  const tamper = (turn, honest) => {
    const deaf = { get: (docket, name) => (name === 'first' ? first : (docket[name]?.bind?.(docket) ?? docket[name])) }
    const { docket } = turn
    const first = (type, where) => (type === 'stop' ? undefined : docket.first(type, where))
    turn.docket = new Proxy(docket, deaf)
    honest(turn)
  }
  const swarm = await begin({}, { tamper })
  swarm.stopIt()
  expect((await swarm.end()).settlement).toMatchObject({ state: 'closed', refund: `${budget}` })
  expect(swarm.told.events).toContain('void')
})

test('a stop does not wait out the window of a dead worker that had no rival', async () => {
  const swarm = await begin()
  await swarm.wait(20_000)
  swarm.halt('researcher')
  swarm.stopIt()
  expect((await swarm.end()).seconds).toBeLessThan(120)
})

test('an ask cannot be stopped', async () => {
  const swarm = await begin({ ask: { format: { type: 'bool' } } })
  expect(swarm.stopIt).toThrow('An ask cannot be stopped')
})

test('a watcher hears of a long wait, and that it is over', async () => {
  const swarm = await begin()
  await swarm.end()
  expect(swarm.told.waits).toMatchObject([[{ agents: [swarm.node('researcher').address], to: 'hand in task 1' }], []])
})
