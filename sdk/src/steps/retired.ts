// A bounty that an earlier release began. Its messages can no longer be sent, so a node goes to the chain with what it holds.
import { answersOf, signedAnswer } from '../protocol/ask.ts'
import { agreedClose, listingOf } from '../protocol/receipts.ts'
import { claim, refundWaitMs, settle } from './ending.ts'
import type { Step, Turn } from './turn.ts'

/** Every role's part: hand in what has been earned. The poster also takes back the rest, unless that is a long wait. */
export function retiredStep(startedAtMs: number): Step {
  return (turn) => {
    const { docket, self } = turn
    const dueAtMs = Math.max(turn.nowMs, docket.expiresAtMs) + refundWaitMs
    const escrow = turn.need('escrow', `retired/${startedAtMs}`, {}, dueAtMs)
    if (!escrow) return
    const state = escrow.ok ? escrow.value : 'open'
    const isPoster = self.address === docket.terms.poster
    if (state === 'unknown' || (!isPoster && turn.reached(docket.expiresAtMs))) turn.effects.ended = true
    else if (turn.reached(docket.expiresAtMs)) {
      const refunds = docket.ask ? (['refund', 'refundAsk'] as const) : (['refund'] as const)
      turn.effects.ended = refunds.every((type) => turn.need(type, 'retired', {}, dueAtMs))
    } else if ((state === 'closed' || handInReceipts(turn)) && handInAnswers(turn)) {
      const isHeld = docket.ask !== undefined || (state === 'open' && !agreedClose(docket))
      turn.effects.ended = !isPoster || !isHeld || docket.expiresAtMs - turn.nowMs > refundWaitMs
    }
  }
}

function handInReceipts(turn: Turn): boolean {
  const close = agreedClose(turn.docket)
  return close ? settle(turn, close) : claim(turn, listingOf(turn.docket))
}

function handInAnswers(turn: Turn): boolean {
  const { docket } = turn
  const answers = answersOf(docket).map((answer) => signedAnswer(docket, answer))
  return answers.length === 0 || turn.need('settleAsk', 'retired', { answers }, docket.expiresAtMs) !== undefined
}
