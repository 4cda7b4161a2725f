import { unlessAborted } from '../unlessAborted.ts'

/** Lets only so many calls to one peer run at a time. The rest wait, in order. */
export class Turns {
  readonly #limit: number
  /** For each peer, the calls that are running and then those that wait. */
  readonly #lines = new Map<string, PromiseWithResolvers<void>[]>()

  constructor(limit: number) {
    this.#limit = limit
  }

  async run<Value>(peer: string, signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const line = this.#lines.get(peer) ?? []
    const turn = Promise.withResolvers<void>()
    this.#lines.set(peer, line)
    if (line.push(turn) <= this.#limit) turn.resolve()
    try {
      await unlessAborted(turn.promise, signal)
      return await work()
    } finally {
      line.splice(line.indexOf(turn), 1)
      line[this.#limit - 1]?.resolve()
      if (line.length === 0) this.#lines.delete(peer)
    }
  }
}
