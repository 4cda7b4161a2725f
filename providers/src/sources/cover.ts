// What a document's first page says of it.
import { type FoundPeriod, findPeriods, isDay } from '@scholar-swarm/sdk'
import type { Cut } from '../extract/content.ts'
import { hasKind, versionMark } from './names.ts'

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

/** Finds a statement of a document about itself, which opens a line or a sentence, or has "This policy" for its subject. */
function statement(words: string): (line: string) => RegExpExecArray[] {
  const self = '(?:this|these|it|diese[rs]?|cette|ce|esta|este)(?: [^.:;]{1,80}?)? '
  const whole = new RegExp(`(?:^|[.;,|·(–—] ?|\\d )(?<self>${self})?(?:${words})`, 'gi')
  // Few lines have the words at all, and those are much quicker to look for.
  const bare = new RegExp(words, 'i')
  return (line) => (bare.test(line) ? [...line.matchAll(whole)] : [])
}

const effective = statement(
  '(?:(?:is|are|becomes?|shall be) )?(?:effective(?: date)?|valid|in (?:force|effect)|appl(?:y|ies)|(?:takes?|comes? into) (?:effect|force))(?:[ _](?:as of|as from|from|on|since))?|(?:gültig|gilt) (?:ab|seit)(?: dem)?|en vigueur (?:le|à partir du)|vigente desde(?: el)?|действует с',
)
const replaces = statement(
  '(?:replaces|supersedes|replace(?= the)|supersede(?= the)|ersetzt|remplace|sustituye a|reemplaza a|заменяет):? (?<other>(?:[^.;]|\\.(?=\\w)){1,200})',
)
const replacedBy = statement(
  '(?:(?:is|was|has been) )?(?:replaced|superseded)[ _]by:? (?<other>(?:[^.;]|\\.(?=\\w)){1,200})',
)
const byline = /^(?:(?:authors?|autor|auteur|from): ?|(?:(?:written|prepared) )?by:? )([^<;]{3,100}?)\.?(?: ?<.*)?$/i

function firstOf<T>(lines: readonly string[], find: (line: string) => T | undefined): T | undefined {
  return lines.values().map(find).find(Boolean)
}

function effectiveDate(line: string, language?: string): string | undefined {
  for (const { 0: words, index } of effective(line)) {
    const after = line.slice(index + words.length, index + words.length + 60)
    const [found] = findPeriods(after, language)
    if (!found || found.start > 2 || /[QH]/.test(found.period)) continue
    // "Effective 1 May 2024, the fee rises" dates a rule, and not the document.
    const goesOn = /^,? (?!(?:and|until|to|bis|replac\w+|supersed\w+|version|v\d\S*)\b)\p{L}+ /iu.test(
      after.slice(found.end),
    )
    if (!goesOn || /\b(?:this|these|diese[rs]?)\b/i.test(words)) return found.period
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
  // Further down, a date or a version is that of something else, unless the line says otherwise.
  const ownLines = [...head, ...cover.filter((line) => /^(?:This|These|Effective date)/.test(line))]
  const version = firstOf(head, (line) => {
    const found = versionMark.exec(line)
    const before = line.slice(0, found?.index)
    return found && /(?:^|[.,|·(–—-] ?)$/.test(before) && !/replace|supersede|ersetzt/i.test(before)
      ? found[1]
      : undefined
  })
  const effectiveFrom = firstOf(ownLines, (line) => effectiveDate(line, language))
  // In an article on a machine, "It replaces the Mark II" is said of the machine.
  const isOfDocument = ({ index, groups }: RegExpExecArray) =>
    groups?.self
      ? hasKind(groups.self) || /document|version|edition|code|notice/i.test(groups.self) || version || effectiveFrom
      : index === 0 || version || effectiveFrom
  return {
    version,
    effectiveFrom,
    date: firstOf(cover.slice(0, 3), (line) => dateline(line, language)),
    author: firstOf(head, (line) => {
      const name = byline.exec(line)?.[1]
      return name && /^\p{Lu}[^\s\d]*(?:,? (?:\p{Lu}[^\s\d]*|and|&|van|von|de))*$/u.test(name) ? name : undefined
    }),
    replaces: firstOf(all, (line) => replaces(line).find(isOfDocument)?.groups?.other),
    replacedBy: firstOf(head, (line) => replacedBy(line).find(isOfDocument)?.groups?.other),
  }
}

const ended =
  /for the (?:fiscal |financial )?(years?|quarter(?:ly period)?|(?:three|six|nine|twelve) months|5[23] weeks|half[- ]year) end(?:ed|ing):? (.{4,60})/i

/** On a cover the words open a line, or follow the name of the report. */
function periodEnded(line: string): RegExpExecArray | undefined {
  const found = ended.exec(line)
  if (!found) return undefined
  const before = line.slice(0, found.index)
  const kindAt = before.search(/\b(?:report|statements|accounts|results)\b/i)
  return !before || (kindAt >= 0 && (kindAt <= 80 || found[0].startsWith('F'))) ? found : undefined
}

/**
 * The period that a report calls its own, among its mentions of some. It speaks of the year before about as often, and of
 * the year after far less.
 */
function ownPeriod(text: string, mention: RegExp, admits: (period: string) => boolean): string | undefined {
  const written = Map.groupBy(text.match(mention) ?? [], (words) => words)
  const counts = new Map<string, number>()
  for (const [words, { length }] of written) {
    const period = findPeriods(words)[0]?.period
    if (period && admits(period)) counts.set(period, (counts.get(period) ?? 0) + length)
  }
  const [commonest, count = 0] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? []
  const next = commonest?.replace(/^\d{4}/, (year) => String(Number(year) + 1))
  return next && (counts.get(next) ?? 0) >= count / 2 ? next : commonest
}

/** "December 31, 2017, 2018 and 2019" ends in 2019. A sentence that goes on after its dates is no line of a cover. */
function lastOfList(words: string, found: readonly FoundPeriod[]): string | undefined {
  const gap = found.findIndex(({ start }, at) => !/^(?:,|,? and)? ?$/.test(words.slice(found[at - 1]?.end ?? 0, start)))
  const [first, ...others] = gap < 0 ? found : found.slice(0, gap)
  if (/^ ?[,.]? ?(?::|(?!or\b)\p{Ll}|[$€£\d])/u.test(words.slice((others.at(-1) ?? first)?.end))) return undefined
  const year = [first, ...others].map((each) => each?.period.slice(0, 4) ?? '').sort()[others.length]
  return first && year + first.period.slice(4)
}

/**
 * The period of a report whose cover says when it ended, by the name that the report gives it.
 * `named` is the period in the name of its file.
 */
export function reportedPeriod(cover: readonly string[], text: () => string, named?: string): string | undefined {
  const [, length = '', words = ''] = firstOf(cover, periodEnded) ?? []
  const end = lastOfList(words, findPeriods(words))
  if (!end) return undefined
  const year = Number(end.slice(0, 4))
  const isNear = (period: string) => Math.abs(Number(period.slice(0, 4)) - year) <= 1
  if (!/^(?:year|twelve|5)/i.test(length)) {
    if (named && /[QH]/.test(named) && isNear(named)) return named
    const quarter = /\b(?:(?:first|second|third|fourth)[ -]quarter(?: of)?|Q[1-4]) (?:fiscal (?:year )?|FY ?)?\d{4}/gi
    return ownPeriod(text(), quarter, isNear) ?? end.slice(0, 7)
  }
  // A year that ends early in 2018 is fiscal 2018 to one company and fiscal 2017 to another.
  if (end.length === 4 || end.slice(5, 7) > '03') return String(year)
  const isEither = (period: string) => period === String(year) || period === String(year - 1)
  const used = ownPeriod(text(), /\b(?:fiscal(?: year)? |FY ?)\d{4}/gi, isEither)
  return used ?? (named && isEither(named) ? named : String(end.slice(5) <= '01-07' ? year - 1 : year))
}
