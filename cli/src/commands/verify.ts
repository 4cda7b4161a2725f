import { existsSync } from 'node:fs'
import { type Deployment, viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import {
  type Bundle,
  describeInference,
  InputError,
  type Network,
  plainLine,
  plural,
  verifyBundle,
} from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { readBundle } from '../bundleFolder.ts'
import { loadConfig } from '../config.ts'
import { chainFolder } from '../embedded/seat.ts'
import { homeFolder } from '../home.ts'
import { configuredNetwork } from '../network/membership.ts'

type Flags = { json?: boolean; key?: string }

const isHash = (text: string): text is Hex => /^0x[\da-f]{64}$/.test(text)

/** A bundle from a folder, or by its bounty's id from the 0G Storage of this home's network. */
async function bundleAt(place: string, flags: Flags, signal: AbortSignal): Promise<Bundle> {
  const bounty = place.toLowerCase()
  if (!isHash(bounty) || existsSync(place)) return readBundle(place)
  const key = flags.key?.trim().toLowerCase()
  if (key !== undefined && !isHash(key))
    throw new InputError('--key is not a key.', { fix: 'Give 0x and 64 hexadecimal digits.' })
  const config = await loadConfig()
  const { fetchBundle } = await import('../public/storage.ts')
  return fetchBundle({ bounty, key }, await configuredNetwork(config), config.storage, signal)
}

const namesContest = (bundle: Bundle) => Buffer.from(bundle.get('manifest.json') ?? []).includes('"contest"')

export async function verify(place: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const { json } = flags
  const bundle = await bundleAt(place, flags, signal)
  await using stack = new AsyncDisposableStack()

  // Only the user's own chains are asked. A bundle never gets to say where an audit connects.
  async function chainWhere(isWanted: (deployment: Deployment) => boolean) {
    const open = ({ rpcUrl, deployment }: { rpcUrl: string; deployment: Deployment }) => ({
      deployment,
      ledger: stack.adopt(viemLedger({ rpcUrl, deployment }), (ledger) => ledger.close()),
    })
    // An audit needs no configuration, so one that is broken only leaves the chain unchecked.
    const network = await loadConfig()
      .then(configuredNetwork)
      .catch(() => undefined)
    if (network && isWanted(network.deployment)) return open(network)

    const home = chainFolder(homeFolder())
    const joined = existsSync(home) ? await joinLocalChain(home).catch(() => undefined) : undefined
    if (!joined) return undefined
    stack.defer(() => joined.leave())
    return isWanted(joined.deployment) ? open(joined) : undefined
  }
  const ledgerFor = async ({ chainId, factory }: Network) =>
    (await chainWhere((deployment) => deployment.chainId === chainId && deployment.factory === factory))?.ledger

  async function catalog() {
    const config = await loadConfig()
    const { openCatalog } = await import('../public/compute.ts')
    return openCatalog(config.models?.zeroG, config.network && (await configuredNetwork(config)))
  }

  const audit = namesContest(bundle)
    ? await (await import('../contest/audit.ts')).auditContest(bundle, chainWhere, signal)
    : await verifyBundle(bundle, { ledgerFor, catalog: () => catalog().catch(() => undefined), signal })
  const [subject, inference] =
    'contest' in audit
      ? [`Contest ${audit.contest}, published by ${audit.publisher}`]
      : [`Bounty ${audit.bounty}, posted by ${audit.poster}`, audit.inference]
  const sound = audit.faults.length === 0
  if (!sound) process.exitCode = 1
  if (json) return console.log(JSON.stringify({ sound, ...audit }))

  const section = (title: string, items: string[]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `  - ${plainLine(item)}`)] : []
  const lines = [
    sound ? `The bundle is sound. ${subject}.` : `The audit found ${plural(audit.faults.length, 'fault')}.`,
    ...section(
      'Faults',
      audit.faults.map(({ file, problem }) => `${file}: ${problem}`),
    ),
    ...section('Checked', audit.checked),
    ...section('Model replies', describeInference(inference ?? [])),
    ...section('Not checked', audit.unchecked),
  ]
  console.log(lines.join('\n'))
}
