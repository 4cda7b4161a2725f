import { existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { type Deployment, networkId, viemLedger } from '@scholar-swarm/contracts'
import { parsePeer } from '@scholar-swarm/mesh'
import { InputError, type Peer } from '@scholar-swarm/sdk'
import { isPlayChain } from '../chain/presets.ts'
import type { Config } from '../config/config.ts'
import { tryLock } from '../home/files.ts'
import { homeFolder } from '../home/folders.ts'
import { type Keys, requirePassphraseApart, unlockKeystore } from '../keys/keystore.ts'
import type { Reach, Wiring } from '../wiring/wiring.ts'
import { devnetInvitationPath, type NetworkFile, readNetworkFile } from './networkFile.ts'

/** The network that a home is configured for, with the configuration's own RPC address and peers. */
export async function configuredNetwork({ network: settings }: Config): Promise<NetworkFile> {
  if (!settings) {
    throw new InputError('This home has not joined a network.', {
      fix: existsSync(devnetInvitationPath())
        ? `Hosting a devnet does not join it. Run: scholar-swarm init --join "${devnetInvitationPath()}"`
        : 'Run: scholar-swarm init --join INVITATION. To host a network yourself: scholar-swarm devnet',
    })
  }
  const network = await readNetworkFile(resolve(homeFolder(), settings.file))
  const bootstrap = [...network.bootstrap, ...(settings.bootstrap ?? [])]
  return { ...network, rpcUrl: settings.rpcUrl ?? network.rpcUrl, bootstrap }
}

function peersOf({ bootstrap }: NetworkFile): Peer[] {
  const byId = Map.groupBy(bootstrap.map(parsePeer), ({ id }) => id)
  return [...byId].map(([id, same]) => ({ id, routes: [...new Set(same.flatMap(({ routes }) => routes))] }))
}

const isLoopbackRoute = (route: string) => /^\/(ip4\/127\.|ip6\/::1\/|dns[46]?\/localhost\/)/.test(route)

const folderOf = (deployment: Deployment) => join(homeFolder(), 'networks', networkId(deployment))

/** Where all of a home's commands and nodes keep their place in a network's logs. */
export const cursorFolderOf = (deployment: Deployment) => join(folderOf(deployment), 'cursors')

export type Membership = ReturnType<typeof membershipOf>

/** A home's place on a network. Each named wallet has a folder there, which one process at a time may hold. */
export function membershipOf(config: Config, network: NetworkFile, keys: Keys) {
  const { rpcUrl, deployment } = network
  const folder = folderOf(deployment)
  const cursorFolder = cursorFolderOf(deployment)
  const pathOf = (name: string, file: string) => join(folder, 'wallets', name, file)
  const bootstrap = peersOf(network)
  const isOnLoopback = bootstrap.every(({ routes }) => routes.every(isLoopbackRoute))
  const playMoney = isPlayChain(deployment.chainId)
  const listen = config.mesh?.listen ?? [`/ip4/${isOnLoopback ? '127.0.0.1' : '0.0.0.0'}/tcp/0`]

  const wiring = (name: string, reach: Partial<Reach> = {}): Wiring & { reach: Reach } => ({
    config,
    name,
    identity: keys.identity(name),
    rpcUrl,
    deployment,
    bootstrap,
    reach: { ...reach, listen: reach.listen ?? listen, hidesPrivate: !playMoney },
    storeFolder: join(folder, 'store'),
    journalPath: pathOf(name, 'journal.sqlite'),
    transactionsPath: pathOf(name, 'transactions.sqlite'),
    cursorFolder,
  })

  return {
    config,
    network,
    keys,
    playMoney,
    isOnLoopback,
    pathOf,
    wiring,
    sender: (name: string) => ({
      privateKey: keys.identity(name).privateKey,
      factory: (deployment.previous ?? deployment).factory,
      journalPath: wiring(name).transactionsPath,
    }),
    tryLock: (name: string) => tryLock(pathOf(name, 'lock')),
    /** The wallets that have been used on this network. */
    names: () => (existsSync(join(folder, 'wallets')) ? readdirSync(join(folder, 'wallets')).sort() : []),
    /** It needs no lock: processes share a wallet's queue of transactions. */
    openLedger(stack: AsyncDisposableStack, name: string) {
      const { identity, transactionsPath: journalPath } = wiring(name)
      const ledger = viemLedger({ rpcUrl, deployment, privateKey: identity.privateKey, journalPath, cursorFolder })
      return stack.adopt(ledger, (opened) => opened.close())
    },
  }
}

export async function openMembership(config: Config): Promise<Membership> {
  const network = await configuredNetwork(config)
  requirePassphraseApart(homeFolder(), network.deployment.chainId)
  return membershipOf(config, network, unlockKeystore(homeFolder()))
}
