// Early ends, honest and not, on the real contracts.
import { plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { signMessage, toEnvelope } from '../../../sdk/src/protocol/message.ts'
import { payNobody, usurp } from '../../../sdk/src/testing/simulatedCast.ts'
import { arena, budget, call, fees, panelOf } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees
const answer = async () => ({ value: true, claims: ['c1'], reason: '' })

/** Posts a bounty whose first finding is approved at once. Its planner then thinks for five minutes. */
async function begin({ roles = {}, ask = undefined, ...options } = {}) {
  const followUp = () => new Promise((resolve) => swarm.clock.after(300_000, () => resolve([])))
  const thinking = { ...plainRoles.planner, followUp, ...roles.planner }
  const swarm = await open({ roles: { ...roles, planner: thinking }, patienceMs: 50, ...options })
  const { bounty, finished } = await swarm.clock.drive(swarm.post('dams', { budget, graceSeconds: 3600, ask }))
  await swarm.wait(1000)
  const { ledger } = swarm.node('poster')
  const [terms] = await ledger.bounties({ poster: swarm.node('poster').address }, call)
  /** Gives notice, as the poster by default, behind everyone's back, and tries for the refund once it has run out. */
  async function grab(by = ledger) {
    await by.exit(terms, call)
    await swarm.wait(125_000)
    return ledger.refund(terms, call)
  }
  return { ...swarm, bounty, grab, end: async () => (await swarm.clock.drive(finished)).result }
}

test("a dead planner's bounty ends by notice, and it earns by the research alone", async () => {
  const swarm = await begin()
  swarm.halt('planner')
  expect(await swarm.end()).toMatchObject({ status: 'partial', absent: 'planner', settlement: { state: 'closed' } })
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: ballot(), synthesizer: 0n })
  expect(await swarm.record('planner', 'planner')).toMatchObject({ good: 0, total: 0 })
  expect((await swarm.record('researcher', 'researcher')).good).toBeGreaterThan(0)
})

test('a sole critic that ends a bounty by itself leaves an approved worker the time to claim', async () => {
  const swarm = await begin({ roles: { planner: { tamper: payNobody } }, tamperPoster: payNobody })
  const { ledger } = swarm.node('critic')
  swarm.halt('critic')
  await swarm.grab(ledger)
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: ballot() })
})

test('an ask whose critic dies after the close is refunded by notice', async () => {
  const critic = { ...plainRoles.critic, answer: () => new Promise(() => {}) }
  const swarm = await begin({ roles: { critic }, ask: { format: { type: 'bool' } } })
  await swarm.wait(310_000)
  swarm.halt('critic')
  const haltedAtMs = swarm.clock.nowMs()
  const { ask, absent, settlement } = await swarm.end()
  expect([ask.status, absent, settlement.state]).toEqual(['unanswered', undefined, 'closed'])
  expect(swarm.clock.nowMs() - haltedAtMs).toBeLessThan(360_000)
})

test("an ask whose critic is dead ends by notice, and the panel's share comes back too", async () => {
  const swarm = await begin({ ask: { format: { type: 'bool' } } })
  swarm.halt('critic')
  const { absent, settlement } = await swarm.end()
  expect([absent, settlement.state]).toEqual(['critics', 'closed'])
  expect(settlement.payouts.map(({ role }) => role).sort()).toEqual(['critic', 'planner', 'researcher'])
})

test('an asker that has seen the evidence can bury the answer neither by a notice nor by a stop', async () => {
  const swarm = await begin({ roles: panelOf({ answer }, { answer }, { answer }), ask: { format: { type: 'bool' } } })
  const about = { wallet: swarm.node('poster').wallet, network: swarm.reader.network, bounty: swarm.bounty }
  const session = swarm.node('planner').runtime.sessions.get(swarm.bounty)
  session.receive({ envelopes: [toEnvelope(signMessage(about, { body: { type: 'stop' } }))] })
  expect(session.docket.all('stop')).toEqual([])
  await expect(swarm.grab()).rejects.toMatchObject({ name: 'Chain.TooEarly' })
  expect((await swarm.end()).ask.status).toBe('attested')
})

test('a poster that gives notice before it tells anyone of its bounty is done no work until that is void', async () => {
  const swarm = await open({ patienceMs: 50 })
  const { ledger } = swarm.node('poster')
  const { post } = ledger
  ledger.post = async (terms, posting) => {
    await post(terms, posting)
    await ledger.exit(terms, call)
  }
  // The objection is slow to be mined.
  const critic = swarm.node('critic').ledger
  const { object } = critic
  critic.object = () => Promise.reject(new Error('The chain is busy.'))
  const { bounty, finished } = await swarm.clock.drive(swarm.post('dams', { budget, graceSeconds: 3600 }))
  await swarm.wait(20_000)
  expect(swarm.node('planner').runtime.sessions.get(bounty)?.docket.all('work')).toEqual([])
  critic.object = object
  expect((await swarm.clock.drive(finished)).result.status).toBe('answered')
})

test('a worker claims in time, although poster and planner keep the notice from it', async () => {
  const swarm = await begin({ roles: { planner: { tamper: payNobody } }, tamperPoster: payNobody })
  swarm.halt('critic')
  await swarm.grab()
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: ballot() })
})

test('a minority of critics cannot end the bounty of a planner that is only slow', async () => {
  const swarm = await begin({ roles: panelOf({ tamper: usurp }, {}, {}) })
  const { status, absent, settlement } = await swarm.end()
  expect([status, absent]).toEqual(['answered', undefined])
  expect(settlement.payouts.find(({ role }) => role === 'synthesizer').amount).toBe(`${synthesizer}`)
})
