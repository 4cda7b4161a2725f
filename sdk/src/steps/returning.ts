import { agreedClose } from '../protocol/receipts.ts'
import type { Step, Turn } from './turn.ts'

/** How long the agents go on offering a finished bounty's messages to a poster that is away. */
export const lingerMs = 7 * 86_400_000

/** Long enough for every agent to hear that the poster is back, and to send what it holds. */
const catchUpMs = 15_000

/**
 * A poster that starts near or after a bounty's deadline has not heard how it went. It must not conclude from its own
 * silence that nothing was done, so it first listens, for as long as the chain shows that there is something to hear.
 */
export function afterCatchingUp(step: Step, startedAtMs: number): Step {
  return (turn) => {
    const { docket } = turn
    const wasAway = docket.posting.seenAtMs < startedAtMs && startedAtMs + catchUpMs > docket.deadlineMs
    const isLate = wasAway && turn.outcomes.get('post/0')?.ok && turn.reached(docket.deadlineMs)
    if (!isLate || agreedClose(docket) || !awaitsNews(turn, startedAtMs)) step(turn)
  }
}

function awaitsNews(turn: Turn, startedAtMs: number): boolean {
  const { docket } = turn
  const forgottenAtMs = docket.expiresAtMs + lingerMs
  const chain = turn.ask('outcome', startedAtMs, {}, Math.max(forgottenAtMs, startedAtMs + catchUpMs))
  if (!chain || !turn.reached(startedAtMs + catchUpMs)) return true
  const isMissing = chain.ok && (chain.value === 'settled' || (chain.value === 'paid' && !docket.first('ballot')))
  return isMissing && !turn.reached(forgottenAtMs)
}
