// What a piece of work is expected to cost a node: models, searches, machine time and gas. Bids and fees start from it.
import type { PaidRole, Token, Workload } from '@scholar-swarm/sdk'
import type { NodeSettings } from '../config/network.ts'

/**
 * What each role's smallest piece of work is taken to need: a planner's bounty, with its settlement, a researcher's task,
 * a critic's review and a synthesizer's report. All pay gas to mirror their records.
 */
export const smallestWork = {
  planner: { inputTokens: 4000, outputTokens: 500, searches: 1, seconds: 4, gas: 400_000 },
  researcher: { inputTokens: 12_000, outputTokens: 1500, searches: 5, seconds: 40, gas: 8000 },
  critic: { inputTokens: 2000, outputTokens: 200, searches: 0, seconds: 2, gas: 8000 },
  synthesizer: { inputTokens: 2000, outputTokens: 400, searches: 0, seconds: 2, gas: 8000 },
}

/** This many more claims are as much work again as the smallest piece. */
const claimsToDouble = 16
/** Reading sources from end to end is this many times the smallest piece. */
const wholeSize = 4

/** Of a chat model, in US dollars per million tokens. */
export type ModelPrices = { input: number; output: number }

/** What the smallest piece of work is expected to pay to others, for a chat model and for searches. */
export function servicesUsd(role: PaidRole, prices: ModelPrices | undefined, searchUsd: number): number {
  const { inputTokens, outputTokens, searches } = smallestWork[role]
  return (inputTokens * (prices?.input ?? 0) + outputTokens * (prices?.output ?? 0)) / 1e6 + searches * searchUsd
}

type Rates = {
  settings: Pick<NodeSettings, 'marginPercent' | 'tokenUsd' | 'machineHourUsd' | 'coinUsd'>
  token: Pick<Token, 'decimals'>
  gasPriceWei: bigint
  /** As `servicesUsd` gives it, or as the node has measured it. */
  servicesUsd: number
}

/** In base units, with the margin. */
export function costOf(role: PaidRole, { claims, whole }: Workload, { settings, token, ...rates }: Rates): bigint {
  const { seconds, gas } = smallestWork[role]
  const size = whole ? wholeSize : 1 + (claims - 1) / claimsToDouble
  const gasUsd = ((gas * Number(rates.gasPriceWei)) / 1e18) * settings.coinUsd
  const usd = size * (rates.servicesUsd + (seconds / 3600) * settings.machineHourUsd) + gasUsd
  // Worked in millionths of a token, and rounded up, so that no token's decimals overflow a float.
  const millionths = BigInt(Math.ceil(((usd * (100 + settings.marginPercent)) / settings.tokenUsd) * 10_000))
  return (millionths * 10n ** BigInt(token.decimals) + 999_999n) / 1_000_000n
}
