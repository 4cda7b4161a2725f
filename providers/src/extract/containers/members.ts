import { setImmediate as yieldToEvents } from 'node:timers/promises'
import type { Extraction, Member } from '../content.ts'
import { explain } from '../describe.ts'
import { UnreadableError } from '../errors.ts'
import { containerLimits } from './limits.ts'

/** What a file says itself, and the files that it holds. */
export type Opened = Extraction & { members?: Member[] }
type Open = (member: Member) => Promise<Opened>

/** Two attachments may have one name. */
export function namedApart(members: readonly Member[]): Member[] {
  const seen = new Map<string, number>()
  return members.map((member) => {
    const copy = (seen.get(member.name) ?? 0) + 1
    seen.set(member.name, copy)
    return copy === 1 ? member : { ...member, name: member.name.replace(/(?:\.\w+)?$/, ` (${copy})$&`) }
  })
}

/**
 * Reads the files that an archive, a mailbox or a message holds, and those that they hold. One that cannot be read, or that
 * lies past a limit, is named, and the rest goes on.
 */
export async function withMembers(outer: Opened, open: Open, limits = containerLimits): Promise<Extraction> {
  const all: Required<Extraction> = { documents: [], warnings: [], unread: [] }
  const spent = { files: 0, bytes: 0, sinceMs: performance.now() }
  /** The first file past a limit stands for all that follow it. */
  let stop: { part: string; limit: string; left: number } | undefined

  function limitReached(): string | undefined {
    if (spent.files > limits.files) return `${limits.files.toLocaleString('en')} files`
    if (spent.bytes > limits.bytes) return `${limits.bytes / 2 ** 20} MiB once unpacked`
    return performance.now() - spent.sinceMs >= limits.timeMs
      ? `${limits.timeMs / 60_000} minutes of reading`
      : undefined
  }

  async function gather({ documents, warnings, unread = [], members = [] }: Opened, path: string[]): Promise<void> {
    const own = path.join('/')
    for (const document of documents) all.documents.push(own ? { ...document, part: own } : document)
    for (const warning of warnings) all.warnings.push(own ? `${own}: ${warning}` : warning)
    for (const each of unread) all.unread.push({ ...each, part: [...path, each.part].filter(Boolean).join('/') })
    for (const member of namedApart(members)) {
      const part = [...path, member.name].join('/')
      spent.files++
      spent.bytes += member.bytes.length
      const limit = limitReached()
      if (stop) stop.left++
      else if (limit) stop = { part, limit, left: 0 }
      else if (path.length >= limits.depth) {
        all.unread.push({ part, reason: `It is packed more than ${limits.depth} deep. Save it as a file of its own.` })
      } else {
        await yieldToEvents()
        const opened = await open(member).catch((error) => {
          if (!(error instanceof UnreadableError)) throw error
          all.unread.push({ part, reason: explain(error), ...(error.isTransient && { isTransient: true }) })
        })
        if (opened) await gather(opened, [...path, member.name])
      }
    }
  }

  await gather(outer, [])
  if (stop) {
    const which = stop.left > 0 ? `It and ${stop.left.toLocaleString('en')} more are` : 'It is'
    const reason = `${which} past the limit of ${stop.limit} for one archive or mailbox. Unpack that, or split it into parts.`
    all.unread.unshift({ part: stop.part, reason })
  }
  if (all.documents.length > 0) return all
  const causes = all.unread.slice(0, 3).map(({ part, reason }) => `${part}: ${reason}`)
  throw new UnreadableError(
    'It holds nothing that can be read.',
    causes.join(' ') || 'Check that it was saved whole.',
    {
      isTransient: all.unread.some(({ isTransient }) => isTransient),
    },
  )
}
