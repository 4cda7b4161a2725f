// An open question has no parts of its own, so it takes them from the headings of its sources.
import type { Context, Hit, Source } from '@scholar-swarm/sdk'
import { searchAll } from '../evidence/ranking.ts'
import { sectionsOf, sourcesToSumUp } from '../evidence/sections.ts'
import { aboutSubject } from '../question/clauses.ts'
import { askAbout, type Part, type Reading } from '../question/reading.ts'
import { coverage, searchesFor, subjectIn, wantedBy } from '../question/wanted.ts'
import { bareTitle } from '../text/names.ts'

/** With more, a report of the default length has under three sentences for each. */
const maxSections = 5
/** A longer heading is a sentence, and would be cut short in the report. */
const maxHeadingLength = 100
const overKinds = /\b(?:kinds|types|forms|methods|technolog(?:y|ies))$/i

type Heading = { name: string; path: string[]; size: number }

/** Every heading of a source, in order, with the number of passages under it. */
async function headingsOf(source: Source, context: Context): Promise<Heading[]> {
  const headings = new Map<string, Heading>()
  for (const { path, count } of await sectionsOf(source, context)) {
    for (const [depth, name] of path.entries()) {
      const heading = headings.get(name) ?? { name, path: path.slice(0, depth), size: 0 }
      headings.set(name, { ...heading, size: heading.size + count })
    }
  }
  return [...headings.values()].filter(({ name }) => name.length <= maxHeadingLength && wantedBy(name).length > 0)
}

/** The largest of some headings, in their source's order. One alone divides nothing. */
function largest(headings: Heading[], room: number): string[] {
  const chosen = headings.toSorted((a, b) => b.size - a.size).slice(0, headings.length > 1 ? room : 0)
  return headings.filter((heading) => chosen.includes(heading)).map(({ name }) => name)
}

/** One source is summed up by its largest sections, and several by one section each. */
async function outlineSummary(sources: Source[], room: number, context: Context): Promise<Part[]> {
  const [source, second] = sources
  if (!source || second) return sources.slice(0, room).map(({ title }) => [title, `${title}?`])
  // "Part II" says nothing, so the headings under it stand in its place.
  const isNumeral = (name: string) => /^\S+ [\dIVX]+\.?$/.test(name)
  const main = (await headingsOf(source, context)).filter(({ name, path }) => !isNumeral(name) && path.every(isNumeral))
  return largest(main, room).map((name) => [name, askAbout(source.title, name)])
}

/** The headings under one that names what is asked, such as "Methods" or "Disadvantages", in a source on the subject. */
async function outlineAspect(topic: string, isOfKinds: boolean, room: number, context: Context) {
  const hits = await searchAll(searchesFor(topic), {}, context)
  const isOnSubject = ({ source: { title } }: Hit) =>
    coverage(wantedBy(bareTitle(title)), topic) === 1 && coverage(subjectIn(wantedBy(topic)), title) > 0.5
  const source = hits.find(isOnSubject)?.source
  if (!source) return []
  const asked = wantedBy(topic).filter((want) => coverage([want], source.title) === 0)
  const isAsked = (name: string) => (isOfKinds ? overKinds.test(name) : asked.length > 0 && coverage(asked, name) === 1)
  const under = (await headingsOf(source, context)).filter(
    ({ path }) => isAsked(path.at(-1) ?? '') && !path.slice(0, -1).some(isAsked),
  )
  return largest(under, room).map((name) => ({ name, subject: source.title }))
}

/** The whole question first, and then a part for each section that the sources give to it. */
export async function outline(reading: Reading, room: number, context: Context): Promise<Part[]> {
  if (reading.shape === 'parts') return reading.parts
  const { question = context.question, ofEach = [], kinds = '' } = reading.shape === 'open' ? reading : {}
  const spare = Math.min(maxSections, room - 1)
  const main = (parts: Part[], ...more: string[]): Part[] => [
    [parts.length > 0 && context.language.startsWith('en') ? 'Overview' : question, question, ...more],
    ...parts,
  ]
  const sources = await sourcesToSumUp(question, context)
  if (sources.length > 0) return main(await outlineSummary(sources, spare, context))
  const sections = await outlineAspect(kinds || question, kinds !== '', spare, context)
  if (sections.length === 0) return main([], ...ofEach.map((ask) => aboutSubject(ask, kinds.replace(/^\S+ \S+ /, ''))))
  return main(
    sections.map(({ name, subject }): Part => {
      const more = ofEach.map((ask) => askAbout(`${subject}: ${name}`, aboutSubject(ask, 'it').toLowerCase()))
      return [name, askAbout(subject, name), ...more]
    }),
  )
}
