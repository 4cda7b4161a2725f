// Plain transfers of the token. Release 0.1.0 was paid by them, and a home may still owe some back.
import { walletOf } from '@scholar-swarm/sdk'
import { type Address, encodeEventTopics, erc20Abi, type Hex, parseEventLogs, type RpcLog } from 'viem'
import type { Deployment } from './deployment.ts'
import { contractAt } from './ledger/contract.ts'
import { explain } from './ledger/reverts.ts'
import { openJournal } from './queue/journal.ts'
import { openQueue } from './queue/queue.ts'
import { connect, type Mined } from './rpc/chain.ts'
import { policyFor } from './rpc/policy.ts'

type Return = {
  privateKey: Hex
  journalPath: string
  to: Address
  /** No earlier block is searched for the transfer. */
  fromBlock: number
  /** The transactions that are known to have been other transfers. */
  others: ReadonlySet<string | undefined>
  amount: bigint
}

export function openTransfers(rpcUrl: string, deployment: Deployment, signal: AbortSignal) {
  const { chainId, token, factory } = { ...deployment, ...deployment.previous }
  const chain = connect(rpcUrl, policyFor(chainId))

  /** Logs are used because nodes keep them for longer than they keep transactions. */
  async function findSent(from: Address, { to, amount, others, fromBlock }: Return) {
    const topics = encodeEventTopics({ abi: erc20Abi, eventName: 'Transfer', args: { from, to } })
    for await (const { transactionHash: hash, data } of chain.logs({ address: token, topics }, fromBlock, signal))
      if (hash && BigInt(data) === amount && !others.has(hash)) return hash
    return undefined
  }

  return {
    /** How much of the token a transaction moved between two wallets. `undefined` until it is confirmed. */
    async received(hash: Hex, from: Address, to: Address) {
      const mined: (Mined & { logs?: RpcLog[] }) | undefined = await chain.receipt(hash, signal)
      const block = Number(mined?.blockNumber)
      if (!mined || (await chain.head(signal)) - block + 1 < chain.policy.confirmations) return undefined
      const logs = mined.logs?.filter(({ address }) => BigInt(address) === BigInt(token)) ?? []
      const moves = parseEventLogs({ abi: erc20Abi, eventName: 'Transfer', args: { from, to }, logs })
      return { block, amount: moves.reduce((sum, { args }) => sum + args.value, 0n) }
    },

    /** Makes a transfer once, however often it is called, through the queue that the wallet's ledger uses. */
    async sendOnce(order: Return): Promise<Hex | undefined> {
      if (order.amount === 0n) return undefined
      const wallet = walletOf(order.privateKey)
      const journal = openJournal(order.journalPath, `${chainId}/${factory}/${wallet.address}`)
      try {
        const write = openQueue(chain, chainId, wallet, journal)
        await write(async () => {
          if (await findSent(wallet.address, order)) return undefined
          return contractAt(chain, token, erc20Abi).step('transfer', [order.to, order.amount])
        }, signal)
        return await findSent(wallet.address, order)
      } catch (error) {
        throw explain(error)
      } finally {
        journal.close()
      }
    },

    head: () => chain.head(signal),
    close: chain.close,
  }
}
