import { randomBytes } from 'node:crypto'
import { startNode, startPoster, walletOf } from '@scholar-swarm/sdk'
import { memoryChain, memoryJournal, memoryLibrary, memoryStore, plainRoles } from '@scholar-swarm/sdk/testing'
import { onTestFinished } from 'vitest'
import { mcpChannel } from '../src/mcpChannel.ts'

const documents = { 'dams.txt': 'Dams store water for dry seasons.\n\nMany dams store water to make electricity.' }

/** Runs a bounty in real time between six nodes, each on the mesh that `join` gives it, with MCP to the librarian. */
export async function wholeBounty(join) {
  const chain = memoryChain({ nowMs: Date.now })
  const bootstrap = []
  async function portsOf(name) {
    const privateKey = `0x${randomBytes(32).toString('hex')}`
    const wallet = walletOf(privateKey)
    const mesh = await join(name)
    onTestFinished(() => mesh.stop())
    const ledger = await chain.ledgerFor({ address: wallet.address, privateKey })
    return { wallet, mesh, ledger, journal: memoryJournal(), store: memoryStore(), bootstrap: [...bootstrap] }
  }

  const finished = Promise.withResolvers()
  const poster = await startPoster({ ...(await portsOf('poster')), keep: async (made) => finished.resolve(made) })
  onTestFinished(() => poster.stop())
  bootstrap.push(poster.card.peer)
  const addresses = {}
  for (const role of [...Object.values(plainRoles), { role: 'librarian', library: memoryLibrary(documents) }]) {
    const ports = await portsOf(role.role)
    const node = await startNode({ ...ports, role, channel: mcpChannel(ports.mesh) })
    onTestFinished(() => node.stop())
    addresses[role.role] = node.card.address
  }
  await poster.post({
    question: 'What do dams store?',
    budget: 50_000_000n,
    token: chain.token,
    graceSeconds: 600,
    planner: addresses.planner,
    critics: [addresses.critic],
    librarians: [addresses.librarian],
  })
  return finished.promise
}
