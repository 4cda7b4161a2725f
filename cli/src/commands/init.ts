import { configPath, keystorePath, passphrasePath } from '@scholar-swarm/host'
import { type InitFlags, initHome } from '@scholar-swarm/host/operator'

export async function init(flags: InitFlags & { json?: boolean }): Promise<void> {
  const { home, keystore, network, playMoney, payout, wallets, needsRestart, outdated } = await initHome(flags)
  if (flags.json) {
    const facts = { home, network: network?.name, playMoney, payout, wallets }
    return console.log(JSON.stringify(facts))
  }
  const width = Math.max(12, ...Object.keys(wallets).map((name) => name.length))
  const next = needsRestart
    ? 'Next: restart any node that is running, because it reads these settings only when it starts.'
    : 'Next: scholar-swarm doctor, then scholar-swarm node --role researcher'
  const lines = [
    keystore === 'existed'
      ? `Kept the keys in ${keystorePath(home)}.`
      : `Made keys, encrypted in ${keystorePath(home)}. Back it up with its passphrase: neither can be recovered.`,
    keystore === 'made passphrase' &&
      `The passphrase is in ${passphrasePath(home)}, so that nodes start unattended. Real money needs the two apart: move that file out of the home, and set SCHOLAR_SWARM_PASSPHRASE_FILE.`,
    `The configuration is ${configPath()}.`,
    '\nEach role has a wallet of its own:',
    ...Object.entries(wallets).map(([name, address]) => `  ${name.padEnd(width)} ${address}`),
    payout ? `Earnings go to ${payout}.` : 'Earnings stay in these wallets, unless you give --payout ADDRESS.',
    network
      ? `\nThis home is on ${network.name}, at ${new URL(network.rpcUrl).host}. Its money is ${playMoney ? 'play money' : 'REAL'}.\n${outdated ? `${outdated.message}\n${outdated.fix}` : next}`
      : '\nThis home is on no network. To join one: scholar-swarm init --join INVITATION',
  ]
  console.log(lines.filter(Boolean).join('\n'))
}
