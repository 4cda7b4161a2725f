import { verifyBundle } from '@scholar-swarm/sdk'
import { plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { arena, budget, fees, inventor, panelOf, researcher, rewriting } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees

const onBallots = (change) => ({
  tamper: rewriting((statement) => (statement.body.type === 'ballot' ? change(statement) : undefined)),
})
const everything = ({ count }) => `${(1n << BigInt(count)) - 1n}`
const approvesAll = onBallots(({ body, content }) => ({ body: { ...body, yes: everything(body), no: '0' }, content }))

test('a critic that approves everything, as a minority, gets nothing approved and earns only its fee', async () => {
  const swarm = await open({ roles: { inventor, honest: researcher(50n), ...panelOf(approvesAll, {}, {}) } })
  const { result } = await swarm.research()
  expect(result.claims.at(-1)).toMatchObject({
    verdict: 'rejected',
    votes: { panel: 3, yes: 1, no: 2, abstain: 0, missing: 0, invalid: 0 },
  })
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    inventor: 0n,
    honest: cap / 2n,
    critic1: ballot(3) + ballot(3, cap / 2n) + ballot(3, cap / 10n),
    critic2: ballot(3) + ballot(3, cap / 2n) + ballot(3, cap / 10n),
    critic3: ballot(3) + ballot(3, cap / 2n) + ballot(3, cap / 10n),
    synthesizer,
  })
})

test('a ballot that votes both ways is invalid: neither counted nor paid', async () => {
  const bothWays = onBallots(({ body, content }) => ({
    body: { ...body, yes: everything(body), no: everything(body) },
    content,
  }))
  const swarm = await open({ roles: panelOf(bothWays, {}, {}) })
  const { result } = await swarm.research()
  expect(result.claims[0].votes).toMatchObject({ panel: 3, yes: 2, no: 0, missing: 0, invalid: 1, models: 1 })
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic1: 0n,
    critic2: 2n * ballot(3),
    critic3: 2n * ballot(3),
    synthesizer,
  })
})

test('a critic that casts two ballots is counted and paid once', async () => {
  const twoBallots = onBallots(({ body, content }) => [
    { body: { ...body, yes: '0', no: everything(body) }, content },
    { body, content },
  ])
  const swarm = await open({ roles: panelOf(twoBallots, {}, {}) })
  const { result } = await swarm.research()
  expect(result.claims[0].votes).toMatchObject({ panel: 3, yes: 2, no: 1 })
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic1: 2n * ballot(3),
    critic2: 2n * ballot(3),
    critic3: 2n * ballot(3),
    synthesizer,
  })
})

test('a critic that never votes is missing, unpaid, and holds up only the close', async () => {
  const swarm = await open({
    roles: panelOf(
      onBallots(() => []),
      {},
      {},
    ),
  })
  const startMs = swarm.clock.nowMs()
  let writtenAtMs
  const { result } = await swarm.research(
    'dams',
    {},
    {
      onEvent: ({ type, task }) => (writtenAtMs = type === 'verdict' && task === 0 ? swarm.clock.nowMs() : writtenAtMs),
    },
  )
  expect(writtenAtMs).toBe(startMs)
  expect(result.status).toBe('answered')
  expect(result.claims[0].votes).toMatchObject({ yes: 2, no: 0, abstain: 0, missing: 1 })
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic1: 0n,
    critic2: 2n * ballot(3),
    critic3: 2n * ballot(3),
    synthesizer,
  })
})

test('a slow critic still earns its fee, and is shown no ballot but its own', async () => {
  const shown = []
  const slow = {
    tamper(turn, honest) {
      honest(turn)
      if (!turn.reached(turn.docket.posting.seenAtMs + 20_000))
        turn.effects.jobs = turn.effects.jobs.filter(({ type }) => !type.startsWith('review'))
    },
    review(input, context) {
      shown.push(input)
      return plainRoles.critic.review(input, context)
    },
  }
  const swarm = await open({ roles: panelOf(slow, {}, {}) })
  await swarm.research()
  expect(shown.map((input) => [Object.keys(input), Object.keys(input.claims[0]), input.known])).toEqual([
    [['task', 'claims', 'known'], ['text', 'quote', 'passage'], []],
  ])
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic1: 2n * ballot(3),
    critic2: 2n * ballot(3),
    critic3: 2n * ballot(3),
    synthesizer,
  })
})

test('nobody waits for a critic that has recused itself', async () => {
  const swarm = await open({ roles: panelOf({ recuse: () => 'I wrote these documents.' }, {}, {}) })
  const startMs = swarm.clock.nowMs()
  const events = []
  await swarm.research('dams', {}, { onEvent: (event) => events.push(event) })
  expect(swarm.clock.nowMs()).toBe(startMs)
  expect(events).toContainEqual({
    type: 'recusal',
    critic: swarm.node('critic1').address,
    reason: 'I wrote these documents.',
  })
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic1: 0n,
    critic2: 2n * ballot(3),
    critic3: 2n * ballot(3),
    synthesizer,
  })
})

test('a claim with no majority either way is unverifiable: unpaid, unused and no mark', async () => {
  const onSecond = (vote) => ({
    review: async ({ claims }) => claims.map((_, at) => ({ vote: at === 1 ? vote : 'yes', reason: '' })),
  })
  const swarm = await open({ roles: panelOf(onSecond('yes'), onSecond('no'), onSecond('abstain')) })
  const { result } = await swarm.research()
  expect(result.claims[1]).toMatchObject({ verdict: 'unverifiable', votes: { yes: 1, no: 1, abstain: 1 } })
  expect(result.report.sentences).toHaveLength(1)
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    researcher: cap / 2n,
    critic1: 2n * ballot(3),
    critic2: 2n * ballot(3),
    critic3: 2n * ballot(3),
    synthesizer,
  })
  expect(await swarm.record('researcher', 'researcher')).toMatchObject({ good: 1, total: 1 })
})

test('a lying majority can pay an inventor, but cannot put its quotes in the report, and the audit says so', async () => {
  const swarm = await open({ roles: { inventor, ...panelOf(approvesAll, approvesAll, {}) } })
  const { finished } = await swarm.clock.drive(swarm.post('dams', { budget }))
  const { result, bundle } = await swarm.clock.drive(finished)
  expect(result.report.markdown).not.toContain('Invention')
  expect((await verifyBundle(bundle)).faults.map(({ problem }) => problem)).toContain(
    'Claim 1 was approved, and does not stand. The quote is not in the source.',
  )
  await swarm.expectBalances({
    planner: planner(cap / 10n),
    inventor: cap / 10n,
    critic1: ballot(3, cap / 10n),
    critic2: ballot(3, cap / 10n),
    critic3: ballot(3, cap / 10n),
  })
})

test('a panel of fifteen settles', async () => {
  const critics = panelOf(...Array(15).fill({}))
  const swarm = await open({ roles: critics })
  const { result } = await swarm.research()
  expect(result.claims[0].votes).toMatchObject({ panel: 15, yes: 15 })
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    synthesizer,
    ...Object.fromEntries(Object.keys(critics).map((name) => [name, 2n * ballot(15)])),
  })
})
