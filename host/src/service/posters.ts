// A home's posters and their bounties, on its network or on the embedded chain.

import { type Deployment, viemLedger } from '@scholar-swarm/contracts'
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
import pLimit from 'p-limit'
import type { Address, Hex } from 'viem'
import type { Config } from '../config/config.ts'
import { isPosterName } from '../joined/join.ts'
import { chainFolder, knownSeats, type Seat, transactionsPath } from '../keys/seat.ts'
import { type Membership, openMembership } from '../network/membership.ts'

export type HomePoster = {
  address: Address
  token: Address
  ledger: Ledger
  /** Its key, and its queue of transactions. */
  sender: { privateKey: Hex; journalPath: string }
} & ({ seat: Seat } | { member: Membership; name: string })
export type HomeBounty = { bounty: Hex; terms: Terms; poster: HomePoster; ask?: PostedAsk }

/**
 * The chain as each of the home's posters sees it. No swarm is started. Each call also finds the wallets that other
 * commands have taken since the last.
 */
export function homePosters(stack: AsyncDisposableStack, home: string, config: Config): () => Promise<HomePoster[]> {
  const opened = new Map<string, HomePoster>()
  const inTurn = pLimit(1)
  let member: Membership | undefined
  let chain: { rpcUrl: string; deployment: Deployment } | undefined

  async function onNetwork(): Promise<HomePoster[]> {
    member ??= await openMembership(config)
    for (const name of ['poster', ...member.names().filter(isPosterName)]) {
      if (opened.has(name)) continue
      const [address, { token }] = [member.keys.address(name), member.network.deployment]
      opened.set(name, {
        member,
        name,
        address,
        token,
        ledger: member.openLedger(stack, name),
        sender: member.sender(name),
      })
    }
    return [...opened.values()]
  }

  async function embedded(): Promise<HomePoster[]> {
    for (const seat of knownSeats(home)) {
      if (opened.has(seat.folder)) continue
      chain ??= stack.adopt(await joinLocalChain(chainFolder(home)), (joined) => joined.leave())
      const { rpcUrl, deployment } = chain
      const sender = { privateKey: seat.identity('poster').privateKey, journalPath: transactionsPath(seat, 'poster') }
      const ledger = stack.adopt(viemLedger({ rpcUrl, deployment, ...sender }), (own) => own.close())
      opened.set(seat.folder, {
        seat,
        address: walletOf(sender.privateKey).address,
        token: deployment.token,
        ledger,
        sender,
      })
    }
    return [...opened.values()]
  }

  return () => inTurn(config.network ? onNetwork : embedded)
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
  const { state, remaining, exitAt } = await ledger.escrow(bounty, { signal })
  const panel = ask && (await ledger.asks.state(ask.ask, { signal }))
  const forPanel = panel?.remaining ?? 0n
  // No notice frees what an answered ask holds for its silent critics.
  const isAnswered = state === 'closed' && panel?.status !== 'open'
  return {
    state: forPanel > 0n ? 'open' : state,
    remaining: remaining + forPanel,
    exitAt: isAnswered ? undefined : exitAt,
  }
}

export async function findBounty(posters: readonly HomePoster[], id: string, signal: AbortSignal): Promise<HomeBounty> {
  const start = `0x${id.toLowerCase().replace(/^0x/, '')}`
  const [found, other] = (await bountiesOf(posters, signal)).filter(({ bounty }) => bounty.startsWith(start))
  if (found && !other) return found
  throw new InputError(found ? `More than one bounty starts with ${id}.` : `This home has no bounty ${id}.`, {
    fix: '`scholar-swarm bounties` lists their ids.',
  })
}
