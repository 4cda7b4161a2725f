import { isUrl, parseAllowHosts, parseLink } from '@scholar-swarm/host'
import { type Content, plainText, readDocuments, titleOf, warningsOf } from '@scholar-swarm/providers/documents'
import { InputError, SwarmError } from '@scholar-swarm/sdk'

type Reading = { documents: Content[]; warnings: string[] }

async function readFile(path: string): Promise<Reading> {
  const extraction = await readDocuments(path, { onProgress: (doing) => console.error(doing) })
  return { documents: extraction.documents, warnings: warningsOf(extraction) }
}

async function readLink(target: string, allowed: readonly string[]): Promise<Reading> {
  const url = parseLink(target)
  const { pageFetcher, hostAndPort } = await import('@scholar-swarm/providers/web')
  // As with --docs, the host that the user names is trusted, and those that it redirects to are not.
  const fetchPage = pageFetcher({ allowHosts: [...parseAllowHosts(allowed), hostAndPort(url)], timeoutMs: 90_000 })
  const everywhere = { allow: [], block: [] }
  const page = await fetchPage(url.href, { domains: everywhere, signal: new AbortController().signal })
  const { title, publishedAt } = page.source
  return { documents: [{ url: url.href, title, publishedAt, passages: page.passages }], warnings: page.warnings }
}

/** Prints what the swarm would see of a file or a page. */
export async function read(target: string, options: { json?: boolean; allowHost?: string[] }): Promise<void> {
  const isLink = isUrl(target)
  const reading = isLink ? readLink(target, options.allowHost ?? []) : readFile(target)
  const { documents, warnings } = await reading.catch((cause) => {
    if (!(cause instanceof SwarmError) || cause instanceof InputError) throw cause
    // A file that cannot be read is bad input. A site that does not answer is a failure.
    throw new (isLink ? SwarmError : InputError)(`Cannot read "${target}". ${cause.message}`, { fix: cause.fix, cause })
  })
  for (const warning of warnings) console.error(`Warning: ${target}: ${warning}`)
  const text = plainText(documents)
  const titled = documents.map((document) => ({ ...document, title: titleOf(document.title, document.part ?? target) }))
  process.stdout.write(`${options.json ? JSON.stringify({ text, documents: titled, warnings }) : text}\n`)
}
