// Looks cells up through the librarian: in the sources that the question names, by each name that the glossary gives.
import { isRecord, type Outline, type Passage, type Source } from '@scholar-swarm/sdk'
import { type Entry, entriesFor, type Glossary } from '../../evidence/glossary.ts'
import { keyOf } from '../../evidence/ranking.ts'
import { namesOf, stands } from '../../evidence/scope.ts'
import type { Desk } from '../../evidence/shelf.ts'
import { withoutPeriods } from '../../text/periods.ts'
import { clip } from '../../text/wording.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import { agreed, cellsOf, forPeriod, type Located, leaders, type Match, matchCells, tableKey } from './cells.ts'
import { isTime } from './records/measures.ts'

const hitsPerSearch = 40
const maxSearches = 16
const tablesReadWhole = 2
const maxSources = 6
const sourcesOutlined = 3
const maxRead = 64

const formalities =
  'consolidated condensed combined group unaudited interim subsidiary companies continued loss years ended'

/** Whether a table is the one of this name, and not a note that mentions it. */
function isTitled(
  { caption = '', heading = '' }: { caption?: string; heading?: string },
  { subject }: Source,
  names: readonly string[],
): boolean {
  return `${caption} — ${heading.split(' > ').at(-1)}`.split(/[—;]/).some((title) => {
    const words = wordsOf(withoutPeriods(title.replace(/\([^)]*\)/g, '')))
    return names.some(
      (name) => lacking(wordsOf(name), title).length === 0 && lacking(words, name, subject, formalities).length === 0,
    )
  })
}

/** A statement comes before the notes that restate it, and before those of other companies that are appended to it. */
function firstTables(matches: Match[]): Match[] {
  const placeOf = ({ passage }: Match) => passage.table?.index ?? 0
  return [...Map.groupBy(matches, ({ passage }) => passage.source.id).values()].flatMap((own) =>
    own.filter((match) => own.every((other) => placeOf(other) >= placeOf(match))),
  )
}

const timeOf = ({ row }: Match) => row.cells.find(({ column }) => isTime({ name: column }))?.text

/** One day's or one year's record is not the total, even if it is the latest. */
const isPartOfTotal = (match: Match) =>
  isRecord(match.row) && timeOf(match) !== undefined && !/total/i.test(`${match.row.label} ${match.cell.column}`)

/** Equal sums in the records of several days or months are so many payments, and not one figure that is said twice. */
function areInstalments(matches: readonly Match[]): boolean {
  const paid = matches.filter(
    ({ row, cell }) => isRecord(row) && cell.value && !/price|rate|\bper\b/i.test(cell.column),
  )
  return [...Map.groupBy(paid, ({ passage }) => tableKey(passage)).values()].some(
    (own) => new Set(own.map(timeOf)).size > 1,
  )
}

export type Length = 'year' | 'quarter'

/** A half is not compared with a quarter. Where a table has periods of several lengths, years go first. */
function ofOneLength(matches: readonly Match[], wanted?: Length): Match[] {
  const lengthOf = ({ period = '' }: Match) => {
    if (/^\d{4}(?:-\d\d-\d\d)?$/.test(period)) return period.length === 4 || wanted !== 'quarter' ? 'year' : 'quarter'
    return period.includes('Q') ? 'quarter' : period.includes('H') ? 'half' : 'month'
  }
  const lengths = Map.groupBy(matches, lengthOf)
  return !wanted && lengths.size === 1 ? [...matches] : (lengths.get(wanted ?? 'year') ?? [])
}

export class Finder {
  /** The cells that did equally well for a phrase and do not agree. */
  rivals: Located[] = []
  readonly glossary: Glossary
  readonly #desk: Desk
  readonly #sources: string[]
  readonly #hinted: string[]
  readonly #passages = new Map<string, Passage>()
  readonly #cells: Located[] = []
  #outlines?: Promise<(Outline | undefined)[]>
  readonly #searches = new Map<string, Promise<void>>()

  /** `instructions` may say which tables to use. */
  constructor(desk: Desk, named: readonly Source[], glossary: Glossary, instructions = '') {
    this.#desk = desk
    this.#sources = named.slice(0, maxSources).map(({ id }) => id)
    this.glossary = glossary
    const said = instructions.toLowerCase()
    this.#hinted = [...new Set(glossary.map(({ table }) => table))]
      .filter((names) => names.some((name) => said.includes(name.toLowerCase())))
      .flat()
  }

  get passages(): Passage[] {
    return [...this.#passages.values()]
  }

  #add(passages: readonly Passage[]): void {
    for (const passage of passages) {
      const key = `${keyOf(passage)} ${passage.text.length}`
      if (!passage.table || this.#passages.has(key)) continue
      this.#passages.set(key, passage)
      this.#cells.push(...cellsOf(passage))
    }
  }

  async #search(query: string, isWhole: boolean): Promise<void> {
    const options = { only: 'tables', limit: hitsPerSearch } as const
    // The likeliest source is searched by itself, so that its rows are not crowded out by those of other years.
    const scopes = this.#sources.length > 1 ? [this.#sources.slice(0, 1), this.#sources.slice(1)] : [this.#sources]
    const found = await Promise.all(
      scopes.map((sources) =>
        this.#desk.tools.search(clip(query, 400), sources.length > 0 ? { ...options, sources } : options),
      ),
    )
    const hits = found.flat()
    this.#add(hits)
    const tables = [...Map.groupBy(hits, tableKey).values()].slice(0, isWhole ? tablesReadWhole : 0)
    const partial = tables.flatMap(([hit]) => (hit?.table && hit.table.rows.length < hit.table.rowCount ? hit : []))
    for (const whole of await Promise.all(
      partial.map(({ source, index }) => this.#desk.tools.section({ source: source.id, index })),
    ))
      this.#add(whole)
  }

  /** Reads the first tables of a name in the likeliest sources. A search may rank the notes on a statement above it. */
  async #readTitled(names: readonly string[]): Promise<void> {
    const { tools } = this.#desk
    this.#outlines ??= Promise.all(this.#sources.slice(0, sourcesOutlined).map((source) => tools.outline(source)))
    const refs = (await this.#outlines).flatMap((outline) => {
      const tables =
        outline?.tables.filter((table) => isTitled(table, outline.source, names)).slice(0, tablesReadWhole) ?? []
      return tables.flatMap(({ first, count }) =>
        Array.from({ length: count }, (_, at) => ({ source: outline?.source.id ?? '', index: first + at })),
      )
    })
    if (refs.length > 0) this.#add(await tools.read(refs.slice(0, maxRead)))
  }

  async #once(key: string, fetch: () => Promise<void>): Promise<void> {
    if (!this.#searches.has(key) && this.#searches.size < maxSearches) this.#searches.set(key, fetch())
    await this.#searches.get(key)
  }

  /** Adds the rows that a search finds to those that phrases are matched against. */
  gather(query: string, isWhole = true): Promise<void> {
    return this.#once(query, () => this.#search(query, isWhole))
  }

  /** One long table can fill a search. The words that it lacks then get a search of their own. */
  async gatherCrowdedOut(query: string): Promise<void> {
    const tables = [...Map.groupBy(this.passages, tableKey).values()]
    if (tables.every(({ length }) => length < hitsPerSearch)) return
    const texts = tables.flatMap(([first]) => (first ? [namesOf(first.source), first.text] : []))
    const missed = lacking(wordsOf(withoutPeriods(query)), ...texts)
    if (missed.length > 0) await this.gather(missed.map(({ text }) => text).join(' '))
  }

  /** The sets of cells that a phrase may name, likeliest first: in the table where it belongs, and then anywhere. */
  async *#candidates(phrase: string, period: string | undefined): AsyncGenerator<{ matches: Match[]; entry?: Entry }> {
    const entry = entriesFor(phrase, this.glossary).find(({ formula }) => !formula)
    const table = entry?.table.length ? entry.table : this.#hinted
    const names = (entry?.names ?? []).map((name) => ({ phrase: name, isStrict: true }))
    const standing = () => this.#cells.filter(({ passage }) => stands(passage, period, this.#desk.today))
    if (table.length > 0) {
      await this.#once(table.join(), () => this.#readTitled(table))
      const titled = new Set(
        this.passages.filter((passage) =>
          isTitled({ caption: passage.table?.caption, heading: passage.heading }, passage.source, table),
        ),
      )
      const within = standing().filter(({ passage }) => titled.has(passage))
      const loosely = [phrase, ...(entry?.names ?? [])].map((each) => ({ phrase: each }))
      for (const wanted of [{ phrase, isStrict: true }, ...names, ...loosely])
        yield { matches: firstTables(matchCells(wanted, within)), entry }
    }
    if (entry) await this.gather([phrase, ...entry.names].join(' '), false)
    for (const wanted of [{ phrase }, ...names]) yield { matches: matchCells(wanted, standing()), entry }
  }

  /** A later report may restate a figure. The source that fits the question best decides. */
  #settle(matches: Match[]): Match | undefined {
    const rank = ({ passage }: Match) => this.#sources.indexOf(passage.source.id)
    const subjects = new Set(matches.map(({ passage }) => passage.source.subject))
    const first = Math.min(...matches.map(rank))
    const best =
      subjects.size === 1 && !subjects.has(undefined) ? matches.filter((match) => rank(match) === first) : matches
    const match = areInstalments(best) ? undefined : agreed(best)
    if (!match && this.rivals.length === 0) this.rivals = best
    return match
  }

  /** A table of percentages has rows that are named as sums of money are. The source gives that sum, and no share was asked for. */
  #isShareOfAmount({ cell, passage }: Match, phrase: string): boolean {
    if (cell.unit !== '%' || /%|percent|\b(?:rate|margin|ratio|share|yield|return|growth)/i.test(phrase)) return false
    const asked = wordsOf(phrase)
    return this.#cells.some(
      (other) =>
        other.passage.source.id === passage.source.id &&
        /\p{Sc}/u.test(other.cell.unit ?? '') &&
        lacking(asked, other.row.label, passage.source.subject).length === 0,
    )
  }

  /** The one cell that a phrase names for a period. */
  async cell(phrase: string, period?: string): Promise<(Match & { isOutflow?: boolean }) | undefined> {
    for await (const { matches, entry } of this.#candidates(phrase, period)) {
      const fitting = forPeriod(matches, period)
      if (fitting.length === 0) continue
      if (!period && /\btotal\b/i.test(phrase) && fitting.some(isPartOfTotal)) return undefined
      const match = this.#settle(fitting)
      return match && !this.#isShareOfAmount(match, phrase) ? { ...match, isOutflow: entry?.isOutflow } : undefined
    }
    return undefined
  }

  /** A phrase's cell for each period that one table gives it for, earliest first. */
  async series(phrase: string, length?: Length): Promise<Match[]> {
    for await (const { matches } of this.#candidates(phrase, undefined)) {
      const dated = leaders(matches.filter(({ period, cell }) => period && cell.value))
      if (dated.length === 0) continue
      const source = this.#sources.find((id) => dated.some(({ passage }) => passage.source.id === id))
      const own = ofOneLength(
        dated.filter(({ passage }) => !source || passage.source.id === source),
        length,
      )
      const settled = [...Map.groupBy(own, ({ period }) => period).values()].map((each) => this.#settle(each))
      return settled.every((each) => each !== undefined)
        ? settled.sort((a, b) => (a.period ?? '').localeCompare(b.period ?? ''))
        : []
    }
    return []
  }
}
