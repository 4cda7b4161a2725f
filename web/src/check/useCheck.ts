import type { ApiReportCheckEvent } from '@scholar-swarm/sdk/api'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import { useSyncExternalStore } from 'react'
import { asProblem, Problem, send } from '../api.ts'
import { encode } from '../post/submit.ts'

type Told<Type> = Extract<ApiReportCheckEvent, { type: Type }>
export type Verdict = Told<'verdict'>

export type Check = {
  files: File[]
  /** The file that was chosen as the report, if the guess was wrong. */
  chosen?: File
  fetchLinks: boolean
  running?: AbortController
  /** The report's, and its sentences once they are known. */
  name?: string
  sentences?: Told<'report'>['sentences']
  sources?: Told<'sources'>
  verdicts: Verdict[]
  problem?: Problem
}

// It is kept outside the view, so that a check goes on while its reader looks at another page.
let check: Check = { files: [], fetchLinks: true, verdicts: [] }
const listeners = new Set<() => void>()

export function change(changed: Partial<Check>): void {
  check = { ...check, ...changed }
  for (const notify of listeners) notify()
}

function subscribe(notify: () => void) {
  listeners.add(notify)
  return () => listeners.delete(notify)
}

export const useCheck = () => useSyncExternalStore(subscribe, () => check)

const cutOff = () =>
  new Problem({
    name: 'Unreachable',
    message: 'The connection was lost before the last sentence.',
    fix: 'Check that scholar-swarm serve is still running, and try again.',
  })

async function follow(report: File, signal: AbortSignal): Promise<void> {
  const sources = await Promise.all(check.files.filter((file) => file !== report).map(encode))
  const sent = { report: await encode(report), sources, fetchLinks: check.fetchLinks }
  const { body } = await send('/checks/reports', { body: sent, signal })
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader()
  for (;;) {
    const next = await events?.read().catch(() => undefined)
    if (!next || next.done || signal.aborted) break
    const event: ApiReportCheckEvent = JSON.parse(next.value.data)
    if (event.type === 'failed') throw new Problem(event.error)
    if (event.type === 'report') change({ sentences: event.sentences })
    else change(event.type === 'sources' ? { sources: event } : { verdicts: [...check.verdicts, event] })
  }
  if (check.verdicts.length !== check.sentences?.length) throw cutOff()
}

export function start(report: File): void {
  if (check.running) return
  const running = new AbortController()
  change({ running, name: report.name, sentences: undefined, sources: undefined, verdicts: [], problem: undefined })
  follow(report, running.signal)
    .catch((error) => running.signal.aborted || change({ problem: asProblem(error) }))
    .finally(() => change({ running: undefined }))
}
