// Puts what a question names before what merely shares its words.
import { type Hit, maxScopeSources, type SearchOptions, type Source, scopeOf } from '@scholar-swarm/sdk'
import type { Catalog, Group, Reading } from '../sources/catalog.ts'
import { keyOf, plainName } from '../sources/names.ts'
import type { PassageIndex } from './passageIndex.ts'

export type Shelved = { passages: PassageIndex; catalog: Catalog }

/** `admits` leaves out the sources that the asker may not see. */
type Asker = { language?: string; admits?: (source: Source) => boolean }

/** What a hit is worth in a year or a version other than the one that was asked about. */
const otherEdition = 0.5
/** This share of the places is kept for sources that the question does not name, since they may speak of those that it does. */
const unnamedShare = 0.2
/** Each is a search of its own. */
const maxGroups = 6

const ids = (sources: readonly Source[]) => sources.map(({ id }) => id)
const best = (hits: Hit[]) => hits.sort((a, b) => b.score - a.score)
const scaled = (hits: Hit[], factor: number) => hits.map((hit) => ({ ...hit, score: hit.score * factor }))

/** The best hit of the version in force, or of the year asked, takes the place of the best hit of all its editions. */
function preferEditions(hits: Hit[], { familyOf }: Reading): Hit[] {
  const families = Map.groupBy(hits, ({ source }) => familyOf(source))
  return best(
    [...families].flatMap(([family, members]) => {
      const preferred = new Set(family?.preferred)
      const leader = members.find(({ source }) => preferred.has(source))
      if (!leader) return members
      return members.map((hit) => {
        if (hit === leader) return { ...hit, score: members[0]?.score ?? hit.score }
        return preferred.has(hit.source) ? hit : { ...hit, score: hit.score * otherEdition }
      })
    }),
  )
}

/** Lists that follow one another, with scores that fall throughout. */
function inTiers(tiers: Hit[][]): Hit[] {
  const seen = new Set<string>()
  const isNew = ({ source, index }: Hit) => !seen.has(`${index}/${source.id}`) && seen.add(`${index}/${source.id}`)
  const hits: Hit[] = []
  for (const tier of tiers.map((each) => each.filter(isNew)).reverse()) {
    const floor = hits[0]?.score ?? 0
    hits.unshift(...tier.map((hit) => ({ ...hit, score: hit.score + floor })))
  }
  return hits
}

export function searchShelved(
  { passages, catalog }: Shelved,
  query: string,
  options: SearchOptions & { limit: number },
  { language, admits }: Asker,
): Hit[] {
  const { limit, only } = options
  const scope = scopeOf(options)
  const reading = catalog.read(
    query,
    (source) => (scope?.includes(source.id) ?? true) && (admits?.(source) ?? true),
    language,
  )

  // Within a source, its subject is "we": the name would only find the cover and the signatures.
  function within({ sources, preferred }: Group, words: string): Hit[] {
    const find = (some: Source[]) => passages.search(words, { limit, only, sources: ids(some), skipsTitles: true })
    const chosen = new Set(preferred)
    const first = find(preferred)
    const others = find(sources.filter((source) => !chosen.has(source)))
    const [top, rival] = [first[0]?.score, others[0]?.score ?? 0]
    return best([...first, ...scaled(others, top ? otherEdition * Math.min(1, top / rival) : 1)])
  }
  const groups = reading.scopes.slice(0, maxGroups).map((group) => {
    const hits = within(group, reading.rest)
    return hits.length > 0 ? hits : passages.search(query, { limit, only, sources: ids(group.sources) })
  })
  // Each of the subjects that a question compares has a hit at the top.
  const top = Math.max(...groups.map((hits) => hits[0]?.score ?? 0))
  const named = best(groups.flatMap((hits) => scaled(hits, top / (hits[0]?.score || top))))

  const inScopes = new Set(reading.scopes.flatMap(({ sources }) => ids(sources)))
  const isCovered = scope?.every((id) => inScopes.has(id)) && named.length > 0
  // More are fetched than are wanted, because other editions of the same passage will drop.
  const found = isCovered ? [] : passages.search(query, { limit: 3 * limit + 10, only, sources: scope, admits })
  const unnamed = preferEditions(found, reading).filter(({ source }) => !inScopes.has(source.id))
  const subjects = reading.scopes.flatMap(({ sources: [first] }) =>
    first?.subject ? keyOf(plainName(first.subject)) : [],
  )
  const isAboutOthers = ({ source, text }: Hit) =>
    named.length > 0 && source.subject !== undefined && !subjects.some((subject) => keyOf(text).includes(subject))
  const { neutral = [], others = [] } = Object.groupBy(unnamed, (hit) => (isAboutOthers(hit) ? 'others' : 'neutral'))

  // A title may be only the topic, so its source gets one place at the top and competes for the rest.
  const titled = reading.titled.slice(0, maxGroups).flatMap(({ sources, preferred }) => {
    const chosen = ids(preferred.length > 0 ? preferred : sources)
    return passages.search(query, { limit: 1, only, sources: chosen })
  })
  const kept = Math.min(titled.length + neutral.length, Math.floor(limit * unnamedShare))
  const tiers = [named.slice(0, limit - kept), best(titled), neutral, others]
  return inTiers(tiers).slice(0, limit)
}

/** See `Tools.sources`. */
export function namedSources({ passages, catalog }: Shelved, question: string, asker: Asker): Source[] {
  const { admits = () => true, language } = asker
  if (!question.trim()) return catalog.sources().filter(admits).take(maxScopeSources).toArray()
  const { scopes, titled, hasPeriod, familyOf } = catalog.read(question, admits, language)
  if (scopes.length + titled.length > 0) {
    const inTurns = (groups: Group[]) =>
      groups
        .flatMap(({ sources }) => sources.slice(0, maxScopeSources).map((source, place) => ({ source, place })))
        .sort((a, b) => a.place - b.place)
    return [...inTurns(scopes), ...inTurns(titled)].slice(0, maxScopeSources).map(({ source }) => source)
  }
  // A year chooses among the files that the question's other words lead to.
  const [hit] = hasPeriod ? passages.search(question.replace(/\d+/g, ' '), { limit: 1, admits: asker.admits }) : []
  if (!hit || (hit.source.subject && catalog.hasRivalSubjects())) return []
  return familyOf(hit.source)?.preferred.slice(0, maxScopeSources) ?? []
}
