import { setTimeout as realPause, setImmediate as turnOfTheLoop } from 'node:timers/promises'
import type { Clock } from '../ports/clock.ts'

export type FakeClock = Clock & {
  /** Keeps time from moving while real work goes on, for at most `patienceMs` of real time. */
  hold<T>(work: Promise<T>, patienceMs?: number): Promise<T>
  /** Whenever nothing else can happen, jumps to the next timer, until `work` is done. */
  drive<T>(work: Promise<T>): Promise<T>
}

/** A clock on which an hour's wait takes no time. `onJump` lets something else, such as a chain, keep up with it. */
export function fakeClock(startMs = Date.now(), onJump?: (nowMs: number) => Promise<void>): FakeClock {
  let nowMs = startMs
  const timers = new Set<{ atMs: number; callback(): void }>()
  const holds = new Set<Promise<unknown>>()

  async function jump(): Promise<void> {
    let next: { atMs: number; callback(): void } | undefined
    for (const timer of timers) if (!next || timer.atMs < next.atMs) next = timer
    if (!next) throw new Error('The work is not done, and nothing is left to wait for.')
    timers.delete(next)
    if (next.atMs > nowMs) {
      nowMs = next.atMs
      await onJump?.(nowMs)
    }
    next.callback()
  }

  return {
    nowMs: () => nowMs,
    after(delayMs, callback) {
      const timer = { atMs: nowMs + Math.max(0, Math.ceil(delayMs)), callback }
      timers.add(timer)
      return () => void timers.delete(timer)
    },
    hold(work, patienceMs) {
      const over = new AbortController()
      const limits = patienceMs === undefined ? [] : [realPause(patienceMs, undefined, over)]
      const release = () => {
        holds.delete(held)
        over.abort()
      }
      const held: Promise<unknown> = Promise.race([work, ...limits]).then(release, release)
      holds.add(held)
      return work
    },
    async drive(work) {
      const watched = { done: false }
      const finish = () => {
        watched.done = true
      }
      work.then(finish, finish)
      for (await turnOfTheLoop(); !watched.done; await turnOfTheLoop()) {
        if (holds.size > 0) await Promise.race([...holds, work.catch(finish)])
        else await jump()
      }
      return work
    },
  }
}
