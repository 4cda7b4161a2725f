import type { Address } from 'viem'
import type { Wallet } from '../crypto/wallet.ts'
import type { Log } from '../ports/log.ts'
import type { Models } from '../ports/models.ts'
import type { BlobStore, Journal } from '../ports/storage.ts'
import type { Judge } from './judge.ts'
import type { ContestLedger } from './ledger.ts'
import type { Panel } from './wire.ts'

/** What all the contests of one judge share. */
export type Court = {
  wallet: Wallet
  ledger: ContestLedger
  /** The chain's time, in Unix seconds. */
  now(signal: AbortSignal): Promise<number>
  store: BlobStore
  journal: Journal
  panel: Panel
  judge: Judge
  models: Models
  /** The operator's own reason not to judge an entrant. */
  conflict?(entrant: Address): string | undefined
  /** Is called before each transaction. */
  ensureGasMoney?(): Promise<void>
  pollMs: number
  log: Log
  signal: AbortSignal
}
