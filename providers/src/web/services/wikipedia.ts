import { allowsUrl } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { z } from 'zod'
import { keywords } from '../../words/terms.ts'
import { WebError } from '../errors.ts'
import { callService, endpoint, readJson, type SearchService, unexpectedReply } from './service.ts'

const failure = z.object({ error: z.object({ code: z.string() }) })
const found = z.object({ query: z.object({ search: z.array(z.object({ title: z.string() })) }) })
const extracts = z.object({ query: z.object({ pages: z.array(z.object({ extract: z.string().optional() })) }) })

const giveContact =
  'It allows more to a client that it can reach: set search.contact in the configuration to your e-mail address.'

/** Its search takes 300 characters. */
const maxWords = 12

/** MediaWiki reports its errors with HTTP 200. */
function recognise(_status: number, body: string): WebError | undefined {
  const code = readJson(failure, body)?.error.code
  if (!code) return undefined
  const kind = /ratelimited|maxlag|too-busy/.test(code) ? 'rate-limited' : 'down'
  return new WebError(kind, `It answered with the error "${code.slice(0, 80)}".`, { fix: 'Try again later.' })
}

function editionOf(language: string): string {
  const [code = 'en'] = /^[a-z]{2,3}(?=-|$)/.exec(language.toLowerCase()) ?? []
  return code === 'nb' ? 'no' : code
}

/** @param baseUrl Where `/w/api.php` and `/wiki/` are. `{language}` stands for the report's language. */
export function wikipedia({ baseUrl, contact }: { baseUrl: string; contact?: string }): SearchService {
  const slots = pLimit(2)
  return {
    name: 'Wikipedia',
    async search({ text, limit, language, domains, signal }) {
      const site = baseUrl.replace('{language}', editionOf(language)).replace(/\/w\/api\.php$/, '')
      const words = keywords(text)
        .slice(0, maxWords)
        .map((word) => word.slice(0, 20))
      if (!allowsUrl(domains, site) || words.length === 0) return undefined

      const ask = (parameters: Record<string, string | number>, signal: AbortSignal) => {
        const url = endpoint(site, 'w/api.php', { action: 'query', format: 'json', formatversion: 2, ...parameters })
        return slots(() => callService(url, { signal, contact, recognise, ifRefused: giveContact })).catch((error) => {
          if (contact || !(error instanceof WebError) || error.kind !== 'rate-limited') throw error
          throw new WebError(error.kind, error.message, { ...error, fix: giveContact })
        })
      }
      const titlesFor = async (srsearch: string) => {
        const body = await ask({ list: 'search', srsearch, srlimit: limit, srprop: '' }, signal)
        return (readJson(found, body) ?? unexpectedReply()).query.search.map(({ title }) => title)
      }
      // It finds only articles that have every word, which few do when the query is a whole question.
      const titles = await titlesFor(words.join(' '))
      if (titles.length < 3 && words.length > 2) titles.push(...(await titlesFor(words.join(' OR '))))

      // The article is read from its page, as the critic will read it. The API's text has no tables, and differs slightly.
      return [...new Set(titles)].map((title) => ({
        url: endpoint(site, `wiki/${title.replaceAll(' ', '_').replace(/[%?#&+\\]/g, encodeURIComponent)}`).href,
        title,
        copy: async (signal) => {
          const body = await ask({ prop: 'extracts', explaintext: 1, titles: title }, signal)
          return readJson(extracts, body)?.query.pages[0]?.extract
        },
      }))
    },
  }
}
