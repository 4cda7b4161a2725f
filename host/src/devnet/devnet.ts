import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { dirname, join } from 'node:path'
import { networkId, RateLimits } from '@scholar-swarm/contracts'
import { InputError, SwarmError, startBootstrap } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { loadConfig } from '../config/config.ts'
import { replaceFile, tryLock } from '../home/files.ts'
import {
  devnetInvitationPath,
  invitationTo,
  type NetworkFile,
  readNetworkFile,
  writeNetworkFile,
} from '../network/networkFile.ts'
import { type RateLimitFlags, rateLimitsOf, requireRateLimits } from '../network/rateLimits.ts'
import { defaultMeshPort, isLoopbackHost, parseHost, portOf, routeTo } from '../network/routes.ts'
import { warningLog } from '../screen/warningLog.ts'
import { listenOn } from '../system/httpServer.ts'
import { openMesh } from '../wiring/ports.ts'
import { hostChain } from './chain.ts'
import { publicRpc } from './publicRpc.ts'

export type DevnetFlags = RateLimitFlags & { host?: string; listen?: string; port?: number; meshPort?: number }

const defaultPort = 8545

/** What must stay the same for the invitation to. */
const stateSchema = z.object({
  version: z.literal(1),
  seed: z.string().regex(/^[0-9a-f]{64}$/),
  port: z.int().optional(),
  meshPort: z.int().optional(),
  /** For a release that deploys the contracts anew. */
  rateLimits: RateLimits.optional(),
})

function readState(path: string): z.infer<typeof stateSchema> {
  if (!existsSync(path)) return { version: 1, seed: randomBytes(32).toString('hex') }
  try {
    return stateSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch {
    throw new SwarmError(`${path} is damaged, or was written by a later release.`, {
      fix: 'Restore it or upgrade. Deleting it keeps the chain, and changes the invitation.',
    })
  }
}

function addressesOf({ host: given, listen }: DevnetFlags) {
  if (listen !== undefined && !isIP(listen))
    throw new InputError(`--listen ${listen} is not an IP address.`, { fix: 'Give one such as 0.0.0.0, with no port.' })
  const host = parseHost('--host', given ?? listen ?? '127.0.0.1')
  const everywhere = isIP(host) === 6 ? '::' : '0.0.0.0'
  const loopback = isIP(host) ? host : '127.0.0.1'
  return { host, listen: listen ?? (isLoopbackHost(host) ? loopback : everywhere) }
}

/** Hosts a chain, a faucet and a relay until `stack` is disposed of. */
export async function hostDevnet(stack: AsyncDisposableStack, flags: DevnetFlags, warn: (message: string) => void) {
  const { host, listen } = addressesOf(flags)
  const askedLimits = rateLimitsOf(flags)
  const config = await loadConfig()
  const invitationPath = devnetInvitationPath()
  const folder = dirname(invitationPath)
  if (!stack.use(tryLock(join(folder, 'lock'))))
    throw new InputError('This home runs a devnet already.', { fix: `Its invitation is in ${invitationPath}.` })

  const state = readState(join(folder, 'state.json'))
  // Port 0 asks for a free port, once. After that it means the same one again.
  const choose = (flag: number | undefined, last: number | undefined, usual: number) => flag || (last ?? flag ?? usual)
  const chain = await hostChain(stack, join(folder, 'chain'), askedLimits ?? state.rateLimits)
  requireRateLimits(chain.deployment, askedLimits, 'Leave the limits out, or host a new devnet from another home.')
  const wanted = { host: listen, port: choose(flags.port, state.port, defaultPort), flag: '--port' }
  const port = await listenOn(stack, publicRpc(chain), wanted)

  const log = warningLog(warn)
  const wantedMeshPort = choose(flags.meshPort, state.meshPort, defaultMeshPort)
  const announce = wantedMeshPort ? [routeTo(host, wantedMeshPort)] : undefined
  const reach = { listen: [routeTo(listen, wantedMeshPort)], announce, relay: true }
  const mesh = await openMesh(
    { config, name: 'devnet', identity: { seed: `0x${state.seed}` }, bootstrap: [], reach },
    log,
  )
  stack.defer(() => mesh.stop())
  const { deployment } = chain
  stack.adopt(await startBootstrap({ mesh, network: deployment }), (started) => started.stop())

  const { id, routes } = mesh.self()
  const meshPort = portOf(routes[0]) ?? wantedMeshPort
  const rpcUrl = `http://${isIP(host) === 6 ? `[${host}]` : host}:${port}`
  const bootstrap = config.mesh?.axl ? [id] : [`${routeTo(host, meshPort)}/p2p/${id}`]
  const network: NetworkFile = {
    version: 1,
    name: 'devnet',
    rpcUrl,
    faucetUrl: `${rpcUrl}/faucet`,
    bootstrap,
    deployment,
  }
  const invitation = invitationTo(network)
  replaceFile(
    join(folder, 'state.json'),
    JSON.stringify({ ...state, port, meshPort, rateLimits: deployment.rateLimits }),
    0o600,
  )
  const before = await readNetworkFile(join(folder, 'network.json')).catch(() => network)
  if (invitationTo(before) !== invitation) {
    const cause = before.deployment.factory === deployment.factory ? 'its address has changed' : 'its contracts are new'
    const force = networkId(before.deployment) === networkId(deployment) ? '' : ' --force'
    const rejoin = `Each member runs scholar-swarm init${force} --join INVITATION, and restarts its nodes.`
    log.warn({}, `The invitation differs from the last one, because ${cause}. ${rejoin}`)
  }
  writeNetworkFile(join(folder, 'network.json'), network)
  replaceFile(invitationPath, `${invitation}\n`)

  return { network, invitation, invitationPath, port, meshPort, isOnLoopback: isLoopbackHost(listen) }
}
