import { existsSync } from 'node:fs'
import { viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { type Ledger, type Network, plainLine, plural, verifyBundle } from '@scholar-swarm/sdk'
import { readBundle } from '../bundleFolder.ts'
import { loadConfig } from '../config.ts'
import { chainFolder } from '../embedded/seat.ts'
import { homeFolder } from '../home.ts'
import { configuredNetwork } from '../network/membership.ts'

export async function verify(folder: string, { json }: { json?: boolean }, signal: AbortSignal): Promise<void> {
  const bundle = readBundle(folder)
  await using stack = new AsyncDisposableStack()

  // Only the user's own chains are asked. A bundle never gets to say where an audit connects.
  async function ledgerFor({ chainId, factory }: Network): Promise<Ledger | undefined> {
    // An audit needs no configuration, so one that is broken only leaves the chain unchecked.
    const network = await loadConfig()
      .then(configuredNetwork)
      .catch(() => undefined)
    if (network?.deployment.chainId === chainId && network.deployment.factory === factory)
      return stack.adopt(viemLedger(network), (ledger) => ledger.close())

    const home = chainFolder(homeFolder())
    const joined = existsSync(home) ? await joinLocalChain(home).catch(() => undefined) : undefined
    if (!joined) return undefined
    const { rpcUrl, deployment } = stack.adopt(joined, (chain) => chain.leave())
    if (deployment.chainId !== chainId || deployment.factory.toLowerCase() !== factory) return undefined
    return stack.adopt(viemLedger({ rpcUrl, deployment }), (ledger) => ledger.close())
  }

  const audit = await verifyBundle(bundle, { ledgerFor, signal })
  const sound = audit.faults.length === 0
  if (!sound) process.exitCode = 1
  if (json) return console.log(JSON.stringify({ sound, ...audit }))

  const section = (title: string, items: string[]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `  - ${plainLine(item)}`)] : []
  const lines = [
    sound
      ? `The bundle is sound. Bounty ${audit.bounty}, posted by ${audit.poster}.`
      : `The audit found ${plural(audit.faults.length, 'fault')}.`,
    ...section(
      'Faults',
      audit.faults.map(({ file, problem }) => `${file}: ${problem}`),
    ),
    ...section('Checked', audit.checked),
    ...section('Not checked', audit.unchecked),
  ]
  console.log(lines.join('\n'))
}
