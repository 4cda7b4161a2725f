// The open web holds many things of one name. This finds the pages on the one that is meant, and which are its own word.
import type { Context, Passage, Source, SourcedClaim } from '@scholar-swarm/sdk'
import { isAspect } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { findNames } from '../text/names.ts'
import { periodsIn } from '../text/periods.ts'
import { financeTerms } from './finance.ts'
import { searchAll } from './ranking.ts'
import { isAnnual, isStale } from './standing.ts'

export type Dossier = { name: string; own: Source[]; others: Source[] }

type Page = { source: Source; text: string; fullName?: string }

/** A page says whom it is about in its first passages, and what kind of thing that is in its first words. */
const openingPassages = 6
const openingConcepts = 60
/** One word in common may be chance. A name counts twice, as a word and as a name. */
const leastTies = 2
/** Where fewer of the pages that use a name hang together, it is no one thing's. */
const leastShare = 1 / 3
export const legalForm =
  /,? (?:Group|Holdings|Inc|Corp(?:oration)?|Co|Ltd|Limited|LLC|PLC|GmbH|AG|SE|S\.?A|N\.?V|B\.?V|AB|ASA?|Oyj?)\b.*$/i

/** A name as a domain would spell it, which keeps the s of "Orla's". */
const squashed = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
const hostOf = ({ id }: Source) => URL.parse(id)?.host ?? ''

/** The name that a question is about: "Acme", in "Acme: risks?" and in "What threatens Acme?" */
export function nameIn(question: string): string {
  const [head = '', aspect] = question.split(': ')
  const [only, second] = findNames(question)
  return (aspect ? head : second ? '' : (only?.text ?? '')).replace(legalForm, '')
}

/** Whether a page is a report by something of that name, or is on its site. */
export function isOwn(source: Source, name: string): boolean {
  const domain = /([^.]+)(?:\.(?:co|com|org|net)\.\w\w|\.[^.]+)$/.exec(hostOf(source))?.[1]
  const opensSo = (owner = '') =>
    squashed(
      owner
        .split(' ')
        .slice(0, name.split(' ').length)
        .join('')
        .replace(/\.com\b/, ''),
    ) === squashed(name)
  const isNamed =
    opensSo(source.period && source.subject) || opensSo(source.author) || squashed(domain ?? '') === squashed(name)
  return source.kind === 'web' && name !== '' && isNamed
}

/** "Acme Foods", if the page's owner is called so, or its text says so with a legal form or twice. */
function fullNameOf(source: Source, text: string, name: string): string | undefined {
  const [first = ''] = name.split(' ')
  const opensSo = (each?: string) => squashed(each?.split(' ')[0] ?? '') === squashed(first)
  const written = findNames(text)
    .map(
      ({ start, end }) =>
        /^.+?(?=['’]s |$)/.exec(text.slice(start, end))?.[0] + (/^, Inc/.exec(text.slice(end))?.[0] ?? ''),
    )
    .filter(opensSo)
  const isSure = (each: string) => legalForm.test(each) || written.indexOf(each) < written.lastIndexOf(each)
  const found = [...[source.subject, source.author].filter(opensSo), ...written.filter(isSure)]
  return found.map((each) => squashed(each?.replace(legalForm, '') ?? '')).find((each) => each !== squashed(first))
}

const namesOn = ({ text }: Page) => findNames(text).map((each) => squashed(each.text))

/** What tells some pages' subject from another: their people, places and products, and the words that half of them use. */
function marksOf(pages: Page[], name: string): Set<string> {
  const uses = Map.groupBy(
    pages.flatMap(({ text }) => [...concepts(text)]),
    String,
  )
  const least = pages.length > 1 ? Math.max(2, pages.length / 2) : 1
  const usual = [...uses].flatMap(([word, { length }]) => (length >= least ? word : []))
  // What is said of any business tells none from another.
  const common = concepts(
    `${name} ${financeTerms} company business chief executive customers market products new said million`,
  )
  const isTelling = (mark: string) =>
    !common.has(mark) && !/\d/.test(mark) && !isAspect(mark) && mark !== squashed(name)
  return new Set([...usual, ...pages.flatMap(namesOn)].filter(isTelling))
}

/** The pages that go with one: those of its full name or its site, and those that have more in common with it than with any namesake. */
function kinOf(seed: Page, pages: Page[], name: string): Page[] {
  const isOnSite = ({ source }: Page) =>
    isOwn(seed.source, name) && !seed.source.period && hostOf(source) === hostOf(seed.source)
  const ties = (marks: Set<string>, page: Page) =>
    marks.intersection(new Set([...[...concepts(page.text)].slice(0, openingConcepts), ...namesOn(page)])).size
  // A site may go by the short name, and leave the full one to a page that is plainly about it.
  const site = pages.filter((page) => page === seed || isOnSite(page))
  const siteMarks = marksOf(site, name)
  const closest = pages
    .map((page) => ({ ...page, ties: ties(siteMarks, page) }))
    .filter((page) => page.ties > leastTies)
    .sort((a, b) => b.ties - a.ties)
  const { fullName } = [seed, ...site, ...closest].find((page) => page.fullName) ?? seed
  const sure = pages.filter((page) => site.includes(page) || (fullName && page.fullName === fullName))
  const others = pages.filter((page) => page.fullName && !sure.includes(page))
  const marks = marksOf(sure, name)
  const rivals = [...Map.groupBy(others, (page) => page.fullName).values()].map((each) => marksOf(each, name))
  const isTied = (page: Page) =>
    ties(marks, page) > Math.max(leastTies - 1, ...rivals.map((rival) => ties(rival, page)))
  return pages.filter((page) => sure.includes(page) || (!others.includes(page) && isTied(page)))
}

/** Absent unless the question names a thing that has a full name or a site, and the hits are of the web. */
export async function dossierOf(question: string, hits: Passage[], context: Context): Promise<Dossier | undefined> {
  const name = nameIn(question)
  if (!name || !context.question.includes(name) || !hits.some(({ source }) => source.kind === 'web')) return undefined
  // Researchers work side by side. They all make these searches, so that they all meet the pages that decide who is meant.
  const found = await searchAll([name, `${name} annual report`], {}, context)
  const met = [...[...hits, ...found].map(({ source }) => source), ...(await context.tools.sources(''))]
  const sources = [...new Map(met.map((source) => [source.id, source])).values()].filter(({ kind }) => kind === 'web')
  const read = sources.map(async (source): Promise<Page[]> => {
    const refs = Array.from({ length: openingPassages }, (_, index) => ({ source: source.id, index }))
    const passages = [...(await context.tools.read(refs)), ...hits.filter((hit) => hit.source.id === source.id)]
    // Menus are alike on all sites, and are no sentences.
    const lines = passages.flatMap((passage) => passage.text.split('\n')).filter((line) => /[.!?]["”’)]?$/.test(line))
    const text = [source.title, ...new Set(lines)].join('\n')
    const isNaming = isOwn(source, name) || text.includes(name.split(' ')[0] ?? name)
    return isNaming ? [{ source, text, fullName: fullNameOf(source, text, name) }] : []
  })
  const pages = (await Promise.all(read)).flat()
  const isSeed = ({ source, fullName }: Page) =>
    isOwn(source, name) || fullName?.startsWith(squashed(name)) || source.title.replace(legalForm, '') === name
  // Of several things of the name, the one that is meant has most pages. A report, and the very name, count for more.
  const weight = (kin: Page[]) =>
    kin.length + kin.filter(({ source, fullName }) => source.period || fullName === squashed(name)).length
  const [kin = []] = pages
    .filter(isSeed)
    .map((seed) => kinOf(seed, pages, name))
    .sort((a, b) => weight(b) - weight(a))
  if (kin.length === 0 || kin.length < leastShare * pages.length) return undefined
  const all = kin
    .map(({ source }) => source)
    .sort((a, b) => Number(isAnnual(b)) - Number(isAnnual(a)) || (b.period ?? '').localeCompare(a.period ?? ''))
  const current = periodsIn(context.question).length > 0 ? all : all.filter((source) => !isStale(source, all))
  return {
    name,
    own: current.filter((each) => isOwn(each, name)),
    others: current.filter((each) => !isOwn(each, name)),
  }
}

/** Someone else's page also speaks of rivals and customers, so a sentence of it must have the name. */
export function speaksOf({ quote, passage: { source } }: SourcedClaim, { name }: Dossier): boolean {
  return (
    isOwn(source, name) || source.title.replace(legalForm, '') === name || quote.includes(name.split(' ')[0] ?? name)
  )
}
