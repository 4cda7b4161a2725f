import { setTimeout } from 'node:timers/promises'
import type { Connection, Libp2p, PeerId } from '@libp2p/interface'
import { isPrivate } from '@libp2p/utils'
import type { Multiaddr } from '@multiformats/multiaddr'
import { isRelayed } from './routes.ts'

export const dialMs = 10_000
/** How long direct routes are tried alone. A private address answers at once, or is on somebody else's network. */
const headStartMs = { private: 300, public: 1500 }

/** A direct one if there is any, and the oldest first. */
export function openConnection(node: Libp2p, peer: PeerId): Connection | undefined {
  const open = node.getConnections(peer).filter(({ status }) => status === 'open')
  return open.find(({ direct }) => direct) ?? open[0]
}

/**
 * Opens a new connection over whichever route answers first. Left to itself libp2p tries routes in turn, and a node
 * behind NAT would cost a time-out for each of its private addresses before its relay was tried.
 */
export async function dialRoutes(
  node: Libp2p,
  peer: PeerId,
  routes: readonly Multiaddr[],
  outer: AbortSignal,
): Promise<Connection> {
  if (routes.length === 0) throw new Error('No route to the peer is known.')
  const race = new AbortController()
  const signal = AbortSignal.any([outer, race.signal])
  const dial = async (route: Multiaddr) => {
    // libp2p merges dials that name one peer into a single queue, so a direct dial names none and checks who answered.
    const connection = await node.dial(isRelayed(route) ? route.encapsulate(`/p2p/${peer}`) : route, {
      signal,
      force: true,
    })
    if (connection.remotePeer.equals(peer)) return connection
    const error = new Error(`Another peer answered at ${route}.`)
    connection.abort(error)
    throw error
  }

  const directRoutes = routes.filter((route) => !isRelayed(route))
  const direct = directRoutes.map(dial)
  const waitMs = directRoutes.every(isPrivate) ? headStartMs.private : headStartMs.public
  const headStart = Promise.race([
    Promise.any(direct).catch(() => undefined),
    setTimeout(waitMs, undefined, { ref: false }),
  ])
  const relayed = routes.filter(isRelayed).map(async (route) => (await headStart) ?? dial(route))
  try {
    return await Promise.any([...direct, ...relayed])
  } catch (error) {
    throw error instanceof AggregateError ? error.errors.at(-1) : error
  } finally {
    race.abort()
  }
}
