import { messageOf, SwarmError } from '../errors.ts'
import { within } from '../ports/clock.ts'
import type { Peer } from '../ports/mesh.ts'
import type { Card } from '../protocol/card.ts'
import type { Host } from './host.ts'
import { hello, PeerRefusedError, send, serve } from './wire.ts'

const helloMs = 10_000
/** How many of the nodes that it learns of a newcomer greets by itself. */
const maxGreetings = 32

/** Swaps cards with the bootstrap peers, and then with the nodes that they know. */
export async function joinSwarm(host: Host, card: Card, bootstrap: readonly Peer[]): Promise<void> {
  const { mesh, roster, clock, signal } = host
  roster.add(card)
  serve(mesh, hello, async (request, from) => {
    roster.add(request.card)
    if (roster.get(request.card.address)?.peer.id !== from) {
      throw new PeerRefusedError('The card is for another network or another peer, or a later one has replaced it.')
    }
    roster.markReachable(request.card.address, true)
    return { cards: roster.reachable() }
  })

  const greet = async (peer: Peer) => {
    const { cards } = await within({ clock, signal, limitMs: helloMs }, (limited) =>
      send(mesh, peer, hello, { card }, limited),
    )
    for (const other of cards.toReversed()) roster.add(other)
  }
  const greetings = await Promise.allSettled(bootstrap.map(greet))
  const [first] = greetings
  if (first?.status === 'rejected' && greetings.every(({ status }) => status === 'rejected')) {
    if (first.reason instanceof SwarmError) throw first.reason
    throw new SwarmError(`No bootstrap peer answered: ${messageOf(first.reason)}`, {
      fix: 'Check that the network is running and that this machine can reach it.',
      cause: first.reason,
    })
  }
  const greeted = [card.peer, ...bootstrap].map(({ id }) => id)
  const others = roster.reachable().filter(({ peer }) => !greeted.includes(peer.id))
  await Promise.all(
    others
      .slice(0, maxGreetings)
      .map((other) => greet(other.peer).catch(() => roster.markReachable(other.address, false))),
  )
}
