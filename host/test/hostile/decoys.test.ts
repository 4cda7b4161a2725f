// Liars who say different things to different nodes, or who use the protocol's own rules to get others marked.
import { hashReceipts } from '@scholar-swarm/sdk'
import { memoryLibrary, plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { signMessage, toEnvelope } from '../../../sdk/src/protocol/message.ts'
import { receiptsOf } from '../../../sdk/src/protocol/receipts.ts'
import { deliver, send } from '../../../sdk/src/runtime/wire.ts'
import { arena, call, fees, researcher, rewriting } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees

/** Before a node says something, it shows one victim a decoy in its place. */
function decoying(swarm, victim, type, change) {
  return rewriting((statement, { docket, self }) => {
    if (statement.body.type !== type) return undefined
    const { wallet, mesh } = ['planner', 'honest', 'loser']
      .map(swarm().node)
      .find(({ address }) => address === self.address)
    const decoy = signMessage({ wallet, network: docket.network, bounty: docket.bounty }, change(statement))
    const shown = [...docket.messages(), decoy].map(toEnvelope)
    void send(
      mesh,
      swarm().node(victim).mesh.self(),
      deliver,
      { bounty: docket.bounty, envelopes: shown, cards: [] },
      call.signal,
    )
    return undefined
  })
}

test.each([
  ['a losing bidder', 'critic', 'loser', 'bid', ({ body }) => ({ body: { ...body, price: '1' } })],
  ['the planner', 'poster', 'planner', 'auction', ({ body }) => ({ body, content: [] })],
])('%s cannot spoil a bounty by showing the %s a decoy first', async (_, victim, liar, type, change) => {
  const roles = { planner: plainRoles.planner, honest: researcher(50n), loser: researcher(90n) }
  const swarm = await open({
    roles: { ...roles, [liar]: { ...roles[liar], tamper: decoying(() => swarm, victim, type, change) } },
  })
  expect((await swarm.research()).result.status).toBe('answered')
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    honest: cap / 2n,
    loser: 0n,
    critic: ballot() + ballot(1, cap / 2n),
    synthesizer,
  })
})

test.each([
  [
    'an empty draft',
    {
      synthesizer: {
        ...plainRoles.synthesizer,
        write: async () => ({ answered: false, sentences: [], disagreements: [] }),
      },
    },
  ],
  [
    'a report auction with no evidence',
    {
      planner: {
        ...plainRoles.planner,
        tamper: rewriting(({ body, content }) =>
          body.type === 'auction' ? { body: { ...body, evidence: [] }, content } : undefined,
        ),
      },
    },
  ],
])('%s cannot make approved claims vanish', async (_, roles) => {
  const swarm = await open({ roles })
  const { result } = await swarm.research()
  expect([result.status, result.report.sentences.length]).toEqual(['partial', 2])
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic: ballot() + ballot(1, 0n),
    synthesizer: 0n,
  })
})

test('a close that lists an attempt twice gets no consent, and the work is paid', async () => {
  const doubling = rewriting(({ body }, { docket }) => {
    if (body.type !== 'close') return undefined
    const awards = body.awards.map(({ award, reviews }) => ({ award, reviews: [...reviews, ...reviews] }))
    return {
      body: { ...body, awards, receipts: hashReceipts(docket.network, docket.bounty, receiptsOf(docket, awards)) },
    }
  })
  const swarm = await open({ roles: { planner: { ...plainRoles.planner, tamper: doubling } } })
  const { bundle } = await swarm.research()
  expect(new TextDecoder().decode(bundle.get('evidence/record.json'))).not.toContain('"consent"')
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: 2n * ballot(), synthesizer })
})

const dams = memoryLibrary({ dams: 'Dams hold water.' })
const fromBarredSite = async (...args) =>
  (await dams.search(...args)).map((hit) => ({
    ...hit,
    source: { ...hit.source, kind: 'web', uri: 'https://barred.example/' },
  }))

test.each([
  ['hangs', () => new Promise(() => {})],
  ['serves a barred site', fromBarredSite],
])('a librarian that %s cannot get a researcher marked', async (_, search) => {
  const swarm = await open({ roles: { librarian: { role: 'librarian', library: { ...dams, search } } }, patienceMs: 0 })
  await swarm.research('dams', { domains: { allow: [], block: ['barred.example'] } })
  expect(await swarm.record('researcher', 'researcher')).toMatchObject({ total: 0 })
  await swarm.expectBalances({ planner: planner(0n), researcher: 0n, critic: ballot(1, 0n) })
})

test.each([{ timing: { reviewMs: 100 } }, { graceSeconds: 0 }, { noticeSeconds: 60 }])(
  'terms with %j buy no free work from an operator',
  async (request) => {
    const swarm = await open({
      roles: { researcher: { ...plainRoles.researcher, policy: { leastWindowMs: 30_000, leastNoticeSeconds: 120 } } },
    })
    expect((await swarm.research('dams', request)).result.claims).toEqual([])
    await swarm.expectBalances({ planner: 0n, researcher: 0n, critic: 0n })
  },
)

test('a sole critic that recuses itself does not hold the budget until the deadline', async () => {
  const swarm = await open({ roles: { critic: { ...plainRoles.critic, recuse: () => 'Not my field.' } } })
  const startMs = swarm.clock.nowMs()
  expect((await swarm.research()).result).toMatchObject({ status: 'expired', settlement: { state: 'closed' } })
  expect(swarm.clock.nowMs()).toBe(startMs)
  await swarm.expectBalances({ planner: 0n, researcher: 0n, critic: 0n })
})
