// Answers who, what, when, where and how many from sentences.
import type { SourcedClaim } from '@scholar-swarm/sdk'
import type { Answer, Outcome } from '../../evidence/outcome.ts'
import { repeats } from '../../evidence/repeats.ts'
import { namesOf } from '../../evidence/scope.ts'
import type { Statement } from '../../evidence/statements.ts'
import { findDescription } from '../../question/description.ts'
import { expectedBy, premiseOf } from '../../question/restate.ts'
import { yearOf } from '../../text/periods.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import { coverOf, type Inquiry, inquiryOf, labelsOf, searchProse } from './inquiry.ts'
import { directLeads, linkedLeads, type Ranked, rankSentences } from './leads.ts'
import { revised } from './revisions.ts'
import { claimOf, isSameAnswer, settle, witnessesOf } from './rivals.ts'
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

/** A thing may have several reasons. But where a company's report gives one in each of its sections, each is for one division. */
function reasonsElsewhere({ evidence, cover }: Proposal, ranked: readonly Ranked[], inquiry: Inquiry): Statement[] {
  const [main] = evidence.sentences
  const { source, heading } = main?.passage ?? {}
  if (!main || !source?.period || /\bconsolidated\b/i.test(`${heading?.split(' > ').at(-1)} ${main.text}`)) return []
  const others = ranked
    .filter(({ passage }) => passage.source.id === source.id && passage.heading !== heading)
    .filter(({ passage, text }) => causal.test(text) && coverOf(inquiry, text, labelsOf(passage)) >= cover)
  return others.length > 0 ? [main, ...others].slice(0, maxNearOneFact) : []
}

/** Whether a sentence's passage has any of the question but the name of whom its source is about. */
function isOnMatter({ passage }: Statement, { words }: Inquiry): boolean {
  const matter = lacking(words, namesOf(passage.source))
  return matter.length === 0 || coverOf({ words: matter }, passage.text, passage.heading ?? '') > 0
}

/** `link` is what the description came to. With `isOnlyWay`, no short cut may stand in for the chain. */
type Chain = { link?: Answer; outcome: Outcome; isOnlyWay: boolean }

/** Finds what a question only describes, and asks again with its name. */
async function throughDescription({ question, named, desk }: Inquiry, hopsLeft: number): Promise<Chain | undefined> {
  const description = hopsLeft > 0 ? findDescription(question) : undefined
  if (!description) return undefined
  const asked = `${isPerson.test(description.text) ? 'Who' : 'What'} is ${description.text.replace(/^(?:this|The) /, 'the ')}?`
  const first = await answerOpen(inquiryOf(asked, named, desk), 0)
  const link = first.answer && /^(?:the )?\p{Lu}/u.test(first.answer.text) ? first.answer : undefined
  const naming = (name: string) => question.slice(0, description.start) + name + question.slice(description.end)
  // No one passage speaks to a description within a description.
  const isNested = findDescription(naming('Something')) !== undefined
  if (!link) return { outcome: { near: first.near.slice(0, 2) }, isOnlyWay: isNested }
  if (wordsOf(naming('')).length === 0) return { outcome: { answer: link, near: [] }, isOnlyWay: true }
  const { answer, near, isContested = false } = await answerOpen(inquiryOf(naming(link.text), [], desk), hopsLeft - 1)
  const outcome = answer
    ? { answer: { text: answer.text, claims: distinctClaims([...answer.claims, ...link.claims]) }, near: [] }
    : { near: [...link.claims.slice(0, 1), ...near.slice(0, 4)] }
  return { link, outcome, isOnlyWay: isNested || isContested }
}

export async function answerOpen(inquiry: Inquiry, hopsLeft = maxHops): Promise<Outcome> {
  const { question, named, desk } = inquiry
  const hits = await searchProse(question, inquiry)
  const ranked = await rankSentences(question, hits, inquiry)
  const leads = directLeads(ranked, inquiry).slice(0, desk.models.answerer ? passagesRead : undefined)
  const direct = await propose(leads, inquiry)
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
    const text = isReason ? (claims[0]?.text ?? '') : [winner.text, winner.condition].filter(Boolean).join(', ')
    const answer = { text, claims, witnesses: witnessesOf(winner, proposals) }
    return (await revised(winner.evidence.sentences[0], winner.text, ranked, inquiry)) ?? { answer, near: rivals }
  }
  if (rivals.length > 0) return { near: rivals, isContested: true }

  const premise = premiseOf(question)
  const verdict = premise && (await decide(premise, { ...inquiryOf(premise, named, desk), isPresent: false }, ranked))
  if (verdict && verdict.answer?.text === 'No') return { near: verdict.answer.claims, falsePremise: true }
  const years = inquiry.periods.map(yearOf)
  const close = ranked
    .filter((each) => chain || isOnMatter(each, inquiry))
    .filter(
      ({ passage, text }) =>
        coverOf(inquiry, passage.text, labelsOf(passage)) >= leastNearCover && coverOf(inquiry, text) > 0,
    )
    .filter(
      ({ passage }) =>
        years.length === 0 || years.some((year) => `${passage.text} ${passage.source.period}`.includes(year)),
    )
  const chains = linked
    .filter(({ link, best }) => chain || isOnMatter(link, inquiry) || isOnMatter(best, inquiry))
    .filter(({ link, passage }) => link.passage.source.id !== passage.source.id && !passage.source.period)
    .slice(0, 4)
    .flatMap(({ link, best }) => [link, best])
  const near = [
    ...distinct(close.slice(0, 2)),
    ...(chain?.outcome.near ?? []),
    ...distinct([...chains, ...close.slice(2)]),
  ]
  return { near: distinctClaims(near).slice(0, chain || chains.length > 0 ? maxNear : maxNearOneFact) }
}
