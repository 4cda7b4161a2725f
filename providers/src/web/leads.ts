import { unescape as unescapeUrl } from 'node:querystring'
import type { Lead } from './services/service.ts'

const tracking = /^(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|igshid)$/i

/** The URL without its fragment and tracking parameters, or nothing if it cannot be a source's id. */
export function cleanUrl(text: string): string | undefined {
  const url = URL.parse(text)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined
  url.hash = ''
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !tracking.test(pair.split('=')[0] ?? ''))
    .join('&')
  return url.href.length <= 2048 ? url.href : undefined
}

/** Equal for the ways in which one page's address is commonly written. */
export function pageKey(address: string): string {
  const url = new URL(cleanUrl(address) ?? address)
  url.searchParams.sort()
  const host = url.host.replace(/^www\./, '').replace(/\.m\.(?=wikipedia\.org$)/, '.')
  const path = unescapeUrl(url.pathname).replace(/\/+$/, '')
  return host + (host === 'arxiv.org' ? path.replace(/v\d+$/, '') : path) + url.search
}

/** Merges ranked lists by reciprocal rank, so that each service's best come first, and above all those that several found. */
export function mergeLeads(lists: readonly (readonly Lead[])[]): Lead[] {
  const merged = new Map<string, { lead: Lead; score: number }>()
  for (const list of lists) {
    for (const [rank, lead] of list.entries()) {
      const key = pageKey(lead.url)
      const known = merged.get(key)
      const [main, other] = !known || lead.isOriginal ? [lead, known?.lead] : [known.lead, lead]
      const { title = other?.title, publishedAt = other?.publishedAt, copy = other?.copy } = main
      merged.set(key, { lead: { ...main, title, publishedAt, copy }, score: (known?.score ?? 0) + 1 / (rank + 2) })
    }
  }
  return [...merged.values()].sort((a, b) => b.score - a.score).map(({ lead }) => lead)
}
