// The ways out of a bounty. Every role takes some of them, so that no one's silence can hold money.
import type { Filed } from '../protocol/docket.ts'
import { consentsTo, type Listing, receiptsOf, signedClose } from '../protocol/receipts.ts'
import type { Turn } from './turn.ts'

/** A poster waits this long at most for a grace period to pass. After a longer one, the refund is a separate step. */
export const refundWaitMs = 60_000

/** Whether the chain confirms that the bounty is closed. A message that says so is only a reason to look. */
export function isSettled(turn: Turn): boolean {
  return turn.docket.all('settled').some(({ id }) => {
    const escrow = turn.need('escrow', id, {}, turn.docket.expiresAtMs)
    return escrow?.ok && escrow.value === 'closed'
  })
}

/** Sends the settlement, and says whether it is on the chain. */
export function settle(turn: Turn, close: Filed<'close'>): boolean {
  const { docket } = turn
  const input = { receipts: receiptsOf(docket, close.body.awards), close: signedClose(docket, close) }
  return turn.need('settle', close.id, input, docket.expiresAtMs)?.ok === true
}

/** The planner pays the gas to settle. Others do it for a planner that has not. */
export function settleIfOverdue(turn: Turn, close: Filed<'close'>): boolean {
  const agreedAtMs = consentsTo(turn.docket, close)[Math.floor(turn.docket.panel / 2)]?.seenAtMs ?? turn.nowMs
  return turn.reached(Math.min(agreedAtMs + turn.timing.lateMs, turn.docket.deadlineMs)) && settle(turn, close)
}

/** Hands in receipts without a close, and says whether that is over. */
export function claim(turn: Turn, listing: Listing): boolean {
  const reviewed = listing.filter(({ reviews }) => reviews.some(({ ballots }) => ballots.length > 0))
  if (reviewed.length === 0) return true
  // Named by its ballots, so that one that arrives during the grace period is handed in too.
  const ballots = reviewed.flatMap(({ reviews }) => reviews.flatMap((review) => review.ballots)).length
  return (
    turn.need('claim', ballots, { receipts: receiptsOf(turn.docket, reviewed) }, turn.docket.expiresAtMs) !== undefined
  )
}

/** Ends this node's part once the bounty is settled or has expired, and says whether it did. */
export function endWhenOver(turn: Turn): boolean {
  turn.effects.ended = isSettled(turn) || turn.reached(turn.docket.expiresAtMs)
  return turn.effects.ended
}
