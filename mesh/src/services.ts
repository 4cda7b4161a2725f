import { type Handler, maxFrameBytes, SwarmError } from '@scholar-swarm/sdk'
import { Allowance, peerLimits } from './limits.ts'

/** The peer is there, but runs a release whose mesh this one cannot speak. */
export class VersionError extends SwarmError {
  override readonly name = 'Mesh.VersionError'
  constructor(peer: string) {
    super(`The peer ${peer} does not speak version 1 of the Scholar Swarm mesh protocol.`, {
      fix: 'Run the same release on both nodes, and check that the address is that of a Scholar Swarm node.',
    })
  }
}

export function checkSize(body: Uint8Array, maxBytes = maxFrameBytes): void {
  if (body.length > maxBytes)
    throw new RangeError(`A frame may hold ${maxBytes} bytes, and this one has ${body.length}.`)
}

/** A reply, or a refusal in words that are safe to send to the peer. */
export type Answer = { reply: Uint8Array } | { refusal: string }

/** A node's handlers, and each peer's share of them, whatever the transport. */
export class Services {
  readonly #handlers = new Map<string, Handler>()
  readonly #inFlight = new Map<string, number>()
  readonly #requests = new Allowance(peerLimits.requestsPerSecond)
  readonly #bytes = new Allowance(peerLimits.bytesPerSecond)
  /** How often a peer has been held back or turned away for passing a limit. */
  refused = 0

  handle(service: string, handler: Handler): void {
    this.#handlers.set(service, handler)
  }

  /** Counts one request, and says how long its sender should be left unread. */
  charge(account: string, bytes: number): number {
    const waitMs = Math.max(this.#requests.charge(account), this.#bytes.charge(account, bytes))
    if (waitMs > 0) this.refused++
    return waitMs
  }

  /** For a transport that cannot leave a sender unread: counts the request only if it is within the sender's rates. */
  admit(account: string, bytes: number): boolean {
    const isWithin = this.#bytes.take(account, bytes) && this.#requests.take(account)
    if (!isWithin) this.refused++
    return isWithin
  }

  /** Never rejects. `account` is whose allowance the request comes out of. */
  async answer(service: string, body: Uint8Array, from: string, account = from): Promise<Answer> {
    const handler = this.#handlers.get(service)
    const busy = this.#inFlight.get(account) ?? 0
    if (!handler) return { refusal: 'The peer does not offer this service.' }
    if (busy >= peerLimits.inFlight) {
      this.refused++
      return { refusal: `The peer handles ${peerLimits.inFlight} of your requests at a time.` }
    }
    this.#inFlight.set(account, busy + 1)
    try {
      checkSize(body)
      const reply = await handler(body, from)
      checkSize(reply)
      // Small requests for large replies are a flood too.
      this.#bytes.charge(account, reply.length)
      return { reply }
    } catch {
      // The error's message stays here, as it may hold a path or a key.
      return { refusal: 'The peer failed to handle the request.' }
    } finally {
      const left = (this.#inFlight.get(account) ?? 1) - 1
      if (left > 0) this.#inFlight.set(account, left)
      else this.#inFlight.delete(account)
    }
  }
}
