// What a node does on the chain for itself: gas money, its ERC-8004 identity and record, and noting what it was paid.
// It also forgets what is old.
import { existsSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentProfile, type Ledger, type Log, messageOf, type Token } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import type { Address, Hex } from 'viem'
import { formatMoney } from '../text/values.ts'
import type { Book } from './book.ts'

const roundMs = 10 * 60_000
/** Every report's bundle holds its own artifacts, so a node's copies need not last for ever. */
const keepArtifactsMs = 30 * 86_400_000
const roundsPerDay = 144

async function pruneArtifacts(folder: string): Promise<void> {
  if (!existsSync(folder)) return
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    // Another node of the home may be at the same work.
    const { mtimeMs = Date.now() } = (await stat(path).catch(() => undefined)) ?? {}
    if (entry.isFile() && Date.now() - mtimeMs > keepArtifactsMs) await rm(path, { force: true })
  }
}

type Chores = {
  ledger: Ledger
  book: Book
  token: Token
  address: Address
  profile: AgentProfile
  storeFolder: string
  log: Log
  ensureGasMoney(): Promise<void>
  /** Aborts when the node stops. */
  signal: AbortSignal
}

export function upkeep({ ledger, book, token, address, profile, storeFolder, log, ensureGasMoney, signal }: Chores) {
  const inTurn = pLimit(1)
  let registered = false

  const attempt = (failure: string, chore: () => Promise<void>) =>
    inTurn(async () => {
      if (signal.aborted) return
      await Promise.try(chore).catch((err) => signal.aborted || log.warn({ cause: messageOf(err), err }, failure))
    })

  const collect = (only?: Hex) =>
    attempt('could not read payments from the chain', async () => {
      for (const { bounty, amount } of await book.collect(ledger, address, { signal, only }))
        log.info({ bounty, amount: `${amount}`, money: formatMoney(amount, token) }, 'paid')
    })

  const publish = () =>
    attempt('could not keep up its ERC-8004 record, and will try again', async () => {
      await ensureGasMoney()
      if (!registered) {
        await ledger.register({ signal, profile })
        registered = true
        log.info({ address }, 'is registered in ERC-8004, the public registry of agents')
      }
      await ledger.mirror([address], { signal, batched: true })
    })

  return {
    /** Runs until the node stops. */
    async keepUp(): Promise<void> {
      for (let round = 0; !signal.aborted; round++) {
        await Promise.all([publish(), collect()])
        if (round % roundsPerDay === 0) {
          await attempt('could not prune old bids and artifacts', () => {
            book.prune()
            return pruneArtifacts(storeFolder)
          })
        }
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
