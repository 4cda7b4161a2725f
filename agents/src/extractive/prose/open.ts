// Answers who, what, when, where and how many from sentences.
import type { SourcedClaim } from '@scholar-swarm/sdk'
import type { Answer, Outcome } from '../../evidence/outcome.ts'
import { repeats } from '../../evidence/repeats.ts'
import type { Statement } from '../../evidence/statements.ts'
import { findDescription } from '../../question/description.ts'
import { expectedBy, premiseOf } from '../../question/restate.ts'
import { yearOf } from '../../text/periods.ts'
import { wordsOf } from '../../text/words.ts'
import { coverOf, type Inquiry, inquiryOf, labelsOf, searchProse } from './inquiry.ts'
import { directLeads, linkedLeads, type Ranked, rankSentences } from './leads.ts'
import { claimOf, dateOf, isSameAnswer, settle, witnessesOf } from './rivals.ts'
import { causal, type Proposal, propose } from './spans.ts'
import { decide } from './yesNo.ts'

const passagesRead = 3
const linksRead = 2
/** How many sentences are shown in place of an answer: where there are links that a reader could follow, and where not. */
const maxNear = 10
const maxNearOneFact = 3
/** A sentence with less of the question than this, even in its passage, is on something else. */
const leastNearCover = 0.4

/** How many times a description may be replaced by a name. */
const maxHops = 3
/** Where an answer takes two steps, no part of the question may be left to chance. */
const leastChainCover = 0.85

const isPerson = /^\w+ (?:\w+ )?(?:\w+(?:[^v]er|or|ess|ist)|spouse|wife|husband|child) (?:of|who|that)\b|\bwho\b|'s /

const distinctClaims = (claims: readonly SourcedClaim[]) =>
  claims.filter((each, at) => !claims.slice(0, at).some((other) => repeats(each, other)))
const distinct = (sentences: readonly Statement[]) => distinctClaims(sentences.map(claimOf))

/**
 * A later note on the same matter may have changed the answer without using the question's words. If it says what the
 * answer was changed to, that stands. Otherwise the earlier answer cannot be vouched for.
 */
function updated(winner: Proposal, ranked: readonly Ranked[], inquiry: Inquiry): Outcome | undefined {
  const [main] = winner.evidence.sentences
  const since = main && dateOf(main)
  if (!since || !inquiry.isPresent) return undefined
  const isOnMatter = ({ text }: Statement) =>
    (1 - coverOf(inquiry, text)) * inquiry.words.length < 1.5 && inquiry.words.length > 2
  const later = ranked.filter(
    (each) =>
      (dateOf(each) ?? '') > since && isOnMatter(each) && each.passage.source.subject === main.passage.source.subject,
  )
  const handover = new RegExp(`\\bfrom ${RegExp.escape(winner.text)} to ([^,;.(]+)`, 'i')
  for (const sentence of later) {
    const text = handover.exec(sentence.text)?.[1]?.trim()
    if (text) return { answer: { text, claims: distinct([sentence, main]) }, near: [] }
  }
  return undefined
}

/** A thing may have several reasons. But where a company's report gives one in each of its sections, each is for one division. */
function reasonsElsewhere({ evidence, cover }: Proposal, ranked: readonly Ranked[], inquiry: Inquiry): Statement[] {
  const [main] = evidence.sentences
  if (
    !main?.passage.source.period ||
    /\bconsolidated\b/i.test(`${main.passage.heading?.split(' > ').at(-1)} ${main.text}`)
  )
    return []
  const others = ranked.filter(
    ({ passage, text }) =>
      passage.source.id === main.passage.source.id &&
      passage.heading !== main.passage.heading &&
      causal.test(text) &&
      coverOf(inquiry, text, labelsOf(passage)) >= cover,
  )
  return others.length > 0 ? [main, ...others].slice(0, maxNearOneFact) : []
}

/** Finds what a question only describes, and asks again with its name. With `isOnlyWay`, no short cut may stand in for that. */
async function throughDescription(
  inquiry: Inquiry,
  hopsLeft: number,
): Promise<{ link?: Answer; outcome: Outcome; isOnlyWay: boolean } | undefined> {
  const { question, named, desk } = inquiry
  const description = hopsLeft > 0 ? findDescription(question) : undefined
  if (!description) return undefined
  const first = await answerOpen(
    inquiryOf(
      `${isPerson.test(description.text) ? 'Who' : 'What'} is ${description.text.replace(/^(?:this|The) /, 'the ')}?`,
      named,
      desk,
    ),
    0,
  )
  const link = first.answer && /^(?:the )?\p{Lu}/u.test(first.answer.text) ? first.answer : undefined
  const naming = (name: string) => question.slice(0, description.start) + name + question.slice(description.end)
  // No one passage speaks to a description within a description.
  const isNested = findDescription(naming('Something')) !== undefined
  if (!link) return { outcome: { near: first.near.slice(0, 2) }, isOnlyWay: isNested }
  if (wordsOf(naming('')).length === 0) return { outcome: { answer: link, near: [] }, isOnlyWay: true }
  const { answer, near, isContested = false } = await answerOpen(inquiryOf(naming(link.text), [], desk), hopsLeft - 1)
  const isOnlyWay = isNested || isContested
  if (!answer) return { link, isOnlyWay, outcome: { near: [...link.claims.slice(0, 1), ...near.slice(0, 4)] } }
  return {
    link,
    isOnlyWay,
    outcome: { answer: { text: answer.text, claims: distinctClaims([...answer.claims, ...link.claims]) }, near: [] },
  }
}

export async function answerOpen(inquiry: Inquiry, hopsLeft = maxHops): Promise<Outcome> {
  const { question, named, desk } = inquiry
  const hits = await searchProse(question, inquiry)
  const ranked = await rankSentences(question, hits, inquiry)
  const direct = await propose(
    directLeads(ranked, inquiry).slice(0, desk.models.answerer ? passagesRead : undefined),
    inquiry,
  )
  const chain = await throughDescription(inquiry, hopsLeft)
  // Half way along a chain, a reader finds the link and takes it for the answer.
  const isWhole = ({ text, cover }: Proposal) =>
    cover >= leastChainCover && !chain?.isOnlyWay && !(chain?.link && isSameAnswer(text, chain.link.text))
  let proposals = chain
    ? direct.filter((each) => isWhole(each) || (!chain.link && !chain.isOnlyWay && each.cover >= leastChainCover - 0.1))
    : direct
  if (proposals.length === 0 && chain?.outcome.answer) return chain.outcome
  const linked = proposals.length === 0 && hopsLeft === maxHops ? await linkedLeads(ranked, hits, inquiry) : []
  if (linked.length > 0 && desk.models.answerer) {
    // Until a description has been looked up, a name in the sentence that links to it is likelier to be the link.
    const isOfLink = ({ evidence }: Proposal) =>
      chain && linked.some(({ link }) => link.quote === evidence.sentences[0]?.quote)
    proposals = (await propose(linked.slice(0, linksRead), inquiry)).filter((each) => isWhole(each) && !isOfLink(each))
  }
  const isReason = expectedBy(question) === 'reason'
  const atOdds = isReason && proposals[0] ? reasonsElsewhere(proposals[0], ranked, inquiry) : []
  if (atOdds.length > 0) return { near: distinct(atOdds), isContested: true }
  const { winner, overruled } = settle(isReason ? proposals.slice(0, 1) : proposals, inquiry)
  const rivals = distinct(overruled.flatMap(({ evidence }) => evidence.sentences.slice(0, 1)))
  if (winner) {
    const claims = distinct(winner.evidence.sentences)
    // A reason cut out of its sentence is a fragment.
    const text = isReason ? (claims[0]?.text ?? '') : winner.text
    return (
      updated(winner, ranked, inquiry) ?? {
        answer: { text, claims, witnesses: witnessesOf(winner, proposals) },
        near: rivals,
      }
    )
  }
  if (rivals.length > 0) return { near: rivals, isContested: true }

  const premise = premiseOf(question)
  const verdict = premise
    ? await decide(premise, { ...inquiryOf(premise, named, desk), isPresent: false }, ranked)
    : undefined
  if (verdict?.answer?.text === 'No') return { near: verdict.answer.claims, falsePremise: true }
  const close = ranked.filter(
    ({ passage, text }) =>
      coverOf(inquiry, passage.text, labelsOf(passage)) >= leastNearCover && coverOf(inquiry, text) > 0,
  )
  const isDated = ({ passage }: Statement) =>
    inquiry.periods.length === 0 ||
    inquiry.periods.some((period) => `${passage.text} ${passage.source.period}`.includes(yearOf(period)))
  const chains = linked
    .filter(({ link, passage }) => link.passage.source.id !== passage.source.id && !passage.source.period)
    .slice(0, 4)
    .flatMap(({ link, best }) => [link, best])
  return {
    near: distinctClaims([
      ...distinct(close.filter(isDated).slice(0, 2)),
      ...(chain?.outcome.near ?? []),
      ...distinct([...chains, ...close.filter(isDated).slice(2)]),
    ]).slice(0, chain || chains.length > 0 ? maxNear : maxNearOneFact),
  }
}
