import type { Deployment } from '@scholar-swarm/contracts'
import type { BountyRequest, Hiring, Ledger, PostedBounty, Poster, Question, Token, Watcher } from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'
import type { Sources } from '../sources/sources.ts'

export type Posting = Question & {
  /** The size of the panel, if not the swarm's own. */
  critics?: number
  /** Who may be hired. */
  hiring?: Hiring
  /** Sources of this bounty alone, in place of the swarm's. The caller closes them once the bounty has ended. */
  sources?: Sources
}

/** Unfinished bounties of an earlier command, each with the sources that the poster's librarian served it. */
export type Unfinished = ReadonlyMap<Hex, Sources | undefined>

/** A swarm to post on, as the commands see it. */
export type Swarm = {
  poster: Poster
  token: Token
  playMoney: boolean
  chain: { rpcUrl: string; deployment: Deployment; ledger: Ledger }
  /** Gives a wallet play money and gas money, where they can be had. */
  faucet?(address: Address): Promise<void>
  /** Which models hear what, where the poster chooses them. */
  disclosures?: string[]
  /** What to call the agents that have a name, by address. */
  names: ReadonlyMap<string, string>
  /** Whom a posting would name, and on what terms. Nothing is posted. */
  requestFor(posting: Posting): Promise<BountyRequest>
  post(posting: Posting, watcher: Watcher): Promise<PostedBounty>
  /** Aborts if the swarm can no longer finish its bounties. */
  lost: AbortSignal
}
