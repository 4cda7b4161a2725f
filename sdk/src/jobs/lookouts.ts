// The jobs that watch for someone to go away, or to come back.
import type { Address } from 'viem'
import { pause } from '../ports/clock.ts'
import type { Docket } from '../protocol/docket.ts'
import type { Absence } from '../protocol/windows.ts'
import type { Host } from '../runtime/host.ts'
import { bestSign, untilSilent } from '../runtime/pulse.ts'
import type { Job, JobOutput } from '../steps/jobs.ts'

type Lookout = Job<'absence' | 'silence'>

const lookMs = 10_000
const briskestLookMs = 1000
/** From the first look that finds a worker gone to the last is a minute. */
const silentLooks = 7
/** One lost request is no absence. */
const absentLooks = 2

export function isLookout(job: Job): job is Lookout {
  return job.type === 'absence' || job.type === 'silence'
}

export function lookOut(
  host: Host,
  docket: Docket,
  job: Lookout,
  signal: AbortSignal,
): Promise<JobOutput<Lookout['type']>> {
  return job.type === 'silence' ? silence(host, docket, job.input.worker, signal) : absence(host, docket, signal)
}

async function silence(host: Host, { bounty, terms }: Docket, worker: Address, signal: AbortSignal): Promise<null> {
  const look = async () => {
    const sign = await bestSign(host, [worker], bounty, signal)
    // A critic that cannot reach the planner either may be the one that is cut off.
    return sign === 'there' || (await bestSign(host, [terms.planner], bounty, signal)) === 'gone' ? 'there' : sign
  }
  await untilSilent(host, look, { everyMs: lookMs, looks: silentLooks, signal })
  return null
}

/** An absence begins when the poster and all the librarians are gone, and ends when a librarian is back. */
async function absence(host: Host, docket: Docket, signal: AbortSignal): Promise<Absence> {
  const { clock, roster } = host
  const { bounty, terms, windows } = docket
  const { librarians, timing } = docket.posting.body
  const everyMs = Math.max(briskestLookMs, Math.min(lookMs, timing.lateMs / 3))
  const lasting = windows.absence
  if (!lasting) {
    const look = () => bestSign(host, [...librarians, terms.poster], bounty, signal)
    await untilSilent(host, look, { everyMs, looks: absentLooks, signal })
    return { fromMs: clock.nowMs() }
  }
  while ((await bestSign(host, librarians, bounty, signal)) !== 'there') {
    const heard = new AbortController()
    const forget = roster.onCard(({ address }) => librarians.includes(address) && heard.abort())
    await pause(clock, everyMs, AbortSignal.any([signal, heard.signal]))
    forget()
    signal.throwIfAborted()
  }
  return { ...lasting, toMs: clock.nowMs() }
}
