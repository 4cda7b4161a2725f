import { type Hex, zeroHash } from 'viem'
import { messageOf, SwarmError } from '../errors.ts'
import type { Clock } from '../ports/clock.ts'
import type { Log } from '../ports/log.ts'
import type { Journal } from '../ports/storage.ts'
import { type Entry, readEntries, writeEntries } from './entries.ts'

/** How often a node tries a disk again that has failed it. */
export const diskRetryMs = 5000
/** As long as a large finding. It is written under the id of no bounty. */
const trialLine = ' '.repeat(64 * 1024)

export class JournalWriteError extends SwarmError {
  override readonly name = 'Journal.WriteError'
  constructor(cause: unknown) {
    super(`The journal cannot be written: ${messageOf(cause)}.`, {
      fix: 'Free some space on its disk, or make it writable. The node then goes on by itself.',
      cause,
    })
  }
}

/** A node's journal, and whether it can be written. It logs when that changes. */
export class Disk {
  readonly #journal: Journal
  readonly #clock: Clock
  readonly #log: Log
  #failure: JournalWriteError | undefined
  #triedAtMs = Number.NEGATIVE_INFINITY

  constructor(journal: Journal, clock: Clock, log: Log) {
    this.#journal = journal
    this.#clock = clock
    this.#log = log
  }

  /** The entries of each bounty. */
  read(): Entry[][] {
    const bounties = this.#journal.bounties().filter((bounty) => bounty !== zeroHash)
    return bounties.map((bounty) => readEntries(this.#journal, bounty))
  }

  /** Throws a `JournalWriteError` unless all are saved. */
  save(bounty: Hex, entries: readonly Entry[]): void {
    const failure = entries.length > 0 && this.#attempt(() => writeEntries(this.#journal, bounty, entries))
    if (failure) throw failure
  }

  /** What cannot be dropped now is ended again at the next start. */
  drop(bounty: Hex): void {
    this.#attempt(() => this.#journal.drop(bounty))
  }

  /** Says whether a bounty's journal now holds these entries alone. */
  replace(bounty: Hex, entries: readonly Entry[]): boolean {
    return !this.#attempt(() => {
      this.#journal.drop(bounty)
      writeEntries(this.#journal, bounty, entries)
    })
  }

  /** Why the node cannot take on work. An idle node finds out by a trial write. */
  problem(): string | undefined {
    if (Math.abs(this.#clock.nowMs() - this.#triedAtMs) >= diskRetryMs) {
      this.#attempt(() => {
        this.#journal.append(zeroHash, [trialLine])
        this.#journal.drop(zeroHash)
      })
    }
    return this.#failure?.message
  }

  /** The last write failed. */
  get isFailing(): boolean {
    return this.#failure !== undefined && this.problem() !== undefined
  }

  #attempt(write: () => void): JournalWriteError | undefined {
    const before = this.#failure
    this.#triedAtMs = this.#clock.nowMs()
    try {
      write()
      this.#failure = undefined
      if (before) this.#log.info({}, 'the journal can be written again')
    } catch (cause) {
      const err = new JournalWriteError(cause)
      this.#failure = err
      if (!before) this.#log.warn({ cause: messageOf(cause), err }, 'cannot write the journal, and takes nothing on')
    }
    return this.#failure
  }
}
