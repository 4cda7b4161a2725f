import { expect, test } from 'vitest'
import { tally } from './tally.ts'

const [yes, no, abstain] = [
  { yes: 1n, no: 0n },
  { yes: 0n, no: 1n },
  { yes: 0n, no: 0n },
]

test.for([
  [3, [yes, yes], 'approved', true],
  [3, [no, yes, no], 'rejected', true],
  [3, [yes, no], 'unverifiable', false],
  [3, [abstain, abstain], 'unverifiable', true],
  [4, [yes, yes, no, no], 'unverifiable', true],
  [1, [], 'unverifiable', false],
])('case %#: only a majority of the whole panel decides', ([panel, votes, verdict, final]) => {
  expect(tally(panel, 1, votes).items).toMatchObject([{ verdict, final }])
})

test('a ballot that votes both ways or beyond the count is reported, and not counted', () => {
  expect(tally(3, 1, [yes, { yes: 1n, no: 1n }, { yes: 3n, no: 0n }])).toEqual({
    items: [{ yes: 1, no: 0, abstain: 0, missing: 2, verdict: 'unverifiable', final: false }],
    approved: 0,
    rejected: 0,
    invalid: 2,
  })
})
