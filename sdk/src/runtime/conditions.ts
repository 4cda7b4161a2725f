/** Lets callers wait for something to hold. Its owner calls `test` whenever that may have changed. */
export class Conditions {
  readonly #waiting = new Set<() => void>()

  /** Resolves once the condition holds, or `signal` aborts. */
  until(condition: () => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const test = () => {
        if (!signal.aborted && !condition()) return
        this.#waiting.delete(test)
        resolve()
      }
      this.#waiting.add(test)
      signal.addEventListener('abort', test, { once: true })
      test()
    })
  }

  test(): void {
    for (const test of this.#waiting) test()
  }
}
