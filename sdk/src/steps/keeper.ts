import { agreedClose, listingOf } from '../protocol/receipts.ts'
import { claim, endWhenOver, settleIfOverdue, watchEscrow } from './ending.ts'
import type { Step } from './turn.ts'

/** Hands in what others have left lying: an agreed close, or the receipts if time is running out. It needs no privilege. */
export const keeperStep: Step = (turn) => {
  const escrow = watchEscrow(turn)
  if (endWhenOver(turn, escrow)) return
  const close = agreedClose(turn.docket)
  if (close) turn.effects.ended = settleIfOverdue(turn, close)
  else if (escrow.exitAt || turn.reached(turn.docket.deadlineMs)) claim(turn, listingOf(turn.docket))
}
