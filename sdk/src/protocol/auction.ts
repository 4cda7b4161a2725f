import type { Address, Hex } from 'viem'
import { hashJson } from '../crypto/hash.ts'
import { shares } from '../rules/terms.ts'
import { reportTask } from '../rules/types.ts'
import { bidOf } from './admission.ts'
import type { Hiring } from './bodies.ts'
import { isCarrying } from './carried.ts'
import type { Docket, Filed } from './docket.ts'

/** `good` of `total` decided claims or sentences were approved. */
export type Standing = { good: number; total: number }
export type Entrant = Standing & { bid: Filed<'bid'> }

// A newcomer is scored as if 9 of 10 claims had been approved: a tenth behind a perfect record, which a price can make up.
const prior = { good: 9n, total: 10n }

/** Price divided by reliability, rounded down. The lowest wins. */
export function scoreOf(price: bigint, { good, total }: Standing): bigint {
  return (price * (BigInt(total) + prior.total)) / (BigInt(good) + prior.good)
}

/** Breaks ties. It differs by task, and leaves out everything that a bidder could vary to improve its draw. */
function drawOf({ bounty, from, body }: Filed<'bid'>): Hex {
  return hashJson([bounty, body.task, from])
}

/** Best first: lowest score, then lowest draw. */
export function rank(field: readonly Entrant[]): Entrant[] {
  return field.toSorted((a, b) => {
    const difference = scoreOf(BigInt(a.bid.body.price), a) - scoreOf(BigInt(b.bid.body.price), b)
    return difference === 0n ? (drawOf(a.bid) < drawOf(b.bid) ? -1 : 1) : difference < 0n ? -1 : 1
  })
}

export function priceCapOf(docket: Docket, task: number): bigint {
  if (isCarrying(docket, task)) return 0n
  return task === reportTask ? shares(docket.terms).synthesizer : docket.terms.priceCap
}

export function mayHire({ workers, reputation }: Hiring, worker: Address, { good, total }: Standing): boolean {
  if (workers && !workers.includes(worker)) return false
  return !reputation || (good >= reputation.good && good * 10_000 >= total * reputation.shareBps)
}

/** Why a bid cannot win, given the other awards that count. */
export function entrantProblem(
  docket: Docket,
  entrant: Entrant,
  others: readonly Filed<'award'>[],
): string | undefined {
  const { from, body } = entrant.bid
  const { hiring } = docket.posting.body
  if (BigInt(body.price) > priceCapOf(docket, body.task)) return 'The price is above the cap.'
  if (!mayHire(hiring, from, entrant) || (hiring.engine && hiring.engine !== body.engine)) {
    return 'The terms do not allow this worker to be hired.'
  }
  const held = others.map((award) => bidOf(docket, award)).filter((bid) => bid.from === from)
  if (held.some((bid) => bid.body.task === body.task)) return 'This worker has already had the task.'
  if (held.some((bid) => (bid.body.task === reportTask) !== (body.task === reportTask))) {
    return 'This worker holds another role in the bounty.'
  }
  return undefined
}

export function fieldOf(docket: Docket, award: Filed<'award'>): Entrant[] {
  return award.body.field.map(({ bid, good, total }) => ({ bid: docket.get('bid', bid), good, total }))
}

/** Why an award does not follow from the bids that it records. */
export function awardProblem(
  docket: Docket,
  award: Filed<'award'>,
  others: readonly Filed<'award'>[],
): string | undefined {
  const field = fieldOf(docket, award)
  const [winner] = rank(field)
  if (field.some(({ bid }) => bid.body.task !== bidOf(docket, award).body.task))
    return 'It mixes bids on different tasks.'
  if (winner?.bid.id !== award.body.bid) return 'The best recorded bid did not win.'
  return entrantProblem(docket, winner, others)
}
