import { messageOf, type Notice, SwarmError } from '@scholar-swarm/sdk'
import { cleanLine, shorten } from './clean.ts'
import type { Extraction } from './content.ts'

/** A notice that fits the protocol's limits, whatever a file or a server put into it. */
export function noticeOf(kind: Notice['kind'], subject: string, cause: unknown): Notice {
  return { kind, subject: shorten(cleanLine(subject), 2048), message: shorten(cleanLine(explain(cause)), 500) }
}

/** For a file or a link that the poster gave, and of which nothing was read. */
export function unreadNotice(subject: string, cause: unknown, kind: Notice['kind'] = 'skipped'): Notice {
  return { ...noticeOf(kind, subject, cause), unread: true }
}

export function explain(cause: unknown): string {
  return cause instanceof SwarmError ? `${cause.message} ${cause.fix}` : messageOf(cause)
}

/** All that was left out of a file, also of the files in it. */
export function warningsOf({ warnings, unread = [] }: Extraction): string[] {
  return [...unread.map(({ part, reason }) => (part ? `${part}: ${reason}` : reason)), ...warnings]
}

/** A source's own title, or else its file's name made readable. */
export function titleOf(own: string | undefined, fileName: string): string {
  const name = fileName.replace(/^.*\//, '').replace(/(?<=.)\.[a-z]\w{0,7}$/i, '')
  return shorten(cleanLine(own ?? '') || cleanLine(name.replaceAll('_', ' ')), 300)
}

/** "pages 1, 2 and 8 more". */
export function pageList(numbers: readonly number[]): string {
  const more = numbers.length > 10 ? ` and ${numbers.length - 10} more` : ''
  return `${numbers.length > 1 ? 'pages' : 'page'} ${numbers.slice(0, 10).join(', ')}${more}`
}
