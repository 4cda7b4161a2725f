// Plain transfers of the token, for a wallet that posts on behalf of those who pay it.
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
  /** Is asked only once every earlier transaction of the wallet has been mined. `undefined` sends nothing yet. */
  amount(): Promise<bigint | undefined>
}

export function openTransfers(rpcUrl: string, { chainId, factory, token }: Deployment, signal: AbortSignal) {
  const chain = connect(rpcUrl, policyFor(chainId))

  /** Logs are used because nodes keep them for longer than they keep transactions. */
  async function findSent(from: Address, amount: bigint, { to, others, fromBlock }: Return) {
    const topics = encodeEventTopics({ abi: erc20Abi, eventName: 'Transfer', args: { from, to } })
    for await (const { transactionHash: hash, data } of chain.logs({ address: token, topics }, fromBlock, signal))
      if (hash && BigInt(data) === amount && !others.has(hash)) return { amount, transaction: hash }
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
    async sendOnce(order: Return): Promise<{ amount: bigint; transaction?: Hex } | undefined> {
      const wallet = walletOf(order.privateKey)
      const journal = openJournal(order.journalPath, `${chainId}/${factory}/${wallet.address}`)
      let due: bigint | undefined
      try {
        const write = openQueue(chain, chainId, wallet, journal)
        await write(async () => {
          due = await order.amount()
          if (!due || (await findSent(wallet.address, due, order))) return undefined
          return contractAt(chain, token, erc20Abi).step('transfer', [order.to, due])
        }, signal)
        if (due === undefined) return undefined
        return due === 0n ? { amount: due } : await findSent(wallet.address, due, order)
      } catch (error) {
        throw explain(error)
      } finally {
        journal.close()
      }
    },

    close: chain.close,
  }
}
