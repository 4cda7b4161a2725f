// What a version-1 bounty came to, worked out from its signed record as that version worked it out.
import { abstention, decodeValue } from '../../answer/value.ts'
import type { AskSettlement } from '../../ports/askLedger.ts'
import { bidOf } from '../../protocol/admission.ts'
import { answersOf } from '../../protocol/ask.ts'
import type { Docket } from '../../protocol/docket.ts'
import type { Ask } from '../../protocol/message.ts'
import type { Listing } from '../../protocol/receipts.ts'
import type { Reviewed } from '../../protocol/review.ts'
import { sumUsage } from '../../protocol/usage.ts'
import { type BountyRecord, closeOf, listingIn } from '../../report/buildResult.ts'
import { isValidValue, questionHash } from '../../rules/ask.ts'
import { isMajority } from '../../rules/tally.ts'
import { reportTask } from '../../rules/types.ts'
import {
  type Approved,
  approvedByPins,
  approvedIn,
  bidFor,
  findingOf,
  listClaims,
  reviewsIn,
  tasksOf,
} from './claims.ts'
import { type Contents, contentOf } from './contents.ts'
import { countWords } from './text.ts'

type Format = NonNullable<Contents['brief']['ask']>['format']
type Sentence = Contents['draft']['sentences'][number]

const noAnswer = { answer: null, display: null }
const timeOf = (seconds: number) => new Date(seconds * 1000).toISOString()
const caution = 'A Text answer is the wording of one critic. Do not settle money on it.'
const librarianDown = {
  kind: 'down',
  subject: 'The librarian',
  message: 'A researcher could not get the sources from it.',
} as const

function outcomeOf(docket: Docket, { id, terms: { query } }: Ask, format: Format, { status, answer }: AskSettlement) {
  const votes = answersOf(docket).filter(({ body }) => body.value !== abstention && isValidValue(query, body.value))
  const answers = answersOf(docket).map((message) => {
    const { value, engine, models } = message.body
    const { claims = [], reason = '', failed } = contentOf(docket, message, 'grounds') ?? {}
    const isVote = votes.includes(message)
    const vote = isVote ? 'answered' : value !== abstention ? 'invalid' : failed ? 'failed' : 'abstained'
    const said = isVote ? decodeValue(format, value) : noAnswer
    return { critic: message.from, vote, ...said, claims, reason, engine, models } as const
  })
  const camps = [...Map.groupBy(votes, ({ body }) => body.value + body.evidence).values()]
  return {
    status: answer ? 'attested' : status === 'split' || votes.length > 0 ? 'split' : 'unanswered',
    ...(answer ? decodeValue(format, answer.value) : noAnswer),
    encoded: answer?.value ?? null,
    agreed: answer?.agreed ?? Math.max(0, ...camps.map(({ length }) => length)),
    panel: query.panel.length,
    threshold: query.threshold,
    models: new Set(votes.map(({ body }) => [body.engine, ...body.models].join())).size,
    questionHash: questionHash(query),
    ask: id,
    format,
    evidence: answer?.evidence,
    answeredAt: answer && timeOf(answer.answeredAt),
    validUntil: answer && timeOf(answer.validUntil),
    caution: format.type === 'text' ? caution : undefined,
    answers,
  } as const
}

function tasksIn(docket: Docket, listing: Listing) {
  const auctions = [
    ...docket.all('auction').sort((a, b) => a.body.round - b.body.round),
    ...listing.map(({ award }) => docket.get('auction', bidOf(docket, docket.get('award', award)).body.auction)),
  ]
  return [...new Map(auctions.flatMap((auction) => tasksOf(docket, auction)))]
    .sort(([a], [b]) => a - b)
    .map(([task, { aspect, question }]) => ({ task, aspect, question }))
}

function claimsFrom(docket: Docket, evidence: Approved[], findings: Reviewed[]) {
  const claims = listClaims(docket, evidence, findings)
  const usable = evidence.filter(({ id }) => claims.some((claim) => claim.id === id && claim.verdict === 'approved'))
  return { claims, usable }
}

/** The best draft, cut down to the sentences that passed, and the claims that it was written from. */
function passedDraft(docket: Docket, listing: Listing, findings: Reviewed[], aspects: string[]) {
  const drafts = reviewsIn(docket, listing, 'drafts')
  const best = drafts.findLast(({ tally }) => drafts.every((other) => tally.approved >= other.tally.approved))
  const given = best && approvedByPins(docket, docket.get('auction', bidFor(docket, best.work).auction).body.evidence)
  const draft = best && contentOf(docket, best.work, 'draft')
  if (!best || !given || draft?.sentences.length !== best.work.body.count) return undefined
  const written = claimsFrom(docket, given, findings)
  const claimOf = (id: string | undefined) => written.usable.find((claim) => claim.id === id)
  const sentences = draft.sentences
    .filter(({ claims }, at) => best.tally.items[at]?.verdict === 'approved' && claims.every(claimOf))
    .map((each) =>
      !each.aspect || aspects.includes(each.aspect) ? each : { ...each, aspect: claimOf(each.claims[0])?.aspect },
    )
  const disagreements = draft.disagreements.filter(([a, b]) => a !== b && claimOf(a) && claimOf(b))
  const dropped = draft.sentences.length - sentences.length
  return sentences.length > 0 ? { ...written, answered: draft.answered, sentences, disagreements, dropped } : undefined
}

/** The sentences that fit, with the opening answer first and then each aspect's. */
function bodyOf(candidates: readonly Sentence[], usable: Approved[], words: number) {
  let left = words
  const fitting = candidates.filter(({ text }) => {
    const fits = countWords(text) <= left
    if (fits) left -= countWords(text)
    return fits
  })
  const sections = new Map([[undefined, []], ...Map.groupBy(fitting, ({ aspect }) => aspect)])
  return [...sections.values()].flat().map(({ text, claims, aspect, inference = false }) => {
    const sources = usable.filter(({ id }) => claims.includes(id)).map(({ source }) => source.uri || source.id)
    return { text, claims: [...new Set(claims)], aspect, inference, sources: new Set(sources).size }
  })
}

function partiesOf({ docket, cards }: BountyRecord) {
  const cardOf = (address: string) => cards.find((card) => card.address === address)
  const peerOf = (address: string) => ({ address, peer: cardOf(address)?.peer.id ?? '' })
  const made = [...docket.all('work'), ...docket.all('ballot')]
  const bidders = (report: boolean) =>
    [...new Set(docket.all('bid', ({ task }) => (task === reportTask) === report).map(({ from }) => from))].sort()
  const { planner, critics } = docket.terms
  const roles = { planner: [planner], researcher: bidders(false), critic: critics, synthesizer: bidders(true) }
  const agents = Object.entries(roles).flatMap(([role, addresses]) =>
    addresses.map((address) => {
      const { engine = cardOf(address)?.engine ?? 'lexical', models = [] } =
        made.findLast(({ from }) => from === address)?.body ?? {}
      return { role, ...peerOf(address), engine, models }
    }),
  )
  return { agents, librarians: docket.posting.body.librarians.map(peerOf) }
}

function moneyOf({ docket, settlement, token, ask }: BountyRecord) {
  const payouts = [...settlement.payouts, ...(ask?.payouts ?? []).map((payout) => ({ ...payout, role: 'panel' }))]
  const sent = [...settlement.transactions, ...(ask?.transactions ?? [])]
  return {
    state: settlement.closed && !ask?.remaining ? 'closed' : 'open',
    token,
    budget: `${docket.budget}`,
    refund: `${settlement.refund + (ask?.refund ?? 0n)}`,
    payouts: payouts.map(({ role, agent, payee, amount }) => ({ role, address: agent, payee, amount: `${amount}` })),
    transactions: sent.map(({ hash, gasUsed }) => ({ hash, gasUsed: `${gasUsed}` })),
  } as const
}

/** A version-1 `result.json`, but for its Markdown. */
export function resultOf(record: BountyRecord) {
  const { docket } = record
  const brief = contentOf(docket, docket.posting, 'brief')
  if (!brief) throw new Error("The bounty's question cannot be read.")
  const [close, listing] = [closeOf(record), listingIn(record)]
  const findings = reviewsIn(docket, listing, 'findings')
  const tasks = tasksIn(docket, listing)
  const aspects = [...new Set(tasks.map(({ aspect }) => aspect))]
  const draft = passedDraft(docket, listing, findings, aspects)
  const { claims, usable } = draft ?? claimsFrom(docket, approvedIn(docket, listing), findings)
  const ask = docket.ask && brief.ask && record.ask && outcomeOf(docket, docket.ask, brief.ask.format, record.ask)

  const cited = ask?.answers.flatMap((each) =>
    ask.status !== 'attested' || each.answer === ask.answer ? each.claims : [],
  )
  const listed = cited ? [...new Set(cited)].flatMap((id) => usable.filter((claim) => claim.id === id)) : usable
  const plain = listed.map(({ id, text, aspect }) => ({ text, claims: [id], aspect: ask ? undefined : aspect }))
  const sentences = bodyOf(draft?.sentences ?? plain, usable, brief.words)
  const isCovered = (aspect: string) =>
    sentences.some(
      (each) =>
        each.aspect === aspect || usable.some((claim) => claim.aspect === aspect && each.claims.includes(claim.id)),
    )

  const handedIn = findings.map((review) => ({ ...findingOf(docket, review.work), review }))
  const isHeard = (ballots: readonly unknown[]) => isMajority(ballots.length, docket.panel)
  const isCutOff = handedIn.some((each) => each.librarianDown)
  const hasLooked =
    handedIn.some((each) => each.review.work.body.count === 0 && isHeard(each.review.ballots) && !each.librarianDown) ||
    claims.some(({ context, votes }) => context && isHeard(votes.ballots))
  const notices = docket.all('notice').flatMap((message) => contentOf(docket, message, 'notice') ?? [])
  const isOutage = notices.some(({ kind }) => kind !== 'skipped' && kind !== 'no-hits')
  const sourcesFailed = claims.length === 0 && (isCutOff || (isOutage && !handedIn.some(({ read }) => read)))
  const isConcluded = close && !close.body.failed && (hasLooked || tasks.length === 0) && !sourcesFailed

  function statusOf() {
    const found = usable.length > 0 ? 'partial' : isConcluded ? 'unanswered' : 'expired'
    if (!ask) return close && draft?.answered && sentences.length > 0 ? 'answered' : found
    if (ask.status !== 'unanswered') return ask.status === 'attested' ? 'answered' : 'partial'
    const abstained = ask.answers.filter(({ vote }) => vote === 'abstained')
    return found !== 'expired' && isHeard(abstained) ? 'unanswered' : 'expired'
  }

  const made = [...docket.all('work'), ...docket.all('ballot'), ...docket.all('answer')]
  return {
    version: 1,
    status: statusOf(),
    bounty: docket.bounty,
    question: brief.question,
    language: brief.language,
    postedOn: brief.postedOn,
    private: docket.posting.body.keyHash !== undefined,
    ask,
    report: {
      sentences,
      notEstablished: ask ? [] : aspects.filter((aspect) => !isCovered(aspect)),
      disagreements: draft?.disagreements ?? [],
      dropped: draft?.dropped ?? 0,
    },
    claims,
    tasks,
    notices: notices.concat(isCutOff ? librarianDown : []),
    ...partiesOf(record),
    usage: sumUsage([...made.map(({ body }) => body.usage), close?.body.usage]),
    settlement: moneyOf(record),
  } as const
}
export type ResultV1 = ReturnType<typeof resultOf>
