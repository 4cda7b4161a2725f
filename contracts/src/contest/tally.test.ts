// Holds the auditor's tally equal to the contract's, on contests that are small enough to tie and often flawed.
import { candidates, decisionRules, maskOf, packBallot, tallyContest, totalPrizes } from '@scholar-swarm/sdk/contest'
import * as fc from 'fast-check'
import { decodeFunctionResult, encodeFunctionData, numberToHex, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { call, sharedChain } from '../../test/chain.ts'
import { contestTallyAbi } from '../../test/contestTally.generated.ts'
import { contestsAbi } from './abi.generated.ts'

const chain = await sharedChain()

async function read(to, abi, functionName, args) {
  const data = encodeFunctionData({ abi, functionName, args })
  return decodeFunctionResult({
    abi,
    functionName,
    data: await chain.rpc.call('eth_call', [{ to, data }], call.signal),
  })
}

const tallyAddress = await read(chain.deployment.contests, contestsAbi, 'tally', [])

const mostly = (usual, odd) => fc.oneof({ weight: 9, arbitrary: usual }, { weight: 1, arbitrary: odd })
const between = (min, max) => fc.noBias(fc.integer({ min, max }))
const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length })
const word = fc.noBias(fc.bigInt(1n, 2n ** 256n - 1n)).map((value) => numberToHex(value, { size: 32 }))
const blank = { yes: [], no: [], harmful: [], conflicts: [], ranking: [] }
const marked = (marks, letters) => marks.flatMap((mark, entry) => (letters.includes(mark) ? [entry] : []))

/** A letter for each entry: yes, no, harmful, conflict or abstain. `order` is the judge's preference. */
const opinion = (entries) =>
  fc.record({
    marks: exactly(fc.noBias(fc.constantFrom(...'yyyyyyyynnhc-')), entries),
    order: fc.shuffledSubarray([...Array(entries).keys()], { minLength: entries }),
    length: between(0, 9),
    salt: word,
    fate: mostly(fc.constant('cast'), fc.constantFrom('missing', 'unrevealed', 'blank')),
    flaw: mostly(
      fc.constant({}),
      fc.dictionary(fc.constantFrom(...Object.keys(blank)), fc.array(between(0, entries + 1))),
    ),
  })

const contest = mostly(fc.tuple(between(1, 5), between(0, 7)), fc.constantFrom([15, 50], [15, 100], [2, 100]))
  .chain(([judges, entries]) =>
    fc.record({
      entries: fc.constant(entries),
      rule: fc.noBias(fc.constantFrom(...decisionRules)),
      ranks: mostly(between(1, 3), fc.constant(20)),
      quorum: mostly(between(1, Math.ceil(judges / 2)), fc.constant(judges)),
      thresholdBps: fc.constantFrom(5000, 1, 5001, 6666, 6667, 10_000),
      prizes: fc.array(fc.noBias(fc.bigInt(1n, 1000n)), { minLength: 1, maxLength: 6 }),
      scores: fc.oneof(fc.constant([]), exactly(fc.constantFrom(0, 1, 2 ** 32 - 1), entries)),
      seed: fc.option(word, { freq: 2, nil: undefined }),
      decisions: fc.array(fc.tuple(fc.constantFrom('disqualify', 'reinstate', 'appeal'), fc.nat()), { maxLength: 3 }),
      endorse: exactly(opinion(entries), judges),
      rank: exactly(opinion(entries), judges),
    }),
  )
  .map(votesOf)

function votesOf({ entries, scores, seed, decisions, endorse, rank, prizes, ...rule }) {
  const judges = endorse.map((_, seat) => numberToHex(seat + 1, { size: 20 }))
  const votes = {
    terms: { ...rule, judges, prizes: prizes.toSorted((a, b) => Number(b - a)) },
    entries: Array(entries).fill({}),
    filing: { scores, seed },
    corrections: entries === 0 ? [] : decisions.map(([type, at]) => ({ type, entry: at % entries })),
    ballots: [],
  }
  function cast(round, opinions, ballotOf) {
    for (const [seat, given] of opinions.entries()) {
      if (given.fate === 'missing') continue
      const common = { harmful: marked(given.marks, 'h'), conflicts: marked(given.marks, 'c') }
      const ballot = given.fate === 'blank' ? {} : { ...common, ...ballotOf(given, seat), ...given.flaw }
      const revealed = given.fate === 'unrevealed' ? undefined : { ...blank, ...ballot, salt: given.salt }
      votes.ballots.push({ round, judge: judges[seat], revealed })
    }
  }
  if (rule.rule !== 'ranked')
    cast('endorse', endorse, ({ marks }) => ({ yes: marked(marks, 'y'), no: marked(marks, 'n') }))
  if (rule.rule === 'endorsed') return votes
  const allowed = candidates(votes, 'rank')
  if (rule.rule === 'both' && allowed.length < 2) return votes
  cast('rank', rank, ({ marks, order, length }, seat) => {
    // One judge in ten ranks one too many, and forgets its earlier conflicts.
    const careless = length === 0
    const barred = [
      ...marked(marks, 'c'),
      ...(rule.rule === 'both' && !careless ? marked(endorse[seat].marks, 'c') : []),
    ]
    const open = order.filter((entry) => allowed.includes(entry) && !barred.includes(entry))
    return { ranking: open.slice(0, careless ? rule.ranks + 1 : Math.min(length, rule.ranks)) }
  })
  return votes
}

/** What the contract has stored by the time that it is settled. */
function stored({ terms, entries, filing, corrections, ballots }) {
  const revealed = (round, judge) => ballots.find((cast) => cast.round === round && cast.judge === judge)?.revealed
  const round = (name) => terms.judges.map((judge) => packBallot(revealed(name, judge) ?? blank))
  const last = new Map(corrections.filter(({ type }) => type !== 'appeal').map(({ entry, type }) => [entry, type]))
  const decided = (type) => maskOf([...last.keys()].filter((entry) => last.get(entry) === type))
  const salts = ballots.reduce((sum, cast) => sum ^ BigInt(cast.revealed?.salt ?? 0), 0n)
  return {
    ...terms,
    rule: decisionRules.indexOf(terms.rule),
    entries: entries.length,
    disqualified: decided('disqualify'),
    reinstated: decided('reinstate'),
    scores: filing.scores,
    seed: filing.seed ?? zeroHash,
    salts: numberToHex(salts, { size: 32 }),
    endorse: terms.rule === 'ranked' ? [] : round('endorse'),
    rank: terms.rule === 'endorsed' ? [] : round('rank'),
  }
}

test("the contract's tally equals the auditor's, in whatever order the judges sit and their ballots come", async () => {
  const seen = new Set()
  const check = fc.asyncProperty(contest, fc.gen(), async (votes, draw) => {
    const shuffled = (list) => draw(fc.shuffledSubarray, list, { minLength: list.length })
    const { standings, seats, refund } = tallyContest(votes)
    const reordered = {
      ...votes,
      terms: { ...votes.terms, judges: shuffled(votes.terms.judges) },
      ballots: shuffled(votes.ballots),
    }
    expect(tallyContest(reordered).standings).toEqual(standings)

    const [places, prizes] = await read(tallyAddress, contestTallyAbi, 'count', [stored(reordered)])
    expect(places.map(Number)).toEqual(standings.map(({ place }) => place ?? 0))
    expect(prizes).toEqual(standings.map(({ prize }) => prize))
    expect(totalPrizes({ prizes }) + refund).toBe(totalPrizes(votes.terms))
    if (votes.terms.rule === 'both')
      expect(await read(tallyAddress, contestTallyAbi, 'endorsed', [stored(votes)])).toBe(
        maskOf(candidates(votes, 'rank')),
      )
    // Giving up the seed, or withholding it, changes nothing for the publisher.
    const seed = votes.filing.seed ? undefined : numberToHex(7, { size: 32 })
    expect(tallyContest({ ...votes, filing: { ...votes.filing, seed } }).refund).toBe(refund)

    for (const { tieBreak, excludedBy, ranking, endorsement } of standings)
      seen
        .add(tieBreak)
        .add(excludedBy)
        .add((ranking?.conflicts || endorsement?.conflicts) && 'conflict')
    for (const { status } of Object.values(seats).flat()) seen.add(status)
    seen.add(refund > 0n && 'too few')
  })
  await fc.assert(check, { numRuns: 400 })
  const cases = 'ballots score draw shared panel reviewer conflict valid abstained invalid missing'.split(' ')
  expect([...seen]).toEqual(expect.arrayContaining([...cases, 'too few']))
})
