import { countWords, type Passage, type SourcedClaim } from '@scholar-swarm/sdk'
import { asksForDefinition, countCues, history, mannerFit } from '../question/facets.ts'
import { coverage, keyConcepts } from '../question/wanted.ts'
import { conceptOf, concepts } from '../text/concepts.ts'
import { bareTitle } from '../text/names.ts'
import { shareIn, words } from '../text/terms.ts'
import { type Angle, above, beyondTitle, facetStrength, inFull, isUnderFacet } from './angles.ts'
import { firstCell, topicOfPassage } from './statements.ts'

/** Whether a source's title names nothing that an angle does not ask about. */
export function isSourceWithin({ source }: Passage, { wanted }: Angle): boolean {
  const title = concepts(bareTitle(source.title))
  return title.size > 0 && title.isSubsetOf(new Set(keyConcepts(wanted)))
}

/** Whether an angle asks no more than what a source's title names, as "What is a smart grid?" does. */
export function isSourceOn(passage: Passage, angle: Angle): boolean {
  return angle.facets.length === 0 && isSourceWithin(passage, angle) && beyondTitle(passage, angle).length === 0
}

/** Whether a passage stands under a heading that names an angle's subject. */
function isUnderSubject({ heading = '' }: Passage, { subject }: Angle): boolean {
  return heading
    .split(' > ')
    .some(
      (each) =>
        shareIn(subject, concepts(each)) > 0.3 &&
        concepts(each).size > 0 &&
        shareIn(concepts(each), subject) >= 0.5 &&
        concepts(each).has([...subject][0] ?? ''),
    )
}

/** Whether a source is on a special case of what was asked: "Concentrated solar power", for solar power. */
function isOnVariant({ source }: Passage, { question }: Angle): boolean {
  const title = concepts(bareTitle(source.title))
  const [first = ''] = title
  return title.size > 2 && !concepts(question).has(first) && shareIn(title, concepts(question)) > 0.6
}

/** How far a passage's section is given over to an angle, from 0 to 1. That tells more than a mention in passing. */
export function devotion(passage: Passage, angle: Angle): number {
  const own = topicOfPassage(passage)
  const asked = new Set(angle.wanted.map(({ concept }) => concept))
  const headed = isUnderFacet(passage, angle) || isUnderSubject(passage, angle)
  const onSubject = Math.max(coverage(angle.wanted, [above(passage), 1]), isUnderSubject(passage, angle) ? 0.9 : 0)
  // A heading or title that adds words of its own narrows the subject to something that was not asked.
  return (
    onSubject * (0.4 + 0.6 * (headed ? 1 : shareIn(concepts(own), asked))) * (isOnVariant(passage, angle) ? 0.3 : 1)
  )
}

const anecdote =
  /\b(?:announced|said|says|stated|unveiled|launched|signed|proposed|demonstrated|pilot\w*|prototype|published|manufacturers|startup|In a study|project indicated|plans? to)\b/i
const measure = /\d ?(?:%|percent|[kMGT]Wh?\b|times|years|cycles|hours)|[$€£]\d|\d (?:USD|EUR)/
const summary = /\b(?:abstract|summary|conclusions?|overview|key findings)$/i
export const isDefinition = (text: string) =>
  /\b(?:is|are) (?:an?|the) (?:collection|set|practice|process|term|name|capture|study|conversion) (?:of|for)\b|^An? (?:[\w-]+ ){1,3}(?:\([^)]*\) )?is an? /.test(
    text,
  )
const aside = /^(?:If|When|Where|Once|In (?:the )?case|For \w+ \w+ purposes)\b|^[^:]{1,40}: \p{Ll}/u

/** Whether a sentence tells how things stood more than ten years ago, in a year that was not asked about. */
function isStale(text: string, { question, year }: Angle): boolean {
  const years = text.match(/\b(?:19|20)\d\d\b/g) ?? []
  return years.length > 0 && years.every((each) => Number(each) < year - 10 && !question.includes(each))
}

/** How well a sentence would serve in a summary, from about -0.4 to 0.15: general, informative and easy to read. */
function merit({ text, quote, passage }: SourcedClaim, angle: Angle): number {
  const length = countWords(text)
  const at = passage.text.indexOf(quote)
  const asked = concepts(angle.question)
  const news = concepts(text).difference(asked).size
  const strangers = text
    .match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*/gu)
    ?.filter((name) => concepts(name).isDisjointFrom(asked))
  const isStory = angle.facets.includes(history)
  const asksHow = /\bhow .* works?\b/i.test(angle.question)
  const isOld =
    /\b1[5-9]\d\ds?\b|\d BCE?\b/.test(text) || /\b(?:history|origins|etymology)\b/i.test(passage.heading ?? '')
  return (
    (at === 0 || passage.text[at - 1] === '\n' ? 0.03 : 0) +
    ((passage.heading === undefined ? passage.index < 6 : summary.test(passage.heading)) ? 0.06 : 0) +
    (measure.test(text) && angle.facets.length > 0 ? 0.05 : 0) +
    (angle.leanings.some((facet) => countCues(facet, text) >= 1) ? 0.14 : 0) +
    0.18 * mannerFit(angle.question, text) -
    Math.min(0.2, Math.max(0, length - 36) * 0.005) -
    Math.max(0, 6 - news) * 0.05 -
    (isStory ? 0 : Math.min(0.16, 0.08 * (strangers?.length ?? 0)) + (isOld ? 0.15 : 0)) -
    (!isStory && isStale(text, angle) ? 0.06 : 0) -
    Math.min(0.2, 0.04 * (text.match(/[=∈∀∃⊆≤≥→§]|et al\./g)?.length ?? 0)) -
    (isDefinition(text) && !asksForDefinition.test(angle.question) && !asksHow ? 0.14 : 0) -
    (asksHow && /\d/.test(text) ? 0.08 : 0) -
    (anecdote.test(text) ? 0.18 : 0) -
    (aside.test(text) || / also /.test(text.slice(0, 60)) ? 0.07 : 0)
  )
}

/** Whether what is asked about is what the sentence is about, and not what it is compared with or listed among. */
export function prominence(claim: SourcedClaim, { subject, wanted }: Angle): number {
  const text = inFull(claim)
  const within = (part: string) => (subject.size > 0 ? shareIn(subject, concepts(part)) : coverage(wanted, [part, 1]))
  const own = text.replace(/\b(?:than|unlike|compared (?:to|with)|such as|including|instead of|without) [^.;]*/gi, '')
  if (within(text) === 0) return coverage(wanted, [text, 1]) >= 0.6 ? 0.2 : -0.3
  const [opening = ''] = own
    .split(' ', 7)
    .join(' ')
    .split(/ (?:is|are|was|were) /)
  return 0.6 * within(opening) + 0.4 * within(own) - (within(own) === 0 ? 0.6 : 0)
}

const alreadyChecked = new WeakMap<Angle, Map<Passage, number>>()

/** The share of an angle's phrases whose words a passage never has side by side: "stored" there, "energy" elsewhere. */
function brokenPhrases(passage: Passage, angle: Angle): number {
  const phrases = angle.wanted.filter(
    ({ after, weight }) => after && weight >= 1 && !concepts(passage.source.title).has(after),
  )
  const checked = alreadyChecked.get(angle) ?? new Map<Passage, number>()
  alreadyChecked.set(angle, checked)
  let share = checked.get(passage)
  if (share === undefined) {
    const order = phrases.length > 0 ? words(`${above(passage)} ${passage.text}`).map(conceptOf) : []
    const broken = phrases.filter(
      ({ concept, after = '' }) =>
        !order.some((each, at) => each === concept && order.slice(Math.max(0, at - 2), at + 3).includes(after)),
    )
    share = broken.length / Math.max(1, phrases.length)
    checked.set(passage, share)
  }
  return share
}

/** How well a statement serves an angle, going by its words: about 1 at best. */
export function topicalScore(claim: SourcedClaim, angle: Angle): number {
  const { text, passage } = claim
  const cover = coverage(angle.wanted, [inFull(claim), 1], [above(passage), 0.6], [passage.text, 0.3])
  const rest = beyondTitle(passage, angle)
  const onPoint = rest.length > 0 ? coverage(rest, [inFull(claim), 1], [passage.heading ?? '', 0.55]) : cover
  const setting = coverage(angle.setting, [text, 1], [passage.text, 0.7])
  const cell = firstCell(claim.quote)
  const isOtherRow = cell !== undefined && coverage(angle.wanted, [cell, 1]) < 0.4
  const defines =
    !/^why|driv|caus/i.test(angle.question) &&
    passage.index === 0 &&
    passage.text.startsWith(claim.quote) &&
    isSourceOn(passage, angle)
  return (
    0.25 * cover +
    0.3 * (angle.facets.length > 0 ? facetStrength(claim, angle) : onPoint) +
    0.27 * devotion(passage, angle) +
    (angle.subject.size > 0 ? 0.25 : 0.17) * prominence(claim, angle) +
    0.2 * Math.sqrt(setting) +
    (defines ? 0.2 : 0) -
    (isOnVariant(passage, angle) ? 0.25 : 0) -
    (isOtherRow ? 0.55 : 0) -
    (angle.setting.length > 2 && setting === 0 ? 0.4 : 0.2) * brokenPhrases(passage, angle) +
    merit(claim, angle)
  )
}
