import { setTimeout as sleep } from 'node:timers/promises'
import { loadConfig, nodeSettingsSchema, requireConsent, untilAborted } from '@scholar-swarm/host'
import { openMembership } from '@scholar-swarm/host/network'
import type { RunningNode } from '@scholar-swarm/host/operator'
import {
  callingOf,
  type Metric,
  openLog,
  parseMonitorAddress,
  type RoleFlags,
  serveMonitor,
  startAgent,
  startRelay,
} from '@scholar-swarm/host/operator'
import { InputError, type Log } from '@scholar-swarm/sdk'
import { consentOf } from '../view/consent.ts'
import { windDown } from './windDown.ts'

type Flags = RoleFlags & { listen?: string[]; announce?: string[]; metrics?: string; yes?: boolean; json?: boolean }

/** A terminal and the launcher may both pass on one Ctrl-C, so only a later signal is a second one. */
const echoMs = 1000

async function drain(service: RunningNode, seconds: number, log: Log): Promise<void> {
  const startedAtMs = Date.now()
  let endsAtMs = startedAtMs + seconds * 1000
  const hurry = () => {
    if (Date.now() > startedAtMs + echoMs) endsAtMs = 0
  }
  process.on('SIGINT', hurry).on('SIGTERM', hurry)
  log.info(
    { limitSeconds: seconds },
    'draining: it takes no new work, and stops once it is paid. Signal again to stop now',
  )
  while (service.unfinished() > 0 && Date.now() < endsAtMs) await sleep(100)
  if (service.unfinished() > 0) log.warn({}, 'stopped with work unfinished, which resumes at the next start')
  else log.info({}, 'stopped')
}

function reachOf({ listen, announce }: Flags) {
  const routes = listen?.filter((route) => route !== 'none')
  const wrong = [...(routes ?? []), ...(announce ?? [])].find(
    (route) => !/^\/(ip|dns)[46]?\/[^/]+\/tcp\/\d+$/.test(route),
  )
  if (wrong === undefined) return { listen: routes, announce }
  throw new InputError(`${wrong} is not a TCP multiaddr.`, { fix: 'Give one such as /ip4/0.0.0.0/tcp/4001.' })
}

export async function node(flags: Flags, signal: AbortSignal): Promise<void> {
  const reach = reachOf(flags)
  const monitorAddress = parseMonitorAddress(flags.metrics)
  const calling = await callingOf(flags)
  const { kind, name, own } = calling
  const config = await loadConfig()
  const member = await openMembership(config)
  const { network, playMoney } = member
  const settings = nodeSettingsSchema.parse(config.node ?? {})

  await using stack = new AsyncDisposableStack()
  if (!stack.use(member.tryLock(name))) {
    throw new InputError(`The node ${name} is running already, and two processes must never share a key.`, {
      fix: 'Stop it first, or give this one a wallet of its own with --name second.',
    })
  }
  const consent = { chainId: network.deployment.chainId, config, ...consentOf(flags) }
  if (kind !== 'relay') await requireConsent('gas to register, to keep its record and to settle', consent)

  const { log, warnings } = await openLog({ node: name, level: settings.logLevel, stacks: own !== undefined })
  const start = { member, name, settings, reach, log, signal }
  const service = await (kind === 'relay'
    ? startRelay(stack, start)
    : startAgent(stack, { ...calling, kind }, flags, start))
  const metrics: Metric[] = [
    ...service.metrics,
    { name: 'warnings_total', help: 'Warnings logged.', read: warnings },
    { name: 'draining', help: '1 once it has been told to stop.', read: () => Number(signal.aborted) },
  ]
  const problems = async () => [...(signal.aborted ? ['It is draining.'] : []), ...(await service.problems())]
  const monitor = monitorAddress && (await serveMonitor(stack, monitorAddress, { node: name, metrics, problems }))

  windDown.ms += settings.drainSeconds * 1000
  const facts = { role: kind, network: network.name, playMoney, ...service.facts, monitor }
  log.info(facts, 'ready')
  const money = kind === 'relay' ? '' : ` Its money is ${playMoney ? 'play money' : 'REAL'}.`
  console.log(flags.json ? JSON.stringify({ node: name, ...facts }) : `${name} is ready on ${network.name}.${money}`)
  await untilAborted(signal)
  await drain(service, settings.drainSeconds, log)
}
