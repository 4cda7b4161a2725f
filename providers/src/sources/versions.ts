// Which sources are editions of one document, and which of those replace each other.
import { daysOf, findPeriods } from '@scholar-swarm/sdk'
import { type Entry, NameIndex } from './nameIndex.ts'
import {
  isKind,
  isTelling,
  keyOf,
  partsOf,
  recordKinds,
  standingKinds,
  stemOf,
  versionKey,
  versionMark,
  wordsOf,
} from './names.ts'

const maxReplaced = 16

/** A policy or a price list holds until the next one. A report, even on a policy, and the minutes of a meeting do not. */
function isOfStandingKind({ source, path = '' }: Entry): boolean {
  const names = `${source.title} / ${stemOf(path).replaceAll('_', ' ')}`
  return isKind(standingKinds, names) && !isKind(recordKinds, names)
}

function isStanding(entry: Entry): boolean {
  const { effectiveFrom, title } = entry.source
  return effectiveFrom ? !isKind(recordKinds, title) : isOfStandingKind(entry)
}

/** What the editions of one document have in common: their name, or their title where the name adds nothing to it. */
function familyKeys(entry: Entry, path: string): string[] {
  const { subject = '', title, language, effectiveFrom } = entry.source
  const folders = path.split('/').slice(0, -1)
  const place = `${keyOf(subject)}/${folders.map((folder) => keyOf(partsOf(folder).rest)).join('')}`
  const stem = partsOf(stemOf(path), language).rest
  // Numbered contracts share a title and differ in their dates, as editions do, but each is with someone else.
  const isNumberedContract = effectiveFrom && !entry.edition.version && !isOfStandingKind(entry)
  const name = isTelling(stem) || stem.length <= 2 || isNumberedContract ? stem : ''
  const words = new Set(wordsOf(`${partsOf(title, language).rest} ${name}`).map(({ key }) => key))
  return [`${place}/title/${[...words].sort().join(' ')}`, ...(name ? [`${place}/name/${keyOf(name)}`] : [])]
}

/** Files that are alike but for their version or date. "lease-north.md" and "lease-south.md" are not, whatever their titles. */
export function familiesOf(entries: readonly Entry[]): Entry[][] {
  const firstWith = new Map<string, Entry>()
  const familyOf = new Map<Entry | undefined, Entry[]>()
  for (const entry of entries) {
    if (entry.path === undefined) continue
    const keys = familyKeys(entry, entry.path)
    const known = new Set(keys.map((key) => familyOf.get(firstWith.get(key)) ?? []))
    const [family = [], smaller = []] = [...known].sort((a, b) => b.length - a.length)
    for (const member of [entry, ...smaller]) {
      family.push(member)
      familyOf.set(member, family)
    }
    for (const key of keys) if (!firstWith.has(key)) firstWith.set(key, entry)
  }
  return [...new Set(familyOf.values())].filter((family) => family.length > 1)
}

function startOf(entry: Entry): string | undefined {
  const date = entry.source.effectiveFrom ?? (isStanding(entry) ? entry.edition.date : undefined)
  return date && /[QH]/.test(date) ? daysOf(date).first.slice(0, 7) : date
}

/** The ways of putting editions in order, surest first. Each gives text that sorts, or nothing for one that it cannot place. */
function ordersOf(editions: readonly Entry[]): ((entry: Entry) => string | undefined)[] {
  const numberOf = ({ edition }: Entry) => versionKey(edition.version)
  const dayOf = (date?: string) => date && daysOf(date).first
  const hasFirst = editions.some(({ edition }) => Number.parseFloat(edition.version ?? '') < 2)
  return [
    (entry) => entry.source.effectiveFrom && `${dayOf(entry.source.effectiveFrom)} ${numberOf(entry) ?? ''}`,
    numberOf,
    (entry) => dayOf(startOf(entry)),
    // A first version seldom says that it is one.
    (entry) => numberOf(entry) ?? (hasFirst ? undefined : versionKey('1')),
    ({ edition }) => (edition.stage ? 'earlier' : 'later'),
  ]
}

function link(earlier: Entry, later: Entry): void {
  const { id, replaces = [], replacedBy } = earlier.source
  if (replacedBy || replaces.includes(later.source.id)) return
  const from = startOf(later)
  earlier.source.replacedBy = { source: later.source.id, ...(from && { from }) }
  later.source.replaces = [...new Set([id, ...replaces, ...(later.source.replaces ?? [])])].slice(0, maxReplaced)
}

function linkEditions(editions: readonly Entry[]): void {
  const [placed = []] = ordersOf(editions)
    .map((order) => editions.map((entry) => ({ entry, place: order(entry) ?? '' })).filter(({ place }) => place))
    .filter((list) => new Set(list.map(({ place }) => place)).size > 1)
    .sort((a, b) => b.length - a.length)
  // Copies in two formats have one place, and a draft replaces nothing.
  const steps = [...Map.groupBy(placed, ({ place }) => place)].sort(([a], [b]) => (a < b ? -1 : 1))
  const waiting: Entry[] = []
  for (const [, step] of steps) {
    const next = step.find(({ entry }) => entry.edition.stage !== 'draft')?.entry
    if (next) for (const entry of waiting.splice(0)) link(entry, next)
    for (const { entry } of step) waiting.push(entry)
  }
}

/** The one source that a document's own words point to, such as "the Travel Policy of 2021" or "version 1". */
function resolve(words: string, entry: Entry, names: NameIndex): Entry | undefined {
  const others = (text: string) =>
    [...new Set(names.find(text).flatMap(({ entries }) => entries))].filter((each) => each !== entry)
  const version = versionKey(versionMark.exec(words)?.[1])
  const period = findPeriods(words, entry.source.language).at(-1)?.period
  const named = others(words)
  const candidates = (named.length === 0 && version ? others(entry.source.title) : named).filter(
    ({ edition, source }) =>
      (!version || versionKey(edition.version) === version) &&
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
