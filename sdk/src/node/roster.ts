import type { Address } from 'viem'
import { type Card, isGenuineCard } from '../protocol/card.ts'
import type { Network } from '../rules/types.ts'
import { maxCards } from './wire.ts'

/** The nodes that this node knows of, by wallet. When it is full, the one heard from longest ago makes room. */
export class Roster {
  readonly #network: Network
  readonly #cards = new Map<Address, Card>()
  readonly #unreachable = new Set<Address>()
  readonly #listeners = new Set<(card: Card) => void>()

  constructor(network: Network) {
    this.#network = network
  }

  /** Says whether the card was genuine and new. */
  add(card: Card): boolean {
    const known = this.#cards.get(card.address)
    if ((known && known.issuedAtMs >= card.issuedAtMs) || !isGenuineCard(this.#network, card)) return false
    this.#cards.set(card.address, card)
    this.markReachable(card.address, true)
    const [oldest] = this.#cards.keys()
    if (oldest && this.#cards.size > maxCards) {
      this.#cards.delete(oldest)
      this.#unreachable.delete(oldest)
    }
    for (const listener of this.#listeners) listener(card)
    return true
  }

  get(address: Address): Card | undefined {
    return this.#cards.get(address)
  }

  /** Those not known to be unreachable, the most recently heard from first. */
  reachable(role?: Card['role']): Card[] {
    return [...this.#cards.values()]
      .filter((card) => (!role || card.role === role) && !this.#unreachable.has(card.address))
      .reverse()
  }

  markReachable(address: Address, reachable: boolean): void {
    const card = this.#cards.get(address)
    if (!card) return
    if (!reachable) return void this.#unreachable.add(address)
    this.#unreachable.delete(address)
    this.#cards.delete(address)
    this.#cards.set(address, card)
  }

  /** Returns a function that stops the calls. */
  onCard(listener: (card: Card) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }
}
