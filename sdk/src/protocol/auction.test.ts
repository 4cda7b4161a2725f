import { expect, test } from 'vitest'
import { rank } from './auction.ts'

const entrant = (from, price, good = 0, total = 0, task = 1) => ({
  bid: { bounty: '0x01', from, body: { task, price: `${price}` } },
  good,
  total,
})
const winner = (...field) => rank(field)[0].bid.from

test('at one price a good record wins, and a newcomer wins by asking a tenth less', () => {
  expect(winner(entrant('new', 1000), entrant('known', 1000, 500, 500))).toBe('known')
  expect(winner(entrant('new', 890), entrant('known', 1000, 500, 500))).toBe('new')
  expect(winner(entrant('new', 1000), entrant('liar', 600, 0, 8))).toBe('new')
})

test('a tie goes the same way in any order, and not always to the same bidder', () => {
  const winners = Array.from({ length: 15 }, (_, task) => {
    const field = [entrant('a', 5, 0, 0, task), entrant('b', 5, 0, 0, task)]
    expect(winner(...field.toReversed())).toBe(winner(...field))
    return winner(...field)
  })
  expect(new Set(winners)).toEqual(new Set(['a', 'b']))
})
