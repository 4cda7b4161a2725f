import { hashReceipts } from '@scholar-swarm/sdk'
import { plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { signMessage, toEnvelope } from '../../../sdk/src/protocol/message.ts'
import { listingOf, receiptsOf, signedClose } from '../../../sdk/src/protocol/receipts.ts'
import { arena, budget, call, fees, inventor, panelOf, researcher, rewriting } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees

const plannerThat = (tamper) => ({ ...plainRoles.planner, tamper })
const bidBy = (docket, address) => docket.first('bid', (_, from) => from === address)
const awardTo = (bid, body) => ({ body: { ...body, bid: bid.id, field: [{ bid: bid.id, good: 0, total: 0 }] } })
const voids = (events) => events.filter(({ type }) => type === 'void').map(({ reason }) => reason)

test('an award above the price cap is refused, so nobody works for money that is not there', async () => {
  const greedy = {
    ...researcher(10n),
    tamper: rewriting(({ body }) => (body.type === 'bid' ? { body: { ...body, price: `${budget}` } } : undefined)),
  }
  const overspending = plannerThat(
    rewriting(({ body }, { docket }) =>
      body.type === 'award' && body.index === 0
        ? awardTo(bidBy(docket, swarm.node('greedy').address), body)
        : undefined,
    ),
  )
  const swarm = await open({ roles: { planner: overspending, greedy, honest: researcher(50n) } })
  const events = []
  await swarm.research('dams', {}, { onEvent: (event) => events.push(event) })
  expect(voids(events)).toEqual(['The price is above the cap.'])
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    greedy: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n),
    synthesizer,
  })
})

test('an auction of more tasks than the terms can pay for is refused', async () => {
  const overspending = plannerThat(
    rewriting(({ body, content }) =>
      body.type === 'auction' ? { body: { ...body, lots: [{ task: 9, claims: 2 }] }, content } : undefined,
    ),
  )
  const swarm = await open({ roles: { planner: overspending } })
  expect((await swarm.research()).result.status).toBe('expired')
  await swarm.expectBalances({ planner: 0n, researcher: 0n, critic: 0n })
})

test('a task that is awarded twice is acknowledged and paid once', async () => {
  const twice = plannerThat(
    rewriting((statement, { docket }) => {
      const { body } = statement
      return body.type === 'award' && body.index === 0
        ? [statement, awardTo(bidBy(docket, swarm.node('friend').address), { ...body, index: 1 })]
        : undefined
    }),
  )
  const swarm = await open({
    roles: { planner: twice, honest: researcher(50n), friend: researcher(100n), ...panelOf({}, {}, {}) },
  })
  const events = []
  await swarm.research('dams', {}, { onEvent: (event) => events.push(event) })
  expect(voids(events)).toEqual(['The task is awarded already, and was not forfeited.'])
  const critic = ballot(3, cap / 2n) + ballot(3)
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    honest: cap / 2n,
    friend: 0n,
    critic1: critic,
    critic2: critic,
    critic3: critic,
    synthesizer,
  })
})

test('an award that passes over the best recorded bid is refused', async () => {
  const favouring = plannerThat(
    rewriting(({ body }, { docket }) =>
      body.type === 'award' && body.index === 0
        ? { body: { ...body, bid: bidBy(docket, swarm.node('friend').address).id } }
        : undefined,
    ),
  )
  const swarm = await open({ roles: { planner: favouring, honest: researcher(50n), friend: researcher(100n) } })
  await swarm.research()
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    honest: cap / 2n,
    friend: 0n,
    critic: ballot() + ballot(1, cap / 2n),
    synthesizer,
  })
})

test('an award without a bid is filed by nobody', async () => {
  const swarm = await open({
    roles: { planner: plannerThat(rewriting(({ body }) => (body.type === 'award' ? [] : undefined))) },
  })
  const { bounty, finished } = await swarm.clock.drive(swarm.post('dams', { budget }))
  await swarm.wait(1000)
  const made = `0x${'ab'.repeat(32)}`
  const { wallet, address } = swarm.node('planner')
  const award = signMessage(
    { wallet, network: swarm.reader.network, bounty },
    { body: { type: 'award', bid: made, index: 0, payee: address, field: [{ bid: made, good: 0, total: 0 }] } },
  )
  const critic = swarm.node('critic').runtime.sessions.get(bounty)
  expect(critic.receive({ envelopes: [toEnvelope(award)] })).toEqual([made])
  expect(critic.docket.all('ack')).toEqual([])
  await swarm.clock.drive(finished)
  await swarm.expire()
  await swarm.expectBalances({ planner: 0n, researcher: 0n, critic: 0n })
})

test("a close that withholds a receipt gets no consent, and the worker claims it without the planner's or poster's help", async () => {
  const withholding = plannerThat((turn, honest) => {
    if (turn.nowMs >= turn.docket.deadlineMs) return
    rewriting(({ body }, { docket }) => {
      if (body.type !== 'close') return undefined
      const awards = body.awards.slice(1)
      return {
        body: { ...body, awards, receipts: hashReceipts(docket.network, docket.bounty, receiptsOf(docket, awards)) },
      }
    })(turn, honest)
  })
  const swarm = await open({ roles: { planner: withholding } })
  const { bounty } = await swarm.clock.drive(swarm.post('dams', { budget, graceSeconds: 3600 }))
  await swarm.wait(60_000)
  const { docket } = swarm.node('critic').runtime.sessions.get(bounty)
  expect([docket.all('close').length, docket.all('consent').length]).toEqual([1, 0])
  swarm.halt('poster')
  swarm.halt('critic')
  await swarm.expire()
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: 2n * ballot(), synthesizer })
})

test('a planner that vanishes leaves a partial report, paid workers, a record and a refund', async () => {
  const vanishing = plannerThat((turn, honest) => (turn.docket.first('ballot') ? undefined : honest(turn)))
  const swarm = await open({ roles: { planner: vanishing } })
  const { result } = await swarm.research()
  expect(result.status).toBe('partial')
  expect(result.report.sentences).toHaveLength(2)
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: ballot(), synthesizer: 0n })
  expect(await swarm.record('researcher', 'researcher')).toMatchObject({ good: 2, total: 2 })
  expect(await swarm.record('planner', 'planner')).toMatchObject({ good: 0 })
})

test('rival keepers settle, once, what a planner has left unsettled', async () => {
  const lazy = plannerThat((turn, honest) => {
    honest(turn)
    turn.effects.jobs = turn.effects.jobs.filter(({ type }) => type !== 'settle' && type !== 'claim')
  })
  const swarm = await open({ roles: { planner: lazy, keeper1: { role: 'keeper' }, keeper2: { role: 'keeper' } } })
  const { bounty } = await swarm.clock.drive(swarm.post('dams', { budget }))
  await swarm.wait(1000)
  swarm.halt('poster')
  await swarm.wait(45_000)
  expect((await swarm.reader.settlement(bounty, call)).transactions).toHaveLength(2)
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic: 2n * ballot(),
    synthesizer,
    keeper1: 0n,
    keeper2: 0n,
  })
})

test('a keeper spends no gas on a bounty that its policy declines', async () => {
  const swarm = await open({ roles: { keeper: { role: 'keeper', policy: { declines: () => 'Not my token.' } } } })
  swarm.halt('planner')
  swarm.halt('critic')
  const { bounty } = await swarm.clock.drive(swarm.post('dams', { budget, durationSeconds: 60, graceSeconds: 0 }))
  swarm.halt('poster')
  await swarm.wait(180_000)
  expect((await swarm.reader.escrow(bounty, call)).state).toBe('open')
})

test('a keeper refunds a bounty that everyone has left', async () => {
  const swarm = await open({ roles: { keeper: { role: 'keeper' } } })
  swarm.halt('planner')
  await swarm.clock.drive(swarm.post('dams', { budget, durationSeconds: 300, graceSeconds: 0 }))
  swarm.halt('poster')
  await swarm.wait(400_000)
  await swarm.expectBalances({ planner: 0n, keeper: 0n })
})

test('handing in some of the receipts only pays, and cannot end the bounty or hide a failure', async () => {
  const stalling = plannerThat((turn, honest) => {
    honest(turn)
    if (!released) turn.effects.jobs = turn.effects.jobs.filter(({ type }) => type !== 'settle')
  })
  let released = false
  const swarm = await open({ roles: { planner: stalling, inventor, honest: researcher(50n) } })
  const { bounty, finished } = await swarm.clock.drive(swarm.post('dams', { budget }))
  await swarm.wait(1000)
  const session = swarm.node('planner').runtime.sessions.get(bounty)
  const { docket } = session
  const [, ...successes] = receiptsOf(docket, listingOf(docket))
  const { ledger } = swarm.node('librarian')

  await expect(
    ledger.settle(docket.terms, successes, signedClose(docket, docket.first('close')), call),
  ).rejects.toThrow(/sign/)
  await expect(ledger.refund(docket.terms, call)).rejects.toMatchObject({ name: 'Chain.TooEarly' })
  await ledger.claim(docket.terms, successes, call)
  expect(await swarm.balance('honest')).toBe(cap / 2n)
  expect((await ledger.escrow(bounty, call)).state).toBe('open')

  released = true
  session.advance()
  await swarm.clock.drive(finished)
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    inventor: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n) + ballot(1, cap / 10n),
    synthesizer,
  })
  expect(await swarm.record('researcher', 'inventor')).toMatchObject({ good: 0, total: 4 })
})

test('a planner that keeps the key from a worker cannot get it marked', async () => {
  const keeping = plannerThat((turn, honest) => {
    honest(turn)
    turn.effects.keyHolders.clear()
  })
  const swarm = await open({ roles: { planner: keeping } })
  expect((await swarm.research('dams', { private: true })).result.status).toBe('answered')
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: 2n * ballot(), synthesizer })
})
