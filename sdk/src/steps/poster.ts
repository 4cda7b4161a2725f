import { tasksSchema } from '../protocol/contents.ts'
import { agreedClose, listingOf } from '../protocol/receipts.ts'
import { claim, isSettled, settleIfOverdue } from './ending.ts'
import type { Step, Turn } from './turn.ts'

/** A poster waits this long at most for a grace period to pass. After a longer one, the refund is a separate step. */
const refundWaitMs = 60_000

/** Escrows the budget, tells the agents that the terms name, and sees the bounty to its end. It cannot cancel. */
export const posterStep: Step = (turn) => {
  const { docket } = turn
  const posted = turn.ask('post', 0, {}, docket.deadlineMs)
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

  // Looking at each stage wakes the poster when it runs out, which is news to whoever is watching.
  for (const award of docket.all('award')) turn.stage(award)

  const close = agreedClose(docket)
  if (close) {
    const settled = isSettled(turn)
    if (!settled && settleIfOverdue(turn, close)) turn.say({ type: 'settled' })
    turn.effects.ended = settled
    if (settled || !turn.reached(docket.expiresAtMs)) return
  }
  if (turn.reached(docket.deadlineMs)) turn.effects.ended = leaveWithoutClose(turn)
  else amendPlan(turn)
}

function amendPlan(turn: Turn): void {
  const { docket } = turn
  const proposal = docket.first('proposal')
  const tasks = proposal && docket.content(proposal, tasksSchema)
  if (!proposal || !tasks || docket.first('amendment') || docket.first('auction')) return
  const amended = turn.ask('amend', 0, { tasks }, proposal.seenAtMs + turn.timing.workMs)
  if (amended) turn.say({ type: 'amendment' }, amended.ok ? amended.value : tasks)
}

/** Pays for what was approved, so that no worker loses by being away, and takes back the rest. */
function leaveWithoutClose(turn: Turn): boolean {
  const { docket } = turn
  if (turn.reached(docket.expiresAtMs))
    return turn.ask('refund', 0, {}, Math.max(turn.nowMs, docket.expiresAtMs) + refundWaitMs) !== undefined
  return claim(turn, listingOf(docket)) && docket.expiresAtMs - turn.nowMs > refundWaitMs
}
