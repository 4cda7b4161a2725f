import { formatPeer, peerIdOf } from '@scholar-swarm/mesh'
import { startBootstrap } from '@scholar-swarm/sdk'
import { hexToBytes } from 'viem'
import { defaultMeshPort, portOf, routeTo } from '../network/routes.ts'
import { openMesh } from '../wiring/ports.ts'
import { meshMetrics, type RunningNode, type Start } from './runningNode.ts'

/** Introduces nodes to each other, and carries the traffic of those that have no open port. It uses no wallet. */
export async function startRelay(
  stack: AsyncDisposableStack,
  { member, name, reach, log }: Start,
): Promise<RunningNode> {
  const wiring = member.wiring(name)
  const id = await peerIdOf(hexToBytes(wiring.identity.seed))
  // A relay that the network file names must be where the file says.
  const named = wiring.bootstrap.find((peer) => peer.id === id)
  const usual = routeTo(member.isOnLoopback ? '127.0.0.1' : '0.0.0.0', portOf(named?.routes[0]) ?? defaultMeshPort)
  const bootstrap = wiring.bootstrap.filter((peer) => peer !== named)
  const own = { listen: reach.listen ?? [usual], announce: reach.announce ?? named?.routes, relay: true }
  const mesh = stack.adopt(await openMesh({ ...wiring, bootstrap, reach: own }, log), (opened) => opened.stop())
  const greeter = await startBootstrap({ mesh, network: member.network.deployment })
  stack.defer(() => greeter.stop())
  return {
    facts: { peer: id, bootstrap: formatPeer(mesh.self()) },
    metrics: meshMetrics(mesh.status, () => greeter.cards().length),
    problems: async () => [],
    unfinished: () => 0,
  }
}
