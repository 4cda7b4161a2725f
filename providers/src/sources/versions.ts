// Which sources are editions of one document, and which of those replace each other.
import type { Edition } from './describeSource.ts'
import { type Entry, NameIndex } from './nameIndex.ts'
import { isKind, isTelling, keyOf, partsOf, standingKinds, stemOf, versionMark, wordsOf } from './names.ts'
import { daysOf, findPeriods } from './periods.ts'

const maxReplaced = 16

function wordSet(...names: string[]): string {
  return [...new Set(names.flatMap((name) => wordsOf(name).map(({ key }) => key)))].sort().join(' ')
}

/**
 * Files that are alike but for their version or date: by their names, or by their titles where their names add nothing
 * to those. "lease-north.md" and "lease-south.md" are two documents, whatever their titles.
 */
export function familiesOf(entries: readonly Entry[]): Entry[][] {
  const families = new Map<string, Entry[]>()
  const familyOf = new Map<Entry, Entry[]>()
  for (const entry of entries) {
    const { path, source } = entry
    if (path === undefined) continue
    const folders = path.split('/').slice(0, -1)
    const place = `${keyOf(source.subject ?? '')}/${folders.map((folder) => keyOf(partsOf(folder).rest)).join('')}`
    const stem = partsOf(stemOf(path), source.language).rest
    const name = isTelling(stem) || stem.length <= 2 ? stem : ''
    const title = wordSet(partsOf(source.title, source.language).rest, name)
    const keys = [`${place}/title/${title}`, ...(name ? [`${place}/name/${keyOf(name)}`] : [])]
    const [family = [], other = family] = keys
      .flatMap((key) => families.get(key)?.slice(0, 1) ?? [])
      .map((member) => familyOf.get(member))
    const [kept, merged] = other.length > family.length ? [other, family] : [family, other]
    for (const member of [entry, ...(merged === kept ? [] : merged)]) {
      kept.push(member)
      familyOf.set(member, kept)
    }
    for (const key of keys) if (!families.has(key)) families.set(key, [entry])
  }
  return [...new Set(familyOf.values())].filter((family) => family.length > 1)
}

function isStanding({ source, path = '' }: Entry): boolean {
  return source.effectiveFrom !== undefined || isKind(standingKinds, `${source.title} ${stemOf(path)}`)
}

function startOf(entry: Entry): string | undefined {
  const date = entry.source.effectiveFrom ?? (isStanding(entry) ? entry.edition.date : undefined)
  return date && /[QH]/.test(date) ? daysOf(date).first.slice(0, 7) : date
}

/** Version numbers as text that sorts, in which 2 and 2.0 are equal. */
function versionOrder({ version }: Edition): string | undefined {
  return version?.replace(/(?:\.0+)+$/, '').replace(/\d+/g, (part) => part.padStart(3, '0'))
}

/** The ways of putting editions in order, surest first. Each gives text that sorts, or nothing for one that it cannot place. */
const orders: ((entry: Entry, all: readonly Entry[]) => string | undefined)[] = [
  ({ source, edition }) =>
    source.effectiveFrom && `${daysOf(source.effectiveFrom).first} ${versionOrder(edition) ?? ''}`,
  ({ edition }) => versionOrder(edition),
  (entry) => startOf(entry) && daysOf(startOf(entry) ?? '').first,
  // A first version seldom says that it is one.
  ({ edition }, all) =>
    versionOrder(edition) ?? (all.some((each) => (versionOrder(each.edition) ?? '002') < '002') ? undefined : '001'),
  ({ edition }) => (edition.stage ? 'a' : 'b'),
]

function link(earlier: Entry, later: Entry): void {
  if (earlier === later || earlier.source.replacedBy || later.source.replacedBy?.source === earlier.source.id) return
  const from = startOf(later)
  earlier.source.replacedBy = { source: later.source.id, ...(from && { from }) }
  later.source.replaces = [earlier.source.id, ...(later.source.replaces ?? [])].slice(0, maxReplaced)
}

function linkEditions(editions: readonly Entry[]): void {
  // With a hundred editions, the fourth order would take a hundred times as long as the rest.
  const oldest = editions
    .filter(({ edition }) => edition.version)
    .sort((a, b) => Number.parseFloat(a.edition.version ?? '') - Number.parseFloat(b.edition.version ?? ''))
    .slice(0, 1)
  const [placed = []] = orders
    .map((order) =>
      editions.map((entry) => ({ entry, place: order(entry, oldest) ?? '' })).filter(({ place }) => place),
    )
    .filter((list) => new Set(list.map(({ place }) => place)).size > 1)
    .sort((a, b) => b.length - a.length)
  // Copies in two formats have one place, and a draft replaces nothing.
  const steps = [...Map.groupBy(placed, ({ place }) => place)].sort(([a], [b]) => (a < b ? -1 : 1))
  let waiting: Entry[] = []
  for (const [, step] of steps) {
    const entries = step.map(({ entry }) => entry)
    const next = entries.find(({ edition }) => edition.stage !== 'draft')
    if (next) {
      const earlier = waiting.flatMap(({ source }) => source.replaces ?? [])
      next.source.replaces = earlier.length > 0 ? [...new Set(earlier)] : next.source.replaces
      for (const entry of waiting) link(entry, next)
      if (!next.source.replaces) delete next.source.replaces
      waiting = []
    }
    waiting.push(...entries)
  }
}

/** The one source that a document's own words point to, such as "the Travel Policy of 2021" or "version 1". */
function resolve(words: string, entry: Entry, names: NameIndex): Entry | undefined {
  const others = (text: string) =>
    [...new Set(names.find(text).flatMap(({ entries }) => entries))].filter((each) => each !== entry)
  const version = versionOrder({ version: versionMark.exec(words)?.[1] })
  const period = findPeriods(words, entry.source.language).at(-1)?.period
  const named = others(words)
  const candidates = (named.length === 0 && version ? others(entry.source.title) : named).filter(
    ({ edition, source }) =>
      (!version || versionOrder(edition) === version) &&
      (!period || [source.effectiveFrom, edition.date].some((date) => date?.startsWith(period))),
  )
  return candidates.length === 1 ? candidates[0] : undefined
}

/** Sets `replaces` and `replacedBy` on the sources. Reports on different periods, and minutes of different days, all stand. */
export function linkVersions(entries: readonly Entry[], families: readonly (readonly Entry[])[]): void {
  for (const family of families) {
    const occasions = Map.groupBy(family, (entry) =>
      isStanding(entry) ? '' : (entry.source.period ?? entry.edition.date ?? ''),
    )
    for (const editions of occasions.values()) if (editions.length > 1) linkEditions(editions)
  }

  const stating = entries.filter(({ edition }) => edition.stage !== 'draft' && (edition.replaces ?? edition.replacedBy))
  if (stating.length === 0) return
  const names = new NameIndex()
  for (const entry of entries) if (entry.path !== undefined) names.add(entry)
  for (const entry of stating) {
    const { replaces, replacedBy } = entry.edition
    const earlier = replaces && !entry.source.replaces ? resolve(replaces, entry, names) : undefined
    if (earlier && (startOf(earlier) ?? '') <= (startOf(entry) ?? '9999')) link(earlier, entry)
    const later = replacedBy && resolve(replacedBy, entry, names)
    if (later) link(entry, later)
  }
}
