import { setTimeout as sleep } from 'node:timers/promises'
import { allowsUrl } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { authorList, doiIn } from '../../extract/citation.ts'
import { cleanLine } from '../../extract/clean.ts'
import { publicationDate } from '../../extract/dates.ts'
import { find, findAll, parseXml, textOf } from '../../extract/xml.ts'
import { keywords } from '../../words/terms.ts'
import { WebError } from '../errors.ts'
import { callService, endpoint, type Lead, type SearchService, unexpectedReply } from './service.ts'

async function leadsOf(xml: string): Promise<Lead[]> {
  const feed = find(await parseXml(xml), 'feed') ?? unexpectedReply()
  const entries = findAll(feed, 'entry')
  // It reports an error as an entry, and now and then sends an empty page of a list that is not empty.
  const isError = entries.some((entry) => textOf(find(entry, 'id')).includes('/api/errors'))
  if (isError || (entries.length === 0 && Number(textOf(find(feed, 'totalResults'))) > 0)) {
    const message = isError ? 'It answered with an error.' : 'It counted results but sent none.'
    throw new WebError('down', message, { fix: 'Try again later.', isFinal: isError })
  }
  return entries.map((entry) => {
    const field = (name: string) => cleanLine(textOf(find(entry, name)))
    return {
      // The id names a version, so the page that the critic reads has this very abstract.
      url: field('id').replace(/^http:(?=\/\/arxiv\.org\/)/, 'https:'),
      title: field('title'),
      publishedAt: publicationDate(field('published')),
      authors: authorList(findAll(entry, 'author').map((author) => textOf(find(author, 'name')))),
      doi: doiIn(field('doi')),
      copy: async () => field('summary'),
      isOriginal: true,
    }
  })
}

/** Finds the abstracts of papers. arXiv's terms allow one request every three seconds, on one connection. */
export function arxiv({
  baseUrl,
  contact,
  intervalMs = 3000,
}: {
  baseUrl: string
  contact?: string
  intervalMs?: number
}): SearchService {
  const turn = pLimit(1)
  let nextAtMs = 0
  return {
    name: 'arXiv',
    async search({ text, limit, domains, signal, onPaced }) {
      const terms = keywords(text)
        .slice(0, 10)
        .map((word) => `all:${word}`)
      if (terms.length === 0 || !(allowsUrl(domains, 'https://arxiv.org') || allowsUrl(domains, baseUrl)))
        return undefined
      // A bounty makes dozens of searches. If each queued here, it would take minutes.
      if (turn.pendingCount > 0) {
        onPaced('It allows one search every 3 s, so some searches went without it.')
        return undefined
      }
      const url = endpoint(baseUrl.replace(/\/api\/query$/, ''), 'api/query', {
        search_query: terms.join(terms.length > 3 ? ' OR ' : ' AND '),
        max_results: limit,
        sortBy: 'relevance',
      })
      return turn(async () => {
        await sleep(Math.max(0, nextAtMs - Date.now()), undefined, { signal })
        nextAtMs = Date.now() + intervalMs
        return leadsOf(await callService(url, { signal, contact, ifRefused: 'Try again later.' }))
      })
    },
  }
}
