// What each agent has been served of a private bounty's sources, and how much more it may be.
import type { Address, Hex } from 'viem'
import { SwarmError } from '../errors.ts'
import type { Docket } from '../protocol/docket.ts'
import { taskOf } from '../protocol/evidence.ts'
import type { Session } from '../runtime/session.ts'
import { hiredBids } from '../steps/librarian.ts'

/**
 * In characters. A search of annual reports for a figure takes up to about 200,000.
 * A chat model reads at most 24 pages of 24,000 tokens from end to end. Rows of tables take several times
 * as many characters as prose does, and each of up to 32 sources is fetched a batch past its last page.
 */
const readQuota = { task: 1_000_000, wholeTask: 10_000_000 }

/** A passage of a source, or with no `index` its outline. */
export type Served = { source: string; index?: number; page?: number; characters: number }

/** What an agent is about to be served for the first time. */
export type Reading = { reader: Address; role: 'planner' | 'researcher' | 'critic'; served: Served[] }

export type OnRead = (bounty: Hex, reading: Reading) => void

export class QuotaError extends SwarmError {
  override readonly name = 'Librarian.QuotaError'
  constructor(quota: number) {
    super(
      `This agent may read ${quota.toLocaleString('en')} characters of this private bounty's sources, and asked for more.`,
      {
        fix: 'Search for what the task needs. What has been served once can be read again.',
      },
    )
  }
}

function roleOf({ terms }: Docket, reader: Address): Reading['role'] {
  return reader === terms.planner ? 'planner' : terms.critics.includes(reader) ? 'critic' : 'researcher'
}

/** A planner has one task's quota. A researcher has one for each task that it holds, and a critic for each that it checks. */
function quotaOf(docket: Docket, reader: Address): number {
  const role = roleOf(docket, reader)
  const bids = hiredBids(docket)
  if (role !== 'researcher') return readQuota.task * (role === 'critic' ? Math.max(1, bids.length) : 1)
  return bids
    .filter(({ from }) => from === reader)
    .reduce((sum, bid) => sum + (taskOf(docket, bid)?.whole ? readQuota.wholeTask : readQuota.task), 0)
}

const prefix = 'read/'
const keyOf = ({ source, index }: Served) => `${index ?? 'outline'}/${source}`

/** They are in the journal, so a restart gives nobody a new quota. */
function readingsIn({ outcomes }: Session): Reading[] {
  // Only `chargeReading` writes under this prefix.
  return [...outcomes].flatMap(([key, kept]) => (key.startsWith(prefix) && kept.ok ? [kept.value as Reading] : []))
}

/** Counts what is new to the reader and tells `onRead` of it, or throws. Nothing may be served until it has returned. */
export function chargeReading(session: Session, reader: Address, asked: readonly Served[], onRead?: OnRead): void {
  const { docket } = session
  if (docket.posting.body.keyHash === undefined) return
  const readings = readingsIn(session)
  const earlier = readings.flatMap((reading) => (reading.reader === reader ? reading.served : []))
  const seen = new Set(earlier.map(keyOf))
  const served = asked.filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)))
  if (served.length === 0) return

  const quota = quotaOf(docket, reader)
  if ([...earlier, ...served].reduce((sum, { characters }) => sum + characters, 0) > quota) throw new QuotaError(quota)
  const reading = { reader, role: roleOf(docket, reader), served }
  onRead?.(docket.bounty, reading)
  session.remember(`${prefix}${readings.length}`, reading)
}
