import type { Account } from '@scholar-swarm/sdk'
import type { Address, RpcLog } from 'viem'

/** Logs this deep are taken to be safe from a reorg. */
const settledBlocks = 64
const mostKept = 32

/** Reads logs, and remembers the old ones: a contest lasts weeks, and a public node gives a few minutes' worth a call. */
export function openHistory(account: Account, address: Address) {
  const kept = new Map<string, { logs: RpcLog[]; next: number }>()

  return async function history(topics: unknown[], firstBlock: number, signal: AbortSignal): Promise<RpcLog[]> {
    const key = JSON.stringify([topics, firstBlock])
    const known = kept.get(key) ?? { logs: [], next: firstBlock }
    const head = await account.head(signal)
    const logs = [
      ...known.logs,
      ...(await Array.fromAsync(account.logs({ address, topics }, known.next, signal, head))),
    ]
    const next = Math.max(known.next, head - settledBlocks)
    kept.delete(key)
    kept.set(key, { logs: logs.filter((log) => Number(log.blockNumber) < next), next })
    for (const oldest of [...kept.keys()].slice(0, -mostKept)) kept.delete(oldest)
    return logs
  }
}
