import { resolve } from 'node:path'
import {
  addNetwork,
  type Config,
  configPath,
  createConfig,
  createKeystore,
  homeFolder,
  isPlayChain,
  keystorePath,
  loadConfig,
  parseAddress,
  passphrasePath,
  setPayout,
  unlockKeystore,
} from '@scholar-swarm/host'
import {
  configuredNetwork,
  type NetworkFile,
  readInvitationOrFile,
  writeNetworkFile,
} from '@scholar-swarm/host/network'
import { builtInRoles } from '@scholar-swarm/host/role-names'
import { InputError, messageOf, SwarmError } from '@scholar-swarm/sdk'

type Flags = { join?: string; payout?: string; force?: boolean; json?: boolean }

/** Leaving a network by accident would hide the bounties and earnings that the home has there. */
async function refuseToLeave(config: Config, next: NetworkFile): Promise<void> {
  const current = await configuredNetwork(config).catch(() => undefined)
  const idOf = ({ deployment }: NetworkFile) => `${deployment.chainId}/${deployment.factory}`
  if (!current || idOf(current) === idOf(next)) return
  throw new InputError(`This home has joined another network, ${current.name}.`, {
    fix: 'Add --force to move it, or set SCHOLAR_SWARM_HOME to another folder. Its keys are kept either way.',
  })
}

export async function init(flags: Flags): Promise<void> {
  const home = homeFolder()
  const joined = flags.join === undefined ? undefined : await readInvitationOrFile(flags.join)
  const payout = flags.payout === undefined ? undefined : parseAddress('--payout', flags.payout)
  const before = await loadConfig()
  if (joined && !flags.force) await refuseToLeave(before, joined)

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
  if (flags.json) {
    const facts = { home, network: network?.name, playMoney, payout: config.node?.payout, wallets }
    return console.log(JSON.stringify(facts))
  }
  const lines = [
    keystore === 'existed'
      ? `Kept the keys in ${keystorePath(home)}.`
      : `Made keys, encrypted in ${keystorePath(home)}. Back it up with its passphrase: neither can be recovered.`,
    keystore === 'made passphrase' &&
      `The passphrase is in ${passphrasePath(home)}, so that nodes start unattended. To keep the two apart, move that file and set SCHOLAR_SWARM_PASSPHRASE_FILE.`,
    `The configuration is ${configPath()}.`,
    '\nEach role has a wallet of its own:',
    ...Object.entries(wallets).map(([name, address]) => `  ${name.padEnd(12)} ${address}`),
    config.node?.payout
      ? `Earnings go to ${config.node.payout}.`
      : 'Earnings stay in these wallets, unless you give --payout ADDRESS.',
    network
      ? `\nThis home is on ${network.name}, at ${new URL(network.rpcUrl).host}. Its money is ${playMoney ? 'play money' : 'REAL'}.\nNext: scholar-swarm doctor, then scholar-swarm node --role researcher`
      : '\nThis home is on no network. To join one: scholar-swarm init --join INVITATION',
  ]
  console.log(lines.filter(Boolean).join('\n'))
}
