import type { Address } from 'viem'
import { type Receipt, reportTask, type Terms } from './types.ts'

/** The bounds that the contracts enforce. */
export const limits = {
  panel: 15,
  tasks: 15,
  awards: 32,
  attempts: 2,
  /** Claims in a finding, or sentences in a draft. */
  count: 256,
  budget: 2n ** 96n - 1n,
  durationSeconds: 365 * 86_400,
  graceSeconds: 30 * 86_400,
  leastNoticeSeconds: 60,
} as const

export const wholeBps = 10_000

export const sameAddress = (a: Address, b: Address) => a.toLowerCase() === b.toLowerCase()

export const within = (value: number, min: number, max: number) =>
  Number.isInteger(value) && value >= min && value <= max

function namedKeys({ poster, funder, planner, critics }: Terms): Address[] {
  return [poster, ...(sameAddress(funder, poster) ? [] : [funder]), planner, ...critics]
}

/** The most that each role can earn. They add up to the budget. */
export function shares(terms: Pick<Terms, 'budget' | 'plannerBps' | 'criticsBps' | 'synthesizerBps'>) {
  const share = (bps: number) => (terms.budget * BigInt(bps)) / BigInt(wholeBps)
  const planner = share(terms.plannerBps)
  const critics = share(terms.criticsBps)
  const synthesizer = share(terms.synthesizerBps)
  return { planner, critics, synthesizer, researchers: terms.budget - planner - critics - synthesizer }
}

/** Why the contracts would refuse to post these terms. The deadline is checked only if the time is given. */
export function termsProblem(terms: Terms, nowSeconds?: number): string | undefined {
  if (terms.budget < 1n || terms.budget > limits.budget) return `The budget must be 1 to ${limits.budget} base units.`
  if (nowSeconds !== undefined && !within(terms.deadline, nowSeconds + 1, nowSeconds + limits.durationSeconds)) {
    return 'The deadline must be in the future, and at most 365 days away.'
  }
  if (!within(terms.graceSeconds, 0, limits.graceSeconds)) return 'The grace period must be at most 30 days.'
  if (!within(terms.noticeSeconds, limits.leastNoticeSeconds, limits.graceSeconds)) {
    return 'The notice of an early exit must be from a minute to 30 days.'
  }
  if ([terms.plannerFloor, terms.criticFloor].some((floor) => floor < 0n || floor > limits.budget)) {
    return `A fee's floor must be 0 to ${limits.budget} base units.`
  }
  if (!within(terms.critics.length, 1, limits.panel)) return `The panel must have 1 to ${limits.panel} critics.`
  if (!within(terms.maxTasks, 1, limits.tasks)) return `A bounty must allow 1 to ${limits.tasks} tasks.`
  if (!within(terms.maxAwards, 1, limits.awards)) return `A bounty must allow 1 to ${limits.awards} awards.`
  const split = [terms.plannerBps, terms.criticsBps, terms.synthesizerBps]
  if (!split.every((bps) => within(bps, 0, wholeBps)) || split.reduce((sum, bps) => sum + bps) >= wholeBps) {
    return 'The shares of planner, critics and synthesizer must add up to less than 100%.'
  }
  if (terms.priceCap < 1n || BigInt(terms.maxTasks) * terms.priceCap > shares(terms).researchers) {
    return `The price cap must be above zero, and ${terms.maxTasks} tasks at that price must fit in the researchers' share.`
  }
  const keys = namedKeys(terms).map(BigInt)
  if (keys.includes(0n) || new Set(keys).size < keys.length) {
    return 'The poster, the planner and each critic must have a key of their own, and only the poster may be the funder.'
  }
  return undefined
}

function ascends(values: number[], min: number, max: number): boolean {
  return values.every((value, i) => within(value, (values[i - 1] ?? min - 1) + 1, max))
}

/**
 * Why a receipt pays nobody and marks nobody. `others` are the receipts handed in with it.
 * Signatures are not checked here.
 */
export function receiptProblem(terms: Terms, receipt: Receipt, others: readonly Receipt[] = []): string | undefined {
  const { bid, award } = receipt
  const isReport = bid.task === reportTask
  if (!within(bid.task, 0, terms.maxTasks)) return `The terms allow no task ${bid.task}.`
  if (!within(award.index, 0, terms.maxAwards - 1)) return `The terms allow only ${terms.maxAwards} awards.`
  if (!within(bid.claims, isReport ? 0 : 1, limits.count)) return `A bid must offer 1 to ${limits.count} claims.`
  if (bid.price > (isReport ? shares(terms).synthesizer : terms.priceCap)) return 'The price is above the cap.'
  const researchers = isReport ? others.filter((other) => other.bid.task !== reportTask) : []
  if ([...namedKeys(terms), ...researchers.map((other) => other.bid.worker)].some((k) => sameAddress(k, bid.worker))) {
    return `${bid.worker} holds another role in this bounty.`
  }
  return reviewsProblem(terms, receipt)
}

/** Why the contracts would refuse any list that holds this receipt. They pass over one that has any other problem. */
export function reviewsProblem(terms: Terms, { reviews }: Receipt): string | undefined {
  const attempts = reviews.map((review) => review.attempt)
  if (!ascends(attempts, 1, limits.attempts)) return 'The reviews must be of attempts 1 and 2, in that order.'
  for (const { count, votes } of reviews) {
    if (!within(count, 0, limits.count)) return `A review covers at most ${limits.count} items.`
    const critics = votes.map((vote) => vote.critic)
    if (!ascends(critics, 0, terms.critics.length - 1)) return 'The votes must be one a critic, in ascending order.'
  }
  return undefined
}
