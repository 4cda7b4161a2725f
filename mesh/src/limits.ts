/** What one peer may ask of a node. All are far above what a hundred bounties at once need. */
export const peerLimits = {
  requestsPerSecond: 1000,
  bytesPerSecond: 16 * 1024 * 1024,
  /** A peer that has been quiet may spend this many seconds' allowance at once. */
  burstSeconds: 5,
  inFlight: 512,
  streams: 4,
  connections: 8,
  /** Announcements that it wrote, and announcements that it passes on. */
  announcementsPerSecond: 2,
  forwardsPerSecond: 500,
}

const maxTrackedPeers = 10_000

/** A token bucket for each peer, kept as the time at which its bucket is full again. */
export class Allowance {
  readonly #costMs: number
  readonly #fullAtMs = new Map<string, number>()

  constructor(perSecond: number) {
    this.#costMs = 1000 / perSecond
  }

  /** Charges the peer, and says how long it must wait to be within its rate again. */
  charge(peer: string, amount = 1): number {
    const nowMs = performance.now()
    const fullAtMs = Math.max(this.#fullAtMs.get(peer) ?? 0, nowMs) + amount * this.#costMs
    this.#fullAtMs.delete(peer)
    this.#fullAtMs.set(peer, fullAtMs)
    if (this.#fullAtMs.size > maxTrackedPeers) this.#fullAtMs.delete(this.#fullAtMs.keys().next().value ?? peer)
    return Math.max(0, fullAtMs - nowMs - peerLimits.burstSeconds * 1000)
  }

  /** Charges the peer only if it can pay now. */
  take(peer: string, amount = 1): boolean {
    if (this.charge(peer, amount) === 0) return true
    this.charge(peer, -amount)
    return false
  }
}
