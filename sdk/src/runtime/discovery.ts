import { messageOf, SwarmError } from '../errors.ts'
import { type Clock, pause, systemClock, within } from '../ports/clock.ts'
import type { Mesh, Peer } from '../ports/mesh.ts'
import { type Card, cardSchema, signCard } from '../protocol/card.ts'
import { decodeJson, encodeJson, protocolVersion } from '../protocol/fields.ts'
import type { Network } from '../rules/types.ts'
import type { Host } from './host.ts'
import { maxSilentBeats, Roster } from './roster.ts'
import { hello, maxCards, PeerRefusedError, send, serve } from './wire.ts'

export const heartbeatMs = 20_000
const helloMs = 10_000
const cardsTopic = `scholar-swarm/cards/${protocolVersion}`
/** How many of the nodes that it learns of a newcomer greets by itself. Gossip tells the rest, where there is any. */
const maxGreetings = { withGossip: 8, without: 32 }
const maxLastCalls = 8

/** Answers greetings, and takes in the cards that are announced. */
function keepRoster(mesh: Mesh, roster: Roster): void {
  serve(mesh, hello, async ({ card }, from) => {
    if (!roster.hear(card, from)) {
      throw new PeerRefusedError('The card is for another network or another peer, or a later one has replaced it.')
    }
    const cards = roster.reachable().slice(0, maxCards)
    return { cards, silences: cards.map(({ address }) => roster.silenceOf(address)) }
  })
  // A heartbeat repeats the card unchanged. The mesh vouches for its author, so no wallet signature is checked again.
  mesh.gossip?.listen(cardsTopic, (body, from) => {
    const card = decodeJson(body, cardSchema)
    return card !== undefined && roster.hear(card, from)
  })
}

/** Keeps one node known to the swarm, and the swarm known to it. */
class Presence {
  readonly #host: Host
  readonly #bootstrap: readonly Peer[]
  #card: Card

  constructor(host: Host, card: Card, bootstrap: readonly Peer[]) {
    this.#host = host
    this.#card = card
    this.#bootstrap = bootstrap
  }

  async join(): Promise<void> {
    const { mesh, roster } = this.#host
    roster.add(this.#card)
    keepRoster(mesh, roster)
    await this.#greetBootstrap()
    this.#announce()
    mesh.onRoutes?.(() => this.#announce())

    // Planners come first, since they must know of a node before they can invite it.
    const strangers = this.#others().sort((a, b) => Number(b.role === 'planner') - Number(a.role === 'planner'))
    const limit = mesh.gossip ? maxGreetings.withGossip : maxGreetings.without
    await Promise.all(strangers.slice(0, limit).map((other) => this.#greetNode(other)))
    void this.#beat()
  }

  async #beat(): Promise<void> {
    const { mesh, roster, clock, signal } = this.#host
    for (;;) {
      await pause(clock, heartbeatMs, signal)
      if (signal.aborted) return
      roster.age()
      roster.markReachable(this.#card.address, true)
      this.#announce()
      if (mesh.gossip) continue
      this.#greetBootstrap().catch(() => {})
      // Those of whom the bootstrap peers have no news are asked themselves, so the swarm outlives its bootstrap.
      const fading = this.#others().filter(({ address }) => roster.silenceOf(address) >= maxSilentBeats - 1)
      for (const other of fading.slice(-maxLastCalls)) void this.#greetNode(other)
    }
  }

  #announce(): void {
    const { mesh, signal, log } = this.#host
    if (signal.aborted) return
    if (JSON.stringify(mesh.self()) !== JSON.stringify(this.#card.peer)) this.#reissue(this.#card)
    mesh.gossip?.announce(cardsTopic, encodeJson(this.#card)).catch((error) => {
      if (!signal.aborted) log.warn({ cause: messageOf(error) }, 'could not announce this node')
    })
  }

  #reissue(replaced: Card): void {
    const { wallet, ledger, mesh, roster, clock } = this.#host
    const { role, engine } = this.#card
    const issuedAtMs = Math.max(clock.nowMs(), replaced.issuedAtMs + 1)
    this.#card = signCard(wallet, ledger.network, {
      role,
      engine,
      searchPrice: this.#card.searchPrice,
      peer: mesh.self(),
      issuedAtMs,
    })
    roster.add(this.#card)
  }

  #others(): Card[] {
    const known = [this.#card.peer, ...this.#bootstrap].map(({ id }) => id)
    return this.#host.roster.reachable().filter(({ peer }) => !known.includes(peer.id))
  }

  async #greet(peer: Peer): Promise<void> {
    const { mesh, roster, clock, signal } = this.#host
    const { cards, silences } = await within({ clock, signal, limitMs: helloMs }, (limited) =>
      send(mesh, peer, hello, { card: this.#card }, limited),
    )
    for (const [at, card] of [...cards.entries()].reverse()) {
      if (card.peer.id === peer.id) roster.hear(card, peer.id)
      else roster.hearOf(card, silences[at] ?? 0)
    }
    // The swarm remembers a card of this node's from the future: its clock has been set back since it last ran.
    const latest = roster.get(this.#card.address)
    if (latest && latest.issuedAtMs > this.#card.issuedAtMs) this.#reissue(latest)
  }

  #greetNode({ peer, address }: Card): Promise<void> {
    return this.#greet(peer).catch(() => this.#host.roster.markReachable(address, false))
  }

  async #greetBootstrap(): Promise<void> {
    if (this.#bootstrap.length === 0) return
    // One answer is enough, so a bootstrap peer that is down holds nobody up.
    await Promise.any(this.#bootstrap.map((peer) => this.#greet(peer))).catch(({ errors }: AggregateError) => {
      throw (
        errors.find((error) => error instanceof SwarmError) ??
        new SwarmError(`No bootstrap peer answered: ${messageOf(errors[0])}`, {
          fix: 'Check that the network is running and that this machine can reach it.',
          cause: errors[0],
        })
      )
    })
  }
}

/** Swaps cards with the bootstrap peers and some of the nodes that they know, then sends heartbeats until the node stops. */
export function joinSwarm(host: Host, card: Card, bootstrap: readonly Peer[]): Promise<void> {
  return new Presence(host, card, bootstrap).join()
}

export type Bootstrap = {
  /** The nodes that it has heard from lately. */
  cards(): Card[]
  stop(): void
}

/** Introduces nodes to each other. It has no wallet and takes no part in any bounty. */
export async function startBootstrap(options: { mesh: Mesh; network: Network; clock?: Clock }): Promise<Bootstrap> {
  const { mesh, network, clock = systemClock } = options
  const roster = new Roster(network)
  keepRoster(mesh, roster)
  const beat = () => {
    roster.age()
    cancel = clock.after(heartbeatMs, beat)
  }
  let cancel = clock.after(heartbeatMs, beat)
  return { cards: () => roster.reachable(), stop: () => cancel() }
}
