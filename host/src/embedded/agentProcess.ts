import { type ChildProcess, fork } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Card, InputError, SwarmError } from '@scholar-swarm/sdk'
import type { Orders, Report } from './orders.ts'

const maxRestarts = 5
const startMs = 120_000
const stopMs = 1000
const groupStopMs = 500

/** Keeps one role's process running. A process that dies is started again, and resumes from its journal. */
export class AgentProcess {
  readonly name: string
  readonly #warn: (message: string) => void
  readonly #orders = Promise.withResolvers<Orders>()
  readonly #ready = Promise.withResolvers<Card>()
  readonly #lost = Promise.withResolvers<never>()
  #child: ChildProcess
  #restarts = 0
  #stopping = false

  /** The process starts loading at once, while its orders are still being worked out. */
  constructor(name: string, warn: (message: string) => void) {
    this.name = name
    this.#warn = warn
    this.#lost.promise.catch(this.#ready.reject)
    this.#ready.promise.catch(() => {})
    this.#child = this.#spawn()
  }

  /** Rejects if the process cannot be kept running. */
  get lost(): Promise<never> {
    return this.#lost.promise
  }

  /** Resolves once the node has joined the swarm. */
  start(orders: Orders): Promise<Card> {
    this.#orders.resolve(orders)
    const late = new SwarmError(`${this.name} did not start within ${startMs / 1000} s.`, {
      fix: 'Run the command again.',
    })
    const timer = setTimeout(() => this.#lost.reject(late), startMs).unref()
    return this.#ready.promise.finally(() => clearTimeout(timer))
  }

  async stop(): Promise<void> {
    this.#stopping = true
    const child = this.#child
    if (child.exitCode !== null || child.signalCode !== null) return
    const timer = setTimeout(() => child.kill('SIGKILL'), stopMs)
    const exited = new Promise((resolve) => child.once('exit', resolve))
    if (child.connected) child.disconnect()
    await exited
    clearTimeout(timer)
  }

  #spawn(): ChildProcess {
    // Whatever a role prints goes to stderr: stdout belongs to the result.
    const child = fork(new URL('./role.process.ts', import.meta.url), [this.name], {
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc'],
    })
    child.on('error', (error) => this.#warn(`${this.name}: ${error.message}`))
    child.on('message', (report: Report) => {
      if (report.type === 'waiting') void this.#orders.promise.then((orders) => child.send(orders, () => {}))
      if (report.type === 'ready') this.#ready.resolve(report.card)
      if (report.type === 'warning' && !this.#stopping) this.#warn(`${this.name}: ${report.message}`)
      if (report.type === 'failed')
        this.#lost.reject(
          new (report.badInput ? InputError : SwarmError)(`${this.name} could not start. ${report.message}`, report),
        )
    })
    child.on('exit', async (code, signal) => {
      // A supervisor signals the whole group, so the command may be about to stop too.
      if (signal === 'SIGTERM') await sleep(groupStopMs, undefined, { ref: false })
      if (this.#stopping) return
      const how = signal ?? `exit code ${code}`
      if (this.#restarts++ >= maxRestarts) {
        return this.#lost.reject(
          new SwarmError(`${this.name} keeps stopping (${how}).`, {
            fix: 'See its messages above. If memory is short, try --engine lexical.',
          }),
        )
      }
      this.#warn(`${this.name} stopped (${how}), and is being started again.`)
      this.#child = this.#spawn()
    })
    return child
  }
}
