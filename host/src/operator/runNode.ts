import { outdatedNetwork } from '@scholar-swarm/contracts'
import { InputError } from '@scholar-swarm/sdk'
import { type Consent, requireConsent } from '../chain/consent.ts'
import { loadConfig } from '../config/config.ts'
import { nodeSettingsSchema } from '../config/network.ts'
import { openMembership } from '../network/membership.ts'
import { explainRefusal } from '../network/outdated.ts'
import { startAgent } from './agent.ts'
import { callingOf, type RoleFlags } from './equip.ts'
import { openLog } from './logger.ts'
import { type Metric, parseMonitorAddress, serveMonitor } from './monitor.ts'
import { startRelay } from './relay.ts'

export type NodeFlags = RoleFlags & { listen?: string[]; announce?: string[]; metrics?: string }

function reachOf({ listen, announce }: NodeFlags) {
  const routes = listen?.filter((route) => route !== 'none')
  const wrong = [...(routes ?? []), ...(announce ?? [])].find(
    (route) => !/^\/(ip|dns)[46]?\/[^/]+\/tcp\/\d+$/.test(route),
  )
  if (wrong === undefined) return { listen: routes, announce }
  throw new InputError(`${wrong} is not a TCP multiaddr.`, { fix: 'Give one such as /ip4/0.0.0.0/tcp/4001.' })
}

/** Runs one role on the home's network until `stack` is disposed of. Once `signal` aborts, it takes no new work. */
export async function runNode(
  stack: AsyncDisposableStack,
  flags: NodeFlags,
  { consent, signal }: { consent: Consent; signal: AbortSignal },
) {
  const reach = reachOf(flags)
  const monitorAddress = parseMonitorAddress(flags.metrics)
  const calling = await callingOf(flags)
  const { kind, name, own } = calling
  const config = await loadConfig()
  const member = await openMembership(config)
  const { network, playMoney } = member
  const settings = nodeSettingsSchema.parse(config.node ?? {})

  if (!stack.use(member.tryLock(name))) {
    throw new InputError(`The node ${name} is running already, and two processes must never share a key.`, {
      fix: 'Stop it first, or give this one a wallet of its own with --name second.',
    })
  }
  const agreed = { ...consent, chainId: network.deployment.chainId, config }
  if (kind !== 'relay') await requireConsent('gas to register, to keep its record and to settle', agreed)

  const { log, warnings } = await openLog({ node: name, level: settings.logLevel, stacks: own !== undefined })
  // It still runs, to hand in what it has earned there.
  if (network.deployment.version === 1) log.warn({ fix: outdatedNetwork().fix }, outdatedNetwork().message)
  const start = { member, name, settings, reach, log, signal }
  const running = await (kind === 'relay'
    ? startRelay(stack, start)
    : startAgent(stack, { ...calling, kind }, flags, start)
  ).catch((error) => explainRefusal(network, error))
  const metrics: Metric[] = [
    ...running.metrics,
    { name: 'warnings_total', help: 'Warnings logged.', read: warnings },
    { name: 'draining', help: '1 once it has been told to stop.', read: () => Number(signal.aborted) },
  ]
  const problems = async () => [...(signal.aborted ? ['It is draining.'] : []), ...(await running.problems())]
  const monitor = monitorAddress && (await serveMonitor(stack, monitorAddress, { node: name, metrics, problems }))

  const facts = { role: kind, network: network.name, playMoney, ...running.facts, monitor }
  return { name, facts, log, drainSeconds: settings.drainSeconds, unfinished: () => running.unfinished() }
}
