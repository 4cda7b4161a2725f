// The files that came with a report, as the critic takes them.
import { unescape as unescapeUrl } from 'node:querystring'
import type { HeldDocuments } from '@scholar-swarm/providers/documents'
import type { Passage } from '@scholar-swarm/sdk'
import { checkedSource } from './checkedSource.ts'
import type { LinkedText } from './linkedTexts.ts'

/** The critic reads a short source whole, and of a longer one the passages that bear most on a sentence. */
const most = { wholePassages: 30, prose: 12, tables: 12, sources: 3 }

export type Found = LinkedText & { passages: Passage[] }

const fileNameOf = (path: string) => path.normalize().toLowerCase().split(/[/\\]/).at(-1)

/** The files that a link names, whichever folder or site it has them in. */
export function filesNamedBy(link: string, { ids }: HeldDocuments): string[] {
  const name = fileNameOf(unescapeUrl(link.replace(/[?#].*/s, '')))
  return ids.filter((id) => fileNameOf(id) === name)
}

/** What the files say that bears on a sentence, the likeliest first. Without `sources`, all of them are searched. */
export function bearingOn(sentence: string, held: HeldDocuments, sources?: string[]): Found[] {
  const hits = [
    ...held.search(sentence, { limit: most.prose, sources }),
    ...held.search(sentence, { limit: most.tables, sources, only: 'tables' }),
  ]
  const bySource = Map.groupBy(hits, ({ source }) => source.id)
  const ids = sources ?? [...bySource.keys()].slice(0, most.sources)
  return ids.flatMap((id) => {
    const found = new Map(bySource.get(id)?.map((hit) => [hit.index, hit]))
    const passages = held.whole(id, most.wholePassages) ?? [...found.values()].sort((a, b) => a.index - b.index)
    const [first] = passages
    if (!first) return []
    const { title, subject, period, language } = first.source
    const about = [title, subject, period].filter(Boolean).join(', ')
    return { link: id, ...checkedSource(id, { title: about, language, passages }), passages }
  })
}
