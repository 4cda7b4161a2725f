// What a node spends on models and searches, and what the next task is likely to cost it.
import {
  type Library,
  type Models,
  type PaidRole,
  SwarmError,
  type ToolChannel,
  wholeLibrary,
  wrapChat,
} from '@scholar-swarm/sdk'
import type { NodeSettings } from '../config/network.ts'
import { type ModelPrices, servicesUsd } from '../wiring/tariff.ts'
import type { Book, CostKind } from './book.ts'

const measuredHours = 7 * 24

class SpendingCapError extends SwarmError {
  override readonly name = 'Node.SpendingCapError'
  constructor() {
    super('This node has reached its spending cap.', { fix: 'Wait, or raise dailyCapUsd under [node].' })
  }
}

export type Costs = ReturnType<typeof trackCosts>

type Tracking = {
  book: Book
  settings: NodeSettings
  prices?: ModelPrices
  /** Absent for a librarian or a keeper, which earn no share of a bounty. */
  role?: PaidRole
}

export function trackCosts({ book, settings, prices, role }: Tracking) {
  const { dailyCapUsd = Number.POSITIVE_INFINITY, searchCostUsd } = settings
  const guessUsd = role ? servicesUsd(role, prices, searchCostUsd) : searchCostUsd

  const leftUsd = () => dailyCapUsd - book.spentWithin(24)
  /** A node whose work is free never reaches a cap, not even one of zero. */
  const isCapped = () => leftUsd() <= 0 && guessUsd + book.spentWithin(24) > 0
  const spend = (kind: CostKind, usd: number) => void (usd > 0 && book.spend(kind, usd))

  function payForSearch(): void {
    if (searchCostUsd > 0 && leftUsd() < searchCostUsd) throw new SpendingCapError()
    spend('search', searchCostUsd)
  }

  return {
    leftUsd,
    isCapped,
    spend,
    /** For a worker, the mean over the last week's awards, second attempts included, with the first guess as one more. */
    perTaskUsd(quotedSearchUsd = 0): number {
      if (role !== 'researcher' && role !== 'synthesizer') return guessUsd
      const mean = (guessUsd + book.spentWithin(measuredHours)) / (1 + book.awardsWithin(measuredHours))
      // The mean holds what earlier librarians charged, so this one's price is a floor and no addition.
      return quotedSearchUsd > 0 ? Math.max(mean, servicesUsd(role, prices, searchCostUsd + quotedSearchUsd)) : mean
    },

    /** Counts a search that is bought from a librarian, or forbids it. */
    buySearch(usd: number): void {
      if (leftUsd() < usd) throw new SpendingCapError()
      spend('search', usd)
    },

    meterModels({ chat, ...local }: Models): Models {
      if (!chat) return local
      const complete: typeof chat.complete = async (request, call) => {
        if (isCapped()) throw new SpendingCapError()
        const reply = await chat.complete(request, call)
        spend('model', reply.usage.costUsd ?? 0)
        return reply
      }
      return { ...local, chat: wrapChat(chat, complete) }
    },

    meterChannel: (channel: ToolChannel): ToolChannel => ({
      ...channel,
      async call(to, name, ...rest) {
        if (name === 'search') payForSearch()
        return channel.call(to, name, ...rest)
      },
    }),

    meterLibrary: (library: Library): Library => ({
      ...wholeLibrary(library),
      async search(...args) {
        payForSearch()
        return library.search(...args)
      },
    }),
  }
}
