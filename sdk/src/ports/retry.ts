import { type Clock, pause, systemClock } from './clock.ts'

/** Pauses that double from `firstMs`. With `jitter` each is up to half as long again, so that clients do not all come back at once. */
export type Backoff = { firstMs: number; longestMs?: number; jitter?: boolean }

/** For a peer or a chain, which is usually back at once. */
export const briskBackoff: Backoff = { firstMs: 100, longestMs: 10_000 }

/** How long to wait after this many failures in a row. */
export function backoffMs(
  failures: number,
  { firstMs, longestMs = Number.POSITIVE_INFINITY, jitter }: Backoff,
): number {
  return Math.min(longestMs, firstMs * 2 ** (failures - 1)) * (jitter ? 1 + Math.random() / 2 : 1)
}

type Retries = Backoff & {
  signal: AbortSignal
  clock?: Clock
  /** The most attempts. Without it, only `signal` or `pauseAfter` ends them. */
  tries?: number
  /** The pause before the next attempt, or `undefined` to give up. `pauseMs` is the backoff's own. */
  pauseAfter?(error: unknown, sofar: { failures: number; pauseMs: number }): number | undefined
}

/**
 * Repeats work that is safe to repeat until it succeeds. It rejects with the last failure, or with the reason of `signal`.
 *
 * @example
 * await retrying(() => fetchPage(url), { firstMs: 250, tries: 3, signal })
 */
export async function retrying<T>(attempt: () => Promise<T>, retries: Retries): Promise<T> {
  const { signal, clock = systemClock, tries, pauseAfter = (_, { pauseMs }) => pauseMs } = retries
  for (let failures = 1; ; failures++) {
    try {
      return await attempt()
    } catch (error) {
      signal.throwIfAborted()
      const pauseMs =
        failures === tries ? undefined : pauseAfter(error, { failures, pauseMs: backoffMs(failures, retries) })
      if (pauseMs === undefined) throw error
      await pause(clock, pauseMs, signal)
      signal.throwIfAborted()
    }
  }
}
