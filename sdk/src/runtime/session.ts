import type { Address, Hex } from 'viem'
import { messageOf } from '../errors.ts'
import { within } from '../ports/clock.ts'
import { admit } from '../protocol/admission.ts'
import type { Card } from '../protocol/card.ts'
import type { Docket } from '../protocol/docket.ts'
import { attachedBytes, isWhole, type Message, openEnvelope, type Statement, signMessage } from '../protocol/message.ts'
import type { Job, Outcome } from '../steps/jobs.ts'
import { lingerMs } from '../steps/returning.ts'
import { type Effects, type Step, Turn } from '../steps/turn.ts'
import { Courier } from './courier.ts'
import { type Entry, writeEntries } from './entries.ts'
import type { Host } from './host.ts'
import type { Packet } from './wire.ts'

const maxVouchedBytes = 8 * 1024 * 1024

/** What makes a node one role rather than another. */
export type Behaviour = {
  step: Step
  /** Whether to take on a bounty that another node tells of. */
  takesPart(docket: Docket): boolean
  perform(job: Job, session: Session, signal: AbortSignal): Promise<Outcome>
  onChange?(session: Session): void
  /** The journal is dropped only after this has resolved. */
  onEnd?(session: Session): Promise<void>
}

/** One bounty on one node: saves each event, takes the step, and then brings about its effects. */
export class Session {
  readonly docket: Docket
  readonly outcomes = new Map<string, Outcome>()
  /** The cards of those who take part, as they were when they first did. */
  readonly cards = new Map<Address, Card>()
  /** Resolves when the bounty has ended here, and its journal is dropped. */
  readonly ended: Promise<void>
  load = 0
  readonly #host: Host
  readonly #behaviour: Behaviour
  readonly #courier: Courier
  readonly #running = new Map<string, AbortController>()
  readonly #life = new AbortController()
  readonly #end = Promise.withResolvers<void>()
  readonly #vouchedBytes = new Map<Address, number>()
  readonly #watchers = new Set<() => void>()
  #ending: 'no' | 'wrapping-up' | 'flushing' = 'no'
  #cancelTimer = () => {}

  constructor(host: Host, behaviour: Behaviour, docket: Docket) {
    this.#host = host
    this.#behaviour = behaviour
    this.docket = docket
    this.ended = this.#end.promise
    this.#courier = new Courier(host, docket, this.#life.signal, () => this.#finishIfFlushed())
  }

  get isOver(): boolean {
    return this.#ending !== 'no'
  }

  /** Brings back what an earlier run journalled. */
  restore(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if (entry.type === 'message' && !this.docket.find(entry.message.id)) this.docket.file(entry.message)
      if (entry.type === 'key') this.docket.unlock(entry.key)
      if (entry.type === 'outcome') this.outcomes.set(entry.key, entry.outcome)
      if (entry.type === 'card') {
        this.cards.set(entry.card.address, entry.card)
        if (!this.docket.isRetired) this.#host.roster.add(entry.card)
      }
    }
  }

  /** Files what is genuine and admissible, and returns the ids of the messages that the rest is waiting for. */
  receive({ envelopes, key }: Pick<Packet, 'envelopes' | 'key'>, sender?: Address): Hex[] {
    if (this.isOver || this.#life.signal.aborted || this.docket.isRetired) return []
    const entries: Entry[] = key && this.docket.unlock(key) ? [{ type: 'key', key }] : []
    const missing = new Set<Hex>()
    for (const envelope of envelopes) {
      if (this.docket.hasSignature(envelope.signature)) continue
      const message = isWhole(envelope) ? openEnvelope(this.docket.network, envelope) : undefined
      if (message) for (const id of this.#file(message, entries, sender)) missing.add(id)
      else
        this.#host.log.warn(
          { bounty: this.docket.bounty, type: envelope.body.type },
          'dropped a message that is not genuine',
        )
    }
    if (entries.length > 0) this.advance(entries)
    return [...missing]
  }

  /** Says something that no step decided, such as a librarian's notice. */
  say(statement: Statement): void {
    const entries: Entry[] = []
    if (!this.isOver && !this.docket.isRetired) this.#sign(statement, entries)
    if (entries.length > 0) this.advance(entries)
  }

  /** Journals a result that is not a job's, such as a model's reply. */
  remember(key: string, value: unknown): void {
    if (this.#life.signal.aborted) return
    const outcome = { ok: true, value } as const
    this.outcomes.set(key, outcome)
    writeEntries(this.#host.journal, this.docket.bounty, [{ type: 'outcome', key, outcome }])
  }

  /** Resolves once the condition holds. It is tested after each event. */
  until(condition: () => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const test = () => {
        if (!signal.aborted && !condition()) return
        this.#watchers.delete(test)
        resolve()
      }
      this.#watchers.add(test)
      signal.addEventListener('abort', test, { once: true })
      test()
    })
  }

  /** Those who have yet to confirm something that this node has for them. */
  owed(): Address[] {
    return this.#courier.owed()
  }

  heardFrom(address: Address): void {
    this.#courier.retryNow(address)
  }

  /** Steps until the node has nothing more to say. Nothing is sent or started before it is all in the journal. */
  advance(entries: Entry[] = []): void {
    if (this.isOver || this.#life.signal.aborted) return
    const { self, roster, clock, journal } = this.#host
    const keepers = roster
      .reachable('keeper')
      .slice(0, 3)
      .map(({ address }) => address)
    let effects: Effects
    let said: number
    do {
      const turn = new Turn({ docket: this.docket, outcomes: this.outcomes, self, keepers, nowMs: clock.nowMs() })
      this.#behaviour.step(turn)
      effects = turn.effects
      said = entries.length
      for (const statement of effects.statements) this.#sign(statement, entries)
    } while (entries.length > said)
    if (!this.docket.isRetired) this.#noteCards(entries)
    writeEntries(journal, this.docket.bounty, entries)

    this.load = effects.load
    this.#courier.update(effects)
    this.#runJobs(effects.ended ? [] : effects.jobs)
    this.#wakeAt(effects.wakeAtMs, () => this.advance())
    this.#behaviour.onChange?.(this)
    for (const watcher of this.#watchers) watcher()
    if (effects.ended) void this.#wrapUp()
  }

  /** Gives the bounty up if this node has promised nothing in it, and says whether it did. */
  abandon(): boolean {
    const { address } = this.#host.self
    const committed = ({ from, body }: Message) => from === address && body.type !== 'pass' && body.type !== 'recusal'
    if (this.#running.size > 0 || this.docket.messages().some(committed)) return false
    this.#finish()
    return true
  }

  /** Stops all work and keeps the journal. */
  stop(): void {
    this.#life.abort()
    this.#cancelTimer()
    this.#runJobs([])
  }

  #file(message: Message, entries: Entry[], sender?: Address): Hex[] {
    const admission = admit(this.docket, message)
    if (admission.type === 'missing') return admission.ids
    if (admission.type === 'refuse' || (admission.type === 'surplus' && !this.#vouches(sender, message))) {
      const { bounty, from, body } = message
      const cause = admission.type === 'refuse' ? admission.reason : `its signer has already sent this ${body.type}`
      if (!this.docket.find(message.id))
        this.#host.log.warn({ bounty, from, type: body.type, cause }, 'refused a message')
      return []
    }
    const filed = { ...message, seenAtMs: this.#host.clock.nowMs() }
    this.docket.file(filed)
    entries.push({ type: 'message', message: filed })
    return []
  }

  /**
   * A liar can show each node another version of a message, so that none has room for the one that the others go by. So
   * a surplus message is filed if the planner or a critic passes it on, out of an allowance of their own.
   */
  #vouches(sender: Address | undefined, message: Message): boolean {
    if (!sender || sender === message.from) return false
    const spent = (this.#vouchedBytes.get(sender) ?? 0) + JSON.stringify(message).length
    this.#vouchedBytes.set(sender, spent)
    return spent <= maxVouchedBytes
  }

  #sign(statement: Statement, entries: Entry[]): void {
    const { wallet, log } = this.#host
    const { network, bounty, key } = this.docket
    try {
      const message = signMessage({ wallet, network, bounty, key }, statement)
      const before = entries.length
      this.#file(message, entries)
      if (entries.length > before) this.keep(message)
    } catch (error) {
      log.warn({ bounty, type: statement.body.type, cause: messageOf(error) }, 'could not sign a message')
    }
  }

  /** Puts a message's artifact in the store. Nothing waits for it. */
  keep(message: Message): void {
    const { store, log, signal } = this.#host
    const bytes = attachedBytes(message)
    if (!bytes) return
    store.put(bytes, { signal }).catch((error) => {
      if (!signal.aborted) log.warn({ bounty: message.bounty, cause: messageOf(error) }, 'could not store an artifact')
    })
  }

  #noteCards(entries: Entry[]): void {
    const authors = entries.flatMap((entry) => (entry.type === 'message' ? [entry.message.from] : []))
    for (const address of [...this.docket.principals, ...authors]) {
      const card = this.cards.has(address) ? undefined : this.#host.roster.get(address)
      if (!card) continue
      this.cards.set(address, card)
      entries.push({ type: 'card', card })
    }
  }

  #runJobs(jobs: readonly Job[]): void {
    for (const [key, running] of this.#running) {
      if (jobs.some((job) => job.key === key)) continue
      this.#running.delete(key)
      running.abort(new Error('The work is no longer wanted.'))
    }
    for (const job of jobs) if (!this.#running.has(job.key)) void this.#run(job)
  }

  async #run(job: Job): Promise<void> {
    const { clock, log } = this.#host
    const running = new AbortController()
    this.#running.set(job.key, running)
    const limit = { clock, signal: running.signal, limitMs: job.dueAtMs - clock.nowMs() }
    const outcome = await within(limit, (signal) => this.#behaviour.perform(job, this, signal)).catch(
      (error): Outcome => {
        if (!running.signal.aborted)
          log.warn({ bounty: this.docket.bounty, job: job.type, cause: messageOf(error), err: error }, 'a job failed')
        return { ok: false, error: messageOf(error) }
      },
    )
    if (running.signal.aborted) return
    this.#running.delete(job.key)
    this.outcomes.set(job.key, outcome)
    this.advance([{ type: 'outcome', key: job.key, outcome }])
  }

  #wakeAt(atMs: number, wake: () => void): void {
    const { clock } = this.#host
    this.#cancelTimer()
    if (Number.isFinite(atMs)) this.#cancelTimer = clock.after(atMs - clock.nowMs(), wake)
  }

  async #wrapUp(): Promise<void> {
    this.#ending = 'wrapping-up'
    this.load = 0
    try {
      await this.#behaviour.onEnd?.(this)
    } catch (error) {
      // The journal stays, so the next start tries again.
      this.#host.log.warn({ bounty: this.docket.bounty, cause: messageOf(error) }, 'could not wrap up')
      this.stop()
      return this.#end.resolve()
    }
    if (this.#life.signal.aborted) return
    this.#ending = 'flushing'
    this.#wakeAt(this.docket.expiresAtMs + lingerMs, () => this.#finish())
    this.#finishIfFlushed()
  }

  #finishIfFlushed(): void {
    if (this.#ending === 'flushing' && this.#courier.isFlushed(this.docket.terms.poster)) this.#finish()
  }

  #finish(): void {
    if (this.#life.signal.aborted) return
    this.stop()
    this.#host.journal.drop(this.docket.bounty)
    this.#end.resolve()
  }
}
