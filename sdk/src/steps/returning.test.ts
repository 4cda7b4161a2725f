import { expect, onTestFinished, test } from 'vitest'
import { pause } from '../ports/clock.ts'
import { plainRoles, testSwarm } from '../testing/index.ts'

const agents = ['planner', 'researcher', 'critic', 'synthesizer', 'librarian']
const request = { durationSeconds: 120, graceSeconds: 60 }

/** Posts a bounty, and takes the poster away before the plan is made and until long after the bounty has expired. */
async function postAndLeave(roles = {}, more = {}) {
  const gone = Promise.withResolvers()
  const plan = (...args) => gone.promise.then(() => plainRoles.planner.plan(...args))
  const swarm = await testSwarm({
    roles: { ...roles, planner: { ...plainRoles.planner, plan, ...roles.planner } },
    documents: { 'dams.txt': 'Dams store water.' },
    patienceMs: 0,
  })
  onTestFinished(swarm.stop)
  const wait = (ms) => swarm.clock.drive(pause(swarm.clock, ms, new AbortController().signal))
  const { bounty, finished } = await swarm.clock.drive(swarm.post('What do dams store?', { ...request, ...more }))
  await wait(100)
  swarm.halt('poster')
  gone.resolve()
  await wait(600_000)
  return { swarm, bounty, finished, wait }
}

test('a poster that returns after the deadline gets its whole report', async () => {
  const { swarm, finished } = await postAndLeave()
  const { result } = await swarm.clock.drive(swarm.start('poster').then(() => finished))
  expect(result).toMatchObject({ status: 'answered', report: { sentences: [{ text: 'Dams store water.' }] } })
})

test('until then, paid agents keep neither the key nor the plain text of a private bounty, even across a restart', async () => {
  const { swarm, bounty, finished } = await postAndLeave({}, { private: true })
  for (const name of ['planner', 'researcher', 'critic', 'synthesizer']) {
    const { journal, runtime } = swarm.node(name)
    expect(journal.read(bounty).join()).not.toMatch(/store water|"type":"key"/)
    expect(runtime.sessions.get(bounty).docket.readable).toBe(false)
    swarm.halt(name)
    await swarm.clock.drive(swarm.start(name))
  }
  const { result } = await swarm.clock.drive(swarm.start('poster').then(() => finished))
  expect(result).toMatchObject({ status: 'answered', report: { sentences: [{ text: 'Dams store water.' }] } })
})

test('it does not give up while the chain shows a close that the agents have yet to hand over', async () => {
  const { swarm, finished, wait } = await postAndLeave()
  for (const name of agents) swarm.halt(name)
  await swarm.clock.drive(swarm.start('poster'))
  await wait(600_000)
  await swarm.clock.drive(swarm.start('planner'))
  expect((await swarm.clock.drive(finished)).result.status).toBe('answered')
})

test('it is told what happened, and not what it seems like while messages are missing', async () => {
  const { swarm, bounty, finished, wait } = await postAndLeave()
  for (const name of ['planner', 'critic']) swarm.halt(name)
  await swarm.clock.drive(swarm.start('poster'))
  const events = []
  swarm.follow(bounty, { onEvent: ({ type }) => events.push(type) })
  await wait(30_000)
  await swarm.clock.drive(swarm.start('critic').then(() => finished))
  expect(events).toEqual(['posted', 'task', 'task', 'award', 'work', 'verdict', 'award', 'work', 'verdict'])
})

test('with no close, it gets the approved claims from those who hold them', async () => {
  const tamper = (turn, honest) => turn.docket.first('ballot') || honest(turn)
  const { swarm, finished } = await postAndLeave({ planner: { tamper } })
  const { result } = await swarm.clock.drive(swarm.start('poster').then(() => finished))
  expect(result).toMatchObject({ status: 'partial', claims: [{ verdict: 'approved' }] })
})

test('if nothing was done, it takes its money back', async () => {
  const { swarm, finished } = await postAndLeave({ planner: { tamper() {} } })
  const { result } = await swarm.clock.drive(swarm.start('poster').then(() => finished))
  expect(result).toMatchObject({ status: 'expired', settlement: { refund: '50000000' } })
})
