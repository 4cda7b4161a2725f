import { plainLine } from '@scholar-swarm/sdk'
import { modelProgress } from './modelProgress.ts'

const maxNotices = 20
const indexingEveryMs = 2000

/** Where the person who started a command or a program is told what is going on. */
export type Screen = ReturnType<typeof plainScreen>

type Output = { say?(text: string): void; warningLabel?: string }

export type Indexing = { done: number; total: number; name?: string; doing?: string }

export function indexingLine({ done, total, name, doing }: Indexing): string {
  return plainLine(`Indexing ${done} of ${total} files${doing ? `. ${name}: ${doing}` : ''}`)
}

/** Plain lines, on stderr unless `say` takes them. */
export function plainScreen({
  say = (text) => void process.stderr.write(`${text}\n`),
  warningLabel = 'Warning:',
}: Output = {}) {
  const noticed = new Set<string>()
  let indexedAtMs = Date.now()
  let isIndexing = false
  const warn = (message: string) => say(`${warningLabel} ${message.split('\n').map(plainLine).join('\n  ')}`)

  return {
    say,
    warn,
    /** Warns once of something that is left out. */
    notice(subject: string, message: string): void {
      const line = plainLine(`${subject}: ${message}`)
      if (noticed.has(line)) return
      noticed.add(line)
      if (noticed.size <= maxNotices) warn(line)
      else if (noticed.size === maxNotices + 1) warn('More was left out. The report lists it.')
    },
    indexing(progress: Indexing): void {
      const isFetching = progress.doing?.startsWith('Fetching')
      const isDone = progress.done === progress.total
      if (isDone ? !isIndexing : !isFetching && Date.now() - indexedAtMs < indexingEveryMs) return
      isIndexing = !isDone
      indexedAtMs = Date.now()
      say(isDone ? 'Indexing is done.' : indexingLine(progress))
    },
    downloading: modelProgress(),
  }
}
