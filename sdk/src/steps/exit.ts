// The way out of a bounty whose critics have gone for good: a notice on the chain, which a live panel voids.
import { listingOf } from '../protocol/receipts.ts'
import { claim, refundWaitMs } from './ending.ts'
import type { Turn } from './turn.ts'

/** The poster's part. Says whether it has taken back the rest of the budget. */
export function exitIfDeserted(turn: Turn, exitAt: number | undefined): boolean {
  const { docket } = turn
  if (!exitAt) return giveNotice(turn)
  if (!docket.first('exit', ({ at }) => at === exitAt)) turn.say({ type: 'exit', at: exitAt })
  // Those who are away are paid too.
  if (!claim(turn, listingOf(docket)) || !turn.reached(exitAt * 1000)) return false
  return turn.need('refund', exitAt, {}, docket.expiresAtMs)?.ok === true
}

/** If a notice was voided, it is the poster that cannot reach the critics. So each needs a silence twice as long. */
function giveNotice(turn: Turn): false {
  for (let round = 0, given = 0; ; round++) {
    if (!turn.need('desertion', round, { given }, turn.docket.expiresAtMs + refundWaitMs)?.ok) return false
    const notice = turn.need('exit', round, {}, turn.nowMs + refundWaitMs)
    if (!notice) return false
    if (notice.ok) given++
  }
}

/** A critic voids a notice as long as a majority of the panel is there to finish the bounty. */
export function answerNotice(turn: Turn, exitAt: number): void {
  const { docket } = turn
  if (turn.need('quorum', exitAt, {}, docket.expiresAtMs)?.ok) turn.need('object', exitAt, {}, docket.expiresAtMs)
  else if (turn.reached((exitAt - docket.terms.noticeSeconds / 4) * 1000)) claim(turn, listingOf(docket))
}
