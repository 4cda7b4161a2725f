import { bountyId, type Ledger, lowerHex, type Payout, type Settlement, type Terms } from '@scholar-swarm/sdk'
import { decodeEventLog, encodeEventTopics, type Hex, type RpcLog, zeroHash } from 'viem'
import { bountyFactoryAbi } from '../abi.generated.ts'
import { type Contracts, roles, status } from './contract.ts'

export type Reads = Pick<
  Ledger,
  'escrow' | 'settlement' | 'bounties' | 'reputation' | 'token' | 'balance' | 'credit' | 'now'
>

const decode = ({ topics, data }: RpcLog) => decodeEventLog({ abi: bountyFactoryAbi, topics, data })

function addPayout(payouts: Payout[], payout: Payout) {
  const same = payouts.find((p) => p.role === payout.role && p.agent === payout.agent && p.payee === payout.payee)
  if (same) same.amount += payout.amount
  else payouts.push(payout)
}

export function readsOf({ chain, deployment, factory, router, adapter, token }: Contracts): Reads {
  const reads: Reads = {
    async escrow(bounty, { signal }) {
      const [state, remaining] = await factory.call('escrow', [bounty], signal)
      return { state: state === status.unknown ? 'unknown' : state === status.open ? 'open' : 'closed', remaining }
    },

    async settlement(bounty, { signal }) {
      const result: Settlement = { closed: false, payouts: [], refund: 0n, transactions: [] }
      const [state, , , , , postedBlock] = await factory.call('states', [bounty], signal)
      if (state === status.unknown) return result
      const hashes = new Set<Hex>()
      for await (const log of chain.logs({ address: factory.address, topics: [null, bounty] }, postedBlock, signal)) {
        if (log.transactionHash) hashes.add(log.transactionHash)
        const { eventName, args } = decode(log)
        if (eventName === 'Paid') {
          const role = roles[args.role as 0 | 1 | 2 | 3]
          addPayout(result.payouts, {
            role,
            agent: lowerHex(args.agent),
            payee: lowerHex(args.payee),
            amount: args.amount,
          })
        } else if (eventName === 'Closed') {
          result.closed = true
          result.refund = args.refund
          if (args.close !== zeroHash) result.close = args.close
          break
        }
      }
      const receipts = await Promise.all([...hashes].map((hash) => chain.awaitReceipt(hash, signal)))
      result.transactions = receipts.map((mined) => ({ hash: mined.transactionHash, gasUsed: BigInt(mined.gasUsed) }))
      return result
    },

    async bounties({ poster, open }, call) {
      const topics = encodeEventTopics({ abi: bountyFactoryAbi, eventName: 'Posted', args: { poster } })
      const found: Terms[] = []
      for await (const log of chain.logs({ address: factory.address, topics }, deployment.firstBlock, call.signal)) {
        const event = decode(log)
        if (event.eventName !== 'Posted') continue
        const { terms } = event.args
        const keys = { poster: lowerHex(terms.poster), token: lowerHex(terms.token), planner: lowerHex(terms.planner) }
        found.push({ ...terms, ...keys, critics: terms.critics.map(lowerHex) })
      }
      if (open === undefined) return found
      const escrows = await Promise.all(found.map((terms) => reads.escrow(bountyId(deployment, terms), call)))
      return found.filter((_, i) => (escrows[i]?.state === 'open') === open)
    },

    async reputation(role, agents, { signal }) {
      const records = await adapter.call('records', [roles.indexOf(role), agents], signal)
      return records.map(({ good, total, ratings, ratingSum }) => ({
        good: Number(good),
        total: Number(total),
        ratings: Number(ratings),
        ratingSum: Number(ratingSum),
      }))
    },

    async token(address, { signal }) {
      const [symbol, decimals] = await Promise.all([
        token(address).call('symbol', [], signal),
        token(address).call('decimals', [], signal),
      ])
      // A token names itself, and its name ends up in terminals.
      return { address: lowerHex(address), symbol: symbol.replace(/\p{C}/gu, '').slice(0, 32), decimals }
    },

    balance: (address, owner, { signal }) => token(address).call('balanceOf', [owner], signal),

    credit: (address, owner, { signal }) => router.call('credits', [address, owner], signal),

    async now({ signal }) {
      const block = await chain.request<{ timestamp: Hex } | null>('eth_getBlockByNumber', ['pending', false], signal)
      // Some nodes have no pending block, and others give the last one again, however old.
      return Math.max(Number(block?.timestamp ?? 0), Math.floor(Date.now() / 1000))
    },
  }
  return reads
}
