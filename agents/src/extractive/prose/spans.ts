// Proposes the words that answer an open question, and keeps those that their evidence confirms.
import { findAmounts, type Passage, unitOfSign } from '@scholar-swarm/sdk'
import { attempt } from '../../chat/attempt.ts'
import type { Statement } from '../../evidence/statements.ts'
import { expectedBy, restate, soughtBy } from '../../question/restate.ts'
import { hasEnded } from '../../text/limits.ts'
import { bareTitle, findNames } from '../../text/names.ts'
import { findPeriods, withoutPeriods } from '../../text/periods.ts'
import { measuresIn, quantitiesIn } from '../../text/quantities.ts'
import type { Span } from '../../text/sentences.ts'
import { lacking, type Word, wordsOf } from '../../text/words.ts'
import { weigh } from './confirm.ts'
import { type Evidence, evidenceFor } from './evidence.ts'
import { measuresOther } from './figures.ts'
import { coverOf, type Inquiry, labelsOf, sentencesOf } from './inquiry.ts'

/** A passage to read, its best sentence, and the sentence of another that ties it to the question if it needs one. */
export type Lead = { passage: Passage; best: Statement; link?: Statement; rank?: number }

type Candidate = { main: Statement; link?: Statement; text: string; sureness?: number }

export type Proposal = { text: string; evidence: Evidence; cover: number; score: number }

/**
 * The entailment model catches a denial or another subject, but accepts almost any phrase of the right sentence as the
 * answer. So the answering model must vouch for the words, and the surer it is, the fewer of the question's need be there.
 */
const least = { cover: 0.5, sureness: 0.15, coverAndSureness: 1.2, rank: 0.35, support: 0.1 }
/**
 * Words that no model chose must be the only ones of their sort, in a sentence with nearly all of the question. A
 * sentence that shares only names with the question needs as much support.
 */
const leastUnchosen = { cover: 0.75, support: 0.9 }
const closeReadings = 2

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

async function byModel(
  { passage, link }: Lead,
  sentences: readonly Statement[],
  inquiry: Inquiry,
): Promise<Candidate[]> {
  const { desk, isPresent } = inquiry
  // Where the source as a whole gives the period, its sentences do not.
  const question = link || findPeriods(passage.text).length > 0 ? inquiry.question : withoutPeriods(inquiry.question)
  const lead = `${link ? `${bareTitle(link.passage.source.title)}: ${link.text}\n` : ''}${passage.source.subject ?? bareTitle(passage.source.title)}: `
  let texts = sentences.map(({ text }) => text)
  for (let tries = 0; tries < 2; tries++) {
    const [span] = (await desk.models.answerer?.answer(question, [lead + texts.join(' ')], desk)) ?? []
    const inLink = span && link && span.start < lead.length ? link.text.indexOf(span.text) : -1
    if (span && link && inLink >= 0) {
      const [other] = sentences.toSorted(
        (a, b) => coverOf(inquiry, link.text, b.text) - coverOf(inquiry, link.text, a.text),
      )
      return [
        {
          main: link,
          link: other,
          text: completed({ start: inLink, end: inLink + span.text.length }, link.text, inquiry),
          sureness: span.score,
        },
      ]
    }
    let start = (span?.start ?? -1) - lead.length
    const at =
      start < 0
        ? sentences.findIndex(({ text }) => span && text.includes(span.text))
        : texts.findIndex(({ length }) => {
            start -= length + 1
            return start < 0
          })
    const main = sentences[at]
    if (!span || !main) break
    const from = span.start < lead.length ? main.text.indexOf(span.text) : start + main.text.length + 1
    if (!isPresent || !hasEnded(main.text, desk.today))
      return [
        {
          main,
          link,
          text: completed({ start: from, end: from + span.text.length }, main.text, inquiry),
          sureness: span.score,
        },
      ]
    // The sentence may still say what a later "it" is, so only its answer is struck out.
    texts = texts.with(at, main.text.replace(span.text, '…'.padEnd(span.text.length)))
  }
  return []
}

/** A sentence offers each new thing of the right sort that it has, or else what follows the question's last word. */
function byWords(main: Statement, inquiry: Inquiry): Candidate[] {
  const expected = expectedBy(inquiry.question)
  const dates = findPeriods(main.text)
  const numbers = measuresIn(main.text)
  const names = findNames(main.text).filter(
    (name) => ![...numbers, ...dates].some(({ start, end }) => start < name.end && name.start < end),
  )
  const spans = { date: dates, number: numbers, name: names, thing: [...numbers, ...names], reason: [] }[expected]
  const fresh = spans
    .map((span) => completed(span, main.text, inquiry))
    .filter((text) => lacking(wordsOf(text), inquiry.question).length > 0)
  const tail = new RegExp(
    `${RegExp.escape(inquiry.words.at(-1)?.text ?? '')}\\w* (?:is|are|was|were|of|means|because(?: of)?) ([^,;.]+)`,
    'i',
  ).exec(main.text)?.[1]
  const texts = fresh.length > 0 || !tail || expected === 'date' || expected === 'number' ? fresh : [tail]
  // With no model to judge them, the order of the words still tells one offer from another.
  return texts.length > 1 && inquiry.desk.models.checker ? [] : texts.map((text) => ({ main, text }))
}

function fitsQuestion(text: string, { question }: Inquiry): boolean {
  const [amount] = findAmounts(text)
  // A count is no share or sum of money, unless that is what is counted.
  if (
    amount?.unit &&
    /\bhow many\b/i.test(question) &&
    !wordsOf(soughtBy(question)).some(({ text }) => unitOfSign(text))
  )
    return false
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
  const evidence = text && fitsQuestion(text, inquiry) ? evidenceFor(main, inquiry, link) : undefined
  if (!evidence) return undefined
  // "Which country" is answered by a country's name, and need not be told that it is one.
  const sought = /\bhow\b/i.test(question) ? [] : wordsOf(soughtBy(question))
  const isSought = (word: Word) => sought.some(({ key }) => key === word.key)
  const missing = evidence.missing.filter((word) => !isSought(word))
  const cover = 1 - missing.length / Math.max(1, words.length)
  const own = coverOf(inquiry, evidence.said, link?.text ?? '', labelsOf(main.passage))
  const isVouchedFor =
    sureness === undefined
      ? Math.min(own + sought.length / words.length, cover) >= leastUnchosen.cover
      : sureness >= least.sureness && cover + sureness >= least.coverAndSureness
  if (!isVouchedFor || rank < least.rank || cover < (desk.models.checker ? least.cover : 1)) return undefined
  // One word may have been put in another way. Two in a row are a part of the question that the evidence lacks.
  if (words.some((word, at) => missing.includes(word) && missing.some((next) => next === words[at + 1])))
    return undefined
  const having = evidence.sentences.filter((each) => each.text.includes(text)).length
  if (/\bin common\b/.test(question) && having < Math.max(2, evidence.sentences.length)) return undefined
  const wantsCause = /^why\b/i.test(question)
  if (wantsCause && !causal.test(main.text)) return undefined
  const isOfFirm = main.passage.source.subject !== undefined && (wantsCause || /^what (?:was|were)\b/i.test(question))
  if ((isOfFirm || /\d/.test(text)) && measuresOther(evidence, text, inquiry)) return undefined
  const preposition = /\b(in|on|at|by|to|from|during|since|near) (?:the )?$/i
    .exec(main.text.slice(0, main.text.indexOf(text)))?.[1]
    ?.toLowerCase()
  const statement = /\bmean\W*$/.test(question)
    ? main.text
    : restate(question, text, preposition === 'to' || preposition === 'from' ? undefined : preposition)
  const { supports, contradicts } = await weigh(statement, evidence, inquiry)
  const telling = words.filter((word) => !word.isExact && !isSought(word))
  const hasOnlyNames = telling.length > 0 && coverOf({ words: telling }, evidence.said, labelsOf(main.passage)) === 0
  const bar = sureness === undefined || hasOnlyNames ? leastUnchosen.support : least.support
  const isEntailed = supports > contradicts && supports >= bar
  return isEntailed
    ? { text, evidence, cover, score: supports / 2 + cover + own / 2 + (sureness ?? 0.5) / 2 }
    : undefined
}

/** The confirmed answers in some passages, best first. */
export async function propose(leads: readonly Lead[], inquiry: Inquiry): Promise<Proposal[]> {
  const proposals: Proposal[] = []
  for (const [place, lead] of leads.entries()) {
    const sentences = sentencesOf(lead.passage)
    const ask = async (some: readonly Statement[]) =>
      (await attempt(inquiry.desk, () => inquiry.desk.models.answerer && byModel(lead, some, inquiry))).result
    const inPassage = await ask(sentences)
    // A model that sees no answer in a passage often finds it in the one sentence.
    const ways = inPassage
      ? [
          async () => inPassage,
          ...(place < closeReadings
            ? [
                async () => (sentences.length > 1 && (await ask([lead.best]))) || [],
                async () => (lead.link ? [] : byWords(lead.best, inquiry)),
              ]
            : []),
        ]
      : [async () => sentences.flatMap((each) => byWords(each, inquiry))]
    for (const way of ways) {
      const before = proposals.length
      for (const candidate of await way()) proposals.push(...[(await confirm(candidate, lead, inquiry)) ?? []].flat())
      if (proposals.length > before) break
    }
  }
  return proposals.sort((a, b) => b.score - a.score)
}
