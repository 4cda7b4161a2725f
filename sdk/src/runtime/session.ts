import type { Address, Hex } from 'viem'
import { messageOf } from '../errors.ts'
import { admit } from '../protocol/admission.ts'
import type { Card } from '../protocol/card.ts'
import type { Docket } from '../protocol/docket.ts'
import { isWhole, type Message, openEnvelope, type Statement, signMessage } from '../protocol/message.ts'
import type { Absence } from '../protocol/windows.ts'
import type { Job, Outcome } from '../steps/jobs.ts'
import { lingerMs } from '../steps/returning.ts'
import { type Effects, type Step, Turn } from '../steps/turn.ts'
import { Conditions } from './conditions.ts'
import { Courier } from './courier.ts'
import { diskRetryMs, JournalWriteError } from './disk.ts'
import type { Entry } from './entries.ts'
import type { Host } from './host.ts'
import { JobRunner } from './jobRunner.ts'
import { keepArtifact } from './keep.ts'
import { packParcel, sendParcel } from './parcel.ts'
import { vouching } from './vouching.ts'
import type { Packet } from './wire.ts'

/** What makes a node one role rather than another. */
export type Behaviour = {
  step: Step
  /** Whether to take on a bounty that another node tells of. */
  takesPart(docket: Docket): boolean
  perform(job: Job, session: Session, signal: AbortSignal): Promise<Outcome>
  /** Whether to count as away from a bounty, although the node is up. */
  isAway?(bounty: Hex): boolean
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
  /** They are tested after each event. */
  readonly conditions = new Conditions()
  load = 0
  readonly #host: Host
  readonly #behaviour: Behaviour
  readonly courier: Courier
  readonly #jobs: JobRunner
  /** What this node has worked out and its disk has yet to take. No effect follows from it until then. */
  readonly #unsaved: Entry[] = []
  readonly #life = new AbortController()
  readonly #end = Promise.withResolvers<void>()
  readonly #vouches = vouching()
  #ending: 'no' | 'wrapping-up' | 'flushing' = 'no'
  #parcel: Hex[] | undefined
  #saves = 0
  #cancelTimer = () => {}

  constructor(host: Host, behaviour: Behaviour, docket: Docket) {
    this.#host = host
    this.#behaviour = behaviour
    this.docket = docket
    this.ended = this.#end.promise
    this.courier = new Courier(host, docket, this.#life.signal, () => this.#finishIfFlushed())
    this.#jobs = new JobRunner(host, docket.bounty, {
      perform: (job, signal) => behaviour.perform(job, this, signal),
      onDone: ({ type, key }, outcome) => {
        // The job's type says what its value is.
        if (type === 'absence' && outcome.ok) this.#note({ type, absence: outcome.value as Absence })
        else this.#note({ type: 'outcome', key, outcome })
        this.advance()
      },
    })
  }

  get isOver(): boolean {
    return this.#ending !== 'no'
  }

  /** Takes in entries, of this run or an earlier one. */
  restore(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if (entry.type === 'message' && !this.docket.find(entry.message.id)) this.docket.file(entry.message)
      if (entry.type === 'key') this.docket.unlock(entry.key)
      if (entry.type === 'absence') this.docket.windows.note(entry.absence)
      if (entry.type === 'outcome') this.outcomes.set(entry.key, entry.outcome)
      if (entry.type === 'parcel') this.#parcel = entry.owed
      if (entry.type === 'card') {
        this.cards.set(entry.card.address, entry.card)
        if (!this.docket.isRetired) this.#host.roster.add(entry.card)
      }
    }
  }

  /** Notes that nothing could happen between the last thing that this node saw and now. */
  resume(): void {
    const { windows } = this.docket
    const seen = [...this.docket.messages().map(({ seenAtMs }) => seenAtMs), windows.absences.at(-1)?.toMs ?? 0]
    this.#note({ type: 'absence', absence: { fromMs: Math.max(...seen), toMs: this.#host.clock.nowMs() } })
  }

  /**
   * Files what is genuine and admissible, and returns the ids of the messages that the rest is waiting for. It throws
   * if the journal cannot be written, so that the sender tries again.
   */
  receive({ envelopes, key }: Pick<Packet, 'envelopes' | 'key'>, sender?: Address): Hex[] {
    if (this.isOver || this.#life.signal.aborted || this.docket.isRetired) return []
    const missing = new Set<Hex>()
    const before = this.#saves
    try {
      if (key && this.docket.lacksKey(key)) this.#save([{ type: 'key', key }])
      for (const envelope of envelopes) {
        if (this.docket.hasSignature(envelope.signature)) continue
        const message = isWhole(envelope) ? openEnvelope(this.docket.network, envelope) : undefined
        const about = { bounty: this.docket.bounty, type: envelope.body.type }
        if (message) for (const id of this.#file(message, sender)) missing.add(id)
        else this.#host.log.warn(about, 'dropped a message that is not genuine')
      }
    } finally {
      if (this.#saves > before) this.advance()
    }
    return [...missing]
  }

  /** Says something that no step decided, such as a librarian's notice. */
  say(statement: Statement): void {
    if (!this.isOver && !this.#life.signal.aborted && !this.docket.isRetired && this.#sign(statement)) this.advance()
  }

  /** Journals a result that is not a job's, such as a model's reply. */
  remember(key: string, value: unknown): void {
    if (this.#life.signal.aborted) return
    this.#note({ type: 'outcome', key, outcome: { ok: true, value } })
    this.#unlessDiskFails(() => this.#save([]))
  }

  /** Steps until the node has nothing more to say. Nothing is sent or started before it is all in the journal. */
  advance(): void {
    if (this.#parcel && !this.isOver) this.#flush(this.#parcel)
    if (this.isOver || this.#life.signal.aborted) return
    const effects = this.#unlessDiskFails(() => this.#step())
    if (!effects) return
    this.load = effects.load
    this.courier.update(effects)
    this.#jobs.update(effects.ended ? [] : effects.jobs)
    this.#wakeAt(effects.wakeAtMs, () => this.advance())
    try {
      this.#behaviour.onChange?.(this)
    } catch (err) {
      this.#host.log.warn({ bounty: this.docket.bounty, cause: messageOf(err), err }, 'could not note its progress')
    }
    this.conditions.test()
    if (effects.ended) void this.#wrapUp()
  }

  /** Gives the bounty up if this node has promised nothing in it, and says whether it did. */
  abandon(): boolean {
    const { address } = this.#host.self
    const committed = ({ from, body }: Message) => from === address && body.type !== 'pass' && body.type !== 'recusal'
    if (this.#jobs.isBusy || this.docket.messages().some(committed)) return false
    this.#finish()
    return true
  }

  /** Stops all work and keeps the journal. */
  stop(): void {
    this.#life.abort()
    this.#cancelTimer()
    this.#jobs.update([])
  }

  #file(message: Message, sender?: Address): Hex[] {
    const admission = admit(this.docket, message)
    if (admission.type === 'missing') return admission.ids
    if (admission.type === 'refuse' || (admission.type === 'surplus' && !this.#vouches(sender, message))) {
      const { bounty, from, body } = message
      const cause = admission.type === 'refuse' ? admission.reason : `its signer has already sent this ${body.type}`
      if (!this.docket.find(message.id))
        this.#host.log.warn({ bounty, from, type: body.type, cause }, 'refused a message')
      return []
    }
    this.#save([{ type: 'message', message: { ...message, seenAtMs: this.#host.clock.nowMs() } }])
    return []
  }

  /** Says whether the statement was new, and is filed. */
  #sign(statement: Statement): boolean {
    const { wallet, log } = this.#host
    const { network, bounty, key } = this.docket
    const before = this.#saves
    try {
      const message = signMessage({ wallet, network, bounty, key }, statement)
      this.#file(message)
      if (this.#saves > before) keepArtifact(this.#host, message)
    } catch (error) {
      if (error instanceof JournalWriteError) throw error
      log.warn({ bounty, type: statement.body.type, cause: messageOf(error) }, 'could not sign a message')
    }
    return this.#saves > before
  }

  #step(): Effects {
    const { docket, outcomes } = this
    const { self, roster, clock } = this.#host
    const keepers = roster
      .reachable('keeper')
      .map(({ address }) => address)
      .slice(0, 3)
    let turn: Turn
    do {
      turn = new Turn({ docket, outcomes, self, keepers, nowMs: clock.nowMs() })
      this.#behaviour.step(turn)
    } while (turn.effects.statements.filter((statement) => this.#sign(statement)).length > 0)
    const parties = docket.isRetired ? [] : [...docket.principals, ...docket.messages().map(({ from }) => from)]
    const cards = [...new Set(parties)].flatMap((address) =>
      this.cards.has(address) ? [] : (roster.get(address) ?? []),
    )
    this.#save(cards.map((card) => ({ type: 'card', card })))
    return turn.effects
  }

  /** Entries are taken in only once they are in the journal. */
  #save(entries: Entry[]): void {
    this.#host.disk.save(this.docket.bounty, [...this.#unsaved, ...entries])
    this.#unsaved.length = 0
    this.#saves += entries.length
    this.restore(entries)
  }

  /** Nobody could send this again, so it is kept in memory until the next write. */
  #note(entry: Entry): void {
    this.restore([entry])
    this.#unsaved.push(entry)
  }

  #unlessDiskFails<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof JournalWriteError)) throw error
      if (!this.isOver) this.#wakeAt(this.#host.clock.nowMs() + diskRetryMs, () => this.advance())
      return undefined
    }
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
    if (!this.#life.signal.aborted) this.#flush()
  }

  #flush(parcel?: Hex[]): void {
    if (parcel) sendParcel(this.docket, parcel, this.courier)
    this.#ending = 'flushing'
    this.#wakeAt(this.docket.expiresAtMs + lingerMs, () => this.#finish())
    this.#finishIfFlushed()
  }

  #finishIfFlushed(): void {
    const { docket, courier } = this
    if (this.#ending !== 'flushing' || this.#life.signal.aborted || !courier.isFlushed()) return
    if (courier.isFlushed(docket.terms.poster)) this.#finish()
    else if (docket.key && this.#host.disk.replace(docket.bounty, packParcel(docket, this.cards, courier))) {
      docket.lock()
      this.outcomes.clear()
    }
  }

  #finish(): void {
    if (this.#life.signal.aborted) return
    this.stop()
    this.#host.disk.drop(this.docket.bounty)
    this.#end.resolve()
  }
}
