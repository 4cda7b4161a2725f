// What a file was read as, for its owner to check.
import { libraryLimits } from '@scholar-swarm/sdk/libraries'
import { type ApiDescribed, type ApiReading, correctableSchema } from '@scholar-swarm/sdk/libraries/api'
import type { Unread } from '../extract/content.ts'
import { warningsOf } from '../extract/describe.ts'
import type { Entry } from '../sources/nameIndex.ts'
import type { StoredDocument } from './fileIndex.ts'
import { correctionOf, type ListedFile, pathOf } from './listFiles.ts'

export type Served = Entry & { file: ListedFile; document: StoredDocument }

function describe({ source, file, document }: Served): ApiDescribed {
  const { title, subject, period, publishedAt, effectiveFrom, language, replacedBy } = source
  const given = correctionOf(file, document.part)
  return {
    path: pathOf(file, document.part),
    ...{ title, subject, period, publishedAt, effectiveFrom, language },
    passages: document.count,
    replacedBy: replacedBy?.source,
    corrected: correctableSchema.options.filter((field) => field in given),
  }
}

export function readingOf(served: readonly Served[], found?: { warnings: string[]; unread: Unread[] }): ApiReading {
  const whole = served.filter(({ document }) => document.line === null)
  const problems = found ? warningsOf({ ...found, documents: [] }) : []
  const more = problems.length - libraryLimits.described
  return {
    documents: whole.slice(0, libraryLimits.described).map(describe),
    documentCount: served.length,
    problems: [...problems.slice(0, libraryLimits.described), ...(more > 0 ? [`And ${more} more.`] : [])],
  }
}
