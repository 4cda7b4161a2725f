// What a node does on the chain for itself: gas money, its ERC-8004 identity and record, and noting what it was paid.
import { setTimeout as sleep } from 'node:timers/promises'
import { type Ledger, type Log, messageOf } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import type { Address, Hex } from 'viem'
import type { Book } from './book.ts'

const roundMs = 10 * 60_000

type Chores = {
  ledger: Ledger
  book: Book
  address: Address
  log: Log
  ensureGasMoney(): Promise<void>
  /** Aborts when the node stops. */
  signal: AbortSignal
}

export function upkeep({ ledger, book, address, log, ensureGasMoney, signal }: Chores) {
  const inTurn = pLimit(1)
  let registered = false

  const attempt = (failure: string, chore: () => Promise<void>) =>
    inTurn(async () => {
      if (signal.aborted) return
      await chore().catch((err) => signal.aborted || log.warn({ cause: messageOf(err), err }, failure))
    })

  const collect = (only?: Hex) =>
    attempt('could not read payments from the chain', async () => {
      for (const { bounty, amount } of await book.collect(ledger, address, { signal, only }))
        log.info({ bounty, amount: `${amount}` }, 'paid')
    })

  const publish = () =>
    attempt('could not keep up its ERC-8004 record, and will try again', async () => {
      await ensureGasMoney()
      if (!registered) {
        await ledger.register({ signal })
        registered = true
        log.info({ address }, 'registered in ERC-8004')
      }
      await ledger.mirror([address], { signal })
    })

  return {
    /** Runs until the node stops. */
    async keepUp(): Promise<void> {
      while (!signal.aborted) {
        book.prune()
        await Promise.all([publish(), collect()])
        await sleep(roundMs, undefined, { signal }).catch(() => {})
      }
    },
    afterBounty(bounty: Hex): void {
      void collect(bounty)
      void publish()
    },
    isIdle: () => inTurn.activeCount + inTurn.pendingCount === 0,
  }
}
