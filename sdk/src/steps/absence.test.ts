import { expect, onTestFinished, test } from 'vitest'
import { pause } from '../ports/clock.ts'
import { plainRoles, testSwarm } from '../testing/index.ts'

const minute = 60_000
const everyone = ['poster', 'librarian', 'researcher', 'critic', 'synthesizer', 'planner']
const critic = { ...plainRoles.critic, answer: async () => ({ value: true, claims: ['c1'], reason: '' }) }
const ask = { format: { type: 'bool' } }

/** Posts a private bounty of an hour, and stops some nodes dead when the swarm is about to make its nth delivery. */
async function interrupt(names, nth, request = {}) {
  const due = Promise.withResolvers()
  let left = nth
  let isHalted = false
  const intercept = async ({ service }, deliver) => {
    if (service !== 'deliver' || --left > 0 || isHalted) return deliver()
    due.resolve()
    throw new Error('Lost.')
  }
  const swarm = await testSwarm({
    roles: { critic },
    documents: { dams: 'Dams store water.' },
    intercept,
    patienceMs: 0,
  })
  onTestFinished(swarm.stop)
  const wait = (ms) => swarm.clock.drive(pause(swarm.clock, ms, new AbortController().signal))
  const posted = await swarm.clock.drive(swarm.post('What do dams store?', { private: true, ...request }))
  await swarm.clock.drive(due.promise)
  for (const name of names) swarm.halt(name)
  isHalted = true
  return { ...swarm, ...posted, wait }
}

const moments = [
  [1, 40],
  [4, 1],
  [8, 55],
  [12, 11],
  [22, 1],
]

test.each(moments)(
  'a poster that leaves with its documents at delivery %i is waited for, for %i minutes',
  async (nth, minutes) => {
    const swarm = await interrupt(['poster', 'librarian'], nth)
    await swarm.wait(minutes * minute)
    for (const name of ['poster', 'librarian']) await swarm.clock.drive(swarm.start(name))
    const { result } = await swarm.clock.drive(swarm.finished)
    expect([result.status, result.notices]).toEqual(['answered', []])
  },
)

test.each(moments)('an ask whose whole swarm stops at delivery %i resumes after %i minutes', async (nth, minutes) => {
  const swarm = await interrupt(everyone, nth, { ask })
  await swarm.wait(minutes * minute)
  for (const name of everyone) await swarm.clock.drive(swarm.start(name, { holdsWhileDown: true }))
  expect((await swarm.clock.drive(swarm.finished)).result.ask.status).toBe('attested')
})

test('a critic that was away when the planner settled an ask hears of it from the asker', async () => {
  const tamper = (turn, honest) => {
    honest(turn)
    if (turn.docket.first('consent') && swarm.node('critic').mesh) swarm.halt('critic')
  }
  const roles = { critic, planner: { ...plainRoles.planner, tamper } }
  const swarm = await testSwarm({ roles, documents: { dams: 'Dams store water.' } })
  onTestFinished(swarm.stop)
  const { finished } = await swarm.clock.drive(swarm.post('What do dams store?', { ask }))
  await swarm.clock.drive(pause(swarm.clock, minute, new AbortController().signal))
  expect((await swarm.clock.drive(swarm.start('critic').then(() => finished))).result.ask.status).toBe('attested')
})

test('a bounty whose poster never comes back is closed before its deadline, and costs nothing', async () => {
  const swarm = await interrupt(['poster', 'librarian'], 12)
  await swarm.wait(60 * minute - 1000)
  expect(await swarm.node('critic').ledger.settlement(swarm.bounty, {})).toMatchObject({
    closed: true,
    refund: 50_000_000n,
  })
})
