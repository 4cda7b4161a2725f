import type { Address } from 'viem'
import { messageOf } from '../errors.ts'
import { pause, within } from '../ports/clock.ts'
import { maxFrameBytes } from '../ports/mesh.ts'
import { backoffMs, briskBackoff } from '../ports/retry.ts'
import { withReferences } from '../protocol/admission.ts'
import type { Docket, Filed } from '../protocol/docket.ts'
import { toEnvelope } from '../protocol/message.ts'
import type { Effects } from '../steps/turn.ts'
import type { Host } from './host.ts'
import { deliver, maxEnvelopesPerPacket, type Packet, PeerRefusedError, send } from './wire.ts'

const deliveryMs = 15_000
const maxRecalls = 4
/** A peer that is starting again cannot be reached until its new card arrives. For this long, that is no news. */
const restartMs = 30_000

type Route = {
  wanted: Set<Filed>
  delivered: Set<Filed>
  /** The wallets whose cards the recipient has been sent. */
  introduced: Set<Address>
  key: 'withheld' | 'owed' | 'sent'
  /** Present while a delivery loop runs. Aborting it cuts a back-off short. */
  retry?: AbortController
  failures: number
  recalls: number
}

/** Delivers one bounty's messages at least once. It remembers nothing across restarts, and simply sends again. */
export class Courier {
  readonly #host: Host
  readonly #docket: Docket
  readonly #signal: AbortSignal
  readonly #onProgress: () => void
  readonly #routes = new Map<Address, Route>()

  constructor(host: Host, docket: Docket, signal: AbortSignal, onProgress: () => void) {
    this.#host = host
    this.#docket = docket
    this.#signal = signal
    this.#onProgress = onProgress
  }

  update({ shares, keyHolders }: Pick<Effects, 'shares' | 'keyHolders'>): void {
    for (const [recipient, messages] of shares) {
      const route = this.#routes.get(recipient) ?? {
        wanted: new Set(),
        delivered: new Set(),
        introduced: new Set(),
        key: 'withheld',
        failures: 0,
        recalls: 0,
      }
      this.#routes.set(recipient, route)
      for (const message of messages) route.wanted.add(message)
      if (route.key === 'withheld' && this.#docket.key && keyHolders.has(recipient)) route.key = 'owed'
      if (!route.retry && this.#owes(route)) void this.#run(recipient, route)
    }
  }

  /** The recipient has been heard from, so there is no need to wait out a back-off. */
  retryNow(recipient: Address): void {
    this.#routes.get(recipient)?.retry?.abort()
  }

  /** The recipient has lost its journal. It gets all that it was sent, and all that it said. */
  sendAgain(recipient: Address): void {
    const route = this.#routes.get(recipient)
    if (!route || route.recalls >= maxRecalls) return
    route.recalls++
    const own = this.#docket.messages().filter(({ from }) => from === recipient)
    for (const message of withReferences(this.#docket, own)) route.wanted.add(message)
    route.delivered.clear()
    route.introduced.clear()
    if (route.key === 'sent') route.key = 'owed'
    if (route.retry) route.retry.abort()
    else void this.#run(recipient, route)
  }

  owed(): Address[] {
    return [...this.#routes].flatMap(([recipient, route]) => (this.#owes(route) ? [recipient] : []))
  }

  /** All that a recipient is to have. */
  wantedBy(recipient: Address): Filed[] {
    return [...(this.#routes.get(recipient)?.wanted ?? [])]
  }

  /** Whether all is delivered. Only `insistOn` is waited for after a failure. */
  isFlushed(insistOn?: Address): boolean {
    return [...this.#routes].every(
      ([recipient, route]) => !this.#owes(route) || (route.failures > 0 && recipient !== insistOn),
    )
  }

  #owes(route: Route): boolean {
    return (route.key === 'owed' && this.#docket.readable) || route.wanted.size > route.delivered.size
  }

  async #run(recipient: Address, route: Route): Promise<void> {
    const { clock, log, roster } = this.#host
    let outage: { sinceMs: number; isReported: boolean } | undefined
    while (this.#owes(route) && !this.#signal.aborted) {
      route.retry = new AbortController()
      try {
        await this.#sendOnce(recipient, route)
        route.failures = 0
        outage = undefined
        roster.markReachable(recipient, true)
      } catch (error) {
        if (this.#signal.aborted) return
        const isRefusal = error instanceof PeerRefusedError
        if (!isRefusal) roster.markReachable(recipient, false)
        outage ??= { sinceMs: clock.nowMs(), isReported: false }
        if (++route.failures > 2 && !outage.isReported && (isRefusal || clock.nowMs() - outage.sinceMs >= restartMs)) {
          outage.isReported = true
          log.warn({ bounty: this.#docket.bounty, recipient, cause: messageOf(error) }, 'cannot deliver; still trying')
        }
        this.#onProgress()
        await pause(clock, backoffMs(route.failures, briskBackoff), AbortSignal.any([this.#signal, route.retry.signal]))
      }
    }
    route.retry = undefined
    this.#onProgress()
  }

  async #sendOnce(recipient: Address, route: Route): Promise<void> {
    const { mesh, roster, clock } = this.#host
    const docket = this.#docket
    const card = roster.get(recipient)
    if (!card) throw new Error('Its card has not been seen yet.')

    if (recipient !== docket.terms.poster) route.wanted.add(docket.posting)
    const batch = fitPacket(
      docket.messages().filter((message) => route.wanted.has(message) && !route.delivered.has(message)),
    )
    const strangers = [...new Set([...docket.principals, ...batch.map(({ from }) => from)])].filter(
      (address) => !route.introduced.has(address),
    )
    const cards = strangers.flatMap((address) => (address === recipient ? [] : (roster.get(address) ?? [])))
    const packet: Packet = {
      bounty: docket.bounty,
      envelopes: batch.map(toEnvelope),
      cards,
      key: route.key === 'owed' ? docket.key : undefined,
    }
    const { recalls } = route
    const { missing } = await within({ clock, signal: this.#signal, limitMs: deliveryMs }, (signal) =>
      send(mesh, card.peer, deliver, packet, signal),
    )

    // It has asked for everything meanwhile, so what it made of this packet says nothing.
    if (route.recalls > recalls) return
    for (const { address } of cards) route.introduced.add(address)
    if (packet.key) route.key = 'sent'
    // A recipient may ask only for what the batch refers to, and only once, so it can neither fish nor spin this loop.
    const lacking = missing.length > 0 ? withReferences(docket, batch).filter(({ id }) => missing.includes(id)) : []
    const extra = withReferences(docket, lacking).filter(
      (message) => !batch.includes(message) && !route.delivered.has(message),
    )
    for (const message of extra) route.wanted.add(message)
    if (extra.length === 0) for (const message of batch) route.delivered.add(message)
  }
}

function fitPacket(messages: Filed[]): Filed[] {
  // Half a frame for the messages leaves ample room for cards.
  let left = maxFrameBytes / 2
  return messages.slice(0, maxEnvelopesPerPacket).filter((message, at) => {
    left -= (message.attachment?.length ?? 0) + JSON.stringify(message.body).length + 400
    return at === 0 || left > 0
  })
}
