import { setTimeout as sleep } from 'node:timers/promises'
import { InputError, messageOf, retrying } from '@scholar-swarm/sdk'
import { type Address, type Hex, numberToHex, type RpcLog } from 'viem'
import { ChainError } from '../errors.ts'
import { jsonRpc, RpcError } from './jsonRpc.ts'
import type { ChainPolicy } from './policy.ts'
import { socketRpc } from './socketRpc.ts'

export type Chain = ReturnType<typeof connect>

export type Mined = {
  transactionHash: Hex
  status: Hex
  blockNumber: Hex
  gasUsed: Hex
  contractAddress: Address | null
}

const tries = 6

/** A node's JSON-RPC, with retries. Every call made through it is safe to repeat. */
export function connect(rpcUrl: string, policy: ChainPolicy) {
  const url = URL.parse(rpcUrl)
  if (!url || !['http:', 'https:', 'ws:'].includes(url.protocol)) {
    throw new InputError("The chain's RPC address is not an HTTP URL.", {
      fix: 'Give one that starts with http:// or https://.',
    })
  }
  // The rest of the URL often holds an API key.
  const { origin } = url
  const rpc = url.protocol === 'ws:' ? socketRpc(rpcUrl) : jsonRpc(rpcUrl)
  let pageBlocks = policy.logPageBlocks

  function request<Result>(method: string, params: readonly unknown[], signal: AbortSignal): Promise<Result> {
    return retrying(() => rpc.call<Result>(method, params, signal), {
      firstMs: policy.pollMs / 8,
      tries,
      signal,
      pauseAfter: (error, { pauseMs }) => (error instanceof RpcError ? undefined : pauseMs),
    }).catch((error) => {
      signal.throwIfAborted()
      if (error instanceof RpcError) throw error
      throw new ChainError('Unreachable', `The chain at ${origin} did not answer ${method}: ${messageOf(error)}`, {
        fix: 'Check the RPC address and the connection, then try again. Nothing is paid twice.',
      })
    })
  }

  async function requireChainId(expected: number, signal: AbortSignal) {
    const actual = Number(await request<Hex>('eth_chainId', [], signal))
    if (actual === expected) return
    throw new ChainError('WrongChain', `The node at ${origin} serves chain ${actual}, not chain ${expected}.`, {
      fix: `Use an RPC address of chain ${expected}.`,
    })
  }

  const head = async (signal: AbortSignal) => Number(await request<Hex>('eth_blockNumber', [], signal))

  /** Public nodes answer with an error, as well as with null, while their index of receipts lags. */
  async function receipt(hash: Hex, signal: AbortSignal): Promise<Mined | undefined> {
    try {
      return (await request<Mined | null>('eth_getTransactionReceipt', [hash], signal)) ?? undefined
    } catch (error) {
      if (error instanceof RpcError) return undefined
      throw error
    }
  }

  async function awaitReceipt(hash: Hex, signal: AbortSignal): Promise<Mined> {
    for (const end = Date.now() + policy.patienceMs; Date.now() < end; ) {
      const mined = await receipt(hash, signal)
      if (mined) return mined
      await sleep(policy.pollMs, undefined, { signal })
    }
    throw new ChainError('ReceiptMissing', `The chain at ${origin} has no receipt for the mined transaction ${hash}.`, {
      fix: 'Try again later, or use a node that keeps all receipts.',
    })
  }

  /** Matching logs from `fromBlock` to `toBlock` or the head, fetched a page at a time, as they are needed. */
  async function* logs(
    filter: { address: Address; topics: unknown[] },
    fromBlock: number,
    signal: AbortSignal,
    toBlock?: number,
  ) {
    for (let from = fromBlock, last = toBlock ?? (await head(signal)); from <= last; ) {
      const to = Math.min(last, from + pageBlocks - 1)
      const range = { fromBlock: numberToHex(from), toBlock: numberToHex(to) }
      try {
        yield* await request<RpcLog[]>('eth_getLogs', [{ ...filter, ...range }], signal)
        from = to + 1
      } catch (error) {
        if (!(error instanceof RpcError) || to === from) throw error
        pageBlocks = Math.ceil((to - from) / 2)
      }
    }
  }

  return { origin, policy, request, requireChainId, head, receipt, awaitReceipt, logs, close: rpc.close }
}
