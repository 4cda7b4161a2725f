import { peerIdFromString } from '@libp2p/peer-id'
import { isLinkLocal } from '@libp2p/utils'
import { type Multiaddr, multiaddr } from '@multiformats/multiaddr'
import { InputError, type Peer } from '@scholar-swarm/sdk'

const routeShape = /^(ip4|ip6|dns|dns4|dns6) tcp( p2p p2p-circuit)?( p2p)?$/

/** Routes come from strangers. Only TCP is dialled: never a Unix socket, nor a link-local address such as a cloud's own. */
export function isDialable(route: Multiaddr): boolean {
  const names = route.getComponents().map(({ name }) => name)
  return routeShape.test(names.join(' ')) && !isLinkLocal(route)
}

/** Leaves out whatever is malformed or may not be dialled. */
export function dialableRoutes(routes: readonly string[]): Multiaddr[] {
  return routes.flatMap((route) => {
    try {
      return [multiaddr(route)].filter(isDialable)
    } catch {
      return []
    }
  })
}

export function isRelayed(route: Multiaddr): boolean {
  return route.getComponents().some(({ name }) => name === 'p2p-circuit')
}

/** Reads a peer's address as people write it: a multiaddr that ends in its peer id, or an AXL public key. */
export function parsePeer(address: string): Peer {
  const text = address.trim()
  if (/^[0-9a-f]{64}$/i.test(text)) return { id: text.toLowerCase(), routes: [] }
  const [, route = '', id = ''] = /^(\/.+)\/p2p\/(\w+)$/.exec(text) ?? []
  try {
    if (isDialable(multiaddr(route))) return { id: peerIdFromString(id).toString(), routes: [route] }
  } catch {}
  throw new InputError(`${JSON.stringify(text.slice(0, 200))} is not a peer's address.`, {
    fix: 'Write it as /ip4/203.0.113.7/tcp/4001/p2p/12D3KooW…, or for AXL as a public key of 64 hex digits.',
  })
}

/** One address for each route, in the form that `parsePeer` reads. */
export function formatPeer({ id, routes }: Peer): string[] {
  return routes.length > 0 ? routes.map((route) => `${route}/p2p/${id}`) : [id]
}
