import { resolve } from 'node:path'
import { networkId, outdatedNetwork } from '@scholar-swarm/contracts'
import { InputError, messageOf, SwarmError } from '@scholar-swarm/sdk'
import { isPlayChain } from '../chain/presets.ts'
import { type Config, loadConfig } from '../config/config.ts'
import { addNetwork, createConfig, setPayout } from '../config/configFile.ts'
import { homeFolder } from '../home/folders.ts'
import { createKeystore, requirePassphraseApart, unlockKeystore } from '../keys/keystore.ts'
import { configuredNetwork, membershipOf } from '../network/membership.ts'
import { type NetworkFile, readInvitationOrFile, writeNetworkFile } from '../network/networkFile.ts'
import { parseAddress } from '../text/values.ts'
import { builtInRoles, roleOfNode } from './roleNames.ts'

export type InitFlags = { join?: string; payout?: string; force?: boolean }

/** Leaving a network, or its newer contracts, by accident would hide the bounties and earnings that the home has there. */
async function refuseToLeave(config: Config, next: NetworkFile): Promise<void> {
  const current = await configuredNetwork(config).catch(() => undefined)
  if (!current) return
  if (networkId(current.deployment) !== networkId(next.deployment)) {
    throw new InputError(`This home has joined another network, ${current.name}.`, {
      fix: 'Add --force to move it, or set SCHOLAR_SWARM_HOME to another folder. Its keys are kept either way.',
    })
  }
  if (next.deployment.version < current.deployment.version) {
    throw new InputError(`This invitation is from before ${current.name} was upgraded, and the home has a newer one.`, {
      fix: 'Nothing has been changed. To go back to the old contracts all the same, add --force.',
    })
  }
}

/** Makes the home's keys and configuration, unless it has them, and joins a network if one is given. */
export async function initHome(flags: InitFlags) {
  const home = homeFolder()
  const joined = flags.join === undefined ? undefined : await readInvitationOrFile(flags.join)
  const payout = flags.payout === undefined ? undefined : parseAddress('--payout', flags.payout)
  const before = await loadConfig()
  if (joined && !flags.force) await refuseToLeave(before, joined)
  if (joined) requirePassphraseApart(home, joined.deployment.chainId)

  let keystore: ReturnType<typeof createKeystore>
  try {
    keystore = createKeystore(home)
    createConfig()
  } catch (cause) {
    if (cause instanceof SwarmError) throw cause
    throw new InputError(`The home ${home} cannot be written: ${messageOf(cause)}`, {
      fix: 'Set SCHOLAR_SWARM_HOME to a folder that you can write to.',
    })
  }
  const keys = unlockKeystore(home)
  if (payout) await setPayout(payout)
  if (joined) {
    writeNetworkFile(resolve(home, before.network?.file ?? 'network.json'), joined)
    await addNetwork()
  }

  const config = await loadConfig()
  const network = config.network && (await configuredNetwork(config))
  const playMoney = !network || isPlayChain(network.deployment.chainId)
  const nodes = network ? membershipOf(config, network, keys).names().filter(roleOfNode) : []
  const names = ['poster', ...builtInRoles, ...nodes].filter((name) => roleOfNode(name) !== 'relay')
  const wallets = Object.fromEntries(names.map((name) => [name, keys.address(name)]))
  const needsRestart = nodes.length > 0 && Boolean(joined ?? payout)
  const outdated = network?.deployment.version === 1 ? outdatedNetwork() : undefined
  return { home, keystore, network, playMoney, payout: config.node?.payout, wallets, needsRestart, outdated }
}
