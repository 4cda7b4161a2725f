import { setTimeout } from 'node:timers/promises'
import type { PeerId } from '@libp2p/interface'
import { backoffMs, type Log, messageOf, type Peer } from '@scholar-swarm/sdk'

const checkMs = 350
const longestRetryMs = 5000

/** The part of the circuit relay transport that holds slots. It renews one in time, but never takes a lost one again. */
export type Slots = {
  hasReservation(relay: PeerId): boolean
  addRelay(relay: PeerId, type: 'configured'): Promise<unknown>
}

export type Anchor = {
  peer: Peer
  isHeld(): boolean
  take(): Promise<void>
  onRegained(): void
}

/** Keeps a connection to a bootstrap peer, or a slot on a relay, until the mesh stops. Rejects if the first try fails. */
export async function holdAnchor(anchor: Anchor, log: Log | undefined, stopped: AbortSignal): Promise<void> {
  let failures = 0
  async function attempt(): Promise<void> {
    try {
      await anchor.take()
      if (failures > 0) log?.info({ peer: anchor.peer.id }, 'reached the bootstrap peer or relay again')
      failures = 0
      anchor.onRegained()
    } catch (error) {
      if (failures++ > 0 || stopped.aborted) return
      log?.warn(
        { peer: anchor.peer.id, cause: messageOf(error) },
        'cannot reach a bootstrap peer or relay; still trying',
      )
    }
  }
  async function keep(): Promise<void> {
    for (;;) {
      // The jitter keeps a relay's clients from all coming back in the same instant.
      const waitMs = backoffMs(failures + 1, { firstMs: checkMs, longestMs: longestRetryMs, jitter: true })
      await setTimeout(waitMs, undefined, { signal: stopped })
      if (!anchor.isHeld()) await attempt()
      else failures = 0
    }
  }
  await attempt()
  keep().catch(() => {})
  if (failures > 0) throw new Error('The first try failed.')
}
