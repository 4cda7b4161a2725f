import { resolve } from 'node:path'
import { isPlayChain } from '@scholar-swarm/host'
import { type DeployFlags, deployNetwork } from '@scholar-swarm/host/deploy'
import { invitationTo, writeNetworkFile } from '@scholar-swarm/host/network'
import { InputError, messageOf } from '@scholar-swarm/sdk'
import { consentOf } from '../view/consent.ts'

type Flags = DeployFlags & { out?: string; yes?: boolean; json?: boolean }

export async function deploy(flags: Flags, signal: AbortSignal): Promise<void> {
  const { network, path, reused } = await deployNetwork(flags, {
    consent: consentOf(flags),
    say: console.error,
    signal,
  })
  const { deployment, bootstrap } = network
  const { chainId } = deployment
  try {
    if (flags.out) writeNetworkFile(resolve(flags.out), network)
  } catch (error) {
    throw new InputError(`--out ${flags.out} cannot be written: ${messageOf(error)}`, { fix: `Copy ${path} instead.` })
  }

  const file = flags.out ?? path
  console.error(
    [
      `${reused ? 'Already deployed' : 'Deployed'} on chain ${chainId}, which holds ${isPlayChain(chainId) ? 'play' : 'REAL'} money. The factory is ${deployment.factory}.`,
      `The network file is ${file}. Others join with it, or with the invitation: scholar-swarm init --join INVITATION`,
      !reused &&
        deployment.previous &&
        'Version 1 stays beside them, with its escrows and records. Members must join again.',
      bootstrap.length === 0 && 'It names no relay yet. Run this again with --host or --bootstrap: that costs nothing.',
      flags.host && 'Join from this home too, and start its relay: scholar-swarm node --role relay',
    ]
      .filter(Boolean)
      .join('\n'),
  )
  const invitation = invitationTo(network)
  console.log(flags.json ? JSON.stringify({ invitation, file, reused, ...network }) : invitation)
}
