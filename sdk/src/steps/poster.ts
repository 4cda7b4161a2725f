import { tasksSchema } from '../protocol/contents.ts'
import { agreedClose, listingOf } from '../protocol/receipts.ts'
import { isVacant } from '../protocol/vacancy.ts'
import { waitsIn } from '../protocol/waits.ts'
import { settleAsk } from './ask.ts'
import { claim, isSettled, refundWaitMs, settleIfOverdue, shareEnd, watchEscrow } from './ending.ts'
import { exitIfDeserted } from './exit.ts'
import type { Step, Turn } from './turn.ts'

/** Escrows the budget, tells the agents that the terms name, and sees the bounty to its end. */
export const posterStep: Step = (turn) => {
  const { docket } = turn
  const posted = turn.need('post', 0, {}, docket.deadlineMs)
  turn.effects.ended = posted?.ok === false
  if (!posted?.ok) return

  // The planner's first search should not reach a librarian before the terms do.
  const named = docket.principals.toReversed()
  for (const address of named) turn.effects.keyHolders.add(address)
  turn.share(
    named,
    turn.own().filter(({ body }) => body.type !== 'amendment'),
  )
  turn.share([docket.terms.planner], docket.all('amendment'))

  // A wait that grows long or runs out is news to whoever is watching, so the poster wakes for both.
  for (const { newsAtMs, untilMs } of waitsIn(docket, turn.nowMs))
    for (const atMs of [newsAtMs, untilMs]) turn.reached(atMs)
  for (const award of docket.all('award')) turn.stage(award)

  shareEnd(turn)
  turn.effects.ended = hasExited(turn)
    ? leaveRefunded(turn)
    : seeOut(turn) && (!docket.ask || settleAsk(turn, docket.ask))
}

/** Says whether the bounty was refunded before its time, for want of a planner or of critics. */
function hasExited(turn: Turn): boolean {
  const { docket } = turn
  if (turn.reached(docket.expiresAtMs)) return false
  const { state, exitAt } = watchEscrow(turn)
  if (state !== 'open') return state === 'refunded'
  return !agreedClose(docket) && exitIfDeserted(turn, exitAt)
}

/** Without a close no critic answers an ask, so the panel's share comes back too. */
function leaveRefunded(turn: Turn): boolean {
  const { docket, self } = turn
  if (!docket.first('settled', (_, from) => from === self.address)) turn.say({ type: 'settled' })
  return !docket.ask || turn.need('refundAsk', 'exit', {}, turn.nowMs + refundWaitMs) !== undefined
}

/** Says whether the bounty is over, as far as the poster can bring that about. */
function seeOut(turn: Turn): boolean {
  const { docket } = turn
  const close = agreedClose(docket)
  if (close) {
    const settled = isSettled(turn)
    const afterMs = isVacant(docket) ? 0 : turn.timing.lateMs
    if (!settled && settleIfOverdue(turn, close, afterMs)) turn.say({ type: 'settled' })
    if (settled || !turn.reached(docket.expiresAtMs)) return settled
  }
  if (turn.reached(docket.deadlineMs)) return leaveWithoutClose(turn)
  amendPlan(turn)
  return false
}

function amendPlan(turn: Turn): void {
  const { docket } = turn
  const proposal = docket.first('proposal')
  const tasks = proposal && docket.content(proposal, tasksSchema)
  if (!proposal || !tasks || docket.first('amendment') || docket.first('auction') || docket.first('stop')) return
  const amended = turn.need('amend', 0, { tasks }, turn.endOf(proposal, turn.timing.workMs))
  if (amended) turn.say({ type: 'amendment' }, amended.ok ? amended.value : tasks)
}

/** Pays for what was approved, so that no worker loses by being away, and takes back the rest. */
function leaveWithoutClose(turn: Turn): boolean {
  const { docket } = turn
  if (turn.reached(docket.expiresAtMs))
    return turn.need('refund', 0, {}, Math.max(turn.nowMs, docket.expiresAtMs) + refundWaitMs) !== undefined
  return claim(turn, listingOf(docket)) && docket.expiresAtMs - turn.nowMs > refundWaitMs
}
