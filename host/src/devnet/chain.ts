import type { Deployment, RateLimits } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import type { Backend } from './publicRpc.ts'

/** The faucet tops a wallet up to this much play money, in whole tokens. */
export const faucetTokens = 1000

/** The chain in a folder, started again if its host process dies. */
export async function hostChain(
  stack: AsyncDisposableStack,
  folder: string,
  rateLimits?: RateLimits,
): Promise<Backend & { deployment: Deployment }> {
  let joined = joinLocalChain(folder, rateLimits)
  const { deployment } = await joined
  stack.defer(async () => (await joined.catch(() => undefined))?.leave())

  async function using<T>(work: (chain: Awaited<typeof joined>) => Promise<T>): Promise<T> {
    const used = joined
    try {
      return await work(await used)
    } catch (error) {
      if (joined === used && !stack.disposed) {
        joined = joinLocalChain(folder)
        // The new lease comes first, so that a chain that is still well does not stop in between.
        void joined.then(async () => (await used).leave()).catch(() => {})
      }
      throw error
    }
  }

  return {
    deployment,
    call: (method, params) =>
      using(async ({ rpcUrl }) => {
        const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
        const reply = await fetch(rpcUrl, { method: 'POST', body, signal: AbortSignal.timeout(30_000) })
        return Object(await reply.json())
      }),
    fund: (address, withTokens) =>
      using((chain) => chain.fund([{ address, tokens: withTokens ? BigInt(faucetTokens) * 10n ** 6n : undefined }])),
  }
}
