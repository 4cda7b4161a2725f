import { agreedClose, listingOf } from '../protocol/receipts.ts'
import { claim, endWhenOver, settleIfOverdue } from './ending.ts'
import type { Step } from './turn.ts'

/** Hands in what others have left lying: an agreed close, or at the deadline the receipts. It needs no privilege. */
export const keeperStep: Step = (turn) => {
  if (endWhenOver(turn)) return
  const close = agreedClose(turn.docket)
  if (close) turn.effects.ended = settleIfOverdue(turn, close)
  else if (turn.reached(turn.docket.deadlineMs)) claim(turn, listingOf(turn.docket))
}
