import { expect, test } from 'vitest'
import { retrying } from './retry.ts'

/** Fails with 1, 2, … until it has failed so many times. Its clock notes each pause, and takes no time over it. */
function flaky(failures: number) {
  const pauses = []
  let attempts = 0
  const clock = {
    nowMs: () => 0,
    after(delayMs, callback) {
      pauses.push(delayMs)
      queueMicrotask(callback)
      return () => {}
    },
  }
  const attempt = async () => (++attempts > failures ? 'done' : Promise.reject(attempts))
  const run = (options) => retrying(attempt, { firstMs: 100, clock, signal: new AbortController().signal, ...options })
  return { run, pauses }
}

test('the pauses double, up to the longest', async () => {
  const { run, pauses } = flaky(4)
  expect(await run({ longestMs: 500 })).toBe('done')
  expect(pauses).toEqual([100, 200, 400, 500])
})

test('the last try gives its own failure, with no pause after it', async () => {
  const { run, pauses } = flaky(9)
  await expect(run({ tries: 3 })).rejects.toBe(3)
  expect(pauses).toEqual([100, 200])
})

test('the caller may choose another pause, or give up', async () => {
  const { run, pauses } = flaky(9)
  await expect(run({ pauseAfter: (error) => (error === 1 ? 7 : undefined) })).rejects.toBe(2)
  expect(pauses).toEqual([7])
})

test('an abort cuts a pause short, and gives its reason', async () => {
  const stop = new AbortController()
  const clock = {
    after() {
      queueMicrotask(() => stop.abort('stopped'))
      return () => {}
    },
  }
  await expect(flaky(9).run({ clock, signal: stop.signal })).rejects.toBe('stopped')
})
