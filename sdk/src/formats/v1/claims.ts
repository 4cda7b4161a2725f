// The claims of a version-1 bounty: which were approved, whether their quotes were sealed, and how they are numbered.
import { hashJson, keccak } from '../../crypto/hash.ts'
import { signerOf } from '../../crypto/wallet.ts'
import { bidOf } from '../../protocol/admission.ts'
import type { Pin } from '../../protocol/bodies.ts'
import type { Docket, Filed } from '../../protocol/docket.ts'
import { encodeJson } from '../../protocol/fields.ts'
import { type Listing, readListing } from '../../protocol/receipts.ts'
import { bitsOf, isAccepted, pinnedReview, type Reviewed } from '../../protocol/review.ts'
import { statementDigest } from '../../rules/digests.ts'
import { reportTask } from '../../rules/types.ts'
import { type Contents, contentOf } from './contents.ts'
import { findQuote } from './text.ts'

type Finding = Contents['finding']

export const bidFor = (docket: Docket, work: Filed<'work'>) => bidOf(docket, docket.get('award', work.body.award)).body

/** The reviews of a listing's findings, or of its drafts. */
export function reviewsIn(docket: Docket, listing: Listing, of: 'findings' | 'drafts'): Reviewed[] {
  return readListing(docket, listing)
    .filter(({ award }) => (bidOf(docket, award).body.task === reportTask) === (of === 'drafts'))
    .flatMap(({ reviews }) => reviews)
}

export function tasksOf(docket: Docket, auction: Filed<'auction'>): [number, Contents['tasks'][number]][] {
  const tasks = auction.body.lots[0]?.task === reportTask ? [] : (contentOf(docket, auction, 'tasks') ?? [])
  return auction.body.lots.flatMap(({ task }, at) => (tasks[at] ? [[task, tasks[at]]] : []))
}

export function findingOf(docket: Docket, work: Filed<'work'>): Finding | undefined {
  const finding = contentOf(docket, work, 'finding')
  return finding?.claims.length === work.body.count ? finding : undefined
}

/** A finding's claims, each with its passage and where the quote is in it. */
function claimsIn(finding: Finding | undefined) {
  return (finding?.claims ?? []).map((claim, at) => {
    const { source: id, index } = claim.passage
    const passage = finding?.passages.find((each) => each.source.id === id && each.index === index)
    return { ...claim, at, sourceId: id, passage, found: passage && findQuote(claim.quote, passage.text) }
  })
}

/** The approved claims of accepted findings, numbered c1, c2... */
function approvedAmong(docket: Docket, reviews: readonly Reviewed[]) {
  return reviews
    .filter(({ work }, at) => reviews.findIndex((other) => other.work.id === work.id) === at)
    .flatMap((review) => {
      const bid = bidFor(docket, review.work)
      const task = new Map(tasksOf(docket, docket.get('auction', bid.auction))).get(bid.task)
      if (!task || !isAccepted(docket, review)) return []
      return claimsIn(findingOf(docket, review.work)).flatMap(({ at, text, quote, passage, found }) =>
        passage && found && review.tally.items[at]?.verdict === 'approved'
          ? [{ review, at, text, quote, source: passage.source, aspect: task.aspect }]
          : [],
      )
    })
    .map((claim, at) => ({ ...claim, id: `c${at + 1}` }))
}
export type Approved = ReturnType<typeof approvedAmong>[number]

export function approvedIn(docket: Docket, listing: Listing): Approved[] {
  const accepted = reviewsIn(docket, listing, 'findings').filter((review) => isAccepted(docket, review))
  return approvedAmong(docket, accepted)
}

/** `undefined` if the record lacks a message that a pin names. */
export function approvedByPins(docket: Docket, pins: readonly Pin[]): Approved[] | undefined {
  const reviews = pins.flatMap((pin) => pinnedReview(docket, pin) ?? [])
  return reviews.length === pins.length ? approvedAmong(docket, reviews) : undefined
}

/** The bytes whose Merkle root an ask's answer names. */
export function evidenceFile(docket: Docket, listing: Listing): Uint8Array | undefined {
  const ask = contentOf(docket, docket.posting, 'brief')?.ask
  const claims = approvedIn(docket, listing).map(({ id, text, quote, source }) => {
    return { id, text, quote, source: { id: source.id, uri: source.uri, title: source.title } }
  })
  return ask && claims.length > 0 ? encodeJson({ version: 1, salt: ask.salt, claims }) : undefined
}

/** The hashes of the passages that one of the bounty's librarians sealed for this reader. */
function sealedFor({ network, bounty, posting }: Docket, reader: string, { seals }: Finding) {
  return seals.flatMap(({ librarian, passages, signature }) => {
    const digest = statementDigest(network, { bounty, details: hashJson({ type: 'seal', reader, passages }) })
    return posting.body.librarians.includes(librarian) && signerOf(digest, signature) === librarian ? passages : []
  })
}

function hashPassage({ source, index, heading, page, text }: Finding['passages'][number]) {
  const { id, uri, title, kind, publishedAt, retrievedAt } = source
  return keccak(encodeJson([id, uri, title, kind, publishedAt, retrievedAt, index, heading, page, text]))
}

/** Holds each approved claim's quote to a sealed passage, and says how many there are. */
export function checkQuotes(docket: Docket, listing: Listing, fault: (problem: string, work: Filed<'work'>) => void) {
  let quotes = 0
  for (const review of reviewsIn(docket, listing, 'findings').filter((each) => isAccepted(docket, each))) {
    const { work, tally } = review
    const finding = findingOf(docket, work)
    if (!finding) fault('This approved finding is missing or malformed.', work)
    const sealed = finding ? sealedFor(docket, work.from, finding) : []
    for (const { at, passage, found } of claimsIn(finding)) {
      if (tally.items[at]?.verdict !== 'approved') continue
      if (!passage || !sealed.includes(hashPassage(passage)))
        fault(`Claim ${at + 1} was approved, but no librarian sealed its passage.`, work)
      else if (!found) fault(`Claim ${at + 1} was approved, but its quote is not in its passage.`, work)
      quotes++
    }
  }
  return quotes
}

function votesOn(docket: Docket, { ballots, invalid }: Reviewed, at: number) {
  const cast = ballots.map((ballot) => {
    const { yes, no } = bitsOf(ballot)
    const { reason = '', snapshot = false } = contentOf(docket, ballot, 'notes')?.[at] ?? {}
    const vote = (yes >> BigInt(at)) & 1n ? 'yes' : (no >> BigInt(at)) & 1n ? 'no' : 'abstain'
    return { critic: ballot.from, vote, reason, snapshot } as const
  })
  const [yes = 0, no = 0, abstain = 0] = ['yes', 'no', 'abstain'].map(
    (vote) => cast.filter((ballot) => ballot.vote === vote).length,
  )
  const models = new Set(ballots.map(({ body }) => [body.engine, ...body.models].join())).size
  const missing = docket.panel - ballots.length - invalid.length
  return { panel: docket.panel, yes, no, abstain, missing, invalid: invalid.length, models, ballots: cast }
}

type Verdict = ['approved' | 'rejected' | 'unverifiable', string]

function verdictOn(docket: Docket, review: Reviewed, at: number, isQuoted: boolean): Verdict {
  const { yes, no, abstain, panel, ballots } = votesOn(docket, review, at)
  const reasonFor = (vote: string) => ballots.find((ballot) => ballot.vote === vote && ballot.reason)?.reason
  const verdict = review.tally.items[at]?.verdict
  if (verdict === 'rejected') return [verdict, reasonFor('no') ?? 'A majority of critics rejected it.']
  const counts = `${yes} of ${panel} critics said yes and ${no} said no, which is no majority.`
  if (verdict !== 'approved') return ['unverifiable', (abstain === panel && reasonFor('abstain')) || counts]
  if (!isQuoted) return ['rejected', 'The critics approved it, but the quote is not in the source.']
  if (isAccepted(docket, review)) return [verdict, reasonFor('yes') ?? 'A majority of critics approved it.']
  return review.tally.rejected > review.tally.approved
    ? ['rejected', 'More claims of its finding were rejected than approved, so none of it is used.']
    : ['unverifiable', 'Ballots that never came could have rejected its finding whole.']
}

/** The claims of `evidence` keep their ids. All others are numbered after them. */
export function listClaims(docket: Docket, evidence: readonly Approved[], findings: readonly Reviewed[]) {
  const reviews = new Map([...evidence.map(({ review }) => review), ...findings].map((each) => [each.work.id, each]))
  const placeOf = ({ work }: Reviewed, at: number) => {
    const place = evidence.findIndex((claim) => claim.review.work.id === work.id && claim.at === at)
    return place < 0 ? evidence.length : place
  }
  return [...reviews.values()]
    .flatMap((review) => claimsIn(findingOf(docket, review.work)).map((claim) => ({ review, ...claim })))
    .sort((a, b) => placeOf(a.review, a.at) - placeOf(b.review, b.at))
    .map(({ review, at, text, quote, sourceId, passage, found }, place) => {
      const [verdict, reason] = verdictOn(docket, review, at, found !== undefined)
      return {
        id: `c${place + 1}`,
        text,
        quote,
        source: passage?.source ?? { id: sourceId, uri: '', title: '' },
        context: passage && found && { text: passage.text, ...found, heading: passage.heading, page: passage.page },
        task: bidFor(docket, review.work).task,
        researcher: review.work.from,
        verdict,
        reason,
        votes: votesOn(docket, review, at),
      }
    })
}
