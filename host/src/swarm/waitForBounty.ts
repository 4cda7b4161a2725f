import type { FinishedBounty, PostedBounty } from '@scholar-swarm/sdk'
import type { Screen } from '../screen/screen.ts'
import { shortId } from '../text/values.ts'

/** Waits for a bounty to end. If the wait is cut short, it says where the money is and how to go on. */
export async function waitForBounty(
  { bounty, finished }: PostedBounty,
  { lost, screen, signal }: { lost: AbortSignal; screen: Screen; signal: AbortSignal },
): Promise<FinishedBounty> {
  const cut = AbortSignal.any([signal, lost])
  const stopped = Promise.withResolvers<never>()
  const stop = () => stopped.reject(cut.reason)
  cut.addEventListener('abort', stop)
  if (cut.aborted) stop()
  try {
    return await Promise.race([finished, stopped.promise])
  } catch (error) {
    screen.say(
      `Bounty ${shortId(bounty)} is unfinished, and its budget is in escrow. To go on with it: scholar-swarm bounties follow ${shortId(bounty)}`,
    )
    throw error
  } finally {
    cut.removeEventListener('abort', stop)
  }
}
