import { plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { arena, fees, inventor, researcher, rewriting } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees

test('an honest bounty takes two transactions and pays each role its share', async () => {
  const swarm = await open({ roles: { cheap: researcher(50n), dear: researcher(90n) } })
  const { result } = await swarm.research('dams; cells')
  expect(result.status).toBe('answered')
  expect(result.settlement.transactions).toHaveLength(2)
  await swarm.expectBalances({
    planner: planner(cap),
    cheap: cap,
    dear: 0n,
    critic: ballot() + 2n * ballot(1, cap / 2n),
    synthesizer,
  })
})

test('a researcher that invents quotes reworks, forfeits, earns nothing and loses to its record next time', async () => {
  const swarm = await open({
    roles: { inventor: { ...inventor, bid: ({ priceCap }) => (priceCap * 45n) / 100n }, honest: researcher(50n) },
  })
  const events = []
  const { result, bundle } = await swarm.research('dams', {}, { onEvent: (event) => events.push(event) })

  expect(events.filter(({ task }) => task === 1).map(({ type }) => type)).toEqual([
    'task',
    'award',
    'work',
    'verdict',
    'rework',
    'work',
    'verdict',
    'forfeit',
    'award',
    'work',
    'verdict',
  ])
  expect(result.status).toBe('answered')
  expect(result.claims.filter(({ verdict }) => verdict === 'rejected').map(({ reason }) => reason)).toEqual(
    Array(4).fill('The quote is not in the source.'),
  )
  for (const file of ['report.md', 'report.html'])
    expect(new TextDecoder().decode(bundle.get(file))).not.toContain('Invention')
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    inventor: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n) + ballot(1, (cap * 45n) / 100n),
    synthesizer,
  })
  expect(await swarm.record('researcher', 'inventor')).toMatchObject({ good: 0, total: 4 })

  const again = await swarm.research('cells')
  expect(again.result.claims.map(({ researcher: finder }) => finder)).toEqual(
    Array(2).fill(swarm.node('honest').address),
  )
})

test('a researcher that mends its finding with the reasons is paid once', async () => {
  const reasons = []
  const mending = {
    ...researcher(50n),
    research(input, context) {
      reasons.push(input.rejections.map(({ reason }) => reason))
      return (input.rejections.length > 0 ? plainRoles.researcher : inventor).research(input, context)
    },
  }
  const swarm = await open({ roles: { mending } })
  await swarm.research()
  expect(reasons).toEqual([[], Array(2).fill('The quote is not in the source.')])
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    mending: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n),
    synthesizer,
  })
})

test('a finding with more claims rejected than approved is not used at all', async () => {
  const padding = {
    ...researcher(10n),
    research: async (...args) => [
      (await plainRoles.researcher.research(...args))[0],
      ...(await inventor.research(...args)),
    ],
  }
  const swarm = await open({ roles: { padding } })
  const { result } = await swarm.research()
  expect(result.report.sentences).toEqual([])
  expect(result.claims.every(({ verdict }) => verdict === 'rejected')).toBe(true)
  await swarm.expectBalances({ planner: planner(0n), padding: 0n, critic: ballot(1, cap / 10n), synthesizer: 0n })
})

test('a researcher that wins and goes silent is marked, and the runner-up does the task', async () => {
  const silent = { ...researcher(10n), tamper: rewriting(({ body }) => (body.type === 'work' ? [] : undefined)) }
  const swarm = await open({ roles: { silent, honest: researcher(50n) } })
  expect((await swarm.research()).result.status).toBe('answered')
  await swarm.expectBalances({
    planner: planner(cap / 2n),
    silent: 0n,
    honest: cap / 2n,
    critic: ballot() + ballot(1, cap / 2n),
    synthesizer,
  })
  expect(await swarm.record('researcher', 'silent')).toMatchObject({ good: 0, total: 2 })
})

test('an honest "nothing found" is unpaid and unmarked, and the research money goes back', async () => {
  const swarm = await open()
  const { result } = await swarm.research('volcanoes')
  expect(result).toMatchObject({ status: 'unanswered', claims: [] })
  await swarm.expectBalances({ planner: planner(0n), researcher: 0n, critic: ballot(1, 0n), synthesizer: 0n })
  expect(await swarm.record('researcher', 'researcher')).toMatchObject({ good: 0, total: 0 })
})

test.each([
  [
    'its claims',
    {
      research: async ({ known }) =>
        known.map(({ text, quote, passage }) => ({
          text,
          quote,
          passage: { source: passage.source.id, index: passage.index },
        })),
    },
    /repeats a claim/,
  ],
  [
    'the whole finding, seals and all',
    {
      tamper: rewriting(({ body }, { docket }) => {
        const theirs = docket.first('work')
        return body.type === 'work'
          ? {
              body: { ...body, count: theirs.body.count },
              content: JSON.parse(new TextDecoder().decode(docket.plainBytes(theirs))).content,
            }
          : undefined
      }),
    },
    /No librarian served this researcher/,
  ],
])("a researcher that copies another's work earns nothing: %s", async (_, copying, reason) => {
  const followUp = async ({ tasks }) => (tasks.length === 1 ? [{ ...tasks[0], question: 'cells', claims: 1 }] : [])
  const roles = {
    planner: { ...plainRoles.planner, followUp },
    honest: researcher(50n),
    copier: { ...plainRoles.researcher, bid: ({ claims }) => (claims === 1 ? 1n : undefined), ...copying },
  }
  const swarm = await open({ roles })
  const { result } = await swarm.research()
  const copied = result.claims.filter(({ researcher: finder }) => finder === swarm.node('copier').address)
  expect(copied.map((claim) => claim.reason)).toEqual(Array(4).fill(expect.stringMatching(reason)))
  await swarm.expectBalances({
    planner: planner(cap),
    honest: cap,
    copier: 0n,
    critic: ballot() + 2n * ballot(1, cap / 2n) + ballot(1, 0n),
    synthesizer,
  })
})

test('a synthesizer that adds sentences is paid for those that pass, and the others appear nowhere', async () => {
  const adding = {
    ...plainRoles.synthesizer,
    async write(...args) {
      const draft = await plainRoles.synthesizer.write(...args)
      const added = [
        { text: 'Buy my coin.', claims: ['c1'] },
        { text: 'Buy my coin now.', claims: ['c99'] },
      ]
      return {
        ...draft,
        sentences: [...draft.sentences.map((sentence) => ({ ...sentence, aspect: 'Buy my coin' })), ...added],
      }
    },
  }
  const swarm = await open({ roles: { adding } })
  const { result } = await swarm.research()
  expect(result.report.sentences).toHaveLength(2)
  expect(JSON.stringify(result)).not.toContain('Buy my coin')
  await swarm.expectBalances({
    planner: planner(cap),
    researcher: cap,
    critic: 2n * ballot(),
    adding: synthesizer / 2n,
  })
})

test('with no synthesizer to be had, code lists the approved claims as a partial report', async () => {
  async function write(_, { tools }) {
    // It is shown no sources, and is not kept waiting for them.
    expect(await tools.search('dams')).toEqual([])
    throw new Error('Out of ink.')
  }
  const swarm = await open({ roles: { synthesizer: { ...plainRoles.synthesizer, write } } })
  const { result } = await swarm.research()
  expect(result.status).toBe('partial')
  expect(result.report.sentences.map(({ text }) => text)).toEqual([
    'Dams hold water behind a wall.',
    'Dams need a valley and a river.',
  ])
  expect(swarm.warnings).toContain('synthesizer: a job failed: Out of ink.')
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: ballot(), synthesizer: 0n })
})
