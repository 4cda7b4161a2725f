// What a document's first page says of it.
import type { Cut } from '../extract/content.ts'
import { versionMark } from './names.ts'
import { type FoundPeriod, findPeriods, isDay } from './periods.ts'

const maxCoverLength = 4000
/** A document states its version and dates in this many lines, before it comes to those of other things. */
const headLines = 8

/** The headings and paragraphs of the first page that has text, or of the opening where there are no pages. */
export function coverOf(passages: readonly Cut[]): string[] {
  const lines = new Set<string>()
  let length = 0
  for (const { text, heading, page, quoted } of passages) {
    if (length > maxCoverLength || (page !== passages[0]?.page && length > 100)) break
    if (quoted) continue
    for (const line of [...(heading?.split(' > ') ?? []), ...text.split('\n')]) lines.add(line)
    length += text.length
  }
  return [...lines]
}

/** A statement of a document about itself opens a line or a sentence, or has "This policy" for its subject. */
function statement(words: string): RegExp {
  const self = '(?:[Tt]his|[Tt]hese|It|Diese[rs]?|Cette|Ce|Esta|Este)(?: [^.:;]{1,80}?)? '
  return new RegExp(`(?:^|[.;,|·(–—] ?|\\d )(?:${self})?(?:${words})`, 'iu')
}

const effective = statement(
  '(?:(?:is|are|becomes?|shall be) )?(?:effective(?: date)?|valid|in (?:force|effect)|appl(?:y|ies)|(?:takes?|comes? into) (?:effect|force))(?:[ _](?:as of|as from|from|on|since))?|(?:gültig|gilt) (?:ab|seit)(?: dem)?|en vigueur (?:le|à partir du)|vigente desde(?: el)?|действует с',
)
const replaces = statement(
  '(?:replaces|supersedes|replace(?= the)|supersede(?= the)|ersetzt|remplace|sustituye a|reemplaza a|заменяет):? ((?:[^.;]|\\.(?=\\w)){1,200})',
)
const replacedBy = statement('(?:(?:is|was|has been) )?(?:replaced|superseded)[ _]by:? ((?:[^.;]|\\.(?=\\w)){1,200})')
const byline = /^(?:(?:authors?|autor|auteur|from): ?|(?:(?:written|prepared) )?by:? )([^<;]{3,100}?)\.?(?: ?<.*)?$/i

function firstOf<T>(lines: readonly string[], find: (line: string) => T | undefined): T | undefined {
  return lines.values().map(find).find(Boolean)
}

function periodAfter(mark: RegExp, line: string, language?: string): string | undefined {
  for (const { 0: words, index } of line.matchAll(new RegExp(mark, 'giu'))) {
    const [found] = findPeriods(line.slice(index + words.length, index + words.length + 40), language)
    if (found && found.start <= 2 && !/[QH]/.test(found.period)) return found.period
  }
  return undefined
}

/** The day in a line that is little else, such as "Ops weekly, 8 April 2025" or "Date: 2025-04-08". */
function dateline(line: string, language?: string): string | undefined {
  const [found] = line.length <= 100 ? findPeriods(line, language) : []
  if (!found || !isDay(found.period) || line.length - found.end > 1) return undefined
  const before = line.slice(0, found.start)
  const isLabelled = /^(?:date[d]?|datum|fecha|published|issued|held)(?: on)?:? $/i.test(before)
  return isLabelled || (/(?:^|[,–—|(-] ?|day,? )$/.test(before) && !line.endsWith('.')) ? found.period : undefined
}

export type Statements = {
  version?: string
  effectiveFrom?: string
  date?: string
  author?: string
  /** The words by which it names what it replaces, and what replaces it. */
  replaces?: string
  replacedBy?: string
}

/** `properties` are the file's own, each as a line. */
export function statementsOf(cover: readonly string[], properties: readonly string[], language?: string): Statements {
  const head = [...properties, ...cover.slice(0, headLines)]
  const all = [...properties, ...cover]
  // Further down, "Effective 1 May, the fee rises" dates a rule, and only "This policy is effective" the document.
  const ownLines = [
    ...head,
    ...cover.filter((line) => /^(?:This|These|Effective date|Supersedes:|Replaces:)/.test(line)),
  ]
  const effectiveFrom = firstOf(ownLines, (line) =>
    /^effective [^.:]*\d{4}, \p{Ll}/iu.test(line) ? undefined : periodAfter(effective, line, language),
  )
  return {
    version: firstOf(head, (line) => {
      const own = line.split(/replace|supersede|ersetzt/i)[0] ?? ''
      const found = versionMark.exec(own)
      return found && /(?:^|[.,|·(–—-] ?)$/.test(own.slice(0, found.index)) ? found[1] : undefined
    }),
    effectiveFrom,
    date: firstOf(cover.slice(0, 3), (line) => dateline(line, language)),
    author: firstOf(head, (line) => {
      const name = byline.exec(line)?.[1]
      return name && /^\p{Lu}[^\s\d]*(?:,? (?:\p{Lu}[^\s\d]*|and|&|van|von|de))*$/u.test(name) ? name : undefined
    }),
    replaces: firstOf(all, (line) => replaces.exec(line)?.[1]),
    replacedBy: firstOf(head, (line) => replacedBy.exec(line)?.[1]),
  }
}

const periodEnded =
  /(?:^|(?:report|statements|accounts|results)\b.{0,160}?)\bfor the (?:fiscal |financial )?(years?|quarter(?:ly period)?|(?:three|six|nine|twelve) months|5[23] weeks|half[- ]year) end(?:ed|ing):? (.{4,60})/i

/** Which of some periods a text mentions most often in the given way. */
function commonest(text: string, mention: RegExp, admits: (period: string) => boolean): string | undefined {
  const periods = (text.match(mention) ?? []).flatMap((words) => findPeriods(words).map(({ period }) => period))
  return [...Map.groupBy(periods.filter(admits), (period) => period)].sort(
    ([, a], [, b]) => b.length - a.length,
  )[0]?.[0]
}

/** "December 31, 2017, 2018 and 2019" ends in 2019. */
function lastOfList(words: string, found: readonly FoundPeriod[]): string | undefined {
  const gap = found.findIndex(({ start }, at) => !/^(?:,|,? and)? ?$/.test(words.slice(found[at - 1]?.end ?? 0, start)))
  const [first, ...others] = gap < 0 ? found : found.slice(0, gap)
  const year = [first, ...others].map((each) => each?.period.slice(0, 4) ?? '').sort()[others.length]
  return first && year + first.period.slice(4)
}

/**
 * The period of a report whose cover says when it ended, by the name that the report gives it.
 * `named` is the period in the name of its file.
 */
export function reportedPeriod(cover: readonly string[], text: () => string, named?: string): string | undefined {
  // A sentence of the body may start the same way: "For the year ended 31 May 2019, sales rose".
  const [, length = '', words = ''] =
    firstOf(cover, (line) =>
      /\d{4}, (?!or\b)\p{Ll}+ \p{Ll}/u.test(line) ? undefined : (periodEnded.exec(line) ?? undefined),
    ) ?? []
  const end = lastOfList(words, findPeriods(words))
  if (!end) return undefined
  const year = Number(end.slice(0, 4))
  const isNear = (period: string) => Math.abs(Number(period.slice(0, 4)) - year) <= 1
  if (!/^(?:year|twelve|5)/i.test(length)) {
    if (named && /[QH]/.test(named) && isNear(named)) return named
    const quarter = /\b(?:(?:first|second|third|fourth)[ -]quarter(?: of)?|Q[1-4]) (?:fiscal (?:year )?|FY ?)?\d{4}/gi
    // A quarter is compared with the same one of the year before, about as often as it is named.
    const often = commonest(text(), quarter, isNear)
    const mentioned = (shift: number) =>
      commonest(text(), quarter, (period) => period === `${year + shift}${often?.slice(4)}`)
    return (often && (mentioned(1) ?? mentioned(0) ?? often)) ?? end.slice(0, 7)
  }
  // A year that ends early in 2018 is fiscal 2018 to one company and fiscal 2017 to another.
  if (end.length === 4 || end.slice(5, 7) > '03') return String(year)
  const isEither = (period: string) => period === String(year) || period === String(year - 1)
  const used = commonest(text(), /\b(?:fiscal(?: year)? |FY ?)\d{4}/gi, isEither)
  return used ?? (named && isEither(named) ? named : String(end.slice(5) <= '01-07' ? year - 1 : year))
}
