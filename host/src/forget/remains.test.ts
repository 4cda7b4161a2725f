import { expect, test } from 'vitest'
import { remainsOf } from './remains.ts'

const idOf = (digit) => `0x${digit.repeat(64)}`
const bounty = (digit, after?, forgotten?) => ({
  key: digit,
  forgotten,
  shown: { id: idOf(digit), followUpOf: after && idOf(after) },
})

test('names a later follow-up that holds its text, though the one between them is forgotten', () => {
  const all = [bounty('1'), bounty('2', '1', true), bounty('3', '2'), bounty('4')]
  expect(
    remainsOf({ record: all[0], all, isOnNetwork: false, isAsk: false }).filter((line) => line.includes('0x')),
  ).toEqual([expect.stringMatching(/follow-ups.*: 0x33333333\.$/)])
})
