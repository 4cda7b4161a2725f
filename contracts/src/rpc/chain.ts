import { setTimeout as sleep } from 'node:timers/promises'
import { InputError, messageOf, retrying } from '@scholar-swarm/sdk'
import { routeErrorIn } from '@scholar-swarm/sdk/outbound'
import type { Address, Hex } from 'viem'
import { ChainError } from '../errors.ts'
import { cursorsOn } from './cursor.ts'
import { cursorStore } from './cursorStore.ts'
import { jsonRpc, RpcError } from './jsonRpc.ts'
import { logPages } from './logs.ts'
import type { ChainPolicy } from './policy.ts'
import { rateWaitMs } from './refusals.ts'
import { socketRpc } from './socketRpc.ts'

export type Chain = ReturnType<typeof connect>

export type Mined = {
  transactionHash: Hex
  status: Hex
  blockNumber: Hex
  gasUsed: Hex
  contractAddress: Address | null
}

/** For a node that does not answer. */
const tries = 6

/** A node's JSON-RPC, with retries. Every call made through it is safe to repeat. */
export function connect(rpcUrl: string, policy: ChainPolicy, cursorFolder?: string) {
  const url = URL.parse(rpcUrl)
  if (!url || !['http:', 'https:', 'ws:'].includes(url.protocol)) {
    throw new InputError("The chain's RPC address is not an HTTP URL.", {
      fix: 'Give one that starts with http:// or https://.',
    })
  }
  // The rest of the URL often holds an API key.
  const { origin } = url
  const rpc = url.protocol === 'ws:' ? socketRpc(rpcUrl) : jsonRpc(rpcUrl)

  /** An error for which `isForCaller` holds is thrown as it is, and at once. */
  function request<Result>(
    method: string,
    params: readonly unknown[],
    signal: AbortSignal,
    isForCaller?: (error: unknown) => boolean,
  ): Promise<Result> {
    let silences = 0
    let waitedMs = 0
    function pauseAfter(error: unknown, { pauseMs }: { pauseMs: number }) {
      if (isForCaller?.(error) || routeErrorIn(error)?.mayPass === false) return undefined
      const askedMs = rateWaitMs(error)
      if (askedMs === undefined) return error instanceof RpcError || ++silences === tries ? undefined : pauseMs
      waitedMs += Math.max(askedMs, pauseMs)
      return waitedMs > policy.rateLimitMs ? undefined : Math.max(askedMs, pauseMs)
    }
    const backoff = { firstMs: policy.pollMs / 8, longestMs: policy.pollMs * 4, jitter: true }
    return retrying(() => rpc.call<Result>(method, params, signal), { ...backoff, signal, pauseAfter }).catch(
      (error) => {
        signal.throwIfAborted()
        if (isForCaller?.(error)) throw error
        if (rateWaitMs(error) !== undefined) {
          throw new ChainError(
            'RateLimited',
            `The chain at ${origin} takes no more calls for now: ${messageOf(error)}`,
            {
              fix: 'Try again later, or use an RPC address with a higher limit. Nothing is paid twice.',
            },
          )
        }
        if (error instanceof RpcError) throw error
        const blocked = routeErrorIn(error)
        const cause = messageOf(blocked ?? error)
        throw new ChainError('Unreachable', `The chain at ${origin} did not answer ${method}: ${cause}`, {
          fix:
            blocked?.fix ??
            'Check the RPC address and the connection, or start the devnet if it is one. Then try again: nothing is paid twice.',
        })
      },
    )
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

  const pages = logPages({ request, head }, policy)
  const scan = cursorsOn({ request, head }, pages, cursorStore(cursorFolder))

  return {
    origin,
    policy,
    request,
    requireChainId,
    head,
    receipt,
    awaitReceipt,
    logs: pages.logs,
    scan,
    close: rpc.close,
  }
}
