// The ways in which a figure in the right sentence is still not the one that was asked for.
import { findAmounts } from '@scholar-swarm/sdk'
import { namesOf } from '../../evidence/scope.ts'
import { soughtBy } from '../../question/restate.ts'
import { findPeriods, fitsPeriod, withoutPeriods } from '../../text/periods.ts'
import { undated } from '../../text/quantities.ts'
import { lacking, type Word, wordsOf } from '../../text/words.ts'
import { type Evidence, pointsBack } from './evidence.ts'
import { type Inquiry, labelsOf, sentencesOf } from './inquiry.ts'
import { isSameAnswer } from './rivals.ts'
import { sortOf, thingsIn } from './sorts.ts'

/** How many words apart the two halves of a term may stand. */
const widestTerm = 8
const narrowing =
  /^ (?:and \w+ )?(?:relat(?:ed|ing) to|associated with|attributable to|on|from|under) ((?:\p{L}+ ?){1,2})/u

/** Each place where a text has a word, with the content word that stands right before it and what follows. */
function usesOf({ key }: Word, text: string): { at: number; modifier?: Word; rest: string }[] {
  let end = 0
  return wordsOf(text).flatMap((word, at, all) => {
    const start = Math.max(end, text.indexOf(word.text, end))
    const modifier = /^[ -]$/.test(text.slice(end, start)) ? all[at - 1] : undefined
    end = start + word.text.length
    return word.key === key ? { at, modifier, rest: text.slice(end) } : []
  })
}

/**
 * Whether a sentence has a word of the question only as another kind of the thing: with another word in front ("wind
 * capacity" for "solar capacity"), far from its own, or in a company's report narrowed to one division or purpose.
 */
function isOtherKind(word: Word, { sentences }: Evidence, answer: string, { question, words }: Inquiry): boolean {
  const { text = '', passage } = sentences[0] ?? {}
  const [uses, [{ modifier: wanted } = {}]] = [usesOf(word, text), usesOf(word, withoutPeriods(question))]
  if (!passage || uses.length === 0) return false
  const { source, heading } = passage
  const isNew = (some: readonly Word[]) => lacking(some, question, answer, namesOf(source)).length > 0
  const isName = (each?: Word) => each?.isExact && !/^\d/.test(each.key) && isNew([each])
  const places = wanted && !wanted.isExact && !word.isExact ? usesOf(wanted, text) : []
  if (places.length > 0 && places.every(({ at }) => uses.every((use) => Math.abs(use.at - at) > widestTerm)))
    return true
  const isMeasure =
    source.period && /^what (?:was|were)\b/i.test(question) && word === words.findLast(({ isExact }) => !isExact)
  if (isMeasure && uses.some(({ rest }) => lacking(wordsOf(narrowing.exec(rest)?.[1] ?? ''), question).length > 0))
    return true
  const lacksOwn =
    wanted && lacking([wanted], ...sentences.map((each) => each.text), heading, source.subject).length > 0
  return uses.every(({ modifier }) => {
    if (!modifier || !isNew([modifier])) return false
    return (
      lacksOwn ||
      (source.subject &&
        !word.isExact &&
        (isName(modifier) || usesOf(modifier, text).some((use) => isName(use.modifier))))
    )
  })
}

/** Whether a figure is one of several of its sort, and it is not sure to be the one for the period or the thing that was asked. */
function isOtherFigure(
  sentence: string,
  answer: string,
  isReworded: boolean,
  [asked, another]: readonly string[],
): boolean {
  // A bracket with a figure of its own speaks for itself: "$200 (2018: $169)".
  const asides = (sentence.match(/\([^()]*\)/g) ?? []).filter(
    (each) => !each.includes(answer) && undated(findAmounts(each), each).length > 0,
  )
  const text = asides.reduce((rest, aside) => rest.replace(aside, ''), sentence)
  const [dates, amounts, from] = [findPeriods(text), undated(findAmounts(text), text), text.indexOf(answer)]
  const [own, second] = amounts.filter(({ start }) => from <= start && start < from + answer.length)
  const alike = amounts.filter(({ unit }) => unit === own?.unit)
  if (!own) return false
  // Only the question's own words can tell which of several is meant.
  if (isReworded && alike.length - (second ? 2 : 1) >= Math.max(1, dates.length)) return true
  if (!asked || another) return false
  if (asides.some((aside) => findPeriods(aside).some(({ period }) => fitsPeriod(asked, period)))) return true
  if (new Set(dates.map(({ period }) => period)).size < 2) return false
  // Figures for several periods pair off in order, or else each goes with the nearest.
  const distance = ({ start, end }: { start: number; end: number }) => Math.max(start - own.end, own.start - end)
  const isPaired = alike.length === dates.length
  const date = isPaired ? dates[alike.indexOf(own)] : dates.toSorted((a, b) => distance(a) - distance(b))[0]
  return (isPaired && second !== undefined) || !fitsPeriod(asked, date?.period ?? '')
}

/** Whether a word of the question that a figure's sentence lacks goes with a figure of the same sort in another. */
function isClaimedElsewhere(
  { sentences: [main], said }: Evidence,
  answer: string,
  { words, question }: Inquiry,
): boolean {
  const sort = sortOf(answer)
  if (!main || sort === 'date' || sort === 'name') return false
  // "Another employs 310." takes what it counts from the sentence before.
  const counted = new RegExp(`${RegExp.escape(answer)}[.,;]`).test(main.text) ? soughtBy(question) : ''
  const unsaid = lacking(words, said, counted, labelsOf(main.passage)).filter(({ isExact }) => !isExact)
  // "It had 40 in 2020" leans on the sentence before for what it counts.
  if (pointsBack.test(main.text) || /\bthat (?:number|figure|share)\b/i.test(main.text)) return false
  return sentencesOf(main.passage).some(
    ({ text }) =>
      lacking(unsaid, text).length < unsaid.length &&
      thingsIn(text, sort).some((each) => !isSameAnswer(each.text, answer)),
  )
}

/** In "35 guests have replied" the figure has a verb of its own, and does not say how many came. */
function countsOtherDeed({ sentences: [main], missing }: Evidence, answer: string, question: string): boolean {
  const after = main?.text.slice(main.text.indexOf(answer) + answer.length) ?? ''
  const verb = /^(?: \p{Ll}+)? (?:ha(?:ve|s|d) |were |was )?(\p{Ll}{2,}ed)\b/u.exec(after)?.[1]
  const isDeedMissing = missing.some(({ text }) => text.endsWith('ed') || /\bdid\b/.test(question))
  return /^how many\b/i.test(question) && isDeedMissing && lacking(wordsOf(verb ?? ''), question).length > 0
}

const comparative =
  /\b(?:more|less|fewer|extra|\w+er than|(?:soon|earli|lat|high|low|long|short)er|differ\w*|by how)\b/i

/** "A week sooner than" and "$40 more than" tell of a difference, and not of the thing itself. */
function isDifference(sentence: string, answer: string, question: string): boolean {
  const after = sentence.slice(sentence.indexOf(answer) + answer.length)
  return /^ (?:more|less|fewer|\w+(?<!rath|oth)er) than\b/.test(after) && !comparative.test(question)
}

/** Whether a figure, or what a company's report gives as a cause or a result, is for something other than was asked. */
export function measuresOther(evidence: Evidence, answer: string, inquiry: Inquiry): boolean {
  const [main] = evidence.sentences
  const isOfFirm = main?.passage.source.subject && /^(?:why|what (?:was|were))\b/i.test(inquiry.question)
  if (main && isDifference(main.text, answer, inquiry.question)) return true
  if (isClaimedElsewhere(evidence, answer, inquiry) || countsOtherDeed(evidence, answer, inquiry.question)) return true
  if (!main || !(isOfFirm || /\d/.test(answer))) return false
  return (
    isOtherFigure(main.text, answer, evidence.missing.length > 0, inquiry.periods) ||
    inquiry.words.some((word) => isOtherKind(word, evidence, answer, inquiry))
  )
}
