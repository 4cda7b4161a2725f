// The sentences that an answer rests on. They must have the question's names and codes, and be for its period.
import { opensWithPronoun, withSubjectNamed } from '../../evidence/references.ts'
import { namesOf, whoseIs } from '../../evidence/scope.ts'
import type { Statement } from '../../evidence/statements.ts'
import { findNames } from '../../text/names.ts'
import { fitsPeriod, periodsIn, writePeriod, yearOf } from '../../text/periods.ts'
import { measuresIn } from '../../text/quantities.ts'
import { inFull } from '../../text/rosters.ts'
import { coveredBy, lacking, type Word, wordsOf } from '../../text/words.ts'
import { type Inquiry, labelsOf, sentencesOf } from './inquiry.ts'

export type Evidence = {
  /** The sentence that holds the answer, and then those that tie it to the question. */
  sentences: Statement[]
  /** The first of them, with a name in place of an opening "it" or "the bridge". */
  said: string
  /** The same as one text, behind whatever of their titles and headings the question needs. */
  premise: string
  /** The question's words that none of that has. */
  missing: Word[]
}

const maxSentences = 3
export const pointsBack =
  /^(?:(?:\S+ ){0,2}|(?:In|On|At|By|After|Since) [^,]+, )(?:its?|they|their|s?he|his|her|this|these|those|such)\b/i

/** "Turks" and "Turkish" are one name. */
const isKin = ({ key }: Word, text: string) =>
  /^\p{L}{4}/u.test(key) && wordsOf(text).some((word) => word.isExact && word.key.startsWith(key.slice(0, 5)))

export const missingNames = (words: readonly Word[], ...texts: string[]) =>
  lacking(words, ...texts).filter((word) => word.isExact && !texts.some((text) => isKin(word, text)))

const isInLine = (earlier: string, { passage, quote }: Statement) =>
  !passage.text.slice(passage.text.indexOf(earlier), passage.text.indexOf(quote)).includes('\n')

/**
 * Whether another sentence of a passage can be taken to speak of the same thing as the main one. One with names or
 * figures of its own must be an opening or a title, share a name with it, or be of its paragraph. What comes
 * later lends a name only by pointing back.
 */
function isTied(other: Statement, main: Statement, all: readonly Statement[], wanted: readonly Word[]): boolean {
  const names = wordsOf(
    findNames(`So ${main.text}`)
      .map(({ text }) => text)
      .join(' '),
  )
  const isTitle = !/[.!?]\W*$/.test(other.quote) && all.indexOf(other) < all.indexOf(main)
  if (other === all[0] || isTitle || lacking(names, other.text).length < names.length) return true
  if (findNames(other.text).length + measuresIn(other.text).length === 0) return true
  if (all.indexOf(other) < all.indexOf(main)) return isInLine(other.quote, main)
  const lendsName = [...coveredBy(wanted, wordsOf(other.text))].some(({ isExact }) => isExact)
  return isInLine(main.quote, other) && (!lendsName || other.adrift || pointsBack.test(other.quote))
}

/** Whose a passage is and what it stands under, as far as those have words that are still wanted. */
function labelFor(sentences: readonly Statement[], wanted: readonly Word[], { question }: Inquiry): string {
  const [first] = sentences
  if (!first) return ''
  const named = [...coveredBy(wanted, wordsOf(namesOf(first.passage.source)))]
  const speaksAsOne = first.adrift || sentences.some(({ text }) => /\b(?:we|our|the company)\b/i.test(text))
  const inner = first.passage.heading?.split(' > ').filter((each) => lacking(wanted, each).length < wanted.length) ?? []
  // The contract of a paper on catering is "the catering contract".
  const describes = ({ text }: Word) => {
    const noun = new RegExp(`\\bthe ${RegExp.escape(text)} (\\p{L}+)`, 'iu').exec(question)?.[1]
    return noun && first.text.toLowerCase().includes(`the ${noun}`)
  }
  const labels = [
    ...(named.some((word) => word.isExact || speaksAsOne || describes(word)) ? [whoseIs(first.passage)] : []),
    ...inner,
  ]
  return labels.length > 0 ? `${labels.join(', ')}: ` : ''
}

/** The period that a source gives to a sentence with none of its own, or `undefined` if the question's is not borne out. */
function datingOf(sentences: readonly Statement[], { periods }: Inquiry): string | undefined {
  const [main] = sentences
  const stated = periodsIn(
    sentences.map(({ text, passage }) => `${text} ${passage.heading ?? ''} ${passage.source.title}`).join(' '),
  )
  const open = periods.filter((period) => !stated.some((each) => fitsPeriod(period, each) || period === yearOf(each)))
  const [first] = open
  const own = periodsIn(main?.text ?? '')
  if (!first || !main) return own.length === 0 && periods[0] ? `In ${writePeriod(periods[0])}, ` : ''
  const { period, effectiveFrom, publishedAt } = main.passage.source
  const isDated = effectiveFrom !== undefined || fitsPeriod(first, period ?? publishedAt ?? 'none')
  return open.length === 1 && own.length === 0 && isDated ? `In ${writePeriod(first)}, ` : undefined
}

/**
 * A sentence with what it needs to speak to the question: the one before it, others of its passage that have more of the
 * question's words, and a `link` from another passage. `undefined` where a name, a code or the period is not borne out.
 */
export function evidenceFor(main: Statement, inquiry: Inquiry, link?: Statement): Evidence | undefined {
  const all = sentencesOf(main.passage)
  const at = all.indexOf(main)
  const chosen = [main, ...(link ? [link] : [])]
  const left = () => lacking(inquiry.words, ...chosen.map(({ text }) => inFull(text)))
  const previous = all[at - 1]
  const isSameLine = previous && isInLine(previous.quote, main)
  if (main.adrift && isSameLine && pointsBack.test(main.text)) chosen.push(previous)
  while (chosen.length < maxSentences + Number(Boolean(link))) {
    const wanted = lacking(left(), labelsOf(main.passage))
    const gain = (each: Statement) =>
      [...coveredBy(wanted, wordsOf(each.text))].reduce((sum, word) => sum + (word.isExact ? 2 : 1), 0) -
      Math.abs(all.indexOf(each) - at) / 100
    const [next] = all
      .filter((each) => !chosen.includes(each) && gain(each) > 0 && isTied(each, main, all, wanted))
      .sort((a, b) => gain(b) - gain(a))
    if (!next || (wanted.length > 2 && gain(next) < 1 && all.indexOf(next) !== at - 1)) break
    chosen.push(next)
  }
  const texts = chosen.flatMap(({ text, passage }) => [text, labelsOf(passage)])
  // A code belongs to its own sentence: the next one may be about the next code.
  const codes = inquiry.words.filter(({ key }) => /^\p{L}+\d/u.test(key))
  const dating = datingOf(chosen, inquiry)
  if (missingNames(inquiry.words, ...texts).length > 0 || dating === undefined) return undefined
  if (!link && lacking(codes, main.text, labelsOf(main.passage), main.adrift ? previous?.text : '').length > 0)
    return undefined

  // An "it" is what the sentences just before it are about, and not whatever its passage names.
  const antecedent = all.findLastIndex((each, place) => place < at && !opensWithPronoun(each.text))
  const run = all.slice(Math.max(0, antecedent), at + 1).map(({ text }) => text)
  const around = [...run, labelsOf(main.passage), all[0]?.text ?? '']
  if (!link && opensWithPronoun(main.text) && missingNames(inquiry.words, ...around).length > 0) return undefined

  const before = all.slice(0, at).flatMap(({ quote, text }) => (isInLine(quote, main) ? text : []))
  const said = withSubjectNamed(inFull(main.text), before)
  const paragraphs = [...(link ? [[link]] : []), all.filter((each) => chosen.includes(each))].map(
    (sentences) =>
      labelFor(sentences, left(), inquiry) +
      sentences.map((each) => (each === main ? said : inFull(each.text))).join(' '),
  )
  const stated = opensWithPronoun(main.text) && said !== main.text ? { ...main, text: said, adrift: false } : main
  const missing = lacking(inquiry.words, ...texts, inFull(main.text))
  return { sentences: chosen.with(0, stated), said, premise: dating + paragraphs.join(' '), missing }
}
