import { type ChildProcess, fork } from 'node:child_process'
import pLimit from 'p-limit'
import type { Parsed } from '../content.ts'
import { UnreadableError } from '../errors.ts'
import type { Marked, MarkJob } from '../marking/markPages.ts'
import type { Scan, ScanJob } from '../ocr/scan.ts'
import type { Job, Reply } from './messages.ts'

type ParserLimits = { timeoutMs: number; memoryMiB: number }

export const parserCount = 2
const idleMs = 10_000

/** Runs parsers in processes of their own, which start when needed, end when idle and never outlive this one. */
export class ParserPool {
  readonly #limits: ParserLimits
  readonly #slots = pLimit(parserCount)
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>()

  constructor(limits: ParserLimits) {
    this.#limits = limits
  }

  /** @throws UnreadableError when the file is at fault or its parser had to be stopped. */
  parse(job: Job, signal?: AbortSignal): Promise<Parsed> {
    return this.#run(job, signal)
  }

  /** Recognises one page, under the same limits as a whole file has. */
  scan(job: ScanJob, signal?: AbortSignal): Promise<Scan> {
    return this.#run(job, signal)
  }

  /** Draws a page, and finds a citation on it. */
  mark(job: MarkJob, signal?: AbortSignal): Promise<Marked> {
    return this.#run(job, signal)
  }

  #run<Result>(job: Job | ScanJob | MarkJob, signal?: AbortSignal): Promise<Result> {
    return this.#slots(async () => {
      signal?.throwIfAborted()
      const child = this.#take()
      const reply = await this.#ask<Result>(child, job, signal).catch((error) => {
        child.kill('SIGKILL')
        throw error
      })
      this.#idle.set(child, setTimeout(() => this.#idle.delete(child) && child.kill('SIGKILL'), idleMs).unref())
      if ('parsed' in reply) return reply.parsed
      throw new UnreadableError(reply.message, reply.fix)
    })
  }

  #take(): ChildProcess {
    for (const [child, timer] of this.#idle) {
      clearTimeout(timer)
      this.#idle.delete(child)
      if (child.connected) return child
    }
    const { memoryMiB } = this.#limits
    const child = fork(
      new URL('./parser.process.ts', import.meta.url),
      [String(process.pid), String(memoryMiB * 2 ** 20)],
      {
        execArgv: [`--max-old-space-size=${memoryMiB}`],
        // It handles strangers' bytes, so it is given no keys.
        env: { NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE },
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      },
    )
    child.on('error', () => child.kill('SIGKILL'))
    // While it works, the timer in #ask keeps this process alive.
    child.unref()
    child.channel?.unref()
    return child
  }

  #ask<Result>(child: ChildProcess, job: Job | ScanJob | MarkJob, signal?: AbortSignal): Promise<Reply<Result>> {
    const { timeoutMs, memoryMiB } = this.#limits
    const { promise, resolve, reject } = Promise.withResolvers<Reply<Result>>()
    const stop = (why: string) =>
      reject(new UnreadableError(`Its parser ${why}.`, 'Split it into parts, or save it again.', { isTransient: true }))
    const timer = setTimeout(() => stop(`was stopped after ${timeoutMs / 1000} s`), timeoutMs)
    const onExit = (_: unknown, killedBy: string | null) =>
      stop(
        /KILL|ABRT|TRAP/.test(killedBy ?? '')
          ? `was stopped at the memory limit of ${memoryMiB} MiB`
          : 'ended unexpectedly',
      )
    const onAbort = () => reject(signal?.reason)
    child.once('message', resolve).once('exit', onExit).once('error', reject).send(job)
    signal?.addEventListener('abort', onAbort)
    return promise.finally(() => {
      clearTimeout(timer)
      child.off('message', resolve).off('exit', onExit).off('error', reject)
      signal?.removeEventListener('abort', onAbort)
    })
  }
}
