import {
  ballotCommitment,
  contestId,
  contestTermsProblem,
  packTerms,
  recordSchema,
  registerHash,
  tallyContest,
} from '@scholar-swarm/sdk/contest'
import { encodeFunctionData, stringToHex as text, zeroAddress, zeroHash } from 'viem'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { actor, randomHash } from '../../test/cast.ts'
import { call, scratchFolder, sharedChain } from '../../test/chain.ts'
import { ballotOf, contestCast } from '../../test/contestCast.ts'
import { viemLedger } from '../index.ts'
import { joinLocalChain } from '../local/index.ts'
import { contestsAbi } from './abi.generated.ts'
import { contestLedger } from './index.ts'

const chain = await sharedChain()
const { deployment } = chain

const open = async (who, tokens?) => contestLedger((await chain.ledgerOf(who, tokens)).account, deployment)
const failure = (promise) => promise.then(() => expect.unreachable()).catch((error) => error)
const twice = async (write) => (await write()) ?? write()

async function wait(seconds) {
  await chain.rpc.call('evm_increaseTime', [seconds], call.signal)
}

async function setUp(size, changes = {}) {
  const reader = await chain.ledgerOf(actor())
  const cast = contestCast(deployment.token, size, await reader.now(call))
  const terms = { ...cast.terms, ...changes }
  return {
    cast,
    terms,
    id: contestId(deployment, terms),
    balance: ({ address }) => reader.balance(deployment.token, address, call),
    publisher: await open(cast.publisher, 1000n),
    reviewer: await open(cast.reviewer),
    judges: await Promise.all(cast.judges.map((judge) => open(judge))),
    entrants: await Promise.all(cast.entrants.map((entrant) => open(entrant))),
  }
}

test('a whole contest, with every write made twice, pays what the auditor counts from its record', async () => {
  const { cast, terms, id, balance, publisher, reviewer, judges, entrants } = await setUp({ judges: 3, entrants: 4 })
  await twice(() => publisher.activate(terms, text('conditions'), call))
  for (const [i, entrant] of entrants.entries()) {
    expect(await entrant.enter(terms, text(`entry ${i}`), call)).toBe(i)
    expect(await entrant.enter(terms, text(`entry ${i}`), call)).toBe(i)
  }
  const filing = { scores: [1, 2, 3, 4], seed: cast.seed }
  await twice(() => publisher.freeze(terms, filing, call))

  const cast3 = { yes: [0, 1, 3], no: [2], harmful: [3] }
  const votes = {
    endorse: [cast3, cast3, { yes: [0], no: [0] }].map(ballotOf),
    rank: [{ ranking: [3, 1, 0] }, { ranking: [3, 0, 1] }, { conflicts: [0] }].map(ballotOf),
  }
  for (const round of ['endorse', 'rank'] as const) {
    for (const act of ['commit', 'reveal']) {
      expect((await publisher.status(terms, call)).phase).toBe(`${round}-${act}`)
      for (const [seat, judge] of judges.entries())
        await twice(() => judge[act](terms, round, votes[round][seat], call))
    }
  }
  await twice(() => entrants[3].appeal(terms, 3, text('it is not'), call))
  await wait(3600)
  expect(await failure(publisher.settle(terms, call))).toMatchObject({
    name: 'Chain.WrongPhase',
    message: expect.stringContaining('the contest is in "appeals"'),
  })
  const unappealed = reviewer.decide(terms, { type: 'disqualify', entry: 0, note: text('too late') }, call)
  expect((await failure(unappealed)).name).toBe('Chain.NotUnderAppeal')
  await twice(() => reviewer.decide(terms, { type: 'reinstate', entry: 3, note: text('agreed') }, call))
  await twice(() => entrants[2].settle(terms, call))

  const record = await reviewer.record(id, call)
  expect(record).toMatchObject({ id, terms, phase: 'settled', filing, register: registerHash(record) })
  expect(record.ballots.map(({ revealed }) => revealed)).toEqual([...votes.endorse, ...votes.rank])
  for (const { round, judge, commitment, revealed } of record.ballots)
    expect(ballotCommitment(id, round, judge, revealed)).toBe(commitment)
  expect(record.corrections.map(({ type }) => type)).toEqual(['appeal', 'reinstate'])
  expect(record.transactions).toHaveLength(1 + 4 + 1 + 12 + 2 + 1)
  expect(recordSchema.parse(JSON.parse(JSON.stringify(z.encode(recordSchema, record))))).toEqual(record)

  const { standings, seats, refund } = tallyContest(record)
  expect(seats.endorse.map(({ status }) => status)).toEqual(['valid', 'valid', 'invalid'])
  expect(standings.map(({ tieBreak }) => tieBreak)).toEqual(['score', 'score', undefined, undefined])
  expect(await Promise.all(cast.entrants.map(balance))).toEqual([100n, 300n, 0n, 600n])
  expect(standings.map(({ prize }) => prize)).toEqual([100n, 300n, 0n, 600n])
  expect(record.settlement.refund).toBe(refund)
  expect(await reviewer.contests({ publisher: terms.publisher }, call)).toEqual([
    { id, terms, note: text('conditions') },
  ])
})

test('with the publisher, a judge and the reviewer all silent, an entrant can still be paid', async () => {
  const { cast, terms, id, balance, publisher, judges, entrants } = await setUp(
    { judges: 2, entrants: 2 },
    { rule: 'endorsed', maxEntries: 5, prizes: [601n, 300n, 99n] },
  )
  await publisher.activate(terms, '0x', call)
  for (const entrant of entrants) await entrant.enter(terms, text('entry'), call)
  expect((await failure(entrants[0].enter(terms, text('edited'), call))).name).toBe('Chain.AlreadyEntered')
  expect((await failure(judges[0].enter(terms, text('mine'), call))).name).toBe('Chain.KeyReused')
  await wait(3600)
  expect((await failure(entrants[0].freeze(terms, undefined, call))).name).toBe('Chain.RegisterNotDue')
  await wait(3600)
  await entrants[0].freeze(terms, undefined, call)
  const ballot = ballotOf({ yes: [0, 1] })
  expect((await failure(judges[0].commit(terms, 'endorse', ballotOf({ yes: [200] }), call))).message).toMatch(/never/)
  await judges[0].commit(terms, 'endorse', ballot, call)
  await wait(3600)
  await judges[0].reveal(terms, 'endorse', ballot, call)
  await entrants[1].appeal(terms, 0, text('copied'), call)
  await wait(7200)
  await entrants[0].settle(terms, call)

  expect(await Promise.all([...cast.entrants, cast.publisher].map(balance))).toEqual([451n, 450n, 99n])
  const record = await publisher.record(id, call)
  expect(record.register).toBe(registerHash(record))
  expect(tallyContest(record).standings.map(({ prize, tieBreak }) => [prize, tieBreak])).toEqual([
    [451n, 'shared'],
    [450n, 'shared'],
  ])
})

test('the contract and the SDK refuse the same terms', async () => {
  const { terms, publisher } = await setUp({ judges: 2, entrants: 2 })
  const keys = (count) => Array.from({ length: count }, () => randomHash().slice(0, 42))
  const sound = [{}, { prizes: Array(20).fill(1n) }, { invited: keys(100), maxEntries: 100 }, { judges: keys(15) }]
  const [twin, month] = [keys(1)[0], 30 * 86_400]
  const flawed = {
    prizes: [[], [0n], [1n, 2n], Array(21).fill(1n), [2n ** 95n, 2n ** 95n]],
    opensAt: [terms.closesAt],
    stepSeconds: [0, month + 1],
    judgingSeconds: [0, month + 1],
    correctionSeconds: [0, month + 1],
    judges: [[], keys(16), [twin, twin], [terms.publisher], [terms.reviewer], [zeroAddress]],
    reviewer: [terms.publisher, zeroAddress],
    ranks: [0, 21],
    quorum: [0, 3],
    thresholdBps: [0, 10_001],
    maxEntries: [0, 101],
    invited: [[twin], [twin, twin], [twin, terms.judges[0]], [twin, zeroAddress], keys(101)],
    seedHash: [zeroHash],
    conditions: [zeroHash],
  }
  // An activation leaves no allowance behind, so one is made for these trials.
  const approve = `0x095ea7b3${deployment.contests.slice(2).padStart(64, '0')}${'f'.repeat(64)}`
  await chain.rpc.call('eth_sendTransaction', [{ from: terms.publisher, to: terms.token, data: approve }], call.signal)
  async function verdicts(change) {
    const changed = { ...terms, ...change }
    const data = encodeFunctionData({ abi: contestsAbi, functionName: 'activate', args: [packTerms(changed), '0x'] })
    const trial = chain.rpc.call('eth_call', [{ from: terms.publisher, to: deployment.contests, data }], call.signal)
    return [await trial.then(Boolean, () => false), !contestTermsProblem(changed)]
  }
  for (const change of sound) expect(await verdicts(change)).toEqual([true, true])
  for (const [field, values] of Object.entries(flawed))
    for (const value of values) expect(await verdicts({ [field]: value }), field).toEqual([false, false])

  expect((await failure(publisher.activate({ ...terms, closesAt: 5 }, '0x', call))).name).toBe('Chain.BadWindow')
  expect((await failure(publisher.activate({ ...terms, prizes: [1001n] }, '0x', call))).message).toMatch(
    /has 1000 base/,
  )
  expect(await publisher.record(randomHash(), call)).toBeUndefined()
})

test("a chain that is deployed with rate limits refuses a key's second contest, and says when to try again", async () => {
  const rateLimits = { entries: 0, proposals: 1, periodSeconds: 600 }
  const limited = await joinLocalChain(scratchFolder(), rateLimits)
  onTestFinished(limited.leave)
  expect(limited.deployment.rateLimits).toEqual(rateLimits)
  const { publisher, terms } = contestCast(
    limited.deployment.token,
    { judges: 1, entrants: 1 },
    Math.floor(Date.now() / 1000),
  )
  await limited.fund([{ address: publisher.address, tokens: 2000n }])
  const ledger = viemLedger({ ...limited, privateKey: publisher.privateKey })
  onTestFinished(ledger.close)
  const contests = contestLedger(ledger.account, limited.deployment)
  await contests.activate(terms, '0x', call)
  expect(await failure(contests.activate({ ...terms, conditions: randomHash() }, '0x', call))).toMatchObject({
    name: 'Chain.RateLimited',
    fix: expect.stringMatching(/^Try again at 2/),
  })
})
