import { answersOf } from '../protocol/ask.ts'
import type { Docket } from '../protocol/docket.ts'
import { agreedClose } from '../protocol/receipts.ts'
import { watchEscrow } from './ending.ts'
import type { Step, Turn } from './turn.ts'

/** How long the agents go on offering a finished bounty's messages to a poster that is away. */
export const lingerMs = 7 * 86_400_000

/** Long enough for every agent to hear that the poster is back, and to send what it holds. */
const catchUpMs = 15_000
/** The planner's last word comes with all that the report needs. Only a librarian's notices may still be on their way. */
const lastWordMs = 2000

/** Whether the poster was away until near or after the deadline, and the deadline has come. */
export function isBackLate(docket: Docket, startedAtMs: number, nowMs: number): boolean {
  const { posting, deadlineMs } = docket
  return posting.seenAtMs < startedAtMs && startedAtMs + catchUpMs > deadlineMs && nowMs >= deadlineMs
}

/**
 * A poster that starts near or after a bounty's deadline has not heard how it went. It must not conclude from its own
 * silence that nothing was done, so it first listens, for as long as the chain shows that there is something to hear.
 */
export function afterCatchingUp(step: Step, startedAtMs: number): Step {
  return (turn) => {
    const isLate = isBackLate(turn.docket, startedAtMs, turn.nowMs)
    if (!turn.outcomes.get('post/0')?.ok || !(isLate ? awaitsNews : missedExit)(turn, startedAtMs)) step(turn)
  }
}

/** The critics of a planner that was gone may have ended the bounty meanwhile. */
function missedExit(turn: Turn, startedAtMs: number): boolean {
  const caughtUpMs = startedAtMs + catchUpMs
  if (turn.docket.posting.seenAtMs >= startedAtMs || turn.nowMs >= caughtUpMs) return false
  return watchEscrow(turn).state === 'refunded' && !turn.reached(caughtUpMs)
}

function awaitsNews(turn: Turn, startedAtMs: number): boolean {
  const { docket } = turn
  const close = agreedClose(docket)
  if (close) {
    const isAnswered = !docket.ask || answersOf(docket).length === docket.panel
    const lastWord = isAnswered ? docket.first('settled', (_, from) => from !== turn.self.address) : undefined
    return !turn.reached(Math.min(close.seenAtMs + catchUpMs, (lastWord?.seenAtMs ?? Infinity) + lastWordMs))
  }
  const forgottenAtMs = docket.expiresAtMs + lingerMs
  const chain = turn.need('outcome', startedAtMs, {}, Math.max(forgottenAtMs, startedAtMs + catchUpMs))
  if (!chain || !turn.reached(startedAtMs + catchUpMs)) return true
  const isMissing = chain.ok && (chain.value === 'settled' || (chain.value === 'paid' && !docket.first('ballot')))
  return isMissing && !turn.reached(forgottenAtMs)
}
