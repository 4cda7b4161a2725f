import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { plainText, readDocuments, warningsOf } from '@scholar-swarm/providers/documents'
import { countWords, InputError, plainLine, SwarmError } from '@scholar-swarm/sdk'
import {
  type Conditions,
  type ContestRecord,
  describePhase,
  entryKeyOf,
  entryNote,
  isoTime,
  maxEntryBytes,
  openEntry,
  refIn,
  type Submission,
  sealEntry,
  sealedEntries,
  sharesNeeded,
} from '@scholar-swarm/sdk/contest'
import type { Venue } from './venue.ts'

const maxDeliveries = 3

class EntryError extends InputError {
  override readonly name = 'Contest.EntryError'
}

/** The text that the judges will see, which is what `read` prints. */
export async function readSubmission(path: string, warn: (message: string) => void): Promise<Submission> {
  const extraction = await readDocuments(path).catch((cause) => {
    if (!(cause instanceof SwarmError)) throw cause
    throw new EntryError(`Cannot read "${path}". ${cause.message}`, { fix: cause.fix, cause })
  })
  const { documents } = extraction
  for (const warning of warningsOf(extraction)) warn(`${path}: ${warning}`)
  return { title: documents[0]?.title || basename(path), text: plainText(documents) }
}

export function checkSubmission(
  { title, text }: Submission,
  { deliverable }: Pick<Conditions, 'deliverable'>,
): Submission {
  const clean = { title: plainLine(title).slice(0, 200).toWellFormed(), text: text.toWellFormed().trim() }
  const words = countWords(clean.text)
  if (words === 0) throw new EntryError('The entry has no text.', { fix: 'Enter a file that has some.' })
  if (words > deliverable.maxWords) {
    throw new EntryError(`"${clean.title}" has ${words} words, and the conditions allow ${deliverable.maxWords}.`, {
      fix: 'Shorten it. Nothing has been entered.',
    })
  }
  if (Buffer.byteLength(JSON.stringify(clean.text)) > maxEntryBytes)
    throw new EntryError(`The entry's text is larger than ${maxEntryBytes / 1024} KiB.`, { fix: 'Shorten it.' })
  return clean
}

type Entering = { record: ContestRecord; conditions: Conditions; name: string; signal: AbortSignal }

/** Resolves to the entry's number, from 1. Entering the same text again only hands it to the judges again. */
export async function enter(venue: Venue, given: Submission, { record, conditions, name, signal }: Entering) {
  const { id: contest, terms, phase } = record
  const { wallet, ledger } = venue.signer(name)
  const submission = checkSubmission(given, conditions)
  const store = venue.storeOf(terms.judges)
  const isEnough = (problems: string[]) => terms.judges.length - problems.length >= sharesNeeded(terms.judges.length)
  const listed = (problems: string[]) => problems.map((problem) => `\n  ${problem}`).join('')

  let entry = record.entries.findIndex(({ entrant }) => entrant === wallet.address)
  let sealed: Uint8Array | undefined
  const earlier = record.entries[entry]
  if (earlier) {
    const [box] = await sealedEntries(store, { ...record, entries: [earlier] }, signal)
    const entered = box && openEntry(box, entryKeyOf(wallet, contest), { contest, entrant: wallet.address })
    const ref = refIn(earlier.note)
    if (entered?.text !== submission.text || !ref) {
      throw new EntryError(`This key has made entry ${entry + 1} already, and an entry is never edited.`, {
        fix: 'Another entrant of this home can enter under another name: --as NAME, or "Enter as" on the page.',
      })
    }
    sealed = await store.get(ref, { signal })
  } else {
    if (phase !== 'entering') {
      const stage = describePhase({ phase, phaseEndsAt: isoTime(record.endsAt) })
      throw new EntryError(`The contest takes no entries now. ${stage}`, { fix: 'Nothing has been entered.' })
    }
    const absent = await venue.notify(record, undefined, signal)
    if (!isEnough(absent)) {
      throw new SwarmError(`Too few judges are online to hold the entry.${listed(absent)}`, {
        fix: 'Try again later. Nothing has been entered.',
      })
    }
    await venue.provide(name, { spending: 'gas to enter' }, signal)
    const keys = conditions.panel.map(({ sealingKey }) => sealingKey)
    sealed = new TextEncoder().encode(JSON.stringify(await sealEntry(wallet, contest, submission, keys)))
    entry = await ledger.enter(terms, entryNote(await store.put(sealed, { signal })), { signal })
  }

  // A judge keeps only what the chain names, and its view of the chain may be a block behind.
  for (let deliveries = 1; ; deliveries++) {
    const problems = await venue.notify(record, sealed, signal)
    if (isEnough(problems)) return { contest, entry: entry + 1, entrant: wallet.address }
    if (deliveries === maxDeliveries) {
      throw new SwarmError(
        `Entry ${entry + 1} is on the chain, but too few judges have taken its text.${listed(problems)}`,
        {
          fix: `Run the same command again soon, with --contest ${contest.slice(0, 10)}. Once judging begins it is too late.`,
        },
      )
    }
    await sleep(venue.pollMs, undefined, { signal })
  }
}
