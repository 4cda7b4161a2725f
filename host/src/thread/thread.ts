// A follow-up's thread: the bounty that it follows, the one that that followed, and so on.
import type { Result } from '@scholar-swarm/sdk'
import type { History } from '../history/history.ts'

/** How far back a follow-up looks. A thread may be longer. */
const maxRemembered = 10

/** A bounty that is still running has no `result`. */
export type Link = { question: string; documents: string[]; result?: Result }

/** Newest first. It ends at a bounty that has been forgotten. */
export function threadOf(history: History, id: string): Link[] {
  const links: Link[] = []
  for (let next: string | undefined = id; next && links.length < maxRemembered; ) {
    const record = history.find(next)
    const result = history.readableResult(next)
    const question = result?.question ?? record?.shown.question
    if (!question || record?.forgotten) break
    links.push({ question, documents: record?.shown.documents ?? [], result })
    next = result?.followUp?.of ?? record?.shown.followUpOf
  }
  return links
}

/** What the thread's sources are called. */
export function sourceNamesIn(thread: Link[]): string[] {
  return thread.flatMap(({ documents, result }) => [
    ...documents.map((path) => path.replace(/.*[/\\]/, '')),
    ...(result?.claims.flatMap(({ source }) => source.subject ?? []) ?? []),
  ])
}
