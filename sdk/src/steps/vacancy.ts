// What a critic does about a planner that has gone for good.
import { agreedClose } from '../protocol/receipts.ts'
import { confirmedAtMs } from '../protocol/stage.ts'
import { isVacant } from '../protocol/vacancy.ts'
import { claimAndRecord, refundWaitMs, settleIfOverdue } from './ending.ts'
import { isLeftUnclosed } from './exit.ts'
import type { Turn } from './turn.ts'

const isSaid = ({ docket, self }: Turn) => docket.first('vacancy', (_, from) => from === self.address) !== undefined

/** Says so if the planner gives no sign of life. */
export function watchPlanner(turn: Turn): void {
  if (!isSaid(turn) && turn.need('vacancy', 0, {}, turn.docket.expiresAtMs)?.ok) turn.say({ type: 'vacancy' })
}

/** Ends the bounty once its awarded work has ended. The poster pays the gas for that, and a critic only if it is away. */
export function windUp(turn: Turn, exitAt: number | undefined): void {
  const { docket, self, timing } = turn
  if (!(isSaid(turn) || isVacant(docket)) || docket.first('settled', (_, from) => from === self.address)) return
  const afterMs = timing.lateMs * (1 + docket.terms.critics.indexOf(self.address) / docket.panel)
  const close = agreedClose(docket)
  if (close) {
    if (settleIfOverdue(turn, close, afterMs)) turn.say({ type: 'settled' })
    return
  }
  const isHiring = docket.all('award').some((award) => confirmedAtMs(docket, award) !== undefined)
  if (!isHiring || !isLeftUnclosed(turn)) return
  const vacantAtMs = Math.max(...docket.all('vacancy').map(({ seenAtMs }) => seenAtMs))
  if (!exitAt) {
    if (turn.reached(vacantAtMs + afterMs)) turn.need('exit', 0, {}, turn.nowMs + refundWaitMs)
  } else if (claimAndRecord(turn) && turn.reached(exitAt * 1000 + afterMs)) {
    if (turn.need('refund', exitAt, {}, docket.expiresAtMs)?.ok) turn.say({ type: 'settled' })
  }
}
