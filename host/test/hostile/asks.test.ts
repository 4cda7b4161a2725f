// Asks on the real contracts: who is paid for what, and what a liar or a silence can change.
import { verifyBundle } from '@scholar-swarm/sdk'
import { describe, expect, test } from 'vitest'
import { arena, budget, call, panelOf, rewriting } from './arena.ts'

const open = arena()
const bool = { ask: { format: { type: 'bool' } } }
const share = (panel = 3) => budget / 20n / BigInt(panel)

const says = (value, claims = ['c1']) => ({ answer: async () => ({ value, claims, reason: 'As the claim says.' }) })
const abstains = { answer: async () => ({ claims: [], reason: 'The claims do not settle it.' }) }
const mute = { ...says(true), tamper: rewriting(({ body }) => (body.type === 'answer' ? [] : undefined)) }

function panelPay(swarm, { settlement }) {
  const paid = settlement.payouts.filter(({ role }) => role === 'panel')
  const names = ['critic1', 'critic2', 'critic3', 'critic4', 'critic5']
  const nameOf = (address) => names.find((name) => swarm.node(name).address === address)
  return Object.fromEntries(paid.map(({ address, amount }) => [nameOf(address), BigInt(amount)]))
}

/** The whole budget has been paid or refunded, by the result and by the poster's balance. */
async function expectAccountedFor(swarm, { settlement }) {
  const paid = settlement.payouts.reduce((sum, { amount }) => sum + BigInt(amount), 0n)
  expect(await swarm.balance('poster')).toBe(budget * 4n - paid)
  expect(await swarm.reader.asks.list({ asker: swarm.node('poster').address, open: true }, call)).toEqual([])
}

describe('an honest panel', () => {
  test('a majority settles, only those who gave its answer are paid, and no synthesizer is hired', async () => {
    const swarm = await open({ roles: panelOf(says(false), says(true), says(false)) })
    const { result } = await swarm.research('dams', bool)
    expect(result.ask).toMatchObject({
      status: 'attested',
      answer: false,
      encoded: '0x00',
      agreed: 2,
      panel: 3,
      models: 1,
    })
    expect(panelPay(swarm, result)).toEqual({ critic1: share(), critic3: share() })
    expect(result.agents.map(({ role }) => role)).not.toContain('synthesizer')
    expect(result.report.sentences.map(({ claims }) => claims)).toEqual([['c1']])
    expect(await swarm.reader.asks.validAnswer(result.ask.questionHash, call)).toMatchObject({
      value: '0x00',
      evidence: result.ask.evidence,
    })
    await expectAccountedFor(swarm, result)
  })

  test('code applies unit, scale and rounding, so critics that quote other units agree', async () => {
    const amounts = [
      { amount: '1.2345', unit: 'GW' },
      { amount: '1234.5', unit: 'megawatts' },
      { amount: '1234', unit: 'km' },
    ]
    const swarm = await open({ roles: panelOf(...amounts.map((amount) => says(amount))) })
    const format = { type: 'uint', unit: 'GW', scale: 2, rounding: 'up' }
    const { result } = await swarm.research('dams', { ask: { format } })
    expect(result.ask).toMatchObject({ status: 'attested', answer: '124', display: '1.24 GW', agreed: 2 })
    expect(result.ask.encoded).toBe(`0x${'7c'.padStart(64, '0')}`)
    expect(result.ask.answers.map(({ vote }) => vote).sort()).toEqual(['abstained', 'answered', 'answered'])
  })

  test('a majority below the threshold is a split, and the whole share is refunded at once', async () => {
    const swarm = await open({ roles: panelOf(says(0), says(0), says(1)) })
    const format = { type: 'choice', options: ['water', 'wine'] }
    const { result } = await swarm.research('dams', { ask: { format, threshold: 3 } })
    expect(result.ask).toMatchObject({ status: 'split', answer: null, agreed: 2, threshold: 3 })
    expect(result.settlement.state).toBe('closed')
    expect(panelPay(swarm, result)).toEqual({})
    await expectAccountedFor(swarm, result)
  })

  test('with no evidence no critic is asked, and there is no vote', async () => {
    let asked = 0
    const eager = { answer: async () => ({ value: ++asked > 0, claims: ['c1'], reason: '' }) }
    const swarm = await open({ roles: panelOf(eager, eager, eager) })
    const { result } = await swarm.research('zeppelins', bool)
    expect([asked, result.status, result.ask.status]).toEqual([0, 'unanswered', 'unanswered'])
    expect(result.ask.cause).toBe('no-evidence')
    expect(result.settlement.state).toBe('closed')
    await expectAccountedFor(swarm, result)
  })

  test('critics that abstain on approved claims could not decide, which says nothing of the sources', async () => {
    const swarm = await open({ roles: panelOf(abstains) })
    const { result } = await swarm.research('dams', bool)
    expect(result.ask).toMatchObject({ status: 'unanswered', cause: 'undecided' })
    expect(result.report.markdown).toContain('the critics could not decide')
    expect(result.report.markdown).toContain('The sources may still hold the answer')
  })

  test('a Text answer carries its caution in every form', async () => {
    const swarm = await open({ roles: panelOf(says('<b>Water</b>')) })
    const { result, bundle } = await swarm.research('dams', { ask: { format: { type: 'text' } } })
    expect(result.ask).toMatchObject({
      answer: '<b>Water</b>',
      caution: expect.stringContaining('Do not settle money'),
    })
    for (const path of ['report.md', 'report.html']) {
      const text = new TextDecoder().decode(bundle.get(path))
      expect(text).toContain(result.ask.caution)
      expect(text).not.toMatch(/(?<!\\)<b>Water/)
    }
  })
})

describe('faults and lies', () => {
  test('an answer that cites nothing approved, is of the wrong type or throws is never a vote', async () => {
    const broken = { answer: () => Promise.reject(new Error('Out of memory.')) }
    const swarm = await open({ roles: panelOf(says(true, ['c99']), says('yes'), broken, abstains, says(true)) })
    const { result } = await swarm.research('dams', bool)
    expect(result.ask).toMatchObject({ status: 'split', agreed: 1 })
    const votes = result.ask.answers.map(({ vote }) => vote).sort()
    expect(votes).toEqual(['abstained', 'abstained', 'abstained', 'answered', 'failed'])
    await expectAccountedFor(swarm, result)
  })

  test('a silent critic holds up no majority, and its part returns after the deadline', async () => {
    const swarm = await open({ roles: panelOf(says(true), says(true), mute) })
    const { result } = await swarm.research('dams', bool)
    expect(result.ask).toMatchObject({ status: 'attested', agreed: 2 })
    expect(result.settlement.state).toBe('open')
    await expectAccountedFor(swarm, result)
  })

  test('an undecided panel holds the share only until the deadline', async () => {
    const swarm = await open({ roles: panelOf(says(true), mute, mute) })
    const { result } = await swarm.research('dams', bool)
    expect(result.ask.status).toBe('split')
    expect(panelPay(swarm, result)).toEqual({})
    await expectAccountedFor(swarm, result)
  })

  test('the critics settle for an asker that has gone, which collects the answer later', async () => {
    const swarm = await open({ roles: panelOf(says(true), says(true), says(true)) })
    const { finished } = await swarm.clock.drive(swarm.post('dams', { budget, ...bool }))
    await swarm.wait(1)
    swarm.halt('poster')
    await swarm.wait(3 * 3_600_000)
    const [posted] = await swarm.reader.asks.list({ asker: swarm.node('poster').address }, call)
    expect(posted).toMatchObject({ status: 'attested', answer: { agreed: 3 } })

    await swarm.clock.drive(swarm.start('poster'))
    const { result, bundle } = await swarm.clock.drive(finished)
    expect(result.ask).toMatchObject({ status: 'attested', answer: true, agreed: 3 })
    expect((await verifyBundle(bundle, { ledgerFor: async () => swarm.reader })).faults).toEqual([])
  })

  test('nobody can file an answer under a question by bringing other sources, agents or terms', async () => {
    const swarm = await open({ roles: panelOf(says(true), says(true), says(true)) })
    const stranger = swarm.node('researcher').address
    const variants = [
      {},
      { question: 'cells' },
      { librarians: [stranger] },
      { planner: stranger },
      { critics: [swarm.node('critic1').address] },
      { hiring: { workers: [stranger] } },
      { domains: { allow: ['example.org'], block: [] } },
      { private: true },
      { ask: { format: { type: 'choice', options: ['yes', 'no'] } } },
      { ask: { format: { type: 'choice', options: ['no', 'yes'] } } },
      ...[{ threshold: 3 }, { validSeconds: 1 }, { library: 'other' }].map((more) => ({
        ask: { ...bool.ask, ...more },
      })),
    ]
    const hashOf = (variant) => swarm.questionHash('dams', { ...bool, ...variant })
    expect(new Set(await Promise.all(variants.map(hashOf))).size).toBe(variants.length)
    const reversed = ['critic3', 'critic2', 'critic1'].map((name) => swarm.node(name).address)
    expect(await hashOf({ budget: 1_000_000n, critics: reversed })).toBe(await hashOf({}))
  })

  test('the critics do no work for an asker that may amend the plan', async () => {
    const swarm = await open({ roles: panelOf(says(true)) })
    const { result } = await swarm.research('dams', bool, { amendPlan: async (tasks) => tasks })
    expect([result.status, result.ask.status, result.claims]).toEqual(['expired', 'unanswered', []])
    expect(result.ask.cause).toBe('failed')
    await expectAccountedFor(swarm, result)
  })

  test('an asker that holds back the ask is shown no evidence', async () => {
    const swarm = await open({ roles: panelOf(says(true)) })
    const { ledger } = swarm.node('poster')
    const { post } = ledger
    ledger.post = (terms, { signal }) => post(terms, { signal })
    const events = []
    await swarm.clock.drive(swarm.post('dams', { budget, ...bool }, { onEvent: (event) => events.push(event) }))
    await swarm.wait(600_000)
    expect(events.find(({ type }) => type === 'recusal').reason).toBe('The chain does not show the ask as funded.')
    expect(events.map(({ type }) => type)).not.toContain('work')
  })

  test('a private ask publishes its answer, and not its question', async () => {
    const swarm = await open({ roles: panelOf(says(true)) })
    const { result } = await swarm.research('dams', { ...bool, private: true })
    await swarm.research('cells', bool)
    const posted = await swarm.reader.asks.list({ asker: swarm.node('poster').address }, call)
    expect(posted.map(({ text }) => text && JSON.parse(text).question)).toEqual(['', 'Cells?'])
    expect(posted[0].answer.value).toBe(result.ask.encoded)
  })
})
