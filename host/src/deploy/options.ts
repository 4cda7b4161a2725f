// What a deployment is asked to be.

import { formatPeer, parsePeer, peerIdOf } from '@scholar-swarm/mesh'
import { InputError } from '@scholar-swarm/sdk'
import { hexToBytes } from 'viem'
import { httpUrlSchema } from '../config/search.ts'
import type { Keys } from '../keys/keystore.ts'
import type { RateLimitFlags } from '../network/rateLimits.ts'
import { defaultMeshPort, parseHost, routeTo } from '../network/routes.ts'
import { parseAddress } from '../text/values.ts'

export type DeployFlags = RateLimitFlags & {
  network?: string
  rpc?: string
  publicRpc?: string
  name?: string
  token?: string
  identityRegistry?: string
  reputationRegistry?: string
  host?: string
  meshPort?: number
  bootstrap?: string[]
}

export function checkUrl(flag: string, url: string | undefined): void {
  if (url !== undefined && !httpUrlSchema.safeParse(url).success)
    throw new InputError(`What follows ${flag} is not a URL.`, {
      fix: 'Give one that starts with http:// or https://.',
    })
}

/** The RPC address for the network file, which everyone gets. A provider's URL usually ends in the user's key. */
export function publicRpcOf({ publicRpc }: DeployFlags, rpcUrl: string): string {
  const { username, password, search, pathname } = new URL(rpcUrl)
  if (publicRpc || !(username || password || search || /[\w-]{16,}/.test(pathname))) return publicRpc ?? rpcUrl
  throw new InputError('The RPC address seems to hold a key, and the network file is for others to read.', {
    fix: 'Add --public-rpc with an address that everyone may use.',
  })
}

export function registriesOf({ identityRegistry: identity, reputationRegistry: reputation }: DeployFlags) {
  if (identity === undefined && reputation === undefined) return undefined
  if (identity === undefined || reputation === undefined)
    throw new InputError('The two ERC-8004 registries go together.', { fix: 'Give both, or neither.' })
  return {
    identity: parseAddress('--identity-registry', identity),
    reputation: parseAddress('--reputation-registry', reputation),
  }
}

/** With `--host`, this home's own relay comes first. */
export async function relaysOf({ host, meshPort, bootstrap = [] }: DeployFlags, keys: Keys): Promise<string[]> {
  const named = bootstrap.map(parsePeer).flatMap(formatPeer)
  if (host === undefined) return named
  const id = await peerIdOf(hexToBytes(keys.identity('relay').seed))
  return [`${routeTo(parseHost('--host', host), meshPort || defaultMeshPort)}/p2p/${id}`, ...named]
}
