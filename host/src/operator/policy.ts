import { type Engagement, type PaidRole, type Policy, quotedWork, type Token, type Workload } from '@scholar-swarm/sdk'
import { type Address, formatUnits } from 'viem'
import { noticeSecondsOn } from '../chain/presets.ts'
import type { NodeSettings } from '../config/network.ts'
import type { X402Settings } from '../config/services.ts'
import { formatMoney } from '../text/values.ts'
import { costOf, smallestWork } from '../wiring/tariff.ts'
import type { Costs } from './costs.ts'

type Limits = {
  settings: NodeSettings
  x402?: X402Settings
  token: Token
  costs: Costs
  chainId: number
  self: Address
  role?: PaidRole
  /** The chain's prices of the last half hour, in wei, the newest last. */
  gasPrices(): bigint[]
  isDraining(): boolean
}

const admits = (address: Address, only: Address[] | undefined, blocked: Address[] = []) =>
  (only?.includes(address) ?? true) && !blocked.includes(address)

/** The `[node]` table, as decisions. Posters hear its costs and its reasons for declining, and not those for a pass. */
export function operatorPolicy({ settings, x402, token, costs, chainId, self, role, gasPrices, isDraining }: Limits) {
  const money = (amount: bigint) => formatMoney(amount, token)

  const inTokens = (amount = 0n) => Number(formatUnits(amount, token.decimals))

  function cost(work: Workload): bigint {
    const servicesUsd = costs.perTaskUsd(inTokens(work.searchPrice) * settings.tokenUsd)
    return role ? costOf(role, work, { settings, token, gasPriceWei: gasPrices().at(-1) ?? 0n, servicesUsd }) : 0n
  }

  /** Terms that follow a recent quote are never refused, since their money is in escrow by now. */
  function uncovered(fees: Engagement['fees']): string | undefined {
    if (!fees || (role !== 'planner' && role !== 'critic')) return undefined
    const [gasPriceWei = 0n] = gasPrices().toSorted((a, b) => Number(a - b))
    const rates = { settings: { ...settings, marginPercent: 0 }, token, gasPriceWei, servicesUsd: costs.perTaskUsd() }
    const least = costOf(role, quotedWork(role), rates)
    if (fees[role] >= least) return undefined
    return `Its costs come to ${money(least)}, and the terms assure it of only ${money(fees[role])}.`
  }

  return {
    leastWindowMs: 30_000,
    leastNoticeSeconds: noticeSecondsOn(chainId),
    cost,
    declines({ poster, critics, token: offered, fees }) {
      // Anyone can post a bounty in a token that they made up.
      if (offered !== token.address) return "It takes only the network's own token."
      if (!admits(poster, settings.posters, settings.blockedPosters)) return 'It does not work for this poster.'
      const unwanted = critics.find((one) => one !== self && !admits(one, settings.critics, settings.blockedCritics))
      if (unwanted) return `It does not work with the critic ${unwanted}.`
      return costs.isCapped() ? 'It has reached its spending cap.' : uncovered(fees)
    },
    unavailable(load) {
      if (isDraining()) return 'It is shutting down.'
      return load >= settings.concurrency ? 'It has all the work that it can take.' : undefined
    },
    price(asked, { cost: floor = 0n, priceCap, load, searchPrice }) {
      const perSearch = inTokens(searchPrice)
      if (perSearch > Math.min(x402?.maxSearchPrice ?? 0, (x402?.bountyBudget ?? 0) / smallestWork.researcher.searches))
        return { pass: `A search costs ${perSearch} ${token.symbol}, which its [x402] settings do not cover.` }
      const usd = costs.perTaskUsd(perSearch * settings.tokenUsd)
      if (usd > 0 && usd * (load + 1) > costs.leftUsd())
        return { pass: 'The work could take it over its spending cap.' }
      if (floor > priceCap)
        return { pass: `Its costs and margin come to ${money(floor)}, and the price cap is ${money(priceCap)}.` }
      if (asked >= floor) return asked
      return floor
    },
  } satisfies Policy
}
