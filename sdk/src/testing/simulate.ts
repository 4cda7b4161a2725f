import assert from 'node:assert/strict'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { hashJson } from '../crypto/hash.ts'
import { pause } from '../ports/clock.ts'
import type { FinishedBounty } from '../poster/poster.ts'
import type { Researcher, Role } from '../roles/roles.ts'
import { fakeClock } from './fakeClock.ts'
import type { Interceptor } from './memoryMesh.ts'
import { plainRoles } from './plainRoles.ts'
import { type TestSwarm, testSwarm } from './testSwarm.ts'

const documents = {
  'dams.txt': 'Dams hold water behind a wall.\n\nDams need a valley and a river.',
  'cells.txt': 'Cells hold charge in chemicals.\n\nCells wear out with each cycle.',
}
const invention = 'This sentence is in no source.'

/** A signal for each wait, so that no wait that is left over outlives its run. */
const never = () => new AbortController().signal

/** Numbers from 0 to 1 that follow from the seed. */
function randomFrom(seed: number): () => number {
  let drawn = 0
  return () => Number.parseInt(hashJson([seed, drawn++]).slice(2, 10), 16) / 2 ** 32
}

/**
 * Runs one bounty through the real protocol, on a network that drops, repeats, delays and reorders messages, with skewed
 * clocks, nodes that crash, disks that fill up or lose writes, and researchers that lie or stall. It throws if a promise of the protocol is broken.
 */
export async function simulate(
  seed: number,
): Promise<{ status: string; closed: boolean; requests: number; restarts: number; diskFaults: number }> {
  const random = randomFrom(seed)
  const pick = <T>(first: T, ...others: T[]): T =>
    [first, ...others][Math.floor(random() * (others.length + 1))] ?? first
  const clock = fakeClock(Date.UTC(2027, 0, 1))
  const sleep = (mostMs: number) => pause(clock, random() * mostMs, never())
  const weather = { on: false, loss: pick(0, 0.05, 0.2), delayMs: pick(5, 200, 3000), requests: 0 }

  const intercept: Interceptor = async ({ kind }, deliver) => {
    if (!weather.on) return deliver()
    if (kind === 'request') weather.requests++
    await sleep(weather.delayMs)
    const lose = () => (random() < 0.2 ? new Promise<never>(() => {}) : Promise.reject(new Error('Lost.')))
    if (random() < weather.loss / 2) return lose()
    if (random() < weather.loss)
      sleep(10 * weather.delayMs)
        .then(deliver)
        .catch(() => {})
    const reply = await deliver()
    return random() < weather.loss / 2 ? lose() : reply
  }

  const honest = (percent: bigint): Researcher => ({
    role: 'researcher',
    bid: ({ priceCap, load }) => (priceCap * (percent + 10n * BigInt(Math.min(load, 3)))) / 100n,
    research: (...args) => sleep(5000).then(() => plainRoles.researcher.research(...args)),
  })
  const inventing: Researcher = {
    ...honest(10n),
    research: async (...args) =>
      (await plainRoles.researcher.research(...args)).map((claim) => ({ ...claim, text: invention, quote: invention })),
  }
  const silent: Researcher = { ...honest(10n), research: () => new Promise(() => {}) }
  const answering = (value?: boolean) => () => sleep(2000).then(() => ({ value, claims: ['c1'], reason: '' }))
  const roles: Record<string, Role> = {
    planner: plainRoles.planner,
    synthesizer: plainRoles.synthesizer,
    first: honest(50n),
    second: pick(honest(55n), honest(55n), inventing, silent),
  }
  for (const at of pick([1], [1], [1], [1, 2, 3]))
    roles[`critic-${at}`] = { ...plainRoles.critic, answer: answering(pick(true, true, false, undefined)) }
  if (random() < 0.2) roles.keeper = { role: 'keeper' }

  const skews = new Map<string, number>()
  const skewMs = (name: string) =>
    skews.get(name) ?? skews.set(name, Math.round((random() - 0.5) * 60_000)).get(name) ?? 0
  const swarm = await testSwarm({ roles, documents, clock, intercept, skewMs, seed, patienceMs: 0 })
  let restarts = 0
  let diskFaults = 0

  async function fillDisk(name: string): Promise<void> {
    await sleep(pick(100, 5000, 20_000) + 10 * weather.delayMs)
    if (!weather.on) return
    diskFaults++
    swarm.node(name).journal.isFull = true
    await sleep(pick(500, 5000, 120_000))
    swarm.node(name).journal.isFull = false
  }

  async function crash(name: string): Promise<void> {
    await sleep(pick(100, 5000, 20_000) + 10 * weather.delayMs)
    if (!weather.on || !swarm.node(name).mesh) return
    swarm.halt(name)
    // The poster must come back, to collect its report. Anyone else may be gone for good.
    if (name !== 'poster' && random() < 0.15) return
    await sleep(pick(500, 5000, 120_000))
    restarts++
    // A poster that has lost its terms has only its peers to get them from, and they may be gone for good.
    if (name !== 'poster' && random() < 0.2) {
      diskFaults++
      swarm.node(name).journal.cut(random())
    }
    while (weather.on && !swarm.node(name).mesh) {
      await swarm.start(name).catch(() => swarm.halt(name))
      await sleep(1000)
    }
  }

  try {
    const { finished } = await clock.drive(
      swarm.post(pick('dams', 'dams; cells'), {
        private: random() < 0.5,
        ask: random() < 0.25 ? { format: { type: 'bool' } } : undefined,
        durationSeconds: 900,
        graceSeconds: pick(90, 180),
      }),
    )
    weather.on = true
    const doomed = Array.from({ length: pick(0, 1, 2, 4) }, () => pick('poster', 'librarian', ...Object.keys(roles)))
    for (const name of new Set(doomed)) void crash(name)
    if (random() < 0.3) void fillDisk(pick('poster', 'librarian', ...Object.keys(roles)))
    const overdue = pause(clock, 3_600_000, never()).then(() => assert.fail('The bounty did not end.'))
    overdue.catch(() => {})
    const made = await clock.drive(Promise.race([finished, overdue]))
    await checkPromises(swarm, made, roles.second === inventing || roles.second === silent)
    return {
      status: made.result.status,
      closed: made.result.settlement.state === 'closed',
      requests: weather.requests,
      restarts,
      diskFaults,
    }
  } catch (cause) {
    throw new Error(
      `Seed ${seed}: ${cause instanceof Error ? cause.message : cause}\n${swarm.warnings.slice(-10).join('\n')}`,
      { cause },
    )
  } finally {
    weather.on = false
    swarm.stop()
  }
}

async function checkPromises(
  swarm: TestSwarm,
  { result, bundle }: FinishedBounty,
  secondCheats: boolean,
): Promise<void> {
  const { ledger } = swarm.node('poster')
  const call = { signal: never() }
  const [terms] = await ledger.bounties({}, call)
  const [ask] = await ledger.asks.list({}, call)
  assert.ok(terms)
  assert.deepEqual((await verifyBundle(bundle, { ledgerFor: async () => ledger })).faults, [])

  // Whatever was left open, anyone can end it once the grace period is over.
  if (result.settlement.state === 'open') {
    await swarm.clock.drive(
      pause(swarm.clock, (terms.deadline + terms.graceSeconds + 1) * 1000 - swarm.clock.nowMs(), never()),
    )
    await ledger.refund(terms, call)
    if (ask) await ledger.asks.refund(ask.terms, call)
  }
  if (ask) {
    const panel = await ledger.asks.settlement(ask.ask, call)
    const paid = panel.payouts.reduce((sum, { amount }) => sum + amount, panel.refund)
    assert.equal(paid, ask.terms.fee, "The panel's share is not all paid or refunded.")
    assert.equal(panel.payouts.length > 0, panel.status === 'attested', 'The panel was not paid by its answer.')
  }
  const { closed, payouts, refund } = await ledger.settlement(`0x${result.bounty.slice(2)}`, call)
  assert.ok(closed && refund >= 0n, 'The escrow is not closed, or is overdrawn.')
  assert.equal(
    payouts.reduce((sum, { amount }) => sum + amount, refund),
    terms.budget,
  )

  assert.ok(!result.report.markdown.includes(invention), 'An invented quote is in the report.')
  assert.ok(!secondCheats || payouts.every(({ agent }) => agent !== swarm.node('second').address), 'A cheat was paid.')
  for (const id of result.report.sentences.flatMap(({ claims }) => claims)) {
    const claim = result.claims.find((candidate) => candidate.id === id)
    assert.ok(claim && claim.votes.yes * 2 > claim.votes.panel, 'A sentence cites a claim that no majority approved.')
    assert.ok(
      payouts.some(({ agent }) => agent === claim.researcher),
      'A claim is in the report, and its finder was not paid.',
    )
  }
}
