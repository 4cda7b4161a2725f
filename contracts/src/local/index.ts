import { resolve } from 'node:path'
import { type Address, type Hex, numberToHex } from 'viem'
import { z } from 'zod'
import { playTokenAbi } from '../abi.generated.ts'
import { Deployment, type RateLimits } from '../deployment.ts'
import { contractAt } from '../ledger/contract.ts'
import { connect } from '../rpc/chain.ts'
import { policyFor } from '../rpc/policy.ts'
import { leaseChain } from './lease.ts'

export type LocalChain = {
  /** On loopback. Besides the usual methods, it takes `evm_increaseTime` and `evm_mine`. */
  rpcUrl: string
  /** The port that `rpcUrl` has at every start, if another program has taken it. */
  usualPort?: number
  /** The same over WebSocket, which is cheaper for a process that calls often. */
  socketUrl: string
  deployment: Deployment
  /** Tops each wallet up to plenty of gas money, and to at least `tokens` base units of play money. */
  fund(wallets: readonly { address: Address; tokens?: bigint }[]): Promise<void>
  /** Resolves once the chain has stopped, if nobody else is using it. Safe to repeat. */
  leave(): Promise<void>
}

const gasMoney = 100n * 10n ** 18n

/** Nobody has its key: the local chain sends for any address that it is asked to. */
const faucet = '0x00000000000000000000000000000000000fa0ce'

/**
 * Joins the chain that is kept in `folder`, starting it and deploying the contracts if need be. Processes that join the
 * same folder share one chain, which stops when the last of them leaves or dies. `rateLimits` count only for
 * the call that deploys.
 */
export async function joinLocalChain(folder: string, rateLimits?: RateLimits): Promise<LocalChain> {
  const lease = await leaseChain(resolve(folder), rateLimits ? [JSON.stringify(rateLimits)] : [])
  const { rpcUrl, usualPort, deployment } = z
    .object({ rpcUrl: z.string(), usualPort: z.int().optional(), deployment: Deployment })
    .parse(JSON.parse(lease.welcome))
  const socketUrl = rpcUrl.replace('http', 'ws')
  const chain = connect(socketUrl, policyFor(deployment.chainId))
  const token = contractAt(chain, deployment.token, playTokenAbi)
  const { signal } = new AbortController()

  async function giveGasMoney(address: Address) {
    const balance = BigInt(await chain.request<Hex>('eth_getBalance', [address, 'latest'], signal))
    if (balance < gasMoney / 2n) await chain.request('anvil_setBalance', [address, numberToHex(gasMoney)], signal)
  }

  async function giveTokens(address: Address, tokens: bigint) {
    if ((await token.call('balanceOf', [address], signal)) >= tokens) return
    await giveGasMoney(faucet)
    const transaction = { ...token.step('topUp', [address, tokens]), from: faucet, gas: numberToHex(200_000) }
    await chain.request('eth_sendTransaction', [transaction], signal)
  }

  let left: Promise<void> | undefined
  return {
    rpcUrl,
    usualPort,
    socketUrl,
    deployment,
    async fund(wallets) {
      await Promise.all(
        wallets.flatMap(({ address, tokens }) => [giveGasMoney(address), tokens && giveTokens(address, tokens)]),
      )
    },
    leave() {
      chain.close()
      left ??= lease.release()
      return left
    },
  }
}
