// Which sources a broad question is about, and the sections that they give to it.
import type { Context, Outline, Source } from '@scholar-swarm/sdk'
import { readQuestion } from '../question/reading.ts'
import { coverage, wantedBy } from '../question/wanted.ts'
import { bareTitle } from '../text/names.ts'
import { isNamedIn, namesOf } from './scope.ts'
import { apparatus } from './statements.ts'

export type Section = Outline['sections'][number] & { path: string[] }

/** The sources of the subjects that a question names, the latest first. A title alone may be a mere topic. */
export async function subjectSources(question: string, { tools }: Context): Promise<Source[]> {
  return (await tools.sources(question)).filter((source) => source.subject && isNamedIn(question, source))
}

/** Whether `ordered` has a report on the same subject that fits better, and the question does not name this one's year. */
export function isOutdated({ subject, period }: Source, ordered: readonly Source[], question: string): boolean {
  const best = ordered.find((source) => source.subject === subject && source.period)
  return Boolean(subject && period && best && best.period !== period && !question.includes(period.slice(0, 4)))
}

/** The sources to sum up, if a question asks no more than that: "Summarise this document", "What is coal?" */
export async function sourcesToSumUp(question: string, { tools }: Context): Promise<Source[]> {
  const reading = readQuestion(question)
  if (reading.shape !== 'open' || reading.kinds) return []
  const wanted = wantedBy(question)
  const named = await tools.sources(wanted.length === 0 ? '' : question)
  const isTitle = ({ title }: Source) => coverage(wantedBy(bareTitle(title)), question) === 1
  const found = named.length > 0 ? named : (await tools.search(question)).map(({ source }) => source).filter(isTitle)
  return [...new Map(found.map((source) => [source.id, source])).values()].filter(
    (source) =>
      coverage(wanted, `${namesOf(source)} ${source.id}`) === 1 &&
      !source.replacedBy &&
      !isOutdated(source, found, question),
  )
}

export async function sectionsOf(source: Source, { tools }: Context): Promise<Section[]> {
  const sections = (await tools.outline(source.id))?.sections ?? []
  // What stands before a report's first heading is its cover.
  const hasCover = Boolean(source.period) && sections.some(({ heading, page }) => heading && page)
  const pathOf = (heading: string) => heading.split(' > ').filter((each) => each && each !== source.title)
  const body = sections.filter(({ heading }) => !apparatus.test(heading) && (heading || !hasCover))
  return body.map((section) => ({ ...section, path: pathOf(section.heading) }))
}

/** At most `most` passages of some sections. Each section's first comes before any section's second. */
export async function readSections(source: Source, sections: Section[], most: number, { tools }: Context) {
  const places = sections.flatMap(({ first, count }) =>
    Array.from({ length: Math.min(count, most) }, (_, depth) => ({ depth, index: first + depth })),
  )
  const refs = places.sort((a, b) => a.depth - b.depth).map(({ index }) => ({ source: source.id, index }))
  return refs.length > 0 ? tools.read(refs.slice(0, most)) : []
}
