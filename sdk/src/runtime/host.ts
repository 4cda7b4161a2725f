import type { Wallet } from '../crypto/wallet.ts'
import type { Clock } from '../ports/clock.ts'
import type { Ledger } from '../ports/ledger.ts'
import type { Log } from '../ports/log.ts'
import type { Mesh } from '../ports/mesh.ts'
import type { BlobStore } from '../ports/storage.ts'
import type { Self } from '../steps/turn.ts'
import type { Disk } from './disk.ts'
import type { Roster } from './roster.ts'

/** What every bounty on a node shares. */
export type Host = {
  wallet: Wallet
  self: Self
  mesh: Mesh
  ledger: Ledger
  disk: Disk
  store: BlobStore
  roster: Roster
  clock: Clock
  log: Log
  /** Aborts when the node stops. */
  signal: AbortSignal
}
