// Whether some sentences bear a statement out: they must cover the question, for its period, and entail the statement.
import { type Entailment, findAmounts, type Passage } from '@scholar-swarm/sdk'
import { attempt } from '../../chat/attempt.ts'
import { opensWithPronoun, withSubjectNamed } from '../../evidence/references.ts'
import { namesOf } from '../../evidence/scope.ts'
import type { Statement } from '../../evidence/statements.ts'
import { hasEnded, isMispaired, isQualified } from '../../text/limits.ts'
import { bareTitle } from '../../text/names.ts'
import { findPeriods, fitsPeriod, periodsIn, withoutPeriods, writePeriod, yearOf } from '../../text/periods.ts'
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
const pointsBack =
  /^(?:(?:\S+ ){0,2}|(?:In|On|At|By|After|Since) [^,]+, )(?:its?|they|their|s?he|his|her|this|these|those|such)\b/i

/** "Norway" and "Norwegian" are one name. */
const isKin = ({ key }: Word, text: string) =>
  /^\p{L}{5}/u.test(key) &&
  wordsOf(text).some((word) => word.isExact && word.key.length > 4 && word.key.slice(0, 5) === key.slice(0, 5))

export const missingNames = (words: readonly Word[], ...texts: string[]) =>
  lacking(words, ...texts).filter((word) => word.isExact && !texts.some((text) => isKin(word, text)))

const isInLine = (earlier: string, { passage, quote }: Statement) =>
  !passage.text.slice(passage.text.indexOf(earlier), passage.text.indexOf(quote)).includes('\n')

function labelFor(sentences: readonly Statement[], passage: Passage, wanted: readonly Word[]): string {
  const { source, heading = '' } = passage
  const speaksAsOne = sentences.some(({ text }) => /\b(?:we|our|the company)\b/i.test(text))
  const isNeeded =
    lacking(wanted, namesOf(source)).length < wanted.length &&
    (sentences[0]?.adrift ||
      speaksAsOne ||
      coveredBy(wanted, wordsOf(namesOf(source)))
        .values()
        .some(({ isExact }) => isExact))
  const inner = heading.split(' > ').filter((each) => lacking(wanted, each).length < wanted.length)
  return [isNeeded && (source.subject ?? bareTitle(source.title)), ...inner].filter(Boolean).join(', ')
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
  const left = () => lacking(inquiry.words, ...chosen.map(({ text }) => text))
  const previous = all[at - 1]
  const isSameLine = previous && isInLine(previous.quote, main)
  if (main.adrift && isSameLine && pointsBack.test(main.text)) chosen.push(previous)
  while (chosen.length < maxSentences + Number(Boolean(link))) {
    const wanted = lacking(left(), labelsOf(main.passage))
    const gain = (each: Statement) =>
      [...coveredBy(wanted, wordsOf(each.text))].reduce((sum, word) => sum + (word.isExact ? 2 : 1), 0) -
      Math.abs(all.indexOf(each) - at) / 100
    const [next] = all.filter((each) => !chosen.includes(each) && gain(each) > 0).sort((a, b) => gain(b) - gain(a))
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
  if (
    !link &&
    opensWithPronoun(main.text) &&
    missingNames(inquiry.words, ...run, labelsOf(main.passage), all[0]?.text ?? '').length > 0
  )
    return undefined

  const said = withSubjectNamed(
    main.text,
    all
      .slice(0, at)
      .filter(({ quote }) => isInLine(quote, main))
      .map(({ text }) => text),
  )
  const own = all.filter((each) => chosen.includes(each))
  const paragraphs = [...(link ? [[link]] : []), own].map((sentences) => {
    const label = labelFor(sentences, sentences[0]?.passage ?? main.passage, left())
    return `${label && `${label}: `}${sentences.map((each) => (each === main ? said : each.text)).join(' ')}`
  })
  const stated = opensWithPronoun(main.text) && said !== main.text ? { ...main, text: said, adrift: false } : main
  return {
    sentences: chosen.with(0, stated),
    said,
    premise: dating + paragraphs.join(' '),
    missing: lacking(inquiry.words, ...texts),
  }
}

/** The content word that stands right before another, with nothing but a space or a hyphen between. */
function modifierOf({ key }: Word, text: string): Word[] {
  const words = wordsOf(text)
  return words.filter(
    (word, at) =>
      words[at + 1]?.key === key &&
      new RegExp(`${RegExp.escape(word.text)}[ -]${RegExp.escape(words[at + 1]?.text ?? '')}`).test(text),
  )
}

/** Where a sentence gives figures for several periods, they pair off in order, or else each goes with the nearest. */
function isForOtherPeriod(sentence: string, answer: string, [asked, another]: readonly string[]): boolean {
  const dates = findPeriods(sentence)
  const from = sentence.indexOf(answer)
  const amounts = findAmounts(sentence).filter(
    ({ start }) => !dates.some((date) => date.start <= start && start < date.end),
  )
  const own = amounts.find(({ start }) => from <= start && start < from + answer.length)
  if (!asked || another || !own || new Set(dates.map(({ period }) => period)).size < 2) return false
  const alike = amounts.filter(({ unit }) => unit === own.unit)
  const distance = ({ start, end }: { start: number; end: number }) => Math.max(start - own.end, own.start - end)
  const date =
    alike.length === dates.length ? dates[alike.indexOf(own)] : dates.toSorted((a, b) => distance(a) - distance(b))[0]
  return !fitsPeriod(asked, date?.period ?? '')
}

/**
 * Whether a sentence's figure is for another period, or for another kind of the thing asked about: "wind capacity" for
 * "solar capacity", or one division's revenue for the company's.
 */
export function measuresOther({ sentences }: Evidence, answer: string, { question, words, periods }: Inquiry): boolean {
  const [main] = sentences
  if (!main) return false
  if (isForOtherPeriod(main.text, answer, periods)) return true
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
    const isNarrowed =
      main.passage.source.subject !== undefined &&
      !word.isExact &&
      theirs.every(({ isExact, key }) => isExact && !/^\d/.test(key))
    return isNarrowed || lacking(modifierOf(word, question), ...said, main.passage.source.subject).length > 0
  })
}

/** What is only planned, proposed or alleged is not yet so. */
const tentative =
  /\b(?:would|plan(?:s|ned)? to|is planned|propos(?:e[ds]?|ing)|expect(?:s|ed)|forecast|projected|claim(?:s|ed) that|alleged(?:ly)?|rumou?red)\b/i
const denial = /\b(?:not|no|never|cannot)\b|n['’]t\b/i
const unsettled =
  /\b(?:would|could|might|may|if|unless|whether|against|without|except|plan(?:s|ned)?|propos\w+|expect\w+|claim(?:s|ed)|alleg\w+|rumou?r\w*|reject\w+|den(?:y|ie[sd])|fail\w+|ban(?:s|ned)?)\b/gi
/** How many other words may stand between two of the statement's, in a sentence that says the same. */
const widestGap = 2

/** Where a clause has all of some words, close together and in order: the clause up to the last of them. */
function runOf(wanted: readonly Word[], clause: string, statement: string): string | undefined {
  const given = wordsOf(withoutPeriods(clause))
  let last = -1
  for (const word of wanted) {
    const at = given.findIndex((other, place) => place > last && other.key === word.key)
    if (at < 0 || (last >= 0 && at - last > widestGap + 1)) return undefined
    last = at
  }
  const run = clause.slice(0, clause.lastIndexOf(given[last]?.text ?? ''))
  // "Replacing coal with clean fuel" does not say that coal is clean fuel.
  const joints =
    withoutPeriods(run.slice(run.indexOf(given.find(({ key }) => key === wanted[0]?.key)?.text ?? ''))).match(
      /\b(?:with|for|to|from|by|than|into)\b/g,
    ) ?? []
  return joints.every((joint) => statement.includes(` ${joint} `)) ? run : undefined
}

/** With no model, one clause must have all of a statement's words that its labels lack, in its order and with no hedge. */
function byWords(statement: string, { sentences: [main], said, premise }: Evidence): Entailment {
  const nothing = { supports: 0, contradicts: 0 }
  const stated = periodsIn(premise)
  if (!main || !periodsIn(statement).every((period) => stated.some((each) => fitsPeriod(period, each)))) return nothing
  if (main.text.match(unsettled)?.some((word) => !statement.toLowerCase().includes(word.toLowerCase()))) return nothing
  const wanted = wordsOf(withoutPeriods(statement.replace(denial, ' ')))
  const own = wanted.filter(
    (word) => lacking([word], said).length === 0 || lacking([word], labelsOf(main.passage)).length > 0,
  )
  const plain = said
    .replace(/ ?\([^)]*\)|, which [^,]+,/g, '')
    .replace(/^(.+) (?:is|are|was|were) (\w+) by ([^,.]+)/, (passive, patient, verb, agent) =>
      / by /.test(statement) ? passive : `${agent} ${verb} ${patient}`,
    )
  const owned = / has /.test(statement) ? plain : plain.replace(/^(.+) ha[sd] an? (.+?) of /, '$2 $1 ')
  const clauses = /\b(?:and|but)\b|, /.test(statement) ? [owned] : owned.split(/[,;] |\b(?:and|but|while|whereas)\b/)
  const run =
    own.length + periodsIn(statement).length < 2
      ? undefined
      : clauses.map((clause) => runOf(own, clause, statement)).find((each) => each !== undefined)
  if (run === undefined) return nothing
  return denial.test(run) === denial.test(statement) ? { supports: 1, contradicts: 0 } : { supports: 0, contradicts: 1 }
}

/** What evidence makes of a statement. What has ended, or is denied for some, bears out nothing. */
export async function weigh(
  statement: string,
  evidence: Evidence,
  { desk, isPresent, question }: Inquiry,
): Promise<Entailment> {
  const main = evidence.sentences[0]?.text ?? ''
  const hedge = tentative.exec(main)
  const hedged =
    hedge &&
    wordsOf(statement)
      .slice(-1)
      .some((last) => lacking([last], main.slice(0, hedge.index)).length > 0)
  const isOnlyMooted = hedged && !tentative.test(question) && !/\b(?:will|plan|claim|estimat|target)/i.test(question)
  if (
    isOnlyMooted ||
    (isPresent && hasEnded(main, desk.today)) ||
    isQualified(statement, main) ||
    isMispaired(statement, main)
  )
    return { supports: 0, contradicts: 0 }
  const { result } = await attempt(desk, () =>
    desk.models.checker?.check([{ premise: evidence.premise, claim: statement }], desk),
  )
  return result?.[0] ?? byWords(statement, evidence)
}
