// What passes between the command and a role's process. It is set-up only: the bounty itself goes over the mesh.
import type { StrategyName } from '@scholar-swarm/agents'
import type { Deployment } from '@scholar-swarm/contracts'
import type { Card, PaidRole, Peer } from '@scholar-swarm/sdk'
import type { EnginePlan } from '../engine.ts'
import type { Identity } from './seat.ts'

/** A built-in role, or the module whose default export is one. */
export type RoleSource =
  | { role: Exclude<PaidRole, 'researcher'> }
  | { role: 'researcher'; strategy: StrategyName }
  | { file: string }

/** What a node needs in order to reach the chain, the store and the swarm. */
export type Wiring = {
  identity: Identity
  rpcUrl: string
  deployment: Deployment
  bootstrap: Peer[]
  storeFolder: string
  journalPath: string
  transactionsPath: string
}

export type Orders = Wiring & { source: RoleSource; plans: Record<PaidRole, EnginePlan>; allowHosts: string[] }

export type Report =
  | { type: 'waiting' }
  | { type: 'ready'; card: Card }
  | { type: 'warning'; message: string }
  | { type: 'failed'; message: string; fix: string; badInput: boolean }
