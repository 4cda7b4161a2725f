// The jobs that watch for someone to go away, or to come back.
import type { Address } from 'viem'
import { pause } from '../ports/clock.ts'
import type { Docket } from '../protocol/docket.ts'
import type { Absence } from '../protocol/windows.ts'
import type { Host } from '../runtime/host.ts'
import { bestSign, lookMs, untilSilent } from '../runtime/pulse.ts'
import type { Job, JobOutput } from '../steps/jobs.ts'

type Lookout = Job<'absence' | 'silence'>

const briskestLookMs = 1000
const workerSilentMs = 60_000
/** One lost request is no absence. Work is dropped for one, so a poster that is only busy gets three minutes. */
const absentLooks = { gone: 2, busy: 4 }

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

async function silence(host: Host, docket: Docket, worker: Address, signal: AbortSignal): Promise<null> {
  const { bounty, terms } = docket
  const witnesses = [terms.planner, terms.poster]
  await untilSilent(host, { bounty, nodes: [worker], witnesses, silentMs: workerSilentMs, signal })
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
    for (let missed = { busy: 0, gone: 0 }; missed.gone < absentLooks.gone && missed.busy < absentLooks.busy; ) {
      await pause(clock, everyMs, signal)
      const sign = await bestSign(host, [...librarians, terms.poster], bounty, signal)
      if (sign === 'there') missed = { busy: 0, gone: 0 }
      else missed[sign]++
    }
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
