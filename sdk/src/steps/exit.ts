// The way out of a bounty whose planner or critics have gone for good: a notice on the chain. Workers claim while it
// runs, and a critic voids it if the bounty can go on.
import type { Address } from 'viem'
import { agreedClose, listingOf } from '../protocol/receipts.ts'
import { hasEnded } from '../protocol/stage.ts'
import { isVacant } from '../protocol/vacancy.ts'
import { claim, refundWaitMs } from './ending.ts'
import type { Turn } from './turn.ts'

/** Whether the planner has gone, and nothing is left but the close that it will not sign. */
export function isLeftUnclosed(turn: Turn): boolean {
  const { docket } = turn
  return isVacant(docket) && !agreedClose(docket) && docket.all('award').every((award) => hasEnded(turn.stage(award)))
}

/** The poster's part. Says whether it has taken back the rest of the budget. */
export function exitIfDeserted(turn: Turn, exitAt: number | undefined): boolean {
  const { docket } = turn
  if (!exitAt) {
    if (isLeftUnclosed(turn)) giveNoticeForPlanner(turn)
    else giveNoticeForCritics(turn)
    return false
  }
  tellOfNotice(turn, exitAt)
  // Those who are away are paid too.
  if (!claim(turn, listingOf(docket)) || !turn.reached(exitAt * 1000)) return false
  return turn.need('refund', exitAt, {}, docket.expiresAtMs)?.ok === true
}

export function tellOfNotice(turn: Turn, exitAt: number): void {
  if (!turn.docket.first('exit', ({ at }) => at === exitAt)) turn.say({ type: 'exit', at: exitAt })
}

/** If a notice was voided, a critic still saw work under way. So each wait for the next is twice as long. */
function giveNoticeForPlanner(turn: Turn): void {
  for (let round = 0, atMs = 0; turn.reached(atMs); round++) {
    const given = turn.need('exit', `planner/${round}`, {}, turn.docket.expiresAtMs)
    if (!given?.ok) return
    atMs = given.value + turn.docket.terms.noticeSeconds * 1000 * 2 ** round
  }
}

/**
 * Waits for the silence of a majority, or of all the critics whose answers are `awaited`. If a notice was voided, it is
 * the poster that cannot reach them. So each needs a silence twice as long.
 */
export function giveNoticeForCritics(turn: Turn, awaited?: Address[]): void {
  for (let round = 0, given = 0; ; round++) {
    const name = awaited ? `ask/${awaited.length}/${round}` : round
    if (!turn.need('desertion', name, { given, awaited }, turn.docket.expiresAtMs + refundWaitMs)?.ok) return
    const notice = turn.need('exit', name, {}, turn.nowMs + refundWaitMs)
    if (!notice) return
    if (notice.ok) given++
  }
}

/** A critic voids a notice as long as there is a bounty to finish, and a majority of the panel to finish it. */
export function answerNotice(turn: Turn, exitAt: number): void {
  const { docket } = turn
  if (isLeftUnclosed(turn)) return
  if (turn.need('quorum', exitAt, {}, docket.expiresAtMs)?.ok) turn.need('object', exitAt, {}, docket.expiresAtMs)
  else if (turn.reached((exitAt - docket.terms.noticeSeconds / 4) * 1000)) claim(turn, listingOf(docket))
}
