// A home's posters and their bounties, on its network or on the embedded chain.
import { viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import {
  bountyId,
  type Escrow,
  InputError,
  type Ledger,
  type PostedAsk,
  type Terms,
  walletOf,
} from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'
import { loadConfig } from '../config/config.ts'
import { isPosterName } from '../joined/join.ts'
import { chainFolder, knownSeats, type Seat, transactionsPath } from '../keys/seat.ts'
import { type Membership, openMembership } from '../network/membership.ts'

export type HomePoster = { address: Address; token: Address; ledger: Ledger } & (
  | { seat: Seat }
  | { member: Membership; name: string }
)
export type HomeBounty = { bounty: Hex; terms: Terms; poster: HomePoster; ask?: PostedAsk }

/** The chain as each of the home's posters sees it. No swarm is started. */
export async function openPosters(stack: AsyncDisposableStack, home: string): Promise<HomePoster[]> {
  const config = await loadConfig()
  if (!config.network) return embeddedPosters(stack, home)
  const member = await openMembership(config)
  return [...new Set(['poster', ...member.names().filter(isPosterName)])].map((name) => ({
    member,
    name,
    address: member.keys.address(name),
    token: member.network.deployment.token,
    ledger: member.openLedger(stack, name),
  }))
}

async function embeddedPosters(stack: AsyncDisposableStack, home: string): Promise<HomePoster[]> {
  const seats = knownSeats(home)
  if (seats.length === 0) return []
  const { rpcUrl, deployment } = stack.adopt(await joinLocalChain(chainFolder(home)), (chain) => chain.leave())
  return seats.map((seat) => {
    const { privateKey } = seat.identity('poster')
    const ledger = viemLedger({ rpcUrl, deployment, privateKey, journalPath: transactionsPath(seat, 'poster') })
    stack.defer(() => ledger.close())
    return { seat, address: walletOf(privateKey).address, token: deployment.token, ledger }
  })
}

/** Oldest first. */
export async function bountiesOf(posters: readonly HomePoster[], signal: AbortSignal): Promise<HomeBounty[]> {
  const [first, second] = posters
  if (!first) return []
  const only = second ? undefined : first.address
  const [all, asks] = await Promise.all([
    first.ledger.bounties({ poster: only }, { signal }),
    first.ledger.asks.list({ asker: only }, { signal }),
  ])
  const askOf = new Map(asks.map((ask) => [`${ask.terms.asker}/${ask.terms.bounty}`, ask]))
  return all.flatMap((terms) => {
    const poster = posters.find(({ address }) => address === terms.poster)
    const bounty = bountyId(first.ledger.network, terms)
    return poster ? [{ bounty, terms, poster, ask: askOf.get(`${poster.address}/${bounty}`) }] : []
  })
}

/** What a bounty still holds, together with its ask if it has one. */
export async function escrowOf({ bounty, ask, poster: { ledger } }: HomeBounty, signal: AbortSignal): Promise<Escrow> {
  const { state, remaining } = await ledger.escrow(bounty, { signal })
  const forPanel = ask ? (await ledger.asks.state(ask.ask, { signal })).remaining : 0n
  return { state: forPanel > 0n ? 'open' : state, remaining: remaining + forPanel }
}

export async function findBounty(posters: readonly HomePoster[], id: string, signal: AbortSignal): Promise<HomeBounty> {
  const start = `0x${id.toLowerCase().replace(/^0x/, '')}`
  const [found, other] = (await bountiesOf(posters, signal)).filter(({ bounty }) => bounty.startsWith(start))
  if (found && !other) return found
  throw new InputError(found ? `More than one bounty starts with ${id}.` : `This home has no bounty ${id}.`, {
    fix: '`scholar-swarm bounties` lists their ids.',
  })
}
