// Yes, when a sentence entails the statement. No, only when one rules it out: that nothing says so is not enough.

import { attempt } from '../../chat/attempt.ts'
import type { Outcome } from '../../evidence/outcome.ts'
import { bestFirst } from '../../evidence/ranking.ts'
import { openCondition } from '../../text/conditions.ts'
import { tellsOfRefusal } from '../../text/mooted.ts'
import { findNames } from '../../text/names.ts'
import { areOpposites } from '../../text/opposites.ts'
import { findPeriods, fitsPeriod } from '../../text/periods.ts'
import { measuresIn } from '../../text/quantities.ts'
import type { Span } from '../../text/sentences.ts'
import { keysOf, lacking, wordsOf } from '../../text/words.ts'
import { dismissalOf, isMooted, weigh } from './confirm.ts'
import { type Evidence, evidenceFor } from './evidence.ts'
import { type Inquiry, inquiryOf, labelsOf, searchProse, sentencesOf } from './inquiry.ts'
import { type Ranked, rankSentences } from './leads.ts'
import { revised } from './revisions.ts'
import { claimOf, settle } from './rivals.ts'

const sentencesWeighed = 5
/** How sure the entailment model must be. */
const sure = 0.9

/** A sentence that is ranked lower is on another matter. */
const leastNearScore = 1.1

/** A part of a statement that evidence may have otherwise, and what each other value would make of the statement. */
type Slot = { start: number; end: number; fillers(sentence: string): { text: string; holds: boolean | undefined }[] }

/** What happens to a thing only once, so that one date rules out another. */
const once =
  /\b(?:first|born|die[ds]?|found(?:ed)?|open(?:ed)?|buil[dt]|invent|discover|establish|form(?:ed)?\b|complet|finish|launch|happen|occur|beg[aiu]n|start|clos|coin|patent|sign)/i
/** What has only one value, so that one name rules out another. */
const single =
  /\b(?:first|most|only|\w{2,}est|capital|born|founded by|designed by|invented by)\b|\b(?:is|was) (?:located )?in \p{Lu}[^ ]*(?: \p{Lu}[^ ]*)*\.$/u

function dateSlot(statement: string): Slot | undefined {
  const date = findPeriods(statement).at(-1)
  const [lead = '', word = ''] = /\b(in|on|before|after) $/i.exec(statement.slice(0, date?.start)) ?? []
  if (!date || !lead) return undefined
  const holds = (period: string) => {
    const fits = fitsPeriod(date.period, period)
    if (/^(?:in|on)$/i.test(word))
      return fits ? period.length >= date.period.length || undefined : once.test(statement) ? false : undefined
    const isSo = period < date.period === /^before$/i.test(word)
    return fits ? undefined : isSo || (once.test(statement) ? false : undefined)
  }
  const fillers = (sentence: string) =>
    findPeriods(sentence).map(({ period, start, end }) => ({
      text: `in ${sentence.slice(start, end)}`,
      holds: holds(period),
    }))
  return { start: date.start - lead.length, end: date.end, fillers }
}

function numberSlot(statement: string): Slot | undefined {
  const [asked, second] = measuresIn(statement)
  // The 3 of "version 3 is free" says which thing is meant.
  const [, opening = 'the'] = /^(?:the )?(\p{L}+) $/iu.exec(statement.slice(0, asked?.start)) ?? []
  const isLabel = !asked?.dimension && !asked?.bound && wordsOf(opening).length > 0
  if (!asked || second || isLabel) return undefined
  const { lead, bound } = asked
  const adjective = /^(long|tall|high)er/i.exec(lead)?.[1] ?? ''
  const holds = (stated: typeof asked) => {
    const gap = stated.size - asked.size
    const side = gap > 0 ? 'above' : 'below'
    // "Over 300" does not say whether it is over 400, nor "about 300" whether it is over 301.
    const isOpen = stated.bound === 'about' ? Math.abs(gap) < stated.size / 10 : stated.bound && stated.bound !== side
    if (gap !== 0 && isOpen) return undefined
    if (!bound || /^(?:nearly|almost)/.test(lead) || bound === 'about')
      return gap === 0 || (Math.abs(gap) <= Math.max(asked.slack, stated.size / (bound ? 10 : 50)) ? undefined : false)
    if (gap === 0) return stated.bound ? stated.bound === bound || undefined : /^(?:at|up|no)/i.test(lead)
    return side === bound
  }
  const fillers = (sentence: string) =>
    measuresIn(sentence)
      .filter(({ dimension }) => dimension === asked.dimension)
      .map((stated) => ({ text: `${stated.lead}${stated.text} ${adjective}`.trim(), holds: holds(stated) }))
  return { start: asked.start - lead.length, end: asked.end, fillers }
}

function nameSlot(statement: string): Slot | undefined {
  // After a first word, the statement's own first capital counts as a name's.
  const isPlace = /\b(?:is|was) (?:located )?in | by /.test(statement)
  const own = findNames(`So ${statement}`).at(isPlace ? -1 : 0)
  if (!own || !single.test(statement)) return undefined
  const isOther = ({ text }: Span) => lacking(wordsOf(text), statement).length === wordsOf(text).length
  const fillers = (sentence: string) => {
    const others = isPlace && lacking(wordsOf(own.text), sentence).length === 0 ? [] : findNames(`So ${sentence}`)
    return others.flatMap((name) => (isOther(name) ? { text: name.text, holds: false } : [])).slice(0, 3)
  }
  return { start: own.start - 3, end: own.end - 3, fillers }
}

type Finding = { text: 'Yes' | 'No'; evidence: Evidence; score: number }

/** The model calls much a contradiction that is only about something else, so the words must show what clashes. */
function clashes(statement: string, { missing, sentences, said }: Evidence): boolean {
  const [word, another] = missing.filter(({ key }) => key !== 'not')
  const [unsaid, more] = lacking(wordsOf(statement), said)
  if (unsaid && !more && wordsOf(said).some(({ text }) => areOpposites(text.replace('-', ''), unsaid.text))) return true
  if (!word) return sentences.length === 1 || lacking(wordsOf(statement), said, 'not').length === 0
  const given = wordsOf(sentences[0]?.text ?? '')
  const isKind = new RegExp(
    `\\b(?:is|are|was|were) (?:an? ${RegExp.escape(word.text)} \\w|mostly ${RegExp.escape(word.text)})`,
  ).test(statement)
  return !another && (isKind || given.some(({ text }) => areOpposites(text, word.text)))
}

async function byWhole(statement: string, sentence: Ranked, inquiry: Inquiry): Promise<Finding | undefined> {
  const evidence = evidenceFor(sentence.original, inquiry)
  if (!evidence || evidence.missing.length > Math.max(1, inquiry.words.length * 0.4)) return undefined
  const { supports, contradicts } = await weigh(statement, evidence, inquiry)
  // What has to be pieced together gives way to what one sentence says.
  const isPieced =
    evidence.sentences.length > 1 && lacking(inquiry.words, evidence.said).length > evidence.missing.length + 1
  const score = 1 - evidence.missing.length / 4 - (isPieced ? 0.35 : 0)
  // A name under the right title says nothing of what its bearer did.
  const told = inquiry.words.filter(({ isExact }) => !isExact)
  const isTold =
    told.length === 0 ||
    lacking(told, evidence.said).length < told.length ||
    lacking(told, labelsOf(sentence.passage)).length === told.length
  // Nor does what another sentence says of someone else.
  const unsaid = lacking(told, evidence.said, labelsOf(sentence.passage))
  const isBorrowed = evidence.sentences.slice(1).some(({ text }) => {
    const [subject] = findNames(`So ${text}`)
    return (
      subject?.start === 3 &&
      lacking(unsaid, text).length < unsaid.length &&
      wordsOf(subject.text).every((word) => lacking([word], statement).length > 0) &&
      /[.!]$/.test(text)
    )
  })
  if (supports >= sure && isTold && !isBorrowed) return { text: 'Yes', evidence, score }
  return contradicts >= sure && clashes(statement, evidence) ? { text: 'No', evidence, score: score - 0.1 } : undefined
}

/** Finds what the sentence has in the slot's place, and leaves the comparing to code. */
async function bySlot(statement: string, slot: Slot, sentence: Ranked, inquiry: Inquiry): Promise<Finding | undefined> {
  const filled = (text: string) => statement.slice(0, slot.start) + text + statement.slice(slot.end)
  const rest = { ...inquiryOf(filled(''), inquiry.named, inquiry.desk), isPresent: inquiry.isPresent }
  const evidence = evidenceFor(sentence.original, rest)
  if (!evidence || evidence.missing.length > rest.words.length / 3) return undefined
  const verdicts = new Set<boolean | undefined>()
  for (const { text, holds } of slot.fillers(sentence.text).slice(0, 4)) {
    if ((await weigh(filled(text), evidence, rest)).supports >= sure) verdicts.add(holds)
  }
  const [holds] = verdicts
  if (verdicts.size !== 1 || holds === undefined) return undefined
  // Another name is a no only if the model agrees that both cannot be so, as a country and its continent can.
  const isName = !/\d/.test(statement.slice(slot.start, slot.end))
  if (isName && (await weigh(statement, evidence, rest)).contradicts < sure) return undefined
  return { text: holds ? 'Yes' : 'No', evidence, score: 1 - evidence.missing.length / 4 - (isName ? 0.4 : 0) }
}

/** Words by which a question asks what came of a proposal. */
const adopting = keysOf('approve agree accept adopt decide pass proceed go ahead')

/** No, where the statement was put forward and then refused, in that sentence or the next. */
async function byRefusal(statement: string, { original }: Ranked, inquiry: Inquiry): Promise<Finding | undefined> {
  const { question, desk } = inquiry
  const all = sentencesOf(original.passage)
  const next = dismissalOf(original, inquiry)
  const sentences = next ? [original, next] : [original]
  const said = sentences.map(({ text }) => text).join(' ')
  const words = inquiry.words.filter(({ key }) => !adopting.has(key))
  const isRefused = next || (tellsOfRefusal(said) && isMooted(statement, sentences, question))
  if (!isRefused || inquiry.periods.length > 0) return undefined
  if (lacking(words, said, labelsOf(original.passage), all[0]?.text).length > 0) return undefined
  const pairs = [{ premise: said, claim: statement }]
  const { result } = await attempt(desk, () => desk.models.checker?.check(pairs, desk))
  const evidence = { sentences, said, premise: said, missing: [] }
  return (result?.[0]?.contradicts ?? 0) >= sure ? { text: 'No', evidence, score: 0.9 } : undefined
}

export async function decide(statement: string, inquiry: Inquiry, given?: readonly Ranked[]): Promise<Outcome> {
  const ranked = given ?? (await rankSentences(inquiry.question, await searchProse(statement, inquiry), inquiry))
  const isDenial = /\b(?:not|never)\b/.test(statement)
  const [counted, named] = isDenial ? [] : [numberSlot(statement) ?? dateSlot(statement), nameSlot(statement)]
  const compares = /\b(?:than|over|under|above|below|before|after|least|most)\b/.test(statement)
  const findings: Finding[] = []
  for (const sentence of ranked.slice(0, inquiry.desk.models.checker ? sentencesWeighed : undefined)) {
    let finding = counted && (await bySlot(statement, counted, sentence, inquiry))
    // No model is trusted to compare numbers, or to say that one is wrong.
    const whole = finding || (counted && compares) ? undefined : await byWhole(statement, sentence, inquiry)
    if (whole && (!counted || whole.text === 'Yes')) finding = whole
    finding ??= named && (await bySlot(statement, named, sentence, inquiry))
    if (!isDenial) finding ??= await byRefusal(statement, sentence, inquiry)
    if (finding) findings.push(finding)
  }
  const { winner, overruled } = settle(bestFirst(findings), inquiry)
  const near = overruled.flatMap(({ evidence }) => evidence.sentences.slice(0, 1).map(claimOf))
  if (winner) {
    const { sentences } = winner.evidence
    const text = [winner.text, openCondition(sentences[0]?.text ?? '', inquiry.question)].filter(Boolean).join(', ')
    return (
      (await revised(sentences[0], undefined, ranked, inquiry)) ?? {
        answer: { text, claims: sentences.map(claimOf) },
        near,
      }
    )
  }
  const nearest = ranked.filter(({ score }) => score > leastNearScore).slice(0, 3)
  return near.length > 0 ? { near, isContested: true } : { near: nearest.map(claimOf) }
}
