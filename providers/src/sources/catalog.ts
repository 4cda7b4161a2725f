// Which sources a question is about.
import { daysOf, type FoundPeriod, findPeriods, type Source } from '@scholar-swarm/sdk'
import { today } from '../extract/dates.ts'
import { type Entry, NameIndex } from './nameIndex.ts'
import { versionKey, versionMark } from './names.ts'
import { tellApart } from './tellApart.ts'
import { familiesOf, linkVersions } from './versions.ts'

/** The sources of one name, best fit first. `preferred` are those that should hold the answer. */
export type Group = { sources: Source[]; preferred: Source[] }

export type Reading = {
  /** Named by subject or file: the question is about these. */
  scopes: Group[]
  /** Named by title, which may be no more than the question's topic. */
  titled: Group[]
  /** The question without the words that name its scopes, and with its years in plain digits. */
  rest: string
  hasPeriod: boolean
  /** A source's other editions and years, if the question gives a reason to prefer some of them. */
  familyOf(source: Source): Group | undefined
}

type Asked = { periods: string[]; version?: string }

/** How well a source suits the time that is asked about. Up to `undated`, it should hold the answer. */
const fit = { exact: 0, overlapping: 1, alsoAsked: 2, undated: 3, later: 4, earlier: 5 }

function overlap(a: string, b: string): boolean {
  return daysOf(a).first <= daysOf(b).last && daysOf(b).first <= daysOf(a).last
}

function timeOf({ source, edition }: Entry): string | undefined {
  return source.period ?? edition.date
}

function isVersioned({ source }: Entry): boolean {
  return source.replaces !== undefined || source.replacedBy !== undefined
}

function isInForce({ effectiveFrom, replacedBy }: Source, period: string, since?: string): boolean {
  const { first, last } = daysOf(period)
  const from = effectiveFrom ?? since
  if (from && daysOf(from).first > last) return false
  return !replacedBy || (replacedBy.from !== undefined && daysOf(replacedBy.from).first > first)
}

/** A report's tables write FY19 and "fiscal 2019" as 2019. */
function withPlainYears(text: string, found: readonly FoundPeriod[]): string {
  return found
    .filter(({ period }) => period.length === 4)
    .reduceRight((rest, { period, start, end }) => rest.slice(0, start) + period + rest.slice(end), text)
}

export class Catalog {
  readonly #entries = new Map<string, Entry>()
  readonly #families = new Map<string, readonly Entry[]>()
  readonly #names = new NameIndex()
  /** Names are indexed at the first question, because many commands ask none. */
  #unindexed: Entry[] = []

  /** Links the entries' versions and gives namesakes titles of their own, in their sources. */
  static of(entries: readonly Entry[]): Catalog {
    const families = familiesOf(entries)
    linkVersions(entries, families)
    tellApart(entries)
    const catalog = new Catalog()
    for (const entry of entries) catalog.add(entry)
    catalog.#relate(families)
    return catalog
  }

  add(entry: Entry): void {
    this.#entries.set(entry.source.id, entry)
    this.#unindexed.push(entry)
  }

  #relate(families: readonly (readonly Entry[])[]): void {
    for (const family of families) for (const { source } of family) this.#families.set(source.id, family)
    // A document may have replaced one of another name.
    for (const entry of this.#entries.values()) {
      const next = this.#entries.get(entry.source.replacedBy?.source ?? '')
      if (!next) continue
      const [own, other] = [entry, next].map((each) => this.#families.get(each.source.id) ?? [each])
      const joined = own === other ? [] : [...(own ?? []), ...(other ?? [])]
      for (const { source } of joined) this.#families.set(source.id, joined)
    }
  }

  sources(): IteratorObject<Source> {
    return this.#entries.values().map(({ source }) => source)
  }

  /** Whether the sources have years or editions of more than one subject, so that a year alone names none of them. */
  hasRivalSubjects(): boolean {
    const subjects = this.#families.keys().map((id) => this.#entries.get(id)?.source.subject)
    return new Set(subjects.filter(Boolean)).size > 1
  }

  read(question: string, admits: (source: Source) => boolean, language?: string): Reading {
    for (const entry of this.#unindexed) this.#names.add(entry)
    this.#unindexed = []
    const mentions = this.#names
      .find(question)
      .map((mention) => ({ ...mention, entries: mention.entries.filter(({ source }) => admits(source)) }))
      .filter(({ entries }) => entries.length > 0)
    const scoping = mentions.filter(({ kind }) => kind !== 'title')
    const rest = scoping.reduce(
      (text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end),
      question,
    )
    const found = findPeriods(rest, language)
    const periods = found.map(({ period }) => period)
    const asked = {
      periods: periods.sort((a, b) => (daysOf(a).last < daysOf(b).last ? 1 : -1)),
      version: versionMark.exec(rest)?.[1],
    }

    // A file that is named outright is the one that is meant, of all that its subject has.
    const files = scoping.filter(({ kind }) => kind === 'file')
    const isSettled = (entries: Entry[]) => files.some((file) => file.entries.some((entry) => entries.includes(entry)))
    const seen = new Set<Entry>()
    const groupsOf = (list: typeof mentions) =>
      list.flatMap(({ entries }) => {
        const fresh = entries.filter((entry) => !seen.has(entry) && seen.add(entry))
        return fresh.length > 0 ? this.#group(fresh, asked) : []
      })
    const scopes = groupsOf([
      ...files,
      ...scoping.filter(({ kind, entries }) => kind !== 'file' && !isSettled(entries)),
    ])
    // In "Nike's annual report", the title of someone else's report names nothing.
    const titles = mentions
      .filter(({ kind, entries }) => kind === 'title' && !isSettled(entries))
      .map((mention) => ({
        ...mention,
        entries: mention.entries.filter(({ source }) => scopes.length === 0 || !source.subject),
      }))

    const families = new Map<readonly Entry[], Group | undefined>()
    const familyOf = ({ id }: Source) => {
      const family = this.#families.get(id)
      if (family && !families.has(family)) {
        const members = family.filter(({ source }) => admits(source))
        const hasReason = family.some(isVersioned) || (periods.length > 0 && members.some(timeOf))
        families.set(family, hasReason ? this.#group(members, asked) : undefined)
      }
      return family && families.get(family)
    }
    return {
      scopes,
      titled: groupsOf(titles),
      rest: withPlainYears(rest, found),
      hasPeriod: periods.length > 0,
      familyOf,
    }
  }

  #fit(entry: Entry, { periods, version }: Asked): number {
    const { source, edition } = entry
    const [latest = today(), ...others] = periods
    if (isVersioned(entry)) {
      if (version && edition.version)
        return versionKey(version) === versionKey(edition.version) ? fit.exact : fit.earlier
      const since = this.#entries.get(source.replaces?.[0] ?? '')?.source.replacedBy?.from
      // The corrected version of a report is still a report on its own period.
      if (source.effectiveFrom || since || source.replacedBy) {
        if (isInForce(source, latest, since)) return fit.exact
        return others.some((period) => isInForce(source, period, since)) ? fit.alsoAsked : fit.earlier
      }
    }
    const time = timeOf(entry)
    if (!time || periods.length === 0) return edition.stage === 'draft' ? fit.later : fit.undated
    if (time === latest) return fit.exact
    if (overlap(time, latest)) return fit.overlapping
    if (others.some((period) => overlap(time, period))) return fit.alsoAsked
    return daysOf(time).first > daysOf(latest).last ? fit.later : fit.earlier
  }

  #group(entries: readonly Entry[], asked: Asked): Group {
    const ranked = entries
      .map((entry) => {
        const time = entry.source.effectiveFrom ?? timeOf(entry)
        return { entry, rank: this.#fit(entry, asked), day: time ? daysOf(time).last : '' }
      })
      // Of later reports the nearest holds most about the time asked. Otherwise the newest is best.
      .sort((a, b) => a.rank - b.rank || (a.rank === fit.later ? 1 : -1) * (a.day < b.day ? -1 : Number(a.day > b.day)))
    const best = ranked.find(({ rank, day }) => day && rank !== fit.undated)
    const newest = ranked.find(({ entry }) => entry.source.period)
    const isPreferred = (each: (typeof ranked)[number]) => {
      if (each.rank === fit.later) return each === best && each.entry.source.period !== undefined
      // Asked about no time, a subject's latest report speaks for it.
      const isOlderReport = each.rank === fit.undated && each.entry.source.period && each.day !== newest?.day
      return each.rank <= fit.undated && !isOlderReport
    }
    return {
      sources: ranked.map(({ entry }) => entry.source),
      preferred: ranked.filter(isPreferred).map(({ entry }) => entry.source),
    }
  }
}
