import { setTimeout as sleep } from 'node:timers/promises'
import { type Poster, SwarmError } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { shortId } from '../text/values.ts'

const handOverMs = 60_000

/** Resolves once every agent that the bounty names holds its terms, and so can go on without the poster. */
export async function handOver(poster: Poster, bounty: Hex, signal: AbortSignal): Promise<void> {
  for (const endsAtMs = Date.now() + handOverMs; poster.uninformed(bounty).length > 0; ) {
    if (Date.now() > endsAtMs) {
      const silent = poster.uninformed(bounty).map(shortId).join(', ')
      throw new SwarmError(`Bounty ${shortId(bounty)} is in escrow, but its terms have not reached ${silent}.`, {
        fix: `To keep trying: scholar-swarm bounties follow ${shortId(bounty)}`,
      })
    }
    await sleep(50, undefined, { signal })
  }
}
