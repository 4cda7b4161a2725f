import type { Hex } from 'viem'
import { messageOf } from '../errors.ts'
import { within } from '../ports/clock.ts'
import type { Job, Outcome } from '../steps/jobs.ts'
import type { Host } from './host.ts'

type Hooks = { perform(job: Job, signal: AbortSignal): Promise<Outcome>; onDone(job: Job, outcome: Outcome): void }

/** Keeps running exactly the jobs that one bounty's last step listed. */
export class JobRunner {
  readonly #host: Host
  readonly #bounty: Hex
  readonly #hooks: Hooks
  readonly #running = new Map<string, { job: Job; life: AbortController }>()

  constructor(host: Host, bounty: Hex, hooks: Hooks) {
    this.#host = host
    this.#bounty = bounty
    this.#hooks = hooks
  }

  /** A lookout is no work. */
  get isBusy(): boolean {
    return [...this.#running.values()].some(({ job }) => !['absence', 'vacancy', 'watch'].includes(job.type))
  }

  update(jobs: readonly Job[]): void {
    for (const [key, { life }] of this.#running) {
      if (jobs.some((job) => job.key === key)) continue
      this.#running.delete(key)
      life.abort(new Error('The work is no longer wanted.'))
    }
    for (const job of jobs) if (!this.#running.has(job.key)) void this.#run(job)
  }

  async #run(job: Job): Promise<void> {
    const { clock, log } = this.#host
    const life = new AbortController()
    this.#running.set(job.key, { job, life })
    const limit = { clock, signal: life.signal, limitMs: job.dueAtMs - clock.nowMs() }
    const outcome = await within(limit, (signal) => this.#hooks.perform(job, signal)).catch((error): Outcome => {
      if (!life.signal.aborted)
        log.warn({ bounty: this.#bounty, job: job.type, cause: messageOf(error), err: error }, 'a job failed')
      return { ok: false, error: messageOf(error) }
    })
    if (life.signal.aborted) return
    this.#running.delete(job.key)
    this.#hooks.onDone(job, outcome)
  }
}
