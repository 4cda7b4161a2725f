// When a bounty's windows run out. They wait for a poster that has gone away with the sources, and then start afresh.

/** A time in which the bounty could not go on, as this node saw it. It has no `toMs` while it lasts. */
export type Absence = { fromMs: number; toMs?: number }

type Span = { openedAtMs: number; deadlineMs: number; workMs: number; lateMs: number }

/** A whole bounty lasts at least this many of its work windows. */
export const workWindows = 6

export class Windows {
  /** No absence holds the bounty past this, so that there is time to close it and refund the rest. */
  readonly holdEndsMs: number
  readonly #span: Span
  readonly #absences: Absence[] = []

  constructor(span: Span) {
    this.#span = span
    this.holdEndsMs = span.deadlineMs - 2 * span.lateMs
  }

  get absences(): readonly Absence[] {
    return this.#absences
  }

  /** The absence that has not ended. */
  get absence(): Absence | undefined {
    return this.#absences.find(({ toMs }) => toMs === undefined)
  }

  /** Adds an absence, or ends the one that lasts. */
  note(absence: Absence): void {
    const lasting = this.absence
    if (lasting) lasting.toMs = absence.toMs
    else this.#absences.push({ ...absence })
  }

  /** The end of a window that opened at `fromMs`. One that ran out before an absence stays so. */
  end(fromMs: number, windowMs: number): number {
    let endMs = fromMs + windowMs
    for (const { fromMs: leftMs, toMs = Number.POSITIVE_INFINITY } of this.#absences)
      if (leftMs < endMs && toMs > fromMs) endMs = Math.max(endMs, Math.min(toMs + windowMs, this.holdEndsMs))
    return endMs
  }

  /** How much to keep back for a later stage. It shrinks if an absence, or terms that came late, have left little time. */
  reserve(wholeMs: number): number {
    const { openedAtMs, deadlineMs, workMs } = this.#span
    const fromMs = this.#absences.at(-1)?.toMs ?? openedAtMs
    if (fromMs >= this.holdEndsMs) return wholeMs
    return Math.floor(wholeMs * Math.min(1, (deadlineMs - fromMs) / (workWindows * workMs)))
  }
}
