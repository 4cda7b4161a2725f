import { lowerHex, type PaidRole } from '@scholar-swarm/sdk'
import type { ApiAgent } from '@scholar-swarm/sdk/api'
import type { BountyRecord } from '../history/records.ts'
import type { Swarm } from '../swarm/swarm.ts'

const roles: PaidRole[] = ['planner', 'researcher', 'critic', 'synthesizer']

/** The agents that are on the swarm or have worked for this home, by role and then by address. */
export async function listAgents(swarm: Swarm, records: BountyRecord[], signal: AbortSignal): Promise<ApiAgent[]> {
  const online = swarm.poster.nodes()
  const known = [...records.toReversed().flatMap(({ outcome }) => outcome?.agents ?? []), ...online]
  const names = new Map([...records.flatMap(({ shown }) => Object.entries(shown.names)), ...swarm.names])
  const payouts = records.flatMap(({ key, outcome }) => outcome?.payouts.map((payout) => ({ ...payout, key })) ?? [])
  const paid = Map.groupBy(payouts, ({ role, address }) => `${role === 'panel' ? 'critic' : role} ${address}`)

  async function inRole(role: PaidRole): Promise<ApiAgent[]> {
    const engines = new Map(known.filter((agent) => agent.role === role).map((agent) => [agent.address, agent.engine]))
    const addresses = [...engines.keys()].sort().map(lowerHex)
    const reputations = addresses.length > 0 ? await swarm.chain.ledger.reputation(role, addresses, { signal }) : []
    return addresses.map((address, at) => {
      const own = paid.get(`${role} ${address}`) ?? []
      return {
        address,
        name: names.get(address),
        role,
        engine: engines.get(address) ?? '',
        online: online.some((card) => card.address === address),
        reputation: reputations[at] ?? { good: 0, total: 0, ratings: 0, ratingSum: 0 },
        earned: `${own.reduce((sum, { amount }) => sum + BigInt(amount), 0n)}`,
        bounties: new Set(own.map(({ key }) => key)).size,
      }
    })
  }
  return (await Promise.all(roles.map(inRole))).flat()
}
