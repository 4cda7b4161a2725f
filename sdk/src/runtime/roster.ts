import type { Address } from 'viem'
import { type Card, isGenuineCard } from '../protocol/card.ts'
import type { Network } from '../rules/types.ts'
import { maxCards } from './wire.ts'

/** A node that has been silent for more heartbeats than this is taken to be gone. */
export const maxSilentBeats = 4
/** In a full roster, the nodes that have been known longest keep this many places. Newcomers compete for the rest. */
const seniorPlaces = maxCards * 0.8

type Entry = {
  card: Card
  /** Counted in this node's own heartbeats, so neither a skewed clock nor a laptop's sleep ages anybody. */
  silence: number
  /** Orders the entries by when they were last heard from. */
  heard: number
  /** The last attempt to reach it failed. */
  failed: boolean
}

/** The nodes that this node knows of, by wallet, in the order in which it met them. */
export class Roster {
  readonly #network: Network
  readonly #inUse: () => ReadonlySet<Address>
  readonly #entries = new Map<Address, Entry>()
  readonly #listeners = new Set<(card: Card) => void>()
  #heard = 0

  /** The cards of the wallets `inUse` are never dropped to make room. */
  constructor(network: Network, inUse: () => ReadonlySet<Address> = () => new Set()) {
    this.#network = network
    this.#inUse = inUse
  }

  /** Says whether the card was genuine and new. */
  add(card: Card): boolean {
    const known = this.get(card.address)
    if ((known && known.issuedAtMs >= card.issuedAtMs) || !isGenuineCard(this.#network, card)) return false
    if (!known && this.#entries.size >= maxCards) this.#makeRoom()
    this.#entries.set(card.address, { card, silence: 0, heard: this.#heard++, failed: false })
    for (const listener of this.#listeners) listener(card)
    return true
  }

  /** Takes a card from the peer `from`, as a sign of life. Says whether that peer is the wallet's present place. */
  hear(card: Card, from: string): boolean {
    if (card.peer.id !== from) return false
    this.add(card)
    const entry = this.#entries.get(card.address)
    if (entry?.card.peer.id !== from) return false
    this.#refresh(entry, 0)
    return true
  }

  /** Takes another node's word that a card's owner had been silent for so many beats. */
  hearOf(card: Card, silence: number): void {
    const isNew = this.add(card)
    const entry = this.#entries.get(card.address)
    // Hearsay counts a beat older, or two nodes could keep a dead third alive by telling each other of it.
    if (entry && (isNew || silence + 1 < entry.silence)) this.#refresh(entry, Math.min(silence + 1, maxSilentBeats))
  }

  /** One heartbeat has passed. */
  age(): void {
    for (const entry of this.#entries.values()) entry.silence++
  }

  get(address: Address): Card | undefined {
    return this.#entries.get(address)?.card
  }

  silenceOf(address: Address): number {
    return this.#entries.get(address)?.silence ?? Number.POSITIVE_INFINITY
  }

  /** Those neither silent nor known to be unreachable, the most recently heard from first. */
  reachable(role?: Card['role']): Card[] {
    return this.#list(role, (entry) => !isGone(entry))
  }

  /** The same, but for when nobody seems reachable: that is more often this node's outage than theirs. */
  reachableOrKnown(role: Card['role']): Card[] {
    const reachable = this.reachable(role)
    return reachable.length > 0 ? reachable : this.#list(role, () => true)
  }

  markReachable(address: Address, reachable: boolean): void {
    const entry = this.#entries.get(address)
    if (entry) Object.assign(entry, reachable ? { silence: 0, heard: this.#heard++, failed: false } : { failed: true })
  }

  /** Calls back for each new card, and for a node that is back. Returns a function that stops the calls. */
  onCard(listener: (card: Card) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  #list(role: Card['role'] | undefined, keep: (entry: Entry) => boolean): Card[] {
    return [...this.#entries.values()]
      .filter((entry) => (!role || entry.card.role === role) && keep(entry))
      .sort((a, b) => b.heard - a.heard)
      .map(({ card }) => card)
  }

  #refresh(entry: Entry, silence: number): void {
    const wasGone = isGone(entry)
    Object.assign(entry, { silence, heard: this.#heard++, failed: false })
    if (wasGone) for (const listener of this.#listeners) listener(entry.card)
  }

  /** Keys cost nothing, so a flood of new cards must only ever displace the silent and other newcomers. */
  #makeRoom(): void {
    const inUse = this.#inUse()
    const entries = [...this.#entries.values()]
    const isSpare = ({ card }: Entry) => !inUse.has(card.address)
    const dropped =
      entries.find((entry) => entry.silence > maxSilentBeats && isSpare(entry)) ??
      entries.slice(seniorPlaces).find(isSpare) ??
      entries.findLast(isSpare)
    if (dropped) this.#entries.delete(dropped.card.address)
  }
}

function isGone({ failed, silence }: Entry): boolean {
  return failed || silence > maxSilentBeats
}
