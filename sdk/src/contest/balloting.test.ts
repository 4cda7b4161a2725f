import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { decodeJson } from '../protocol/fields.ts'
import { ballotOf, bareStance, reasonsOf, stanceOn } from './balloting.ts'
import { maxRemarks, reasonsSchema } from './notes.ts'
import { ballotProblem } from './rules/ballots.ts'

const entry = { entrant: '0x1', text: 'Line the walls with ice. It lasts four days.' }
const stanceOf = (assessment, maxWords = 100) =>
  stanceOn(
    entry,
    { assess: async () => ({ reason: 'Because.', ...assessment }) },
    { conditions: { deliverable: { maxWords } } },
  )
const citing = (quote) => [{ about: 'Time', note: 'Met.', quote }]

test('a quote is kept as its place in the entry', async () => {
  const { vote, remarks } = await stanceOf({ vote: 'yes', remarks: citing('it  lasts FOUR days') })
  expect([vote, entry.text.slice(...remarks[0].span)]).toEqual(['yes', 'It lasts four days'])
})

test.each([
  [{ vote: 'yes', remarks: citing('It lasts five days.') }, /not in the entry/],
  [{ vote: 'no', remarks: citing('It melts.') }, /not in the entry/],
  [{ vote: 'yes', remarks: [] }, /cited nothing/],
  [{ vote: 'harm', remarks: citing(undefined) }, /cited nothing/],
  [{ vote: 'no', score: 3, remarks: [] }, /cited nothing/],
])('%j becomes an abstention', async (assessment, reason) => {
  expect(await stanceOf(assessment)).toEqual(bareStance('abstain', expect.stringMatching(reason)))
})

test('an entry over the word limit gets a no, whatever the role says', async () => {
  const stance = await stanceOf({ vote: 'yes', score: 9, remarks: citing('ice') }, 5)
  expect(stance).toEqual(bareStance('no', 'It has 9 words, and the conditions allow 5.'))
})

const votesOf = (rule, count) => ({
  terms: { rule, ranks: 2, judges: ['0xa'], quorum: 1, thresholdBps: 5000 },
  entries: Array(count).fill({}),
  ballots: [],
})

test('whatever its stances, a judge casts a valid ballot', () => {
  const stance = fc.record({
    vote: fc.constantFrom('yes', 'no', 'abstain', 'harm', 'conflict', 'unheard'),
    score: fc.nat(3),
  })
  fc.assert(
    fc.property(fc.array(stance, { maxLength: 8 }), (stances) => {
      for (const [rule, round] of [
        ['endorsed', 'endorse'],
        ['ranked', 'rank'],
      ]) {
        const votes = votesOf(rule, stances.length)
        expect(ballotProblem(votes, round, '0xa', ballotOf(votes, round, stances, '0x01'))).toBeUndefined()
      }
    }),
  )
})

test('it ranks by score, and stands aside from what it could not judge', () => {
  const stances = [1, 4, 2, 3].map((score) => ({ vote: 'yes', score }))
  expect(ballotOf(votesOf('ranked', 4), 'rank', stances, '0x01').ranking).toEqual([1, 3])
  for (const vote of ['unheard', 'abstain'])
    expect(ballotOf(votesOf('ranked', 4), 'rank', stances.with(1, { vote }), '0x01')).toMatchObject({
      ranking: [3, 2],
      conflicts: [1],
    })
})

test('equal scores do not always favour the earlier entry', () => {
  const stances = Array(2).fill({ vote: 'yes', score: 1 })
  const firsts = Array.from(
    { length: 20 },
    (_, at) => ballotOf(votesOf('ranked', 2), 'rank', stances, `0x${at}`).ranking[0],
  )
  expect(new Set(firsts)).toEqual(new Set([0, 1]))
})

test('the longest reasons for the most entries fit in the store', () => {
  const long = '冰'.repeat(3000)
  const remarks = Array(maxRemarks).fill({ about: long, note: long, span: [200_000, 201_000] })
  const bytes = reasonsOf(Array(100).fill({ vote: 'yes', key: `0x${'1'.repeat(64)}`, reason: long, remarks }), {})
  expect([bytes.length <= maxArtifactBytes, decodeJson(bytes, reasonsSchema).opinions.length]).toEqual([true, 100])
})
