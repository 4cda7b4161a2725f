import type { Log } from '@scholar-swarm/sdk'
import type { NodeSettings } from '../config/network.ts'
import type { Membership } from '../network/membership.ts'
import type { Reach } from '../wiring/wiring.ts'
import type { Metric } from './monitor.ts'

/** What a node of any role is started with. `signal` aborts when it is told to drain. */
export type Start = {
  member: Membership
  name: string
  settings: NodeSettings
  reach: Partial<Reach>
  log: Log
  signal: AbortSignal
}

/** A running node, as the `node` command sees it. */
export type RunningNode = {
  /** For the line that says that it is up. */
  facts: Record<string, unknown>
  metrics: Metric[]
  problems(): Promise<string[]>
  /** How many things it would leave undone by stopping now. */
  unfinished(): number
}

type Status = { peers: number; relayed: number; refused: number }

export function meshMetrics(status: () => Status, known: () => number): Metric[] {
  return [
    { name: 'peers', help: 'Peers that are connected.', read: () => status().peers },
    { name: 'peers_relayed', help: 'Peers that are connected through a relay.', read: () => status().relayed },
    { name: 'requests_refused_total', help: 'Requests over a peer’s limits.', read: () => status().refused },
    { name: 'nodes_known', help: 'Nodes whose cards are known.', read: known },
  ]
}
