// A close: proposed by the planner, and consented to by the critics.
import type { Filed } from '../protocol/docket.ts'
import { agreedClose, consentsTo, hashListing, listingOf, readListing, receiptsOf } from '../protocol/receipts.ts'
import { reviewsOf } from '../protocol/review.ts'
import { confirmedAtMs, hasEnded } from '../protocol/stage.ts'
import { sumUsage } from '../protocol/usage.ts'
import { workerPay } from '../rules/payout.ts'
import { receiptProblem } from '../rules/terms.ts'
import type { Receipt } from '../rules/types.ts'
import type { Turn } from './turn.ts'

/** Lists every receipt, and lists them again whenever a critic brings one that was missing. */
export function proposeClose(turn: Turn, failed: boolean): void {
  const { docket } = turn
  const awards = docket.all('award')
  if (!awards.map((award) => turn.stage(award)).every(hasEnded)) return

  // A decided majority has held nothing up so far. Only the close waits for a slow critic, so that it can earn its fee.
  const voting = docket.panel - docket.all('recusal').length
  const reviews = awards
    .filter((award) => confirmedAtMs(docket, award) !== undefined)
    .flatMap((award) => reviewsOf(docket, award))
  if (reviews.some(({ ballots, invalid }) => ballots.length + invalid.length < voting)) {
    const lastWorkMs = Math.max(...reviews.map(({ work }) => work.seenAtMs))
    const lastBallotMs = Math.max(lastWorkMs, ...docket.all('ballot').map(({ seenAtMs }) => seenAtMs))
    const patienceMs = Math.min(lastBallotMs + turn.timing.lateMs, lastWorkMs + turn.timing.reviewMs)
    if (!turn.reached(Math.min(patienceMs, docket.deadlineMs - turn.timing.lateMs))) return
  }

  const listing = listingOf(docket)
  const receipts = hashListing(docket, listing)
  if (docket.first('close', (body) => body.receipts === receipts)) return
  const usage = sumUsage([...turn.outcomes.values()].map((outcome) => (outcome.ok ? outcome.usage : undefined)))
  turn.say({ type: 'close', receipts, awards: listing, failed, usage })
}

/** Gives the poster and the critics what shows that each award has ended, the closes, and the consents to an agreed one. */
export function shareGrounds(turn: Turn): void {
  const { docket } = turn
  const { poster, critics } = docket.terms
  const grounds = (['ack', 'release', 'silence', 'vacancy', 'close'] as const).flatMap((type) => docket.all(type))
  turn.share([poster, ...critics], grounds)
  const agreed = agreedClose(docket)
  if (agreed) turn.share([poster], consentsTo(docket, agreed))
}

function hasConsented({ docket, self }: Turn, close: Filed<'close'>): boolean {
  return consentsTo(docket, close).some(({ from }) => from === self.address)
}

/** A critic's answer to the closes. One that lacks something is answered with everything that it might lack. */
export function answerCloses(turn: Turn): void {
  const { docket, self } = turn
  const closes = docket.all('close')
  const complete = closes.filter((close) => !hasConsented(turn, close) && isComplete(turn, close))
  for (const { id } of complete) turn.say({ type: 'consent', close: id })
  if (complete.length > 0 || docket.first('consent', (_, from) => from === self.address)) return
  turn.share(
    closes.map(({ from }) => from),
    [...docket.all('ack'), ...docket.all('work'), ...docket.all('ballot')],
  )
}

/** Whether a close lists every award and ballot that this critic knows of, and nothing that could still change. */
function isComplete(turn: Turn, close: Filed<'close'>): boolean {
  const { docket, self } = turn
  const listed = readListing(docket, close.body.awards)
  if (new Set(listed.map(({ award }) => award)).size < listed.length) return false
  for (const award of docket.all('award')) {
    const entry = listed.find((candidate) => candidate.award === award)
    const stage = turn.stage(award)
    if (!hasEnded(stage) || (stage.name === 'void') !== (entry === undefined)) return false
    for (const known of entry ? reviewsOf(docket, award) : []) {
      const review = entry?.reviews.find(({ work }) => work.body.attempt === known.work.body.attempt)
      if (!review || review.ballots.length < known.ballots.length) return false
      const isListed = (ballot: Filed<'ballot'>) =>
        review.ballots.some(({ id, from }) => (from === self.address ? id === ballot.id : from === ballot.from))
      if (review.work === known.work && !known.ballots.every(isListed)) return false
    }
  }
  // A receipt that the contracts would pass over, or that picks the worse of a critic's two ballots, hides pay too.
  const receipts = receiptsOf(docket, close.body.awards)
  const pay = ({ bid, reviews }: Receipt) => workerPay(bid, docket.panel, reviews)
  const paysLess = (known: Receipt) =>
    receipts.some((receipt) => receipt.award.signature === known.award.signature && pay(receipt) < pay(known))
  if (receipts.some((receipt) => receiptProblem(docket.terms, receipt, receipts))) return false
  if (receiptsOf(docket, listingOf(docket)).some(paysLess)) return false
  return close.body.receipts === hashListing(docket, close.body.awards)
}
