import { realpath } from 'node:fs/promises'
import { dirname, isAbsolute, relative, resolve } from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import { readDocuments } from '@scholar-swarm/providers/documents'
import { messageOf, type Passage, SwarmError } from '@scholar-swarm/sdk'

export type LinkedText = { link: string } & ({ text: string; title?: string } | { problem: string })

type Options = { report: string; allowHosts: string[]; contact?: string; signal: AbortSignal }

function textOf(passages: readonly Pick<Passage, 'text' | 'heading'>[]): string {
  return passages
    .map(({ text, heading }, at) => (heading && heading !== passages[at - 1]?.heading ? `${heading}\n${text}` : text))
    .join('\n')
}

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
      return { link, text: textOf(passages), title: [title, publishedAt].filter(Boolean).join(', ') }
    }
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
    return { link, text: textOf(documents.flatMap(({ passages }) => passages)), title: documents[0]?.title }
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
