import { type Context, countWords, type SourcedClaim, type Task } from '@scholar-swarm/sdk'
import { clausesOf } from '../question/clauses.ts'
import { countCues, type Facet, facetsIn, withoutFacets } from '../question/facets.ts'
import { coverage, type Wanted, wantedBy } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { findNames } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'
import { topicOfPassage } from './statements.ts'

/** One thing that a task asks about its subject. */
export type Angle = {
  question: string
  facets: Facet[]
  wanted: Wanted
  /** The words of the task's aspect that its question repeats. Evidence has to be about them. */
  subject: ReadonlySet<string>
  /** What the whole bounty is after, which tells between statements that fit the task equally. */
  setting: Wanted
}

export function anglesOf({ aspect, question }: Pick<Task, 'aspect' | 'question'>, context: Context): Angle[] {
  const setting = wantedBy(withoutFacets(context.question))
  const named = /[?？…]$/.test(aspect) || aspect === question ? [] : [...concepts(withoutFacets(aspect))]
  return clausesOf(question).map((clause) => {
    const rest = wantedBy(withoutFacets(clause))
    // In "What are the risks?" the facet is all there is to go by.
    const hasSubject = [...rest.values()].some((weight) => weight >= 1)
    const wanted = hasSubject ? rest : wantedBy(clause)
    const subject = new Set(named.filter((concept) => (wanted.get(concept) ?? 0) >= 1))
    return { question: clause, facets: facetsIn(clause), wanted, subject, setting }
  })
}

/** How plainly a statement speaks of an angle's facets, from 0 to 1. */
export function facetStrength({ text, passage }: SourcedClaim, { facets }: Angle): number {
  const strength = (facet: Facet) =>
    Math.min(1, 0.4 * countCues(facet, text) + (countCues(facet, passage.heading ?? '') > 0 ? 0.35 : 0))
  return Math.max(0, ...facets.map(strength))
}

/** A short question must be matched whole. A long one has words that no single passage will have. */
function enoughCoverage({ wanted }: Angle): number {
  const weighty = [...wanted.values()].filter((weight) => weight >= 1).length
  return weighty <= 2 ? 0.75 : weighty <= 4 ? 0.6 : 0.5
}

export function isPassageOnTopic({ text, heading = '', source }: SourcedClaim['passage'], angle: Angle): boolean {
  return coverage(angle.wanted, [text, 1], [heading, 1], [source.title, 1]) >= enoughCoverage(angle)
}

/** Whether a statement is about what an angle asks, and does not merely share a word with it. */
export function isOnTopic(claim: SourcedClaim, angle: Angle): boolean {
  const { text, passage } = claim
  if (!isPassageOnTopic(passage, angle)) return false
  if (angle.facets.length > 0 && facetStrength(claim, angle) < 0.35) return false
  const above = `${passage.source.title} ${passage.heading ?? ''}`
  if (coverage(angle.wanted, [text, 1], [above, 1]) < enoughCoverage(angle) - 0.2) return false
  const [first] = angle.subject
  if (first === undefined) return true
  // The first word of a compound is the one that tells "pumped storage" from other storage.
  const near = concepts(text).union(concepts(above))
  return near.has(first) && shareIn(angle.subject, near) >= 0.5
}

const anecdote =
  /\b(?:announced|said|says|stated|reported|unveiled|launched|signed|proposed|demonstrated|according to)\b/i

/** How well a sentence would serve in a summary, from about -0.4 to 0.1: general, whole and of a readable length. */
function merit({ text, quote, passage }: SourcedClaim, angle: Angle): number {
  const length = countWords(text)
  const at = passage.text.indexOf(quote)
  const strangers = findNames(text).filter(
    (name) => /\p{Ll}/u.test(name.text) && !concepts(name.text).intersection(angle.setting).size,
  )
  const wantsHistory = angle.facets.some(({ search }) => search.startsWith('history'))
  return (
    (at === 0 || passage.text[at - 1] === '\n' ? 0.04 : 0) +
    (passage.heading === undefined && passage.index < 5 ? 0.05 : 0) -
    Math.min(0.15, Math.max(0, length - 34) * 0.005 + Math.max(0, 11 - length) * 0.025) -
    (wantsHistory ? 0 : Math.min(0.12, 0.04 * strangers.length)) -
    (!wantsHistory && /\b1[5-9]\d\ds?\b|\bhistory\b/i.test(`${text} ${passage.heading}`) ? 0.1 : 0) -
    (anecdote.test(text) ? 0.05 : 0) -
    (/^(?:If|When|Once|In the case)\b/.test(text) ? 0.03 : 0)
  )
}

/** How well a statement serves an angle, going by its words: about 1 at best. */
export function topicalScore(claim: SourcedClaim, angle: Angle): number {
  const { text, passage } = claim
  const { heading = '', source } = passage
  const cover = coverage(angle.wanted, [text, 1], [heading, 0.7], [source.title, 0.6], [passage.text, 0.25])
  // A section or a source that is given over to the subject says more of it than one that mentions it in passing.
  const devoted = Math.max(
    coverage(angle.wanted, [topicOfPassage(passage), 1], [heading, 0.8], [source.title, 0.8]),
    shareIn(angle.subject, concepts(topicOfPassage(passage))),
  )
  const opening = text.split(' ', 8).join(' ')
  const leads =
    angle.subject.size > 0 ? shareIn(angle.subject, concepts(opening)) : coverage(angle.wanted, [opening, 1])
  const setting = coverage(angle.setting, [text, 1], [passage.text, 0.4])
  const facet = angle.facets.length > 0 ? facetStrength(claim, angle) : cover
  return 0.3 * cover + 0.28 * facet + 0.17 * devoted + 0.1 * leads + 0.15 * setting + merit(claim, angle)
}
