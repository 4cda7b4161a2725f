// How a judge gets from a frozen register to a stance on each entry, in time for its ballot.
import type { Address } from 'viem'
import { messageOf } from '../errors.ts'
import { pause, systemClock, within } from '../ports/clock.ts'
import { decodeJson } from '../protocol/fields.ts'
import { bareStance, type Stance, stanceOn } from './balloting.ts'
import type { Conditions } from './conditions.ts'
import type { Court } from './court.ts'
import { fetchDocuments, nameOf, refsOf } from './documents.ts'
import type { Notebook } from './notebook.ts'
import { refIn } from './notes.ts'
import { type Opened, openEntries } from './opening.ts'
import { candidates } from './rules/ballots.ts'
import type { ContestRecord, Round } from './rules/types.ts'
import { sealedEntrySchema, sharesNeeded } from './sealing.ts'

/** How long an entry that has not arrived is waited for: its entrant may be sending it still. */
const patienceSeconds = 60
const maxAttempts = 3

type Hearing = { court: Court; notebook: Notebook; record: ContestRecord; conditions: Conditions }

/** Gets the entries that were handed to other judges only. */
async function fetchLacking({ court: { store, signal }, notebook, record }: Hearing): Promise<void> {
  const held = notebook.shares()
  const lacking = [...record.entries.entries()].filter(([entry]) => !held.has(entry))
  const refs = refsOf({ entries: lacking.map(([, entry]) => entry), ballots: [] })
  const found = await fetchDocuments(store, refs, signal, (record.terms.judgingSeconds * 1000) / 8)
  for (const [entry, { note }] of lacking) {
    const ref = refIn(note)
    const bytes = ref && found.get(nameOf(ref))
    if (bytes) await notebook.hold(record, entry, bytes)
  }
}

/** Swaps shares with the other judges, until the entries are open or waiting would cost the ballot. */
async function open(hearing: Hearing, wanted: readonly number[]): Promise<{ opened: Opened[]; hasMajority: boolean }> {
  const { court, notebook, record } = hearing
  const { wallet, now, panel, pollMs, signal } = court
  const { judges, judgingSeconds } = record.terms
  const others = judges.filter((judge) => judge !== wallet.address)
  const shares: ((string | null)[] | undefined)[] = judges.map(() => undefined)
  for (let looks = 1; ; looks++) {
    await fetchLacking(hearing)
    const [own, held] = [notebook.shares(), notebook.sealed()]
    shares[judges.indexOf(wallet.address)] = record.entries.map((_, entry) => own.get(entry) ?? null)
    for (const reply of await panel.shares(others, record.id, signal))
      if ('value' in reply) shares[judges.indexOf(reply.judge)] = reply.value
    const sealed = record.entries.map((_, entry) => decodeJson(held.get(entry) ?? new Uint8Array(), sealedEntrySchema))
    const opened = await openEntries(record, sealed, shares)

    const hasMajority = shares.filter(Boolean).length >= sharesNeeded(judges.length)
    const waited = (await now(signal)) - (record.endsAt - judgingSeconds)
    const patience = hasMajority ? Math.min(patienceSeconds, judgingSeconds / 4) : judgingSeconds / 2
    // A judge that starts late looks more than once all the same, since its colleagues may have started with it.
    if (wanted.every((entry) => opened[entry]?.key) || (waited >= patience && looks >= maxAttempts))
      return { opened, hasMajority }
    await pause(systemClock, pollMs * Math.min(looks, 5), signal)
    signal.throwIfAborted()
  }
}

/** Each stance is journaled as it is taken, so neither a restart nor a second round pays a model again. */
export async function hearAll(hearing: Hearing, round: Round): Promise<Stance[]> {
  const { court, notebook, record, conditions } = hearing
  const { now, judge, models, conflict, pollMs, log, signal } = court
  const { id: contest, entries, endsAt, terms } = record
  const taken = notebook.stances()
  let waiting = candidates(record, round).filter((entry) => !taken.has(entry))
  const { opened, hasMajority } = waiting.length > 0 ? await open(hearing, waiting) : { opened: [], hasMajority: true }
  const startedAt = await now(signal)
  // A tenth of the time is kept for the transaction.
  const dueAtMs = Date.now() + (endsAt - terms.judgingSeconds / 10 - startedAt) * 1000
  const today = new Date(startedAt * 1000).toISOString().slice(0, 10)

  async function hear(entrant: Address, { key, submission }: Opened, left: number): Promise<Stance> {
    const declared = conflict?.(entrant)
    if (declared) return bareStance('conflict', declared)
    if (!hasMajority && !key) return bareStance('unheard', 'Too few judges were online to open the entry.')
    if (!key) return bareStance('abstain', 'The entry never arrived, or its seal does not open.')
    if (!submission) return bareStance('no', 'What the seal holds is not an entry of this entrant.')
    if (Date.now() >= dueAtMs) return bareStance('unheard', 'The judge ran out of time.')
    // No one entry may use up the time of those after it, or of a second attempt.
    const limitMs = ((dueAtMs - Date.now()) * 2) / (left + 2)
    return within({ clock: systemClock, signal, limitMs }, (limited) =>
      stanceOn({ entrant, text: submission.text }, judge, { conditions, models, today, signal: limited }),
    ).catch((err) => {
      signal.throwIfAborted()
      log.warn({ contest, cause: messageOf(err), err }, 'could not assess an entry')
      return bareStance('unheard', 'The judge failed when it tried to assess the entry.')
    })
  }

  for (let attempts = 0; attempts < maxAttempts && waiting.length > 0; attempts++) {
    await pause(systemClock, Math.min(attempts * pollMs * 5, (dueAtMs - Date.now()) / 4), signal)
    for (const [at, entry] of waiting.entries()) {
      const { entrant = '0x' } = entries[entry] ?? {}
      const stance = { ...(await hear(entrant, opened[entry] ?? {}, waiting.length - at)), key: opened[entry]?.key }
      if (stance.vote !== 'unheard') notebook.write({ type: 'stance', entry, stance })
      taken.set(entry, stance)
    }
    waiting = waiting.filter((entry) => taken.get(entry)?.vote === 'unheard')
  }
  return entries.map((_, entry) => taken.get(entry) ?? bareStance('unheard', 'The judge did not read the entry.'))
}
