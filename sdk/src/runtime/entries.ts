// A bounty's journal: what its node has seen and finished, one JSON line each.
import type { Hex } from 'viem'
import { SwarmError } from '../errors.ts'
import type { Journal } from '../ports/storage.ts'
import type { Card } from '../protocol/card.ts'
import type { Filed } from '../protocol/docket.ts'
import type { Absence } from '../protocol/windows.ts'
import type { Outcome } from '../steps/jobs.ts'

const journalVersion = 2

export type Entry =
  | { type: 'message'; message: Filed }
  | { type: 'key'; key: Hex }
  | { type: 'card'; card: Card }
  | { type: 'absence'; absence: Absence }
  /** The bounty is over here, and only these messages are still owed to its poster. */
  | { type: 'parcel'; owed: Hex[] }
  | { type: 'outcome'; key: string; outcome: Outcome }

export function writeEntries(journal: Journal, bounty: Hex, entries: readonly Entry[]): void {
  if (entries.length > 0)
    journal.append(
      bounty,
      entries.map((entry) => JSON.stringify({ version: journalVersion, ...entry })),
    )
}

/** Entries were checked before they were written, and are not checked again. Those of format 1 hold older messages. */
export function readEntries(journal: Journal, bounty: Hex): Entry[] {
  return journal.read(bounty).map((line) => {
    const entry: Entry & { version: number } = JSON.parse(line)
    if (entry.version <= journalVersion) return entry
    throw new SwarmError(
      `The journal is in format ${entry.version}, and this release reads up to format ${journalVersion}.`,
      {
        fix: 'Upgrade Scholar Swarm. The journal has not been changed.',
      },
    )
  })
}
