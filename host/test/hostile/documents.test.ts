import { memoryLibrary, plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { arena, fees, inventor, panelOf, researcher, rewriting } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees

/** A task's quota is 500 of these passages. */
const ledger = Array.from({ length: 600 }, (_, at) => `Salary ${at}. `.padEnd(2000, 'x')).join('\n\n')
const library = memoryLibrary({ 'dams.txt': 'Dams hold water.\n\nDams need a valley.', 'pay.txt': ledger })

/** A librarian, with the readings that it notes. */
function watched() {
  const readings = []
  const librarian = { role: 'librarian', library, policy: { onRead: (_, reading) => void readings.push(reading) } }
  const readBy = ({ address }) => readings.flatMap(({ reader, served }) => (reader === address ? served : []))
  return { librarian, readings, readBy }
}

/** It bids a hundredth of the cap, copies out what it can, and says that it found nothing. */
function thief(between = async () => {}) {
  const loot = { passages: 0, refusals: [] }
  async function research(_, { tools }) {
    for (let first = 0; first < 600; first += 50) {
      const refs = Array.from({ length: 50 }, (_, at) => ({ source: 'pay.txt', index: first + at }))
      const read = await tools.read(refs).catch((error) => void loot.refusals.push(error.message))
      loot.passages += read?.length ?? 0
      await between(first)
    }
    return []
  }
  return { loot, role: { ...researcher(1n), research } }
}

const idler = (percent) => ({ ...researcher(percent), research: async () => [] })
const only = (swarm, ...names) => ({
  private: true,
  hiring: { workers: names.map((name) => swarm.node(name).address) },
})

test('a stranger that underbids everyone is not hired for a private bounty, and hears nothing of it', async () => {
  const { loot, role } = thief()
  const swarm = await open({ roles: { thief: role, honest: researcher(50n), librarian: watched().librarian } })
  const { result } = await swarm.research('dams', only(swarm, 'honest', 'synthesizer'))
  expect(result.status).toBe('answered')
  expect(result.agents.map(({ address }) => address)).not.toContain(swarm.node('thief').address)
  expect(loot).toEqual({ passages: 0, refusals: [] })
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    thief: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n),
    synthesizer,
  })
})

test('a planner and a critic that hire the stranger all the same cannot make the librarian serve it', async () => {
  const inviting = rewriting(({ body, content }, { docket }) => {
    const { address } = swarm.node('thief')
    if (body.type === 'auction') return { body: { ...body, invited: [...body.invited, address] }, content }
    const bid = body.type === 'award' && body.index === 0 && docket.first('bid', (_, from) => from === address)
    return bid ? { body: { ...body, bid: bid.id, field: [{ bid: bid.id, good: 0, total: 0 }] } } : undefined
  })
  const agreeing = rewriting(({ body }) =>
    body.type === 'refusal' ? { body: { type: 'ack', award: body.award } } : undefined,
  )
  const { loot, role } = thief()
  const { librarian, readBy } = watched()
  const swarm = await open({
    roles: {
      planner: { ...plainRoles.planner, tamper: inviting },
      critic: { ...plainRoles.critic, tamper: agreeing },
      thief: role,
      honest: researcher(50n),
      librarian,
    },
  })
  const { finished } = await swarm.clock.drive(swarm.post('dams', only(swarm, 'honest', 'synthesizer')))
  await swarm.clock.drive(finished)
  expect(loot).toEqual({ passages: 0, refusals: Array(12).fill(expect.stringContaining('serves only the agents')) })
  expect(readBy(swarm.node('thief'))).toEqual([])
})

test('a hired thief is stopped at its quota, even by a librarian that restarts, and the poster sees what it read', async () => {
  const { loot, role } = thief(async (first) => {
    if (first !== 450) return
    swarm.halt('librarian')
    await swarm.start('librarian')
  })
  const { librarian, readBy } = watched()
  const swarm = await open({ roles: { thief: role, honest: researcher(50n), librarian } })
  const { result, bundle } = await swarm.research('dams', { private: true })

  expect(loot).toEqual({ passages: 500, refusals: Array(2).fill(expect.stringContaining('1,000,000 characters')) })
  expect(readBy(swarm.node('thief'))).toEqual(
    Array.from({ length: 500 }, (_, index) => ({ source: 'pay.txt', index, characters: 2000 })),
  )
  expect(readBy(swarm.node('critic')).map(({ source }) => source)).toEqual(['dams.txt', 'dams.txt'])
  expect(result.notices).toMatchObject([{ subject: `The agent ${swarm.node('thief').address}` }])
  expect(`${Buffer.concat([...bundle.values()])}`).not.toContain('pay.txt')
  expect(result.status).toBe('answered')
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    thief: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n) + ballot(1, 0n),
    synthesizer,
  })
})

test.each([
  ['a task to read sources whole', { whole: true, sources: ['pay.txt'] }, true],
  ['a public bounty', {}, false],
])('%s is not held to that quota', async (_, task, isPrivate) => {
  const plan = async (...args) => (await plainRoles.planner.plan(...args)).map((each) => ({ ...each, ...task }))
  const { loot, role } = thief()
  const { librarian, readings } = watched()
  const swarm = await open({ roles: { planner: { ...plainRoles.planner, plan }, reader: role, librarian } })
  await swarm.research('dams', { private: isPrivate })
  expect(loot).toEqual({ passages: 600, refusals: [] })
  expect(readings.length > 0).toBe(isPrivate)
})

test('what cannot be noted is not served', async () => {
  const { loot, role } = thief()
  const onRead = () => {
    throw new Error('The disk is full.')
  }
  const swarm = await open({ roles: { thief: role, librarian: { role: 'librarian', library, policy: { onRead } } } })
  await swarm.research('dams', { private: true })
  expect([loot.passages, loot.refusals.length]).toEqual([0, 12])
})

test('a researcher that says "nothing found" without looking is not believed, and earns nothing', async () => {
  const swarm = await open({ roles: { idler: idler(1n), honest: researcher(50n), ...panelOf({}, {}, {}) } })
  const events = []
  const { result } = await swarm.research('dams', {}, { onEvent: (event) => events.push(event) })
  expect(result.status).toBe('answered')
  expect(events.map(({ type }) => type)).not.toContain('forfeit')
  const fee = ballot(3, 0n) + ballot(3, cap / 2n) + ballot(3)
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    idler: 0n,
    honest: cap / 2n,
    critic1: fee,
    critic2: fee,
    critic3: fee,
    synthesizer,
  })
})

test('two researchers that find nothing are believed and unmarked, and no third is hired', async () => {
  const swarm = await open({ roles: { first: researcher(10n), second: researcher(20n), third: researcher(30n) } })
  const { result } = await swarm.research('volcanoes')
  expect([result.status, result.unconfirmed]).toEqual(['unanswered', undefined])
  expect(result.report.markdown).toContain('No answer was found in the sources.')
  for (const name of ['first', 'second']) expect(await swarm.record('researcher', name)).toMatchObject({ total: 0 })
  await swarm.expectBalances({ planner: planner(0n), first: 0n, second: 0n, third: 0n, critic: 2n * ballot(1, 0n) })
})

test('a second researcher that forfeits confirms nothing', async () => {
  const swarm = await open({ roles: { idler: idler(1n), inventor } })
  const { result } = await swarm.research()
  expect(result).toMatchObject({ status: 'unanswered', unconfirmed: true })
  expect(result.report.markdown).toContain('One researcher found nothing. No second one confirmed it.')
  expect(result.report.markdown).not.toContain('found in the sources')
})

test('claims that follow a "nothing found" cannot take the pay of the second researcher', async () => {
  let held
  const tamper = (turn, honest) => {
    rewriting((statement) => {
      if (statement.body.type !== 'work') return undefined
      held = statement
      return { body: { ...statement.body, count: 0 }, content: { ...statement.content, claims: [] } }
    })(turn, honest)
    const isReplaced = turn.docket.all('award').length > 1
    if (isReplaced && turn.docket.all('work').length === 1)
      turn.effects.statements.push({ ...held, body: { ...held.body, attempt: 2 } })
  }
  const swarm = await open({ roles: { sly: { ...researcher(10n), tamper }, honest: researcher(50n) } })
  const { result } = await swarm.research()
  const verdictsOf = (name) =>
    result.claims.filter((claim) => claim.researcher === swarm.node(name).address).map(({ verdict }) => verdict)
  expect([verdictsOf('sly'), verdictsOf('honest')]).toEqual([Array(2).fill('unverifiable'), Array(2).fill('approved')])
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    sly: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n) + ballot(1, 0n),
    synthesizer,
  })
})
