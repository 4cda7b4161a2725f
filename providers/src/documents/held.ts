// Documents that are searched for one request, in memory, and then let go.
import { DatabaseSync } from 'node:sqlite'
import type { Notice, SearchOptions, Source } from '@scholar-swarm/sdk'
import type { Member } from '../extract/content.ts'
import { today } from '../extract/dates.ts'
import { explain, unreadNotice } from '../extract/describe.ts'
import { UnreadableError } from '../extract/errors.ts'
import { extract } from '../extract/extract.ts'
import { Catalog } from '../sources/catalog.ts'
import { describeSource } from '../sources/describeSource.ts'
import type { Entry } from '../sources/nameIndex.ts'
import { PassageIndex, passageTables } from './passageIndex.ts'
import { searchShelved } from './ranking.ts'

export type HeldDocuments = Awaited<ReturnType<typeof holdDocuments>>

/** A file that cannot be read becomes a notice. */
export async function holdDocuments(stack: DisposableStack, files: readonly Member[], signal: AbortSignal) {
  const database = stack.use(new DatabaseSync(':memory:'))
  database.exec(passageTables)
  const passages = new PassageIndex(database)
  const entries = new Map<string, Entry & { count: number }>()
  const unread: Notice[] = []
  for (const { name, bytes } of files) {
    const pathOf = (part?: string) => (part ? `${name}/${part}` : name)
    const read = await extract(bytes, { name, signal, ocr: {} }).catch((error) => {
      if (!(error instanceof UnreadableError)) throw error
      return { documents: [], unread: [{ part: '', reason: explain(error) }] }
    })
    for (const { part, reason } of read.unread ?? []) unread.push(unreadNotice(pathOf(part), reason))
    for (const document of read.documents) {
      const path = pathOf(document.part)
      const id = entries.has(path) ? `${path}#${document.line ?? entries.size}` : path
      const { facts, edition } = describeSource(document, path)
      const source: Source = { id, uri: id, kind: 'document', retrievedAt: today(), ...facts }
      passages.serve(source, passages.add(facts, document.passages))
      entries.set(id, { source, edition, path, count: document.passages.length })
    }
  }
  const catalog = Catalog.of([...entries.values()])
  return {
    ids: [...entries.keys()],
    unread,
    search: (query: string, options: SearchOptions & { limit: number }) =>
      searchShelved({ passages, catalog }, query, options, {}),
    /** All the passages of a document, unless it has more than `most`. */
    whole(id: string, most: number) {
      const { count = 0 } = entries.get(id) ?? {}
      return count > most
        ? undefined
        : passages.read(Array.from({ length: count }, (_, index) => ({ source: id, index })))
    },
  }
}
