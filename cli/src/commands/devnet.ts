import { plainScreen, untilAborted } from '@scholar-swarm/host'
import { type DevnetFlags, faucetTokens, hostDevnet } from '@scholar-swarm/host/devnet'

export async function devnet(flags: DevnetFlags & { json?: boolean }, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { network, invitation, port, meshPort, isOnLoopback } = await hostDevnet(stack, flags, plainScreen().warn)
  const { rpcUrl, bootstrap } = network
  console.error(
    [
      `The devnet is up. Its pUSD is play money, worth nothing: the faucet tops any wallet up to ${faucetTokens}.`,
      `  chain and faucet  ${rpcUrl}`,
      `  relay             ${bootstrap[0]}`,
      isOnLoopback
        ? 'Only this machine can reach it. To let others in, start it with --host and an address that they can dial.'
        : `Anyone who can reach TCP ports ${port} and ${meshPort} of this machine can use it.`,
      'Join it with: scholar-swarm init --join INVITATION',
    ].join('\n'),
  )
  console.log(flags.json ? JSON.stringify({ invitation, ...network }) : invitation)
  await untilAborted(signal)
}
