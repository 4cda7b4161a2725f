import { expect, test } from 'vitest'
import { clockAfter, runningHome } from './running.ts'

function homeAfter(minutes) {
  const [box, { env }] = [runningHome(), clockAfter(minutes)]
  return { run: (...args) => box.run(args, { env }), json: (...args) => box.json(args, { env }) }
}

test('its bounty and its ask are listed, with their budgets in escrow', async () => {
  const { bounties } = await homeAfter(1).json('bounties')
  expect(bounties).toMatchObject(Array(2).fill({ status: 'unfinished', escrowed: '50000000' }))
})

const paidTo = ({ payouts }) => [...new Set(payouts.map(({ role }) => role))].sort()
const total = ({ payouts, refund }) => payouts.reduce((sum, { amount }) => sum + BigInt(amount), BigInt(refund))

test.each([
  ['bounty', '0x135d054f', 0, 'partial'],
  ['ask', '0x5f680eba', 1, 'expired'],
])('following its %s pays the approved work, refunds the rest at once, and says why', async (_, id, code, status) => {
  const home = homeAfter(1)
  const followed = await home.run('bounties', 'follow', id, '--out', 'ended')
  expect(followed.code, followed.stderr).toBe(code)
  expect(followed.stdout).toMatch(/An earlier release posted this bounty.* the rest of the budget is refunded/)

  const result = JSON.parse((await home.run('bounties', 'show', id, '--json')).stdout)
  expect([result.status, result.settlement.state, total(result.settlement)]).toEqual([status, 'closed', 50_000_000n])
  expect(paidTo(result.settlement)).toEqual(['critic', 'planner', 'researcher'])
  expect(result.claims).toContainEqual(
    expect.objectContaining({ quote: expect.stringContaining('1821'), verdict: 'approved' }),
  )
  const { sound, checked } = await home.json('verify', 'ended')
  expect([sound, checked]).toEqual([true, expect.arrayContaining(['The chain shows the same settlement.'])])
})

test('after its deadline, when nothing more can be claimed, its ask is refunded whole', async () => {
  const { stdout } = await homeAfter(180).run('bounties', 'follow', '0x5f680eba', '--json')
  expect(JSON.parse(stdout).settlement).toMatchObject({ state: 'closed', refund: '50000000' })
})

test('its contest finishes, with the ballots that were committed', async () => {
  const home = homeAfter(1)
  const result = await home.json('contest', 'follow', '0x98d4c819', '--engine', 'lexical', '--out', 'report')
  expect(result.phase).toBe('settled')
  expect(result.entries.map(({ counts }) => [counts.endorsement.yes, counts.endorsement.no, counts.prize])).toEqual([
    [3, 0, '30000000'],
    [0, 3, '0'],
  ])
  expect(await home.json('verify', 'report')).toMatchObject({ sound: true })
})
