import type { PageReader } from '@scholar-swarm/sdk'

/** Most bounties cite no web page, and never load the fetcher. */
export function lazyPageReader(allowHosts: string[], contact?: string): PageReader {
  let reader: Promise<PageReader> | undefined
  return {
    async read(url, options) {
      reader ??= import('@scholar-swarm/providers/web').then(({ pageReader }) => pageReader({ allowHosts, contact }))
      return (await reader).read(url, options)
    },
  }
}
