// What passes between the command and a role's process. It is set-up only: the bounty itself goes over the mesh.

import type { Card, PaidRole } from '@scholar-swarm/sdk'
import type { EnginePlan } from '../engines/engine.ts'
import type { RoleSource } from '../wiring/roles.ts'
import type { Wiring } from '../wiring/wiring.ts'

export type Orders = Wiring & {
  source: RoleSource
  plans: Partial<Record<PaidRole, EnginePlan>>
  allowHosts: string[]
  /** The critic is to judge contests too: with the built-in judge, or the one in `file`. */
  judging?: { file?: string }
}

export type Report =
  | { type: 'waiting' }
  | { type: 'ready'; card: Card }
  | { type: 'warning'; message: string }
  | { type: 'failed'; message: string; fix: string; badInput: boolean }
