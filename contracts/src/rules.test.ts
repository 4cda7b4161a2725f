// Holds the TypeScript rules equal to the contracts', on inputs that are often wrong in some way.
import { bountyId, payouts, receiptProblem, reviewsProblem, shares, tally, termsProblem } from '@scholar-swarm/sdk'
import * as fc from 'fast-check'
import { encodeFunctionData, zeroAddress, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { castOf } from '../test/cast.ts'
import { call, sharedChain } from '../test/chain.ts'
import { bountyFactoryAbi } from './abi.generated.ts'

const chain = await sharedChain()
const { deployment } = chain

const mostly = (usual, odd) => fc.oneof({ weight: 14, arbitrary: usual }, { weight: 1, arbitrary: odd })
const between = (min, max) => fc.integer({ min, max })

function reviewArbitrary(panel, attempt) {
  return mostly(between(0, 7), fc.constant(256)).chain((count) => {
    const bits = fc.noBias(fc.bigInt(0n, 2n ** BigInt(count) - 1n))
    const sound = fc.tuple(bits, bits, bits).map(([a, b, c]) => ({ yes: a | b, no: ~(a | b) & c }))
    const sour = sound.map(({ yes, no }) => ({ yes: no, no: yes }))
    const broken = fc.constantFrom({ yes: 1n, no: 1n }, { yes: 1n << 255n, no: 0n })
    const ballot = mostly(fc.oneof(sound, sound, sound, sour, fc.constant(undefined)), broken)
    return fc.array(ballot, { minLength: panel, maxLength: panel }).map((ballots) => ({
      attempt,
      count,
      votes: ballots.flatMap((vote, critic) =>
        vote ? [{ critic, ...vote, payee: attempt === 2 ? `0x${`${critic + 10}`.repeat(20)}` : undefined }] : [],
      ),
    }))
  })
}

const receiptArbitrary = (panel) =>
  fc.record({
    worker: mostly(fc.constantFrom('ada', 'ben', 'synthesizer'), fc.constantFrom('poster', 'planner')),
    task: mostly(between(0, 3), between(5, 6)),
    claims: mostly(between(1, 6), fc.constantFrom(0, 256, 257)),
    price: mostly(fc.noBias(fc.bigInt(0n, 2_500_000n)), fc.constantFrom(7_000_000n, 7_000_001n)),
    index: mostly(between(0, 9), fc.constant(10)),
    reviews: mostly(fc.constantFrom([1], [1, 2], [2]), fc.constantFrom([], [2, 1], [1, 1], [0], [3])).chain(
      (attempts) => fc.tuple(...attempts.map((attempt) => reviewArbitrary(panel, attempt))),
    ),
  })

const floor = mostly(fc.noBias(fc.bigInt(0n, 200_000n)), fc.constantFrom(0n, 2n ** 96n - 1n))

const bountyArbitrary = mostly(between(1, 5), fc.constant(15)).chain((panel) =>
  fc.record({
    panel: fc.constant(panel),
    budget: fc.bigInt(50_000_000n, 50_099_999n),
    specs: fc.array(receiptArbitrary(panel), { minLength: 1, maxLength: 6 }),
    isClosed: fc.constantFrom(false, true, true),
    plannerFloor: floor,
    criticFloor: floor,
  }),
)

/** What the tallies say a researcher's record should be: each attempt of each award index counts once. */
function expectedRecord(terms, receipts, agent) {
  const [record, seen] = [{ good: 0, total: 0 }, new Set()]
  for (const { bid, award, reviews } of receipts.filter((receipt) => !receiptProblem(terms, receipt, receipts))) {
    const silent = [{ attempt: 1, approved: 0, rejected: bid.claims }]
    const counted = reviews.map((r) => ({ ...r, ...tally(terms.critics.length, r.count, r.votes) }))
    for (const { attempt, approved, rejected } of reviews.length > 0 ? counted : silent) {
      if (!seen.has(`${award.index}/${attempt}`) && bid.worker === agent && bid.task > 0) {
        record.good += approved
        record.total += approved + rejected
      }
      seen.add(`${award.index}/${attempt}`)
    }
  }
  return record
}

test('the contracts count and pay exactly as the rules do, in a close and in a claim', async () => {
  const property = fc.asyncProperty(bountyArbitrary, async ({ panel, budget, specs, isClosed, ...floors }) => {
    const cast = castOf(deployment, panel)
    const ledger = await chain.ledgerOf(cast.poster, budget)
    const terms = cast.terms({ budget, ...floors })
    const drawn = specs.map((spec) => cast.receipt(terms, { ...spec, worker: cast[spec.worker] }))
    const receipts = drawn.filter((receipt) => !reviewsProblem(terms, receipt))
    const handIn = (list) =>
      isClosed ? ledger.settle(terms, list, cast.close(terms, list), call) : ledger.claim(terms, list, call)
    await ledger.post(terms, call)
    if (receipts.length < drawn.length) await expect(handIn(drawn)).rejects.toThrow('out of order')
    await handIn(receipts)

    const expected = payouts(terms, receipts, isClosed ? 'close' : 'claim')
    const id = bountyId(deployment, terms)
    const settlement = await ledger.settlement(id, call)
    expect(settlement.payouts).toEqual(expected.payouts)
    expect(settlement.refund + (await ledger.escrow(id, call)).remaining).toBe(expected.refund)
    expect(await ledger.reputation('researcher', [cast.ada.address], call)).toMatchObject([
      expectedRecord(terms, isClosed ? receipts : [], cast.ada.address),
    ])
  })
  await fc.assert(property, { numRuns: 60, endOnFailure: true })
})

test('the contracts refuse exactly the terms that the rules find fault with', async () => {
  const cast = castOf(deployment, 16)
  await chain.fund([{ address: cast.poster.address, tokens: 10n ** 9n }])
  const from = cast.poster.address
  const approval = `0x095ea7b3${deployment.factory.slice(2).padStart(64, '0')}${'f'.repeat(64)}`
  await chain.rpc.call('eth_sendTransaction', [{ from, to: deployment.token, data: approval }])
  const keys = cast.critics.map((critic) => critic.address)
  const changes = fc.record({
    budget: mostly(fc.bigInt(1n, 10n ** 9n), fc.constant(0n)),
    graceSeconds: mostly(fc.constantFrom(0, 30 * 86_400), fc.constant(30 * 86_400 + 1)),
    noticeSeconds: mostly(fc.constantFrom(60, 30 * 86_400), fc.constantFrom(59, 30 * 86_400 + 1)),
    funder: mostly(fc.constant(from), fc.constantFrom(zeroAddress, cast.planner.address)),
    planner: mostly(fc.constant(cast.planner.address), fc.constantFrom(from, keys[0], zeroAddress)),
    critics: mostly(fc.subarray(keys), fc.constantFrom(keys, [from], [keys[1], keys[1]], [zeroAddress])),
    maxTasks: between(0, 16),
    maxAwards: between(0, 33),
    plannerBps: mostly(between(0, 3000), fc.oneof(between(8000, 65_535), fc.constant(8500))),
  })
  const property = fc.asyncProperty(changes, fc.bigInt(-1n, 1n), async (change, excess) => {
    // A funder with no other role is allowed, and the token would refuse it for want of a signature.
    const terms = cast.terms({ ...change, ...(change.funder === cast.planner.address && { funder: change.planner }) })
    const priceCap = shares(terms).researchers / BigInt(terms.maxTasks || 1) + excess
    terms.priceCap = priceCap < 0n ? 0n : priceCap
    const args = [terms, { deadline: 0n, v: 0, r: zeroHash, s: zeroHash }]
    const data = encodeFunctionData({ abi: bountyFactoryAbi, functionName: 'post', args })
    const id = await chain.rpc.call('eth_call', [{ from, to: deployment.factory, data }]).catch(() => undefined)
    expect(id).toBe(termsProblem(terms) ? undefined : bountyId(deployment, terms))
  })
  await fc.assert(property, { numRuns: 200 })
})
