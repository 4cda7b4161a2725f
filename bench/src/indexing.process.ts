// Opens one folder in a fresh process, so that the peak memory is that of this work alone.
import { openDocuments } from '@scholar-swarm/providers/documents'

export type IndexingFigures = { documents: number; openMs: number; searchMs: number; peakMiB: number }

const [folder = '', indexFolder = '', ...queries] = process.argv.slice(2)
const context = {
  bounty: 'bench',
  domains: { allow: [], block: [] },
  language: 'en',
  signal: new AbortController().signal,
  notify() {},
}

const startMs = performance.now()
const library = await openDocuments({ paths: [folder], indexFolder })
const openedMs = performance.now()
for (const query of queries) await library.search(query, { limit: 10 }, context)
const figures: IndexingFigures = {
  documents: library.documents,
  openMs: openedMs - startMs,
  searchMs: (performance.now() - openedMs) / queries.length,
  peakMiB: process.resourceUsage().maxRSS / 1024,
}
library.close()
console.log(JSON.stringify(figures))
