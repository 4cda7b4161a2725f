import type { BlobStore, Token, Wallet } from '@scholar-swarm/sdk'
import type { ContestLedger, ContestRecord, Panel, Panelist } from '@scholar-swarm/sdk/contest'
import type { Address } from 'viem'

/** One of the home's keys. */
export type Signer = { wallet: Wallet; ledger: ContestLedger }

/** A contest's judges, in reach. `lost` aborts if they cannot be kept running. */
export type Convened = AsyncDisposable & { panel: Panel; lost?: AbortSignal }

/** Where a home's contests take place: on its embedded swarm, or on the network that it has joined. */
export type Venue = {
  token: Token
  playMoney: boolean
  reader: ContestLedger
  /** How often to look at the chain while something is about to happen. */
  pollMs: number
  /** The chain's time, in Unix seconds. */
  now(signal: AbortSignal): Promise<number>
  tokenAt(address: Address, signal: AbortSignal): Promise<Token>
  /** A store that asks these judges for what this home lacks. */
  storeOf(judges: readonly Address[]): BlobStore
  signer(name: string): Signer
  /** Sees to gas money, tokens and consent before a key sends a transaction. */
  provide(name: string, need: { spending: string; tokens?: bigint }, signal: AbortSignal): Promise<void>
  /** The judges' keys, once each has agreed to sit. `wantsChat` puts critics with a chat model first. */
  seat(
    judges: number | readonly Address[],
    wishes: { publisher: Address; wantsChat: boolean },
    signal: AbortSignal,
  ): Promise<Panelist[]>
  /** Tells the judges of a contest, with a sealed entry if there is one. Gives the reason for each that did not take it. */
  notify(
    record: Pick<ContestRecord, 'id' | 'terms'>,
    sealed: Uint8Array | undefined,
    signal: AbortSignal,
  ): Promise<string[]>
  /** By judge and then by entry, once the window has closed. `undefined` for a judge that gave none. */
  shares(record: ContestRecord, signal: AbortSignal): Promise<((string | null)[] | undefined)[]>
  /** Gets the judges ready to judge. `undefined` while another command of this home is running them. */
  convene(record: ContestRecord, signal: AbortSignal): Promise<Convened | undefined>
}
