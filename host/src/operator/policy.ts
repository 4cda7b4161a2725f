import type { Policy, Token } from '@scholar-swarm/sdk'
import { type Address, formatUnits } from 'viem'
import type { NodeSettings } from '../config/network.ts'
import type { X402Settings } from '../config/services.ts'
import { formatMoney } from '../text/values.ts'
import { type Costs, searchesPerTask } from './costs.ts'

type Limits = {
  settings: NodeSettings
  x402?: X402Settings
  token: Token
  costs: Costs
  self: Address
  isDraining(): boolean
}

const admits = (address: Address, only: Address[] | undefined, blocked: Address[] = []) =>
  (only?.includes(address) ?? true) && !blocked.includes(address)

/** The `[node]` table, as decisions. The reasons for declining are heard by posters; those for a price are not. */
export function operatorPolicy({ settings, x402, token, costs, self, isDraining }: Limits) {
  const money = (amount: bigint) => formatMoney(amount, token)

  /** Worked in millionths of a token, and rounded up, so that no token's decimals overflow a float. */
  function floorPrice(usd: number): bigint {
    const millionths = BigInt(Math.ceil(((usd * (100 + settings.marginPercent)) / settings.tokenUsd) * 10_000))
    return (millionths * 10n ** BigInt(token.decimals) + 999_999n) / 1_000_000n
  }

  return {
    leastWindowMs: 30_000,
    declines({ poster, critics, token: offered }) {
      // Anyone can post a bounty in a token that they made up.
      if (offered !== token.address) return "It takes only the network's own token."
      if (!admits(poster, settings.posters, settings.blockedPosters)) return 'It does not work for this poster.'
      const unwanted = critics.find((one) => one !== self && !admits(one, settings.critics, settings.blockedCritics))
      if (unwanted) return `It does not work with the critic ${unwanted}.`
      return costs.isCapped() ? 'It has reached its spending cap.' : undefined
    },
    unavailable(load) {
      if (isDraining()) return 'It is shutting down.'
      return load >= settings.concurrency ? 'It has all the work that it can take.' : undefined
    },
    price(asked, { priceCap, load, searchPrice = 0n }) {
      const perSearch = Number(formatUnits(searchPrice, token.decimals))
      if (perSearch > Math.min(x402?.maxSearchPrice ?? 0, (x402?.bountyBudget ?? 0) / searchesPerTask))
        return { pass: `A search costs ${perSearch} ${token.symbol}, which its [x402] settings do not cover.` }
      const usd = costs.perTaskUsd(perSearch * settings.tokenUsd)
      if (usd > 0 && usd * (load + 1) > costs.leftUsd())
        return { pass: 'The work could take it over its spending cap.' }
      const floor = floorPrice(usd)
      if (floor > priceCap)
        return { pass: `Its costs and margin come to ${money(floor)}, and the price cap is ${money(priceCap)}.` }
      if (asked >= floor) return asked
      return floor
    },
  } satisfies Policy
}
