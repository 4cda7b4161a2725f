import { realpath } from 'node:fs/promises'
import { dirname, isAbsolute, relative, resolve } from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import { readDocuments } from '@scholar-swarm/providers/documents'
import { messageOf, SwarmError } from '@scholar-swarm/sdk'
import { type CheckedSource, checkedSource } from './checkedSource.ts'

export type LinkedText = { link: string } & (CheckedSource | { problem: string })

/** Without the path of a `report`, no file is read. */
type Options = { report?: string; allowHosts: string[]; contact?: string; signal: AbortSignal }

/** Reads each link of a report once. Someone else wrote them, so they reach no private host, and no file outside its folder. */
export async function linkReader({
  report,
  signal,
  ...options
}: Options): Promise<(link: string) => Promise<LinkedText>> {
  const { pageReader } = await import('@scholar-swarm/providers/web')
  const pages = pageReader(options)
  const read = new Map<string, Promise<LinkedText>>()

  async function readLink(link: string): Promise<LinkedText> {
    if (/^https?:/i.test(link)) {
      const passages = await pages.read(link, { domains: { allow: [], block: [] }, signal })
      const { title, publishedAt } = passages[0]?.source ?? {}
      return { link, ...checkedSource(link, { passages, title: [title, publishedAt].filter(Boolean).join(', ') }) }
    }
    if (report === undefined) return { link, problem: 'No file of that name was given.' }
    const folder = await realpath(dirname(report))
    const path = /^[a-z][\w+.-]*:/i.test(link)
      ? undefined
      : await realpath(resolve(folder, unescapeUrl(link))).catch(() => undefined)
    const within = path && relative(folder, path)
    if (!path || !within || /(?:^|[/\\])\./.test(within) || isAbsolute(within)) {
      return { link, problem: "It is neither a web page nor a file in the report's folder." }
    }
    if (path === (await realpath(report))) return { link, problem: 'It is the report itself.' }
    const { documents } = await readDocuments(path)
    return {
      link,
      ...checkedSource(link, { ...documents[0], passages: documents.flatMap(({ passages }) => passages) }),
    }
  }

  return (target) => {
    const link = target.replace(/#.*/s, '')
    const text =
      read.get(link) ??
      readLink(link).catch((error) => ({
        link,
        problem: `${messageOf(error)}${error instanceof SwarmError ? ` ${error.fix}` : ''}`,
      }))
    read.set(link, text)
    return text
  }
}
