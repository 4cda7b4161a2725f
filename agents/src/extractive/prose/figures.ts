// The ways in which a figure in the right sentence is still not the one that was asked for.
import { findAmounts } from '@scholar-swarm/sdk'
import { namesOf } from '../../evidence/scope.ts'
import { findPeriods, fitsPeriod, withoutPeriods } from '../../text/periods.ts'
import { undated } from '../../text/quantities.ts'
import { lacking, type Word, wordsOf } from '../../text/words.ts'
import type { Evidence } from './evidence.ts'
import type { Inquiry } from './inquiry.ts'

/** How many words apart the two halves of a term may stand. */
const widestTerm = 8

/** The content word that stands right before another, with nothing but a space or a hyphen between. */
function modifierOf({ key }: Word, text: string): Word[] {
  const words = wordsOf(text)
  return words.filter(
    (word, at) =>
      words[at + 1]?.key === key &&
      new RegExp(`${RegExp.escape(word.text)}[ -]${RegExp.escape(words[at + 1]?.text ?? '')}`).test(text),
  )
}

function figuresIn(sentence: string, answer: string) {
  const dates = findPeriods(sentence)
  const from = sentence.indexOf(answer)
  const amounts = undated(findAmounts(sentence), sentence)
  const own = amounts.find(({ start }) => from <= start && start < from + answer.length)
  return { dates, own, alike: amounts.filter(({ unit }) => unit === own?.unit), to: from + answer.length }
}

function hasRivalFigure(sentence: string, answer: string): boolean {
  const { own, alike, dates, to } = figuresIn(
    sentence.replace(/\([^)]*\)/g, (aside) => (aside.includes(answer) ? aside : '')),
    answer,
  )
  return (
    own !== undefined &&
    alike.filter(({ start }) => start < own.start || start >= to).length >= Math.max(1, dates.length)
  )
}

/** Whether a sentence has both words of a term such as "total assets", but far apart. */
function isScattered(sentence: string, question: string): boolean {
  const given = wordsOf(sentence)
  const placesOf = ({ key }: Word) => given.flatMap((word, at) => (word.key === key ? at : []))
  return wordsOf(withoutPeriods(question)).some((word) =>
    modifierOf(word, question).some((modifier) => {
      const gaps = placesOf(modifier).flatMap((first) => placesOf(word).map((second) => Math.abs(second - first)))
      return !modifier.isExact && !word.isExact && gaps.length > 0 && Math.min(...gaps) > widestTerm
    }),
  )
}

/** Whether a sentence goes on to narrow the question's last word, as "expense related to these positions" does. */
function isNarrowedAfter(sentence: string, { question, words }: Inquiry): boolean {
  const last = words.findLast(({ isExact }) => !isExact)
  const narrowing =
    /(\w+) (?:and \w+ )?(?:relat(?:ed|ing) to|associated with|attributable to|on|from|under) ((?:\p{L}+ ?){1,2})/gu
  return [...sentence.matchAll(narrowing)].some(
    ([, head = '', rest = '']) => wordsOf(head)[0]?.key === last?.key && lacking(wordsOf(rest), question).length > 0,
  )
}

/** Where a sentence gives figures for several periods, they pair off in order, or else each goes with the nearest. */
function isForOtherPeriod(sentence: string, answer: string, [asked, another]: readonly string[]): boolean {
  const { dates, own, alike, to } = figuresIn(sentence, answer)
  if (!asked || another || !own) return false
  // A bracket with a period and a figure of its own is that period's: "$200 (2018: $169)".
  const isInAside = [...sentence.matchAll(/\([^()]*\)/g)].some(({ 0: aside, index }) => {
    const isInside = ({ start }: { start: number }) => index < start && start < index + aside.length
    return (
      !isInside(own) && alike.some(isInside) && dates.some((date) => isInside(date) && fitsPeriod(asked, date.period))
    )
  })
  if (isInAside) return true
  if (new Set(dates.map(({ period }) => period)).size < 2) return false
  if (alike.length === dates.length && alike.some(({ start }) => own.start < start && start < to)) return true
  const distance = ({ start, end }: { start: number; end: number }) => Math.max(start - own.end, own.start - end)
  const date =
    alike.length === dates.length ? dates[alike.indexOf(own)] : dates.toSorted((a, b) => distance(a) - distance(b))[0]
  return !fitsPeriod(asked, date?.period ?? '')
}

/**
 * Whether a sentence's figure or reason is for another period, or for another kind of the thing asked about: "wind capacity" for
 * "solar capacity", or one division's revenue for the company's.
 */
export function measuresOther({ sentences, missing }: Evidence, answer: string, inquiry: Inquiry): boolean {
  const { question, words, periods } = inquiry
  const [main] = sentences
  if (!main) return false
  if (main.passage.source.period && /^what (?:was|were)\b/i.test(question) && isNarrowedAfter(main.text, inquiry))
    return true
  if (isForOtherPeriod(main.text, answer, periods) || isScattered(main.text, question)) return true
  // Among several figures of one sort, only the question's own words can tell which is meant.
  if (missing.length > 0 && hasRivalFigure(main.text, answer)) return true
  const said = [...sentences.map(({ text }) => text), main.passage.heading]
  return words.some((word) => {
    const theirs = modifierOf(word, main.text)
    const mentions = wordsOf(main.text).filter(({ key }) => key === word.key).length
    if (
      theirs.length === 0 ||
      theirs.length < mentions ||
      lacking(theirs, question, answer, namesOf(main.passage.source)).length < theirs.length
    )
      return false
    const isName = (each: Word) =>
      each.isExact && !/^\d/.test(each.key) && lacking([each], question, namesOf(main.passage.source)).length > 0
    const isNarrowed =
      main.passage.source.subject !== undefined &&
      !word.isExact &&
      theirs.every((each) => isName(each) || modifierOf(each, main.text).some(isName))
    return isNarrowed || lacking(modifierOf(word, question), ...said, main.passage.source.subject).length > 0
  })
}
