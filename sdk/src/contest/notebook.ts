import type { Hex } from 'viem'
import { decodeJson } from '../protocol/fields.ts'
import type { Stance } from './balloting.ts'
import type { Court } from './court.ts'
import type { ContestRecord, OpenBallot, Round } from './rules/types.ts'
import { ownShare, sealedEntrySchema } from './sealing.ts'

type Line =
  | { type: 'seated'; version: 1 }
  | { type: 'sealed'; entry: number; bytes: string }
  | { type: 'share'; entry: number; share: string | null }
  | { type: 'stance'; entry: number; stance: Stance }
  | { type: 'ballot'; round: Round; ballot: OpenBallot; reasons: string }

/** What a judge has journaled of one contest. The sealed entries are large, so they stay on the disk. */
export class Notebook {
  readonly #court: Court
  readonly #contest: Hex
  readonly #lines: Line[]

  constructor(court: Court, contest: Hex) {
    this.#court = court
    this.#contest = contest
    this.#lines = this.#read().filter(({ type }) => type !== 'sealed')
    if (this.#lines.length === 0) this.write({ type: 'seated', version: 1 })
  }

  write(...lines: Line[]): void {
    this.#court.signal.throwIfAborted()
    this.#court.journal.append(
      this.#contest,
      lines.map((line) => JSON.stringify(line)),
    )
    this.#lines.push(...lines.filter(({ type }) => type !== 'sealed'))
  }

  /** A window can outlast what the store keeps, so a sealed entry is journaled, with this judge's share of its key. */
  async hold({ id: contest, terms, entries }: ContestRecord, entry: number, bytes: Uint8Array): Promise<void> {
    const { wallet } = this.#court
    const [sealed, entrant] = [decodeJson(bytes, sealedEntrySchema), entries[entry]?.entrant]
    const seat = terms.judges.indexOf(wallet.address)
    const share = (sealed && entrant && (await ownShare(wallet, seat, { contest, entrant }, sealed))) ?? null
    if (this.shares().has(entry)) return
    this.write({ type: 'sealed', entry, bytes: Buffer.from(bytes).toString('base64') }, { type: 'share', entry, share })
  }

  /** For each entry that is held. */
  shares(): Map<number, string | null> {
    return new Map(this.#lines.flatMap((line) => (line.type === 'share' ? [[line.entry, line.share]] : [])))
  }

  sealed(): Map<number, Uint8Array> {
    return new Map(
      this.#read().flatMap((line) => (line.type === 'sealed' ? [[line.entry, Buffer.from(line.bytes, 'base64')]] : [])),
    )
  }

  stances(): Map<number, Stance> {
    return new Map(this.#lines.flatMap((line) => (line.type === 'stance' ? [[line.entry, line.stance]] : [])))
  }

  ballots() {
    return this.#lines.filter((line) => line.type === 'ballot')
  }

  #read(): Line[] {
    return this.#court.journal.read(this.#contest).map((line) => JSON.parse(line))
  }
}
