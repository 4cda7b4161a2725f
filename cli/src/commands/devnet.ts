import { plainScreen, untilAborted } from '@scholar-swarm/host'
import { type DevnetFlags, faucetTokens, hostDevnet } from '@scholar-swarm/host/devnet'

export async function devnet(flags: DevnetFlags & { json?: boolean }, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { network, invitation, invitationPath, port, meshPort, isOnLoopback } = await hostDevnet(
    stack,
    flags,
    plainScreen().warn,
  )
  const { rpcUrl, bootstrap } = network
  console.error(
    [
      `The devnet is up. Its pUSD is play money, worth nothing: the faucet tops any wallet up to ${faucetTokens}.`,
      `  chain and faucet  ${rpcUrl}`,
      `  relay             ${bootstrap[0]}`,
      isOnLoopback
        ? 'Only this machine can reach it. To let others in, start it with --host and an address that they can dial.'
        : `Anyone who can reach TCP ports ${port} and ${meshPort} of this machine can use it.`,
      'Leave it running. It has no agents: a bounty needs a planner, a researcher, a critic and a synthesizer.',
      `To join from this machine: scholar-swarm init --join "${invitationPath}"`,
      'Others give init --join this invitation:',
    ].join('\n'),
  )
  console.log(flags.json ? JSON.stringify({ invitation, ...network }) : invitation)
  await untilAborted(signal)
}
