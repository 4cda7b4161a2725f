import { expect, test } from 'vitest'
import { addressOf, scratchHome } from '../../../cli/test/scratchHome.ts'
import { distrust, trust, trustedAgents, trustedBy } from './trust.ts'

test("a choice is remembered until it is taken back, and the home's own nodes need none", () => {
  scratchHome()
  const member = { names: () => ['critic-second', 'poster', 'researcher'], keys: { address: (name) => name } }
  expect(trustedBy(member)).toEqual(['critic-second', 'researcher'])
  trust([addressOf(1), addressOf(2)])
  trust([addressOf(2)])
  expect(() => distrust([addressOf(1), addressOf(3)])).toThrow('0x3333')
  expect(trustedAgents()).toEqual([addressOf(1), addressOf(2)])
  distrust([addressOf(1)])
  expect(trustedBy(member)).toEqual([addressOf(2), 'critic-second', 'researcher'])
})

test('a list that is too long or damaged is refused', () => {
  const box = scratchHome()
  const many = Array.from({ length: 1001 }, (_, at) => `0x${`${at + 1}`.padStart(40, '0')}`)
  expect(() => trust(many)).toThrow('at most 1000')
  box.write({ 'home/trusted.json': '{"version":1,"agents":["any' })
  expect(trustedAgents).toThrow('is damaged')
})
