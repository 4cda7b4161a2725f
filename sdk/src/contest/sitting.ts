// One judge in one contest. It looks at the chain and does what the phase asks, so a restart needs only the journal.
import type { Address } from 'viem'
import { blobRef } from '../crypto/merkle.ts'
import type { Wallet } from '../crypto/wallet.ts'
import { messageOf } from '../errors.ts'
import { pause, systemClock, within } from '../ports/clock.ts'
import type { Log } from '../ports/log.ts'
import type { Models } from '../ports/models.ts'
import type { BlobStore, Journal } from '../ports/storage.ts'
import { ballotOf, bareStance, reasonsOf, type Stance, stanceOn } from './balloting.ts'
import type { Conditions } from './conditions.ts'
import { fetchDocuments, refsOf } from './documents.ts'
import type { Judge } from './judge.ts'
import type { ContestLedger } from './ledger.ts'
import { ballotNote } from './notes.ts'
import { type Opened, openEntries, ownShares, sealedEntries } from './opening.ts'
import { candidates } from './rules/ballots.ts'
import type { ContestRecord, ContestStatus, OpenBallot, Round } from './rules/types.ts'
import { secretOf, sharesNeeded } from './sealing.ts'
import type { Panel } from './wire.ts'

/** How long an entry that has not arrived is waited for: its entrant may be sending it still. */
const patienceSeconds = 60
/** Judges take turns at what anyone may do, so that one of them pays for it. */
const turnSeconds = 10

export type Court = {
  wallet: Wallet
  ledger: ContestLedger
  /** The chain's time, in Unix seconds. */
  now(signal: AbortSignal): Promise<number>
  store: BlobStore
  journal: Journal
  panel: Panel
  judge: Judge
  models: Models
  /** The operator's own reason not to judge an entrant. */
  conflict?(entrant: Address): string | undefined
  /** Is called before each transaction. */
  ensureGasMoney?(): Promise<void>
  pollMs: number
  log: Log
  signal: AbortSignal
}

type Line =
  | { type: 'seated'; version: 1 }
  | { type: 'sealed'; text: string }
  | { type: 'stance'; entry: number; stance: Stance }
  | { type: 'ballot'; round: Round; ballot: OpenBallot; reasons: string }

export class Sitting {
  readonly #court: Court
  readonly #conditions: Conditions
  readonly #lines: Line[]
  #record: ContestRecord
  #isRestored = false
  /** The last phase in which this judge has done all that it had to. */
  #done?: ContestStatus['phase']

  constructor(court: Court, record: ContestRecord, conditions: Conditions) {
    this.#court = court
    this.#record = record
    this.#conditions = conditions
    this.#lines = this.#read().filter(({ type }) => type !== 'sealed')
    if (this.#lines.length === 0) this.#write({ type: 'seated', version: 1 })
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
        const status = await ledger.status(terms, { signal })
        if (status.phase === 'settled') return journal.drop(contest)
        if (status.phase !== this.#record.phase)
          this.#record = (await ledger.record(contest, { signal })) ?? this.#record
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

  /** A window can outlast what the store keeps, so a sealed entry is journaled too. */
  async keep(sealed: Uint8Array): Promise<void> {
    const { store, signal } = this.#court
    const text = Buffer.from(sealed).toString('base64')
    if (!this.#read().some((line) => line.type === 'sealed' && line.text === text))
      this.#write({ type: 'sealed', text })
    await store.put(sealed, { signal })
  }

  async #restore(): Promise<void> {
    const { store, signal } = this.#court
    for (const line of this.#read())
      if (line.type === 'sealed') await store.put(Buffer.from(line.text, 'base64'), { signal })
    this.#isRestored = true
  }

  #read(): Line[] {
    return this.#court.journal.read(this.#record.id).map((line) => JSON.parse(line))
  }

  #write(line: Line): void {
    this.#court.signal.throwIfAborted()
    this.#court.journal.append(this.#record.id, [JSON.stringify(line)])
    if (line.type !== 'sealed') this.#lines.push(line)
  }

  #saved(round: Round) {
    return this.#lines.filter((line) => line.type === 'ballot').find((line) => line.round === round)
  }

  /** Says whether the phase needs nothing more of this judge. */
  async #act(): Promise<boolean> {
    const { wallet, ledger, now, store, ensureGasMoney, log, signal } = this.#court
    const { id: contest, phase, endsAt, terms } = this.#record
    const round = phase.startsWith('endorse') ? 'endorse' : 'rank'
    const cast = this.#record.ballots.find((ballot) => ballot.round === round && ballot.judge === wallet.address)
    const turn = terms.judges.indexOf(wallet.address) * turnSeconds

    if (phase === 'upcoming' || phase === 'entering') return true
    if (!this.#isRestored) await this.#restore()
    if (phase === 'registering') {
      if ((await now(signal)) < endsAt + turn) return false
      await ensureGasMoney?.()
      await ledger.freeze(terms, undefined, { signal })
    } else if (phase.endsWith('-commit') && !cast) {
      const { ballot } = this.#saved(round) ?? (await this.#makeBallot(round))
      await ensureGasMoney?.()
      await ledger.commit(terms, round, ballot, { signal })
      log.info({ contest, round }, 'committed a ballot')
    } else if (phase.endsWith('-reveal') && cast && !cast.revealed) {
      const saved = this.#saved(round)
      if (!saved) return true
      // The reasons would give the ballot away, so they reach the store only now.
      await store.put(new TextEncoder().encode(saved.reasons), { signal })
      await ensureGasMoney?.()
      await ledger.reveal(terms, round, saved.ballot, { signal })
      log.info({ contest, round }, 'revealed a ballot')
    } else if (phase === 'corrections') {
      // The report can then be made while any one judge is online.
      await fetchDocuments(store, refsOf(this.#record), signal)
    } else if (phase === 'payable') {
      await pause(systemClock, turn * 1000, signal)
      await ensureGasMoney?.()
      await ledger.settle(terms, { signal })
    }
    return true
  }

  async #makeBallot(round: Round) {
    const { wallet, models } = this.#court
    const { id: contest } = this.#record
    const stances = await this.#hearAll(round)
    const salt = secretOf(wallet, ['ballot salt', contest, round])
    const votes = ballotOf(this.#record, round, stances, salt)
    const reasons = reasonsOf(stances, models)
    const ballot = { ...votes, salt, note: ballotNote(wallet, contest, round, votes, blobRef(reasons)) }
    this.#write({ type: 'ballot', round, ballot, reasons: new TextDecoder().decode(reasons) })
    return { ballot }
  }

  /** Each stance is journaled as it is taken, so neither a restart nor a second round pays a model again. */
  async #hearAll(round: Round): Promise<Stance[]> {
    const { now, judge, models, conflict, log, signal } = this.#court
    const { id: contest, entries, endsAt, terms } = this.#record
    const taken = new Map(this.#lines.flatMap((line) => (line.type === 'stance' ? [[line.entry, line.stance]] : [])))
    const unheard = candidates(this.#record, round).filter((entry) => !taken.has(entry))
    const { opened, hasMajority } = unheard.length > 0 ? await this.#open(unheard) : { opened: [], hasMajority: true }
    const startedAt = await now(signal)
    // A tenth of the time is kept for the transaction.
    const dueAtMs = Date.now() + (endsAt - terms.judgingSeconds / 10 - startedAt) * 1000
    const today = new Date(startedAt * 1000).toISOString().slice(0, 10)

    const hear = async (entrant: Address, { key, submission }: Opened, left: number): Promise<Stance> => {
      const declared = conflict?.(entrant)
      if (declared) return bareStance('conflict', declared)
      if (!hasMajority && !key) return bareStance('unheard', 'Too few judges were online to open the entry.')
      if (!key) return bareStance('abstain', 'The entry never arrived, or its seal does not open.')
      if (!submission) return bareStance('no', 'What the seal holds is not an entry of this entrant.')
      if (Date.now() >= dueAtMs) return bareStance('unheard', 'The judge ran out of time.')
      // No one entry may use up the time of those after it.
      const limitMs = ((dueAtMs - Date.now()) * 2) / (left + 1)
      return within({ clock: systemClock, signal, limitMs }, (limited) =>
        stanceOn({ entrant, text: submission.text }, judge, {
          conditions: this.#conditions,
          models,
          today,
          signal: limited,
        }),
      ).catch((err) => {
        signal.throwIfAborted()
        log.warn({ contest, cause: messageOf(err), err }, 'could not assess an entry')
        return bareStance('abstain', 'The judge could not apply the rubric.')
      })
    }
    for (const [entry, { entrant }] of entries.entries()) {
      if (!unheard.includes(entry)) continue
      const stance = {
        ...(await hear(entrant, opened[entry] ?? {}, unheard.length - unheard.indexOf(entry))),
        key: opened[entry]?.key,
      }
      if (stance.vote !== 'unheard') this.#write({ type: 'stance', entry, stance })
      taken.set(entry, stance)
    }
    return entries.map((_, entry) => taken.get(entry) ?? bareStance('unheard', 'The judge did not read the entry.'))
  }

  /** Swaps shares with the other judges, until the entries are open or waiting would cost the ballot. */
  async #open(wanted: readonly number[]): Promise<{ opened: Opened[]; hasMajority: boolean }> {
    const { wallet, now, store, panel, pollMs, signal } = this.#court
    const record = this.#record
    const { judges, judgingSeconds } = record.terms
    const others = judges.filter((judge) => judge !== wallet.address)
    const shares: ((string | null)[] | undefined)[] = judges.map(() => undefined)
    for (;;) {
      const [sealed, replies] = await Promise.all([
        sealedEntries(store, record, signal),
        panel.shares(others, record.id, signal),
      ])
      shares[judges.indexOf(wallet.address)] = await ownShares(wallet, record, sealed)
      for (const reply of replies) if ('value' in reply) shares[judges.indexOf(reply.judge)] = reply.value
      const opened = await openEntries(record, sealed, shares)
      const hasMajority = shares.filter(Boolean).length >= sharesNeeded(judges.length)
      const waited = (await now(signal)) - (record.endsAt - judgingSeconds)
      const patience = hasMajority ? Math.min(patienceSeconds, judgingSeconds / 4) : judgingSeconds / 2
      if (wanted.every((entry) => opened[entry]?.key) || waited >= patience) return { opened, hasMajority }
      await pause(systemClock, pollMs, signal)
      signal.throwIfAborted()
    }
  }
}
