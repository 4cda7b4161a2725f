// Proposes the words that answer an open question, and keeps those that their evidence confirms.
import { findAmounts, type Passage, unitOfSign } from '@scholar-swarm/sdk'
import { attempt } from '../../chat/attempt.ts'
import { bestFirst } from '../../evidence/ranking.ts'
import { whoseIs } from '../../evidence/scope.ts'
import type { Statement } from '../../evidence/statements.ts'
import { expectedBy, restate, soughtBy } from '../../question/restate.ts'
import { openCondition } from '../../text/conditions.ts'
import { hasEnded } from '../../text/limits.ts'
import { asserted } from '../../text/mooted.ts'
import { bareTitle } from '../../text/names.ts'
import { findPeriods, withoutPeriods } from '../../text/periods.ts'
import { measuresIn, quantitiesIn } from '../../text/quantities.ts'
import type { Span } from '../../text/sentences.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import { weigh } from './confirm.ts'
import { type Evidence, evidenceFor } from './evidence.ts'
import { measuresOther } from './figures.ts'
import { coverOf, type Inquiry, labelsOf, sentencesOf } from './inquiry.ts'
import { canAnswer } from './messages.ts'
import { apartFrom, isOtherSort, thingsIn } from './sorts.ts'

/** A passage to read, its best sentence, and the sentence of another that ties it to the question if it needs one. */
export type Lead = { passage: Passage; best: Statement; link?: Statement; rank?: number }

type Candidate = { main: Statement; link?: Statement; text: string; sureness?: number }

/** `condition` is one on which the answer depends, and which the question does not speak of. */
export type Proposal = { text: string; condition?: string; evidence: Evidence; cover: number; score: number }

/** Below these, the reader, the ranker or the question's own words speak against an answer. */
const least = { sureness: 0.3, rank: 0.35, rewordedRank: 0.5, cover: 0.4, coverAndSureness: 1.2, unchosenCover: 0.75 }
/**
 * The entailment model accepts almost any phrase of the right sentence, so where the evidence has the question's words and
 * the reader is sure, it need only not object. Where a part is in other words, it alone can tell, and has to be sure.
 */
const leastSupport = { plain: 0.45, reworded: 0.9 }
const closeReadings = 2
/** How often one text is read, each time without an answer that has ended, was only mooted or has a condition. */
const maxReadings = 3

/** The models take any sentence on the matter for its reason, so it must say that it gives one. */
export const causal =
  /\b(?:because|since|due to|owing to|thanks to|so that|in order to|as a result|therefore|thus|hence|caus|reason|driv|result|reflect|attribut|explain|le[ad]+s? to)/i

const qualifier =
  /\b(?:only|up to|at (?:least|most)|(?:more|less|fewer) than|over|under|about|around|nearly|almost|approximately) $/i

/** A span with the whole of any number, word or phrase that it cuts into, and without loose punctuation. */
function completed({ start, end }: Omit<Span, 'text'>, sentence: string, { question }: Inquiry): string {
  const touched = findAmounts(sentence).filter((amount) => amount.start < end && start < amount.end)
  let from = Math.min(start, ...touched.map((each) => each.start))
  let to = Math.max(end, ...touched.map((each) => each.end))
  from -= qualifier.exec(sentence.slice(0, from))?.[0].length ?? 0
  to += /^(?:[\p{L}\p{N}]+|\(\S*\))?/u.exec(sentence.slice(to))?.[0].length ?? 0
  // "Adaptive" is half an answer where the sentence goes on "immune system", as the question does.
  for (const { 0: next } of sentence.slice(to).matchAll(/ \p{Ll}+(?<!ed)\b/guy)) {
    if (
      wordsOf(next).length === 0 ||
      !new RegExp(`${next}\\b`).test(question) ||
      !/\p{Ll}$/u.test(sentence.slice(0, to)) ||
      /^[\p{Lu}\d]/u.test(sentence.slice(start))
    )
      break
    to += next.length
  }
  const text = sentence.slice(from, to).replace(/^(?:\/s\/)?[\s,;:]+|[\s,;:]+$|(?<!\b\p{Lu}|Inc|Ltd|Co)\.$/gu, '')
  const count = (mark: string) => text.split(mark).length
  if (count('"') % 2 === 0) return text.replace(/^"|[.,]?"$/, '')
  return count('(') > count(')') ? (sentence[to] === ')' ? `${text})` : text.replace(/ ?\([^(]*$/, '')) : text
}

/** What the answering model picks from some sentences of a passage, read after the lead's link. */
async function byModel(
  { passage, link, best }: Lead,
  sentences: readonly Statement[],
  inquiry: Inquiry,
): Promise<Candidate[]> {
  const { desk, isPresent } = inquiry
  // Where the source as a whole gives the period, its sentences do not.
  const question = link || findPeriods(passage.text).length > 0 ? inquiry.question : withoutPeriods(inquiry.question)
  const lead = `${link ? `${bareTitle(link.passage.source.title)}: ${link.text}\n` : ''}${whoseIs(passage)}: `
  const all = lead + sentences.map(({ text }) => text).join(' ')
  const candidates: Candidate[] = []
  for (let text = all, tries = 0; tries < maxReadings; tries++) {
    const [span] = (await desk.models.answerer?.answer(question, [text], desk)) ?? []
    if (!span) break
    const holders = [...(link ? [link] : []), ...sentences].filter((each) => each.text.includes(span.text))
    const placeIn = (each: Statement) => span.start - all.lastIndexOf(each.text, span.start)
    const main = holders.find((each) => each.text.startsWith(span.text, placeIn(each))) ?? holders[0]
    if (!main) break
    const start = main.text.startsWith(span.text, placeIn(main)) ? placeIn(main) : main.text.indexOf(span.text)
    const answer = completed({ start, end: start + span.text.length }, main.text, inquiry)
    const stands =
      (!isPresent || !hasEnded(main.text, desk.today)) &&
      asserted(main.text, inquiry.question).includes(answer) &&
      canAnswer(main, inquiry)
    if (stands) candidates.push({ main, link: main === link ? best : link, text: answer, sureness: span.score })
    if (stands && !openCondition(main.text, inquiry.question, answer)) break
    // The sentence may still say what a later "it" is, so only its answer is struck out.
    text = stands
      ? text.replace(main.text, '…'.padEnd(main.text.length))
      : text.slice(0, span.start) + '…'.padEnd(span.text.length) + text.slice(span.end)
  }
  return candidates
}

/** A sentence offers each new thing of the right sort that it has, or else what follows the question's last word. */
function byWords(main: Statement, inquiry: Inquiry): Candidate[] {
  const expected = expectedBy(inquiry.question)
  const dates = thingsIn(main.text, 'date')
  const numbers = measuresIn(main.text).filter(apartFrom(dates))
  const names = thingsIn(main.text, 'name').filter(apartFrom(numbers))
  const spans = { date: dates, number: numbers, name: names, thing: [...numbers, ...names], reason: [] }[expected]
  const isPlace = ({ start }: Span) => /\b(?:in|at|on|near|to|from) (?:the )?$/i.test(main.text.slice(0, start))
  const fresh = spans
    .filter((span) => !/^where\b/i.test(inquiry.question) || isPlace(span))
    .map((span) => completed(span, main.text, inquiry))
    .filter((text) => lacking(wordsOf(text), inquiry.question).length > 0)
  const tail = new RegExp(
    `${RegExp.escape(inquiry.words.at(-1)?.text ?? '')}\\w* (?:is|are|was|were|of|means|because(?: of)?) ([^,;.]+)`,
    'i',
  ).exec(main.text)?.[1]
  const texts = fresh.length > 0 || !tail || expected === 'date' || expected === 'number' ? fresh : [tail]
  return texts.map((text) => ({ main, text }))
}

function fitsQuestion(text: string, { question }: Inquiry): boolean {
  if (isOtherSort(text, question)) return false
  // A count is no share or sum of money, unless that is what is counted.
  const isCount = /\bhow many\b/i.test(question) && !wordsOf(soughtBy(question)).some((word) => unitOfSign(word.text))
  if (isCount && findAmounts(text)[0]?.unit) return false
  if (expectedBy(question) === 'number' && /^how (?!often)/i.test(question) && quantitiesIn(text).length === 0)
    return false
  return lacking(wordsOf(text), question).length > 0 || /\bor\b/.test(question) || wordsOf(text).length === 0
}

/** The candidate as a proposal, if its evidence covers the question and entails the answer put back into it. */
async function confirm(
  { main, link, text, sureness }: Candidate,
  { rank = 1 }: Lead,
  inquiry: Inquiry,
): Promise<Proposal | undefined> {
  const { question, words, desk } = inquiry
  const evidence =
    text && fitsQuestion(text, inquiry) && canAnswer(main, inquiry) ? evidenceFor(main, inquiry, link) : undefined
  if (!evidence) return undefined
  // "Which country" is answered by a country's name, and need not be told that it is one.
  const needed = /\bhow\b/i.test(question) ? words : lacking(words, soughtBy(question))
  const missing = evidence.missing.filter((word) => needed.includes(word))
  const cover = 1 - missing.length / Math.max(1, words.length)
  const own = coverOf({ words: needed }, evidence.said, link?.text ?? '', labelsOf(main.passage))
  const isVouchedFor =
    sureness === undefined
      ? own >= least.unchosenCover
      : sureness >= Math.min(least.sureness, least.coverAndSureness - cover)
  if (!isVouchedFor || rank < least.rank || cover < (desk.models.checker ? least.cover : 1)) return undefined
  // With neither its verb nor its object, only the words that describe them have been found.
  const ends = [words[0], words.at(-1)]
  if (/^who\b/i.test(question) && words.length > 2 && ends.every((word) => word && missing.includes(word)))
    return undefined
  const having = evidence.sentences.filter((each) => each.text.includes(text)).length
  if (/\bin common\b/.test(question) && having < Math.max(2, evidence.sentences.length)) return undefined
  if (/^why\b/i.test(question) && !causal.test(main.text)) return undefined
  if (measuresOther(evidence, text, inquiry)) return undefined
  const preposition = /\b(in|on|at|by|during|since|near) (?:the )?$/i.exec(
    main.text.slice(0, main.text.indexOf(text)),
  )?.[1]
  const statement = /\bmean\W*$/.test(question) ? main.text : restate(question, text, preposition?.toLowerCase())
  const { supports, contradicts } = await weigh(statement, evidence, inquiry, text)
  const telling = needed.filter((word) => !word.isExact)
  const isPlain =
    cover + (sureness ?? 0) >= least.coverAndSureness &&
    !words.some((word, at) => missing.includes(word) && missing.some((next) => next === words[at + 1])) &&
    (telling.length === 0 || coverOf({ words: telling }, evidence.said, labelsOf(main.passage)) > 0)
  const isEntailed =
    supports > contradicts &&
    (isPlain || rank >= least.rewordedRank) &&
    supports >= leastSupport[isPlain ? 'plain' : 'reworded']
  return isEntailed
    ? {
        text,
        condition: openCondition(main.text, question, text),
        evidence,
        cover,
        score: supports / 2 + cover + own / 2 + (sureness ?? 0.5) / 2,
      }
    : undefined
}

/** A lead's best sentence. Where that has a condition, the general rule may be in another with as much of the question. */
function closest({ passage, best }: Lead, inquiry: Inquiry): Statement[] {
  if (!openCondition(best.text, inquiry.question)) return [best]
  const isRule = ({ text }: Statement) =>
    coverOf(inquiry, text) >= coverOf(inquiry, best.text) && !openCondition(text, inquiry.question)
  return [best, ...sentencesOf(passage).filter(isRule).slice(0, 1)]
}

/** The confirmed answers in some passages, best first. */
export async function propose(leads: readonly Lead[], inquiry: Inquiry): Promise<Proposal[]> {
  const { desk } = inquiry
  const proposals: Proposal[] = []
  for (const [place, lead] of leads.entries()) {
    const sentences = sentencesOf(lead.passage)
    // A model that sees no answer in a passage often finds it in the one sentence.
    const isClose = desk.models.answerer && place < closeReadings && sentences.length > 1
    for (const some of isClose ? [sentences, ...closest(lead, inquiry).map((each) => [each])] : [sentences]) {
      const { result } = await attempt(desk, () => desk.models.answerer && byModel(lead, some, inquiry))
      const offers = some.flatMap((each) => byWords(each, inquiry))
      // Where it sees none there either, the sentence's only offer may still be entailed.
      const isLast = place < closeReadings && some.length === 1 && !lead.link && offers.length === 1
      const candidates = !result || (result.length === 0 && isLast) ? offers : result
      const confirmed = (await Promise.all(candidates.map((each) => confirm(each, lead, inquiry)))).filter(
        (each) => each !== undefined,
      )
      proposals.push(...confirmed)
      if (confirmed.some(({ condition }) => !condition)) break
    }
  }
  const outright = proposals.filter(({ condition }) => !condition)
  return bestFirst(outright.length > 0 ? outright : proposals)
}
