// What a critic does about a planner that has gone for good.
import { agreedClose } from '../protocol/receipts.ts'
import { isVacant } from '../protocol/vacancy.ts'
import { proposeClose } from './closing.ts'
import { settleIfOverdue } from './ending.ts'
import type { Turn } from './turn.ts'

const isSaid = ({ docket, self }: Turn) => docket.first('vacancy', (_, from) => from === self.address) !== undefined

/** Says so if the planner gives no sign of life. */
export function watchPlanner(turn: Turn): void {
  if (!isSaid(turn) && turn.need('vacancy', 0, {}, turn.docket.expiresAtMs)?.ok) turn.say({ type: 'vacancy' })
}

/** Closes the bounty once its awarded work has ended. The poster pays the gas to settle, and a critic only if it is away. */
export function takeOver(turn: Turn): void {
  const { docket, self, timing } = turn
  const close = agreedClose(docket)
  if (!close && isVacant(docket)) proposeClose(turn, true)
  if (!close || !(isSaid(turn) || isVacant(docket)) || docket.first('settled', (_, from) => from === self.address))
    return
  const seat = docket.terms.critics.indexOf(self.address)
  if (settleIfOverdue(turn, close, timing.lateMs * (1 + seat / docket.panel))) turn.say({ type: 'settled' })
}
