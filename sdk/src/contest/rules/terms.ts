import { zeroAddress, zeroHash } from 'viem'
import { type ContestTerms, contestLimits as limits } from './types.ts'

const within = (value: number, least: number, most: number) =>
  Number.isInteger(value) && value >= least && value <= most

export const totalPrizes = ({ prizes }: Pick<ContestTerms, 'prizes'>) => prizes.reduce((sum, prize) => sum + prize, 0n)

/** Why the contract would refuse these terms. It also checks that the window closes within the next 365 days. */
export function contestTermsProblem(terms: ContestTerms): string | undefined {
  const { prizes, judges, invited } = terms
  if (!within(prizes.length, 1, limits.prizes)) return `A contest has 1 to ${limits.prizes} prizes.`
  if (prizes.some((prize, place) => prize <= 0n || prize > (prizes[place - 1] ?? prize)))
    return 'Each prize must be more than zero, and no larger than the one before it.'
  if (totalPrizes(terms) >= 2n ** 96n) return 'The prizes must add up to less than 2^96 base units.'
  if (!within(terms.closesAt, 1, 2 ** 40 - 1) || !within(terms.opensAt, 0, terms.closesAt - 1))
    return 'The window must open before it closes.'
  if (
    ![terms.stepSeconds, terms.judgingSeconds, terms.correctionSeconds].every((s) => within(s, 1, limits.phaseSeconds))
  )
    return 'Each phase after the window must last from 1 second to 30 days.'
  if (!within(judges.length, 1, limits.judges)) return `A panel has 1 to ${limits.judges} judges.`
  if (!within(terms.quorum, 1, judges.length)) return `The quorum must be from 1 to the panel's ${judges.length}.`
  if (!within(terms.thresholdBps, 1, 10_000)) return 'The threshold must be above 0% and at most 100%.'
  if (!within(terms.ranks, 1, limits.ranks)) return `A judge can be asked to rank 1 to ${limits.ranks} entries.`
  if (invited.length > limits.entries) return `At most ${limits.entries} entrants can be invited.`
  const places = invited.length || limits.entries
  if (!within(terms.maxEntries, 1, places)) return `The most entries must be from 1 to ${places}.`
  if (!within(terms.minApproved, 0, 2 ** 32 - 1)) return 'The reputation threshold must be a whole number below 2^32.'
  if (terms.seedHash === zeroHash || terms.conditions === zeroHash) return 'The seed and the conditions need a hash.'
  const keys = [terms.publisher, terms.reviewer, ...judges, ...invited].map((key) => key.toLowerCase())
  const reused = keys.find((key, i) => key === zeroAddress || keys.indexOf(key) < i)
  return reused && `${reused} cannot take part: publisher, reviewer, judges and entrants must all be different keys.`
}
