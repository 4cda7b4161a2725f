import { isDay, type Source } from '@scholar-swarm/sdk'
import { doiIn } from '../extract/citation.ts'
import { cleanLine, shorten } from '../extract/clean.ts'
import type { Content } from '../extract/content.ts'
import { titleOf } from '../extract/describe.ts'
import { coverOf, reportedPeriod, statementsOf } from './cover.ts'
import { isKind, isTelling, keyOf, partsOf, plainName, reportKinds, stemOf } from './names.ts'
import { subjectOf } from './subject.ts'

/** What tells the editions of one document apart. `replaces` and `replacedBy` are its own words for the others. */
export type Edition = {
  version?: string
  stage?: 'draft' | 'old'
  date?: string
  replaces?: string
  replacedBy?: string
}

export type Description = {
  facts: Pick<
    Source,
    'title' | 'publishedAt' | 'subject' | 'author' | 'authors' | 'doi' | 'period' | 'effectiveFrom' | 'language'
  >
  edition: Edition
}

/** What a document's owner says of it, in place of what is read. An empty text says that it has none. */
export type Correction = Partial<Pick<Source, 'title' | 'subject' | 'period' | 'publishedAt' | 'effectiveFrom'>>

/** How a name is spelt, and what a fiscal year is called, are looked up in this much of a text. */
const maxTextLength = 300_000
/** A higher number in a name is a serial number, and no year. */
const yearsAhead = 5

function defined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Fields
}

function openingText({ passages }: Content): string {
  let text = ''
  for (const passage of passages) {
    if (text.length > maxTextLength) break
    text += `${passage.text}\n`
  }
  return text
}

/** "Amazon.com, Inc. 10-K 2019", for a report whose own title does not say whose and which it is. */
function reportTitle(subject: string, period: string | undefined, lines: readonly string[]): string {
  const kind = lines.flatMap((line) => line.match(reportKinds) ?? [])[0] ?? 'report'
  const form = /(\d+)[- ]?([a-z])$/i.exec(kind)
  const name = form ? `${form[1]}-${form[2]?.toUpperCase()}` : kind.toLowerCase()
  return [subject, name, period?.replace(/-(?=[QH])/, ' ')].filter(Boolean).join(' ')
}

/**
 * What a document is, from its name, its folders, its metadata and its first page. What none of them says is left out.
 *
 * @param path Its path from the folder that was named, with `/`.
 */
export function describeSource(content: Content, path: string, corrected: Correction = {}): Description {
  const { language, publishedAt, properties = [] } = content
  const authorOf = (name?: string) => name && shorten(cleanLine(name), 200)
  // A row of JSON Lines has its fields, and no cover. The name of its file is not its own.
  if (content.line !== undefined) {
    const { title, ...ofEveryRow } = corrected
    const facts = { publishedAt, author: authorOf(content.author), language, ...ofEveryRow }
    return { facts: { title: titleOf(content.title, path), ...defined(facts) }, edition: {} }
  }

  const cover = coverOf(content.passages).filter((line) => !properties.includes(line))
  let whole: string | undefined
  const text = () => (whole ??= openingText(content))
  const ownTitle = content.title && isTelling(content.title) ? shorten(cleanLine(content.title), 300) : undefined
  const titled = partsOf(ownTitle ?? '', language)
  const named = partsOf(stemOf(path), language)
  const folders = path
    .split('/')
    .slice(0, -1)
    .reverse()
    .map((folder) => partsOf(folder, language))
  const stated = statementsOf(cover, properties, language)

  // A year in a title is the document's own only in a report: "Vision 2030" and "The 1953 flood" are not of those years.
  const isTitleDated = titled.period && (isDay(titled.period) || isKind(reportKinds, titled.rest))
  const dated = [named.period, isTitleDated ? titled.period : undefined, ...folders.map(({ period }) => period)].find(
    (period) => period && Number(period.slice(0, 4)) <= new Date().getFullYear() + yearsAhead,
  )
  const reported = reportedPeriod(cover, text, dated)
  const date = corrected.publishedAt ?? (dated && isDay(dated) ? dated : stated.date)
  const period = corrected.period ?? reported ?? (stated.effectiveFrom || (dated && isDay(dated)) ? undefined : dated)
  const subject =
    corrected.subject ??
    subjectOf({
      title: ownTitle && titled.rest,
      stem: named.rest,
      folders: folders.map(({ rest }) => rest),
      cover,
      properties,
      isReport: reported !== undefined,
      text,
    })

  const saysWhose = subject && keyOf(ownTitle ?? '').includes(keyOf(plainName(subject)))
  const isMisdated = corrected.period !== undefined && isTitleDated && titled.period !== period
  const isNamed = saysWhose && !isMisdated && (titled.period || isKind(reportKinds, titled.rest))
  const isUnnamedReport = subject && (reported || (isMisdated && isKind(reportKinds, titled.rest))) && !isNamed
  const firstLine = cover.find((line) => line.length <= 120 && isTelling(line))
  const title = isUnnamedReport
    ? reportTitle(subject, period, [...cover, ownTitle ?? '', named.rest])
    : (ownTitle ?? (isTelling(stemOf(path)) || named.period ? undefined : firstLine))
  // A file's properties may name whoever made its template, or the program that printed it.
  const creator =
    content.creator && cover.some((line) => line.includes(content.creator ?? '')) ? content.creator : undefined
  return {
    facts: {
      title: titleOf(title, path),
      ...defined({
        publishedAt: content.author || content.authors ? (publishedAt ?? date) : (date ?? publishedAt),
        subject: subject && shorten(subject, 200),
        author: authorOf(content.author ?? stated.author ?? creator),
        authors: content.authors,
        doi: content.doi ?? doiIn([...properties, ...cover.slice(0, 12)].find((line) => /^doi:/i.test(line))),
        period,
        effectiveFrom: stated.effectiveFrom,
        language,
        ...corrected,
      }),
    },
    edition: defined({
      version: stated.version ?? named.version ?? titled.version,
      stage: [named, titled, ...folders].find(({ stage }) => stage)?.stage,
      date: date ?? corrected.period ?? (dated || titled.period),
      replaces: stated.replaces,
      replacedBy: stated.replacedBy,
    }),
  }
}
