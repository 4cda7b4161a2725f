import { resolve } from 'node:path'
import { networkId } from '@scholar-swarm/contracts'
import { InputError, messageOf, SwarmError } from '@scholar-swarm/sdk'
import { isPlayChain } from '../chain/presets.ts'
import { type Config, loadConfig } from '../config/config.ts'
import { addNetwork, createConfig, setPayout } from '../config/configFile.ts'
import { homeFolder } from '../home/folders.ts'
import { createKeystore, requirePassphraseApart, unlockKeystore } from '../keys/keystore.ts'
import { configuredNetwork } from '../network/membership.ts'
import { type NetworkFile, readInvitationOrFile, writeNetworkFile } from '../network/networkFile.ts'
import { parseAddress } from '../text/values.ts'
import { builtInRoles } from './roleNames.ts'

export type InitFlags = { join?: string; payout?: string; force?: boolean }

/** Leaving a network by accident would hide the bounties and earnings that the home has there. */
async function refuseToLeave(config: Config, next: NetworkFile): Promise<void> {
  const current = await configuredNetwork(config).catch(() => undefined)
  if (!current || networkId(current.deployment) === networkId(next.deployment)) return
  throw new InputError(`This home has joined another network, ${current.name}.`, {
    fix: 'Add --force to move it, or set SCHOLAR_SWARM_HOME to another folder. Its keys are kept either way.',
  })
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
  const names = ['poster', ...builtInRoles.filter((role) => role !== 'relay')]
  const wallets = Object.fromEntries(names.map((name) => [name, keys.address(name)]))
  return { home, keystore, network, playMoney, payout: config.node?.payout, wallets }
}
