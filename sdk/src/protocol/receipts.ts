// From a docket's messages to what the contracts are handed.
import { hashReceipts } from '../rules/digests.ts'
import { isMajority } from '../rules/tally.ts'
import { type Receipt, reportTask, type SignedClose } from '../rules/types.ts'
import { bidOf } from './admission.ts'
import type { Body } from './bodies.ts'
import type { Docket, Filed } from './docket.ts'
import { type Evidence, evidenceOf } from './evidence.ts'
import { bitsOf, isAccepted, pinnedReview, pinOf, type Reviewed, reviewsOf } from './review.ts'
import { confirmedAtMs } from './stage.ts'

/** Awards with their reviews: the list that a close signs off. */
export type Listing = Body<'close'>['awards']
export type Listed = { award: Filed<'award'>; reviews: Reviewed[] }

/** Every award that a majority acknowledged, with all the ballots that this node has. */
export function listingOf(docket: Docket): Listing {
  return docket
    .all('award')
    .filter((award) => confirmedAtMs(docket, award) !== undefined)
    .sort((a, b) => a.body.index - b.body.index)
    .map((award) => ({ award: award.id, reviews: reviewsOf(docket, award).map(pinOf) }))
}

export function readListing(docket: Docket, listing: Listing): Listed[] {
  return listing.map(({ award, reviews }) => ({
    award: docket.get('award', award),
    reviews: reviews.flatMap((pin) => pinnedReview(docket, pin) ?? []).filter(({ work }) => work.body.award === award),
  }))
}

/** The approved claims of a listing's accepted findings. */
export function approvedIn(docket: Docket, listing: Listing): Evidence[] {
  const findings = readListing(docket, listing).flatMap(({ award, reviews }) =>
    bidOf(docket, award).body.task === reportTask ? [] : reviews,
  )
  return evidenceOf(docket, findings.filter((review) => isAccepted(docket, review)).map(pinOf)) ?? []
}

export function receiptsOf(docket: Docket, listing: Listing): Receipt[] {
  return readListing(docket, listing).map(({ award, reviews }) => {
    const { from: worker, body, details, signature } = bidOf(docket, award)
    return {
      bid: {
        task: body.task,
        claims: body.claims,
        worker,
        payee: body.payee,
        price: BigInt(body.price),
        details,
        signature,
      },
      award: { index: award.body.index, payee: award.body.payee, details: award.details, signature: award.signature },
      reviews: reviews.map(({ work, ballots }) => ({
        attempt: work.body.attempt,
        work: work.id,
        count: work.body.count,
        votes: ballots.map((ballot) => ({
          ...bitsOf(ballot),
          critic: docket.terms.critics.indexOf(ballot.from),
          payee: ballot.body.payee,
          details: ballot.details,
          signature: ballot.signature,
        })),
      })),
    }
  })
}

export function hashListing(docket: Docket, listing: Listing) {
  return hashReceipts(docket.network, docket.bounty, receiptsOf(docket, listing))
}

export function consentsTo(docket: Docket, close: Filed<'close'>): Filed<'consent'>[] {
  return docket.all('consent', (body) => body.close === close.id)
}

/** The latest close that a majority of critics has consented to. */
export function agreedClose(docket: Docket): Filed<'close'> | undefined {
  return docket.all('close').findLast((close) => isMajority(consentsTo(docket, close).length, docket.panel))
}

export function signedClose(docket: Docket, close: Filed<'close'>): SignedClose {
  const consents = consentsTo(docket, close)
    .map(({ from, details, signature }) => ({ critic: docket.terms.critics.indexOf(from), details, signature }))
    .sort((a, b) => a.critic - b.critic)
  return { details: close.details, signature: close.signature, consents }
}
