import type { Context, Passage, SourcedClaim, Task } from '@scholar-swarm/sdk'
import { clausesOf, topicOf } from '../question/clauses.ts'
import { countCues, type Facet, facetsIn, withoutFacets } from '../question/facets.ts'
import { coverage, keyConcepts, topicWeight, type Wanted, wantedAsPhrases, wantedBy } from '../question/wanted.ts'
import { spellOut } from '../text/acronyms.ts'
import { conceptOf, concepts } from '../text/concepts.ts'
import { shareIn, words } from '../text/terms.ts'

/** One thing that a task asks about its subject. */
export type Angle = {
  question: string
  /** Evidence has to speak of one of these, and is the better for speaking of one of the `leanings`. */
  facets: Facet[]
  leanings: Facet[]
  wanted: Wanted
  /** The words of the task's aspect that its question repeats. Evidence has to be about them. */
  subject: ReadonlySet<string>
  /** What else the whole bounty is after, which tells between statements that fit the task equally. */
  setting: Wanted
  /** The coverage that a passage needs. */
  enough: number
  /** The year in which it is asked. */
  year: number
}

export function anglesOf({ aspect, question }: Pick<Task, 'aspect' | 'question'>, context: Context): Angle[] {
  const whole = wantedBy(withoutFacets(context.question))
  // A follow-up has its question for a heading, and is about what the task before it was about.
  const isFollowUp = aspect === question && !concepts(question).isSubsetOf(concepts(context.question))
  const isLabel = !/[?？…]$/.test(aspect) && !question.startsWith(aspect)
  const named = [...concepts(isFollowUp ? topicOf(question) : isLabel ? withoutFacets(aspect) : '')]
  return clausesOf(question).map((clause) => {
    const rest = wantedAsPhrases(withoutFacets(clause), topicOf(clause)).map((each) =>
      each.concept === named[0] ? { ...each, after: undefined } : each,
    )
    // In "What are the risks?" the facet is all there is to go by.
    const wanted = keyConcepts(rest).length > 0 ? rest : wantedBy(clause)
    const keys = keyConcepts(wanted)
    const setting = whole.filter(({ concept, weight }) => weight >= 1 && !keys.includes(concept))
    const subject = new Set(named.filter((concept) => keys.includes(concept)))
    // A short question must be matched whole. A long one has words that no single passage will have.
    const enough =
      keys.length <= 2 ? 0.75 : keys.length <= 4 ? 0.6 : keys.length <= 6 || subject.size === 0 ? 0.45 : 0.33
    // Whatever is said of privacy belongs under "Privacy risks".
    const leanings = isLabel && subject.size > 0 ? facetsIn(aspect) : []
    const facets = facetsIn(clause).filter((facet) => !leanings.includes(facet))
    return {
      question: clause,
      facets,
      leanings,
      wanted,
      subject,
      setting,
      enough,
      year: Number.parseInt(context.today, 10),
    }
  })
}

/** The title and headings that stand over a passage. */
export function above({ source, heading }: Passage): string {
  return heading ? `${source.title} > ${heading}` : source.title
}

/** A claim's text with its acronyms spelled out. */
export function inFull({ text, passage }: SourcedClaim): string {
  return spellOut(text, passage.text, passage.source.title)
}

/** Whether a passage stands under a heading such as "Drawbacks" or "Economics" that is about an angle's facet. */
export function isUnderFacet({ heading = '' }: Passage, { facets }: Angle): boolean {
  const isOn = (each: string, facet: Facet) =>
    facetsIn(each).includes(facet) || countCues(facet, each) >= Math.max(1, 0.35 * concepts(each).size)
  return heading !== '' && heading.split(' > ').some((each) => facets.some((facet) => isOn(each, facet)))
}

/** How plainly a statement speaks of an angle's facets, from 0 to 1. */
export function facetStrength({ text, passage }: SourcedClaim, angle: Angle): number {
  const isOwnSection =
    angle.subject.size > 1 && angle.subject.isSubsetOf(concepts(passage.heading ?? '')) && angle.question.endsWith(')?')
  const cues = Math.max(0, ...angle.facets.map((facet) => countCues(facet, text)))
  return Math.min(1, 0.45 * cues + (isOwnSection || isUnderFacet(passage, angle) ? 0.35 : 0))
}

export function isPassageOnTopic(passage: Passage, { wanted, enough, subject }: Angle): boolean {
  const texts = [
    [passage.text, 1],
    [above(passage), 1],
  ] as const
  const main = wanted.filter(({ weight }) => weight === topicWeight)
  // An aspect's own words can make up the coverage, but never for the thing that it is an aspect of.
  if (subject.size > 0 && main.length > 0 && coverage(main, ...texts) === 0) return false
  // A "black start" is little reason to think that a passage is on black holes.
  const rest = wanted.filter(({ after, weight }) => weight >= 1 && after !== undefined && after === main[0]?.concept)
  const isHalfNamed =
    subject.size === 0 &&
    rest.length > 0 &&
    coverage(rest, ...texts) === 0 &&
    coverage(main, [passage.source.title, 1]) === 0
  return coverage(wanted, ...texts) >= enough + (isHalfNamed ? 0.1 : 0)
}

/** The first word of a compound tells "pumped hydro" from other hydro, and may go on in other words: "pumped storage". */
export function namesSubject(text: string, { subject, wanted }: Angle): boolean {
  const [first] = subject
  if (first === undefined) return true
  if (!concepts(text).has(first)) return false
  if (shareIn(subject, concepts(text)) > 0.5) return true
  const order = words(text).map(conceptOf)
  return order.some((concept, at) => concept === first && keyConcepts(wanted).includes(order[at + 1] ?? ''))
}

/** What an angle wants that a source's title does not already promise: "degrade", in a source on batteries. */
export function beyondTitle({ source }: Passage, { wanted }: Angle): Wanted {
  const titled = concepts(source.title)
  return wanted
    .filter(({ concept, weight }) => weight >= 1 && !titled.has(concept))
    .map(({ concept }) => ({ concept, weight: 1 }))
}

/** Whether a statement is about what an angle asks, and does not merely share a word with it. */
export function isOnTopic(claim: SourcedClaim, angle: Angle): boolean {
  const { passage } = claim
  if (!isPassageOnTopic(passage, angle)) return false
  const text = inFull(claim)
  // Under a heading made of the question's own words, a sentence may leave some of them to its neighbours.
  const heading = concepts(passage.heading?.split(' > ').at(-1) ?? '')
  const lent = heading.size > 0 && heading.isSubsetOf(new Set(keyConcepts(angle.wanted))) ? 0.5 : 0
  if (coverage(angle.wanted, [text, 1], [above(passage), 1], [passage.text, lent]) < angle.enough - 0.15) return false
  if (angle.facets.length > 0 && facetStrength(claim, angle) < 0.35) return false
  const rest = beyondTitle(passage, angle)
  const near = angle.facets.length > 0 ? passage.text : text
  if (rest.length > 0 && coverage(rest, [near, 1], [passage.heading ?? '', 1]) === 0) return false
  return namesSubject(text, angle) || namesSubject(above(passage), angle)
}
