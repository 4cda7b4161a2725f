import { expect, test } from 'vitest'
import { addressOf } from '../../../cli/test/scratchHome.ts'
import { castBounty, describeCast } from './casting.ts'

const nodes = [
  { id: 1, role: 'planner', good: 1, total: 9 },
  { id: 2, role: 'planner', good: 9, total: 9, cost: 300_000n },
  { id: 3, role: 'critic', good: 20, total: 20, silent: true },
  { id: 4, role: 'critic', good: 8, total: 8, ratings: 2, ratingSum: 9 },
  { id: 5, role: 'critic' },
  { id: 6, role: 'researcher', good: 6, total: 10, shuns: addressOf(5), cost: 700_000n },
  { id: 7, role: 'synthesizer', good: 9, total: 9 },
  { id: 8, role: 'librarian', declines: 'It is private.' },
  { id: 9, role: 'librarian' },
].map((node) => ({
  address: addressOf(node.id),
  engine: 'local',
  good: 0,
  total: 0,
  ratings: 0,
  ratingSum: 0,
  ...node,
}))

function cast(demands = {}) {
  const poster = {
    nodes: (role) => nodes.filter((node) => node.role === role),
    async inquire({ silent, declines, shuns, cost }, { critics }) {
      if (silent) throw new Error('No answer.')
      return { declines: critics.includes(shuns) ? 'Not with that critic.' : declines, cost }
    },
  }
  const ledger = {
    reputation: async (_, agents) => agents.map((agent) => nodes.find(({ address }) => address === agent)),
  }
  return castBounty({
    poster,
    ledger,
    token: { symbol: 'pUSD', decimals: 6 },
    budget: 50_000_000n,
    panel: 1,
    pins: {},
    hiring: {},
    wantsReport: true,
    signal: new AbortController().signal,
    ...demands,
  })
}

test('names the willing agents with the best records, and shows those', async () => {
  expect(describeCast(await cast())).toEqual([
    'The bounty will name:',
    `  planner      ${addressOf(2)}  9 of 9 bounties completed, local engine`,
    `  critic       ${addressOf(4)}  8 of 8 ballots delivered, rated 4.5 of 5 over 2 reports, local engine`,
    `  librarian    ${addressOf(9)}`,
    '1 researcher and 1 synthesizer can bid.',
  ])
})

test('a pin wins over a better record', async () => {
  const { planner } = await cast({ pins: { planner: addressOf(1) } })
  expect(planner).toMatchObject({ card: { id: 1 }, pinned: true })
})

test('an agent whose costs the budget does not cover is passed over, and the terms are to cover the others', async () => {
  expect((await cast()).costs).toMatchObject({ planner: 300_000n, researcher: 700_000n })
  expect(await cast({ budget: 1_000_000n })).toMatchObject({ planner: { card: { id: 1 } }, costs: { planner: 0n } })
})

test('a budget that leaves a role unfilled is refused, with the one that would do', async () => {
  await expect(cast({ budget: 500_000n })).rejects.toMatchObject({
    message: expect.stringContaining(
      '0x66666666: It needs 0.7 pUSD to do a large task, which takes a budget of 1 pUSD.',
    ),
    fix: 'Raise the budget to at least 1.00 pUSD.',
  })
})

test.each([
  [{ panel: 3 }, /Only 2 critics of 3 can be had.\n +0x33333333: It does not answer/],
  [{ pins: { planner: addressOf(4) } }, /planner that you pinned, 0x4+, is not on the network/],
  [{ pins: { librarians: [addressOf(8)] } }, /It is private/],
  [{ pins: { critics: [addressOf(5)] } }, /No researcher can be had.\n +0x66666666: Not with that critic/],
  [{ hiring: { reputation: { good: 0, shareBps: 7000 } } }, /No researcher that meets your demands/],
  [{ hiring: { engine: 'llm' } }, /No synthesizer that meets/],
  [{ hiring: { workers: [addressOf(6)] } }, /No synthesizer that meets/],
])('says what the swarm lacks (%#)', async (demands, lack) => {
  await expect(cast(demands)).rejects.toThrow(lack)
})

test('names every role to start, and suggests asking for less only of agents that are there', async () => {
  const starts = ['critic', 'planner', 'researcher', 'synthesizer'].map((role) => `  scholar-swarm node --role ${role}`)
  await expect(cast({ poster: { nodes: () => [] }, hasLibrarian: true })).rejects.toMatchObject({
    fix: ['Try later, or start what is missing:', ...starts].join('\n'),
  })
  await expect(cast({ panel: 3 })).rejects.toMatchObject({
    fix: expect.stringMatching(/^Ask for less \(--critics 2\).*--role critic --name NAME/s),
  })
})

test('an ask needs no synthesizer', async () => {
  const found = await cast({ wantsReport: false, hiring: { workers: [addressOf(6)] } })
  expect(describeCast(found).at(-1)).toBe('1 researcher can bid.')
})

test('a private bounty names and hires only trusted agents, whatever the records of the others', async () => {
  const trusted = [7, 1, 4, 6].map(addressOf)
  const { planner, hiring } = await cast({ trusted, hasLibrarian: true })
  expect(planner.card.id).toBe(1)
  expect(hiring.workers).toEqual(trusted.toSorted())
  expect((await cast()).hiring.workers).toBeUndefined()
})

test('with too few of them it is refused, and the poster is shown whom it could choose', async () => {
  const refusal = await cast({ trusted: [1, 4].map(addressOf), hasLibrarian: true }).catch((error) => error)
  expect(refusal.name).toBe('Network.NotTrustedError')
  expect(refusal.message.split('\n').slice(1)).toEqual([
    '  No researcher that you trust can be had.',
    '  No synthesizer that you trust can be had.',
    'Your documents are served only to agents that you have chosen to trust. You have not chosen these:',
    `  researcher   ${addressOf(6)}  6 of 10 claims approved, local engine`,
    `  synthesizer  ${addressOf(7)}  9 of 9 sentences passed, local engine`,
  ])
  expect(refusal.fix).toMatch(/scholar-swarm trust ADDRESS.*--trust-anyone/s)
})

test('to name an agent is to trust it with that bounty', async () => {
  const named = { pins: { planner: addressOf(1), critics: [addressOf(4)] }, hiring: { workers: [6, 7].map(addressOf) } }
  expect((await cast({ ...named, trusted: [], hasLibrarian: true })).hiring).toEqual(named.hiring)
  await expect(cast({ ...named, trusted: [], hasLibrarian: true, panel: 2 })).rejects.toThrow(
    'No critic that you trust',
  )
})

test('of more trusted agents than terms can name, the workers on the network are kept', async () => {
  const away = Array.from({ length: 100 }, (_, at) => `0x${`${at + 1}`.padStart(40, '0')}`)
  const { hiring } = await cast({ trusted: [...away, ...[1, 4, 6, 7].map(addressOf)], hasLibrarian: true })
  expect(hiring.workers).toHaveLength(64)
  expect(hiring.workers.slice(-2)).toEqual([6, 7].map(addressOf))
})
