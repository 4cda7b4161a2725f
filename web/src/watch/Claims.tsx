import type { TimelineEntry } from '@scholar-swarm/sdk/api'
import type { NameOf } from '../format.ts'
import { Verdict } from '../parts.tsx'

type Arrival = { key: string; text: string; task: number; worker: string; reason?: string; passed?: boolean }

/** Every claim that has been handed in, newest first, with its verdict once it has one. */
function arrivalsOf(entries: TimelineEntry[]): Arrival[] {
  const arrivals = new Map<string, Arrival>()
  for (const { event } of entries) {
    if ((event.type !== 'work' && event.type !== 'verdict') || event.task === 0) continue
    const { task, worker, attempt } = event
    const items =
      event.type === 'work'
        ? event.texts.map((text) => ({ text }))
        : [
            ...event.failed.map((item) => ({ ...item, passed: false })),
            ...event.passed.map((item) => ({ ...item, passed: true })),
          ]
    for (const item of items) {
      const key = [task, worker, attempt, item.text].join('/')
      arrivals.set(key, { key, task, worker, ...item })
    }
  }
  return [...arrivals.values()].reverse()
}

export function Claims({ entries, nameOf }: { entries: TimelineEntry[]; nameOf: NameOf }) {
  const arrivals = arrivalsOf(entries)
  if (arrivals.length === 0) return <small>None has been handed in.</small>
  return (
    <ul className="claims">
      {arrivals.map(({ key, text, task, worker, reason, passed }) => (
        <Verdict key={key} passed={passed}>
          <p dir="auto">{text}</p>
          <small>
            {nameOf(worker)}, task {task}.{' '}
            {passed === undefined ? 'In review.' : `${passed ? 'Approved' : 'Not approved'}: ${reason}`}
          </small>
        </Verdict>
      ))}
    </ul>
  )
}
