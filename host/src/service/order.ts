// What a door asks the service for. Whatever it leaves out gets the same default at every door.

import { type AskRequest, checkQuestion, type Token } from '@scholar-swarm/sdk'
import type { Sources } from '../sources/sources.ts'
import type { Posting } from '../swarm/swarm.ts'
import { parseTokens } from '../text/values.ts'

const usualBudget = '50'
const usualSeconds = 7200

export type Order = Omit<Posting, 'budget' | 'sources'> & {
  /** In the token's base units. */
  budget?: bigint
  /** The bounty that it follows. Unless `understood` is given, the question is completed from that bounty's thread. */
  after?: { id: string; understood?: string }
  /** Opens sources for this bounty alone, in place of the swarm's. The service closes them. */
  openSources?(): Promise<Sources>
}
export type AskOrder = Order & { ask: AskRequest }

export type CheckedOrder<Given extends Order = Order> = Given & {
  budget: bigint
  durationSeconds: number
  critics: number
}

/** Text has a panel of one. Any other type needs three for a majority to mean something. */
export const usualPanel = (type: string) => (type === 'text' ? 1 : 3)

export type Caps = Pick<Order, 'maxTokens' | 'maxCostUsd'>

export function lowerCaps(one: Caps, other: Caps): Caps {
  const lower = (a?: number, b?: number) => (a === undefined || b === undefined ? (a ?? b) : Math.min(a, b))
  return { maxTokens: lower(one.maxTokens, other.maxTokens), maxCostUsd: lower(one.maxCostUsd, other.maxCostUsd) }
}

type Defaults = { caps: Caps; token: Omit<Token, 'address'>; critics: number; pinnedCritics: number }

/** Fills in the defaults, and throws an `InputError` for an order that could not be posted. It needs no swarm. */
export function checkOrder<Given extends Order>(order: Given, { token, ...defaults }: Defaults): CheckedOrder<Given> {
  const { budget = parseTokens('budget', usualBudget, token), durationSeconds = usualSeconds, ask } = order
  const asked = order.critics ?? (ask ? usualPanel(ask.format.type) : defaults.critics)
  const critics = defaults.pinnedCritics > 0 ? Math.max(asked, defaults.pinnedCritics) : asked
  const { maxTokens = defaults.caps.maxTokens, maxCostUsd = defaults.caps.maxCostUsd } = order
  const checked = { ...order, budget, durationSeconds, critics, maxTokens, maxCostUsd }
  checkQuestion(checked, critics, token)
  return checked
}
