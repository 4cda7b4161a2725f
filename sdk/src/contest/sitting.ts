// One judge in one contest. It looks at the chain and does what the phase asks, so a restart needs only the journal.
import type { Address } from 'viem'
import { blobRef } from '../crypto/merkle.ts'
import { messageOf } from '../errors.ts'
import { pause, systemClock } from '../ports/clock.ts'
import { ballotOf, reasonsOf } from './balloting.ts'
import type { Conditions } from './conditions.ts'
import type { Court } from './court.ts'
import { fetchDocuments, refsOf } from './documents.ts'
import { hearAll } from './hearing.ts'
import { Notebook } from './notebook.ts'
import { ballotNote } from './notes.ts'
import { type ContestRecord, type OpenBallot, type Phase, phases, type Round } from './rules/types.ts'
import { secretOf } from './sealing.ts'

/** Judges take turns at what anyone may do, so that one of them pays for it. */
const turnSeconds = 10

const hasReached = ({ phase }: ContestRecord, other: Phase) => phases.indexOf(phase) >= phases.indexOf(other)

export class Sitting {
  readonly notebook: Notebook
  readonly #court: Court
  readonly #conditions: Conditions
  #record: ContestRecord
  #stored = { entries: false, reasons: false }
  /** The last phase in which this judge has done all that it had to. */
  #done?: Phase

  constructor(court: Court, record: ContestRecord, conditions: Conditions) {
    this.#court = court
    this.#record = record
    this.#conditions = conditions
    this.notebook = new Notebook(court, record.id)
  }

  get judges(): readonly Address[] {
    return this.#record.terms.judges
  }

  /** Whether a ballot of this judge's is being waited for. */
  get isDue(): boolean {
    return /-(commit|reveal)$/.test(this.#record.phase)
  }

  /** Resolves once the contest is settled, or the node stops. */
  async run(): Promise<void> {
    const { ledger, journal, pollMs, log, signal } = this.#court
    const { id: contest, terms } = this.#record
    for (let failures = 0; !signal.aborted; ) {
      try {
        const { phase } = await ledger.status(terms, { signal })
        if (phase !== this.#record.phase) this.#record = (await ledger.record(contest, { signal })) ?? this.#record
        await this.publish(this.#record)
        if (this.#record.phase === 'settled') return journal.drop(contest)
        if (this.#done !== this.#record.phase && (await this.#act())) this.#done = this.#record.phase
        failures = 0
      } catch (err) {
        if (!signal.aborted && failures++ % 20 === 0)
          log.warn({ contest, cause: messageOf(err), err }, 'could not judge')
      }
      const isSlow = ['upcoming', 'entering', 'corrections'].includes(this.#record.phase)
      await pause(systemClock, pollMs * (isSlow ? 5 : 1 + Math.min(failures, 5)), signal)
    }
  }

  /**
   * Puts in the store what others need by now. Reasons would give a ranking away, so even those for an endorsement wait
   * until no ballot is left to commit.
   */
  async publish(record: ContestRecord): Promise<void> {
    const { store, signal } = this.#court
    if (!this.#stored.entries && hasReached(record, 'registering')) {
      for (const bytes of this.notebook.sealed().values()) await store.put(bytes, { signal })
      this.#stored.entries = true
    }
    if (
      !this.#stored.reasons &&
      hasReached(record, record.terms.rule === 'endorsed' ? 'endorse-reveal' : 'rank-reveal')
    ) {
      for (const { reasons } of this.notebook.ballots()) await store.put(new TextEncoder().encode(reasons), { signal })
      this.#stored.reasons = true
    }
  }

  /** Says whether the phase needs nothing more of this judge. */
  async #act(): Promise<boolean> {
    const { wallet, ledger, now, store, ensureGasMoney, pollMs, log, signal } = this.#court
    const { id: contest, phase, endsAt, terms } = this.#record
    const round = phase.startsWith('endorse') ? 'endorse' : 'rank'
    const cast = this.#record.ballots.find((ballot) => ballot.round === round && ballot.judge === wallet.address)
    const saved = this.notebook.ballots().find((line) => line.round === round)?.ballot
    const turn = terms.judges.indexOf(wallet.address) * turnSeconds

    if (phase === 'registering') {
      if ((await now(signal)) < endsAt + turn) return false
      await ensureGasMoney?.()
      await ledger.freeze(terms, undefined, { signal })
    } else if (phase.endsWith('-commit') && !cast) {
      const ballot = saved ?? (await this.#makeBallot(round))
      await ensureGasMoney?.()
      await ledger.commit(terms, round, ballot, { signal })
      log.info({ contest, round }, 'committed a ballot')
    } else if (phase.endsWith('-reveal') && saved && cast && !cast.revealed) {
      await ensureGasMoney?.()
      await ledger.reveal(terms, round, saved, { signal })
      log.info({ contest, round }, 'revealed a ballot')
    } else if (phase === 'corrections') {
      // With a copy of what the others have published by now, any one judge is enough to make the report.
      await pause(systemClock, pollMs * 3, signal)
      await fetchDocuments(store, refsOf(this.#record), signal)
    } else if (phase === 'payable') {
      await pause(systemClock, turn * 1000, signal)
      await ensureGasMoney?.()
      await ledger.settle(terms, { signal })
    }
    return true
  }

  async #makeBallot(round: Round): Promise<OpenBallot> {
    const [court, record, { notebook }] = [this.#court, this.#record, this]
    const stances = await hearAll({ court, notebook, record, conditions: this.#conditions }, round)
    const salt = secretOf(court.wallet, ['ballot salt', record.id, round])
    const votes = { ...ballotOf(record, round, stances, salt), salt }
    const reasons = reasonsOf(stances, court.models)
    const ballot = { ...votes, note: ballotNote(court.wallet, record.id, round, votes, blobRef(reasons)) }
    notebook.write({ type: 'ballot', round, ballot, reasons: new TextDecoder().decode(reasons) })
    return ballot
  }
}
