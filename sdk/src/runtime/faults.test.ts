import { expect, onTestFinished, test } from 'vitest'
import { inquiry } from '../jobs/policy.ts'
import { pause } from '../ports/clock.ts'
import { fakeClock, memoryChain, plainRoles, testSwarm } from '../testing/index.ts'
import { send } from './wire.ts'

const never = () => new AbortController().signal

async function open(options = {}) {
  const swarm = await testSwarm({ documents: { dams: 'Dams hold water.' }, patienceMs: 0, ...options })
  onTestFinished(swarm.stop)
  const startMs = swarm.clock.nowMs()
  const events = []
  const onEvent = (event) => events.push({ ...event, atSecond: (swarm.clock.nowMs() - startMs) / 1000 })
  const sleep = (ms) => pause(swarm.clock, ms, never())
  return {
    ...swarm,
    startMs,
    sleep,
    wait: (ms) => swarm.clock.drive(sleep(ms)),
    told: (type) => events.filter((event) => event.type === type),
    begin: (request = {}) => swarm.clock.drive(swarm.post('dams', request, { onEvent })),
    resultOf: async ({ finished }) => (await swarm.clock.drive(finished)).result,
  }
}

/** The cheapest researcher takes five minutes over its task. */
async function openWithSlow({ rival = true, ...options } = {}) {
  const research = (...args) => swarm.sleep(300_000).then(() => plainRoles.researcher.research(...args))
  const roles = {
    slow: { role: 'researcher', bid: () => 1n, research },
    ...(rival && { rival: plainRoles.researcher }),
  }
  const swarm = await open({ roles, ...options })
  const posted = await swarm.begin({ private: true })
  await swarm.wait(1000)
  const finder = async () => {
    const { status, claims } = await swarm.resultOf(posted)
    return status === 'answered' && Object.keys(roles).find((name) => swarm.node(name).address === claims[0].researcher)
  }
  return { ...swarm, posted, finder }
}

test('a researcher that has been gone for a minute is replaced', async () => {
  const swarm = await openWithSlow()
  swarm.halt('slow')
  expect(await swarm.finder()).toBe('rival')
  expect(swarm.told('forfeit')).toMatchObject([{ reason: 'it gave no sign of life', atSecond: 70 }])
})

test('a slow one is not, and the poster hears who is waited for, and until when', async () => {
  const swarm = await openWithSlow()
  expect(await swarm.finder()).toBe('slow')
  expect(swarm.told('waiting')).toMatchObject([
    { agents: [swarm.node('slow').address], to: 'hand in task 1', untilMs: swarm.startMs + 600_000, atSecond: 15 },
  ])
})

test('nor is one whose every answer comes 40 s late', async () => {
  const intercept = ({ to, service }, deliver) =>
    to === 'slow' && service === 'pulse' ? swarm.sleep(40_000).then(deliver) : deliver()
  const swarm = await openWithSlow({ intercept })
  expect(await swarm.finder()).toBe('slow')
})

test.each([
  [60, 'slow'],
  [75, 'rival'],
])('if it is frozen for %i s, the task is done by the %s one', async (seconds, finder) => {
  let blocked = Promise.resolve()
  const intercept = ({ to }, deliver) => (to === 'slow' ? blocked.then(deliver) : deliver())
  const swarm = await openWithSlow({ intercept })
  blocked = swarm.sleep(seconds * 1000)
  expect(await swarm.finder()).toBe(finder)
})

test.each([
  ['fail', () => Promise.reject(new Error('Lost.'))],
  ['hang', () => new Promise(() => {})],
])('a critic whose own requests all %s calls nobody silent', async (_, lose) => {
  let isCut = false
  const intercept = async ({ from }, deliver) => (isCut && from === 'critic' ? lose() : deliver())
  const swarm = await openWithSlow({ intercept })
  isCut = true
  await swarm.wait(280_000)
  isCut = false
  expect(await swarm.finder()).toBe('slow')
})

test('a researcher that nobody could replace may come back', async () => {
  const swarm = await openWithSlow({ rival: false })
  swarm.halt('slow')
  await swarm.wait(120_000)
  await swarm.clock.drive(swarm.start('slow'))
  expect(await swarm.finder()).toBe('slow')
})

test.each([
  [
    'planner',
    ['make a plan', 'award more work or close the bounty', 'close the bounty', 'come back before the refund'],
  ],
  ['critic', ['acknowledge the award of task 1', 'agree to the close', 'come back before the refund']],
])('a dead %s is named, though not while it could be starting again', async (name, deeds) => {
  const swarm = await open()
  const undelivered = () => swarm.warnings.filter((line) => line.startsWith('poster: cannot deliver'))
  swarm.halt(name)
  const posted = await swarm.begin({ durationSeconds: 300 })
  await swarm.wait(25_000)
  expect(undelivered()).toEqual([])
  await swarm.resultOf(posted)
  expect(undelivered()).toEqual([expect.stringContaining(`The peer ${name} is not on the network.`)])
  expect(swarm.told('waiting')).toMatchObject(deeds.map((to) => ({ agents: [swarm.node(name).address], to })))
})

test.each([false, true])(
  'a critic with a full disk files nothing, says so, and goes on with room (restart: %s)',
  async (restarts) => {
    const swarm = await openWithSlow()
    const { journal, runtime, mesh } = swarm.node('critic')
    journal.isFull = true
    await swarm.wait(330_000)
    expect(runtime.sessions.get(swarm.posted.bounty).docket.all('work')).toEqual([])
    expect(swarm.warnings.filter((line) => line.startsWith('critic'))).toEqual([
      'critic: cannot write the journal, and takes nothing on: the disk is full',
    ])
    const { address } = swarm.node('poster')
    const asking = send(
      swarm.node('poster').mesh,
      mesh.self(),
      inquiry,
      { poster: address, critics: [], token: address },
      never(),
    )
    expect(await asking).toEqual({ declines: 'It cannot write to its disk.' })

    if (restarts) swarm.halt('critic')
    journal.isFull = false
    if (restarts) await swarm.clock.drive(swarm.start('critic'))
    expect(await swarm.finder()).toBe('slow')
  },
)

test('an idle node finds out that its disk is full', async () => {
  const swarm = await open()
  const { journal, runtime } = swarm.node('critic')
  expect([runtime.host.disk.problem(), journal.bounties()]).toEqual([undefined, []])
  journal.isFull = true
  await swarm.wait(5000)
  expect(runtime.host.disk.problem()).toBe('The journal cannot be written: the disk is full.')
})

/** The poster's first tries fail with these errors of the chain. The last error lasts, if `lasts`. */
async function openWithBadChain(kinds: string[], { lasts = false } = {}) {
  const clock = fakeClock()
  const chain = memoryChain(clock)
  async function ledgerFor(wallet) {
    const ledger = await chain.ledgerFor(wallet)
    async function post(...given) {
      const kind = lasts && kinds.length === 1 ? kinds[0] : kinds.shift()
      if (!kind || kind === 'Unconfirmed') await ledger.post(...given)
      if (kind) throw Object.assign(new Error('No answer.'), { name: `Chain.${kind}` })
    }
    return { ...ledger, post }
  }
  return open({ clock, chain: { ...chain, ledgerFor } })
}

test('a post whose transaction is out when the chain is lost goes on when it is back', async () => {
  const swarm = await openWithBadChain(['Unconfirmed', 'Unreachable', 'RateLimited'])
  expect((await swarm.resultOf(await swarm.begin())).status).toBe('answered')
  expect(await swarm.node('poster').ledger.bounties({}, {})).toHaveLength(1)
})

test('a post fails at once if nothing was sent, and otherwise at its deadline, saying where the budget may be', async () => {
  await expect((await openWithBadChain(['Unreachable'])).begin()).rejects.toMatchObject({ name: 'Chain.Unreachable' })
  const swarm = await openWithBadChain(['Unconfirmed', 'Unreachable'], { lasts: true })
  await expect(swarm.begin()).rejects.toMatchObject({ fix: expect.stringContaining('may be in escrow') })
})

test('a poster with a full disk escrows nothing', async () => {
  const swarm = await open()
  swarm.node('poster').journal.isFull = true
  await expect(swarm.begin()).rejects.toMatchObject({ name: 'Journal.WriteError' })
  expect(await swarm.node('poster').ledger.bounties({}, {})).toEqual([])
})

test.each(
  ['poster', 'planner', 'critic', 'slow', 'librarian'].flatMap((name) => [
    [name, 0],
    [name, 0.5],
  ]),
)('the %s, left with %d of its journal, gets the rest from its peers', async (name, share) => {
  const swarm = await openWithSlow()
  swarm.halt(name)
  swarm.node(name).journal.cut(share)
  await swarm.clock.drive(swarm.start(name))
  expect(await swarm.finder()).toBe('slow')
  expect(swarm.warnings).toEqual([`${name}: its journal was damaged; asking its peers for what it lost: it was cut`])
})
