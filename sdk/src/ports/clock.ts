export interface Clock {
  nowMs(): number
  /** Calls back once, and returns a function that cancels it. */
  after(delayMs: number, callback: () => void): () => void
}

const longestTimerMs = 2 ** 31 - 1

export const systemClock: Clock = {
  nowMs: () => Date.now(),
  after(delayMs, callback) {
    // Deadlines reach 365 days, and a timer past its limit would fire at once.
    let timer: ReturnType<typeof setTimeout>
    const wait = (leftMs: number) => {
      const next = leftMs > longestTimerMs ? () => wait(leftMs - longestTimerMs) : callback
      timer = setTimeout(next, Math.min(leftMs, longestTimerMs))
    }
    wait(Math.max(0, delayMs))
    return () => clearTimeout(timer)
  },
}

/** Settles with `work`, or rejects as soon as `signal` aborts or the time is up, whether or not the work listens. */
export async function within<T>(
  { clock, limitMs, signal }: { clock: Clock; limitMs: number; signal: AbortSignal },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted()
  const own = new AbortController()
  const follow = () => own.abort(signal.reason)
  signal.addEventListener('abort', follow)
  const cancel = clock.after(limitMs, () => own.abort(new Error(`No answer within ${Math.round(limitMs / 1000)} s.`)))
  try {
    return await new Promise<T>((resolve, reject) => {
      own.signal.addEventListener('abort', () => reject(own.signal.reason))
      work(own.signal).then(resolve, reject)
    })
  } finally {
    cancel()
    signal.removeEventListener('abort', follow)
  }
}

/** Resolves after the delay, or as soon as `signal` aborts. */
export function pause(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve()
    const done = () => {
      cancel()
      signal.removeEventListener('abort', done)
      resolve()
    }
    const cancel = clock.after(delayMs, done)
    signal.addEventListener('abort', done)
  })
}
