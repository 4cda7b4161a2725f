import type { Poster } from '@scholar-swarm/sdk'
import type { History } from '../history/history.ts'
import type { Screen } from '../screen/screen.ts'
import type { OwnSources } from '../sources/sources.ts'
import type { Swarm } from '../swarm/swarm.ts'
import type { CheckedOrder, Order } from './order.ts'
/** What the parts of the service share. */
export type Context = {
  home: string
  history: History
  screen: Screen
  /** Aborts when the service stops. */
  signal: AbortSignal
  /** What to call the agents that have a name, by address. */
  names: Map<string, string>
  /** The swarm's own sources, if any were named. */
  named?: OwnSources
  /** Is given each poster as soon as it has started. */
  onPoster(poster: Poster): void
  check<Given extends Order>(order: Given): CheckedOrder<Given>
  /** A follow-up gets its complete question. Any other order is given back. */
  understand<Given extends CheckedOrder>(order: Given): Promise<Given>
  /** The swarm, which the first call starts, ready for a panel of `critics`. */
  swarm(critics?: number): Promise<Swarm>
}
