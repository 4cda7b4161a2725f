import { pause } from '@scholar-swarm/sdk'
import { fakeClock } from '@scholar-swarm/sdk/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chainClock } from './chainClock.ts'

const hour = 3_600_000

async function open(aheadMs, chainMs = (nowMs) => nowMs) {
  const real = fakeClock(1000 * hour)
  const life = new AbortController()
  onTestFinished(() => life.abort())
  const machine = { aheadMs, nowMs: () => real.nowMs() + machine.aheadMs, after: real.after }
  const log = { warn: vi.fn() }
  const time = async () => Math.floor(chainMs(real.nowMs()) / 1000)
  const clock = await real.drive(chainClock({ time, log, machine, steadyMs: real.nowMs, signal: life.signal }))
  const wait = (ms) => real.drive(pause(real, ms, life.signal))
  return { clock, machine, log, wait, secondsOff: () => Math.round(Math.abs(clock.nowMs() - real.nowMs()) / 1000) }
}

test.each([
  [3 * hour, '3.0 h ahead of'],
  [-3 * hour, '3.0 h behind'],
])('a clock that is %d ms ahead is named and corrected, until it has been set right', async (aheadMs, words) => {
  const { clock, machine, log, wait, secondsOff } = await open(aheadMs)
  expect([secondsOff(), clock.problem()]).toEqual([0, `This machine's clock is ${words} the chain's.`])
  await wait(300_000)
  machine.aheadMs = 0
  expect(secondsOff()).toBe(0)
  await wait(61_000)
  expect([secondsOff(), clock.problem(), log.warn.mock.calls.length]).toEqual([0, undefined, 1])
})

test('a clock that jumps while the node runs is not followed', async () => {
  const { clock, machine, wait, secondsOff } = await open(0)
  machine.aheadMs = 3 * hour
  expect(secondsOff()).toBe(0)
  await wait(61_000)
  expect([secondsOff(), clock.problem()]).toEqual([0, expect.stringContaining('ahead')])
})

test.each([
  ['is idle', () => 990 * hour],
  ['is catching up', (nowMs) => 900 * hour + (nowMs - 1000 * hour) * 100],
  ['does not answer', () => Number.NaN],
])('a chain that %s sets no clock', async (_, chainMs) => {
  const { clock, wait, secondsOff } = await open(0, chainMs)
  await wait(120_000)
  expect([secondsOff(), clock.problem()]).toEqual([0, undefined])
})
