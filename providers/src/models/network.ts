import { messageOf } from '@scholar-swarm/sdk'

/** A signal that also aborts when nothing has happened for a while. */
export function idleWatch(signal: AbortSignal, firstMs: number) {
  const idle = new AbortController()
  let timer = setTimeout(() => idle.abort(), firstMs)
  return {
    signal: AbortSignal.any([signal, idle.signal]),
    get stalled() {
      return idle.signal.aborted
    },
    renew(ms: number) {
      clearTimeout(timer)
      timer = setTimeout(() => idle.abort(), ms)
    },
    [Symbol.dispose]: () => clearTimeout(timer),
  }
}

/** `fetch` only says "fetch failed", and keeps the reason in the cause. */
export function causeOf(error: unknown): string {
  const cause = error instanceof Error ? (error.cause ?? error) : error
  return cause instanceof Error && 'code' in cause ? String(cause.code) : messageOf(cause)
}
