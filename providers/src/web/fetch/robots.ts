import { WebError } from '../errors.ts'
import { untilAborted, withDeadline, withRetries } from '../waiting.ts'
import type { Guard } from './addresses.ts'
import { download, robotName } from './request.ts'

type Rules = (url: URL) => boolean

const keepMs = 3_600_000
const maxSites = 1000
const timeoutMs = 10_000

async function fetchRules(origin: string, options: Guard & { contact?: string }): Promise<Rules> {
  const address = `${origin}/robots.txt`
  try {
    const { bytes } = await withDeadline(timeoutMs, undefined, (signal) =>
      withRetries(signal, () => download(address, { ...options, maxBytes: 2 ** 21, signal })),
    )
    // The package's types describe an ES module, but it is CommonJS.
    const robotsParser = (await import('robots-parser')).default as unknown as typeof import('robots-parser').default
    const robots = robotsParser(address, new TextDecoder().decode(bytes.subarray(0, 2 ** 19)))
    return (url) => robots.isAllowed(url.href, robotName) !== false
  } catch (error) {
    // RFC 9309: a site without the file has no rules, and one that cannot serve it is closed for now.
    const hasNoFile =
      error instanceof WebError && (error.kind === 'skipped' || (error.kind === 'blocked' && error.status))
    if (hasNoFile) return () => true
    if (!(error instanceof WebError) || error.kind === 'blocked') throw error
    throw new WebError(error.kind, error.message, { ...error, isFinal: true })
  }
}

/** Returns a check that throws when a site's robots.txt closes an address. Each site is asked once an hour. */
export function robotsCheck(options: Guard & { contact?: string }): (url: URL, signal: AbortSignal) => Promise<void> {
  const sites = new Map<string, { rules: Promise<Rules>; untilMs: number }>()
  return async (url, signal) => {
    let site = sites.get(url.origin)
    if (!site || site.untilMs < Date.now()) {
      if (sites.size >= maxSites) sites.clear()
      site = { rules: fetchRules(url.origin, options), untilMs: Date.now() + keepMs }
      sites.set(url.origin, site)
      site.rules.catch(() => sites.delete(url.origin))
    }
    const allows = await untilAborted(site.rules, signal)
    if (allows(url)) return
    throw new WebError('blocked', "The site's robots.txt does not allow it to be read.", {
      fix: 'Save the page from a browser and name the file with --docs.',
    })
  }
}
