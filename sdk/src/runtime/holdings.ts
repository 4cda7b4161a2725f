// A node's own stake in a bounty: how its bids fared, and whether leaving now would let anyone down.
import type { Address } from 'viem'
import { bidOf } from '../protocol/admission.ts'
import { fieldOf, scoreOf } from '../protocol/auction.ts'
import type { Card } from '../protocol/card.ts'
import type { Docket, Filed } from '../protocol/docket.ts'
import { reviewsOf } from '../protocol/review.ts'
import { awardsFor, stageOf } from '../protocol/stage.ts'

/** One side of an auction. The lowest `score` wins: it is the price over the bidder's reliability. */
type Entry = { worker: Address; price: bigint; good: number; total: number; score: bigint }

export type BidRecord = { task: number; price: bigint } & (
  | { outcome: 'open' | 'working' | 'void' | 'forfeited' }
  | { outcome: 'done'; approved: number; asked: number }
  /** `own` is absent if the planner left the bid out of the running. */
  | { outcome: 'lost'; winner: Entry; own?: Entry }
)

function recordOf(docket: Docket, bid: Filed<'bid'>, nowMs: number): BidRecord {
  const about = { task: bid.body.task, price: BigInt(bid.body.price) }
  const awards = awardsFor(docket, about.task)
  const won = awards.find((award) => award.body.bid === bid.id)
  if (won) {
    const { name } = stageOf(docket, won, nowMs)
    if (name === 'void' || name === 'forfeited') return { ...about, outcome: name }
    if (name !== 'done') return { ...about, outcome: 'working' }
    const approved = Math.max(0, ...reviewsOf(docket, won).map(({ tally }) => tally.approved))
    return { ...about, outcome: 'done', approved, asked: bid.body.claims }
  }
  const last = awards.at(-1)
  const field = (last ? fieldOf(docket, last) : []).map(({ bid: { from, body }, good, total }): Entry => {
    const price = BigInt(body.price)
    return { worker: from, price, good, total, score: scoreOf(price, { good, total }) }
  })
  const winner = last && field.find(({ worker }) => worker === bidOf(docket, last).from)
  if (!winner) return { ...about, outcome: 'open' }
  return { ...about, outcome: 'lost', winner, own: field.find(({ worker }) => worker === bid.from) }
}

export function bidRecords(docket: Docket, self: Address, nowMs: number): BidRecord[] {
  return docket.all('bid', (_, from) => from === self).map((bid) => recordOf(docket, bid, nowMs))
}

/** Whether a node still owes work to an unsettled bounty, or is owed for it. */
export function hasStake(docket: Docket, { role, address }: Card, nowMs: number): boolean {
  if (role === 'keeper') return false
  if (role === 'critic') return !docket.first('recusal', (_, from) => from === address)
  if (role !== 'researcher' && role !== 'synthesizer') return true
  const { bidMs, lateMs } = docket.posting.body.timing
  return docket
    .all('bid', (_, from) => from === address)
    .some((bid) => {
      const { outcome } = recordOf(docket, bid, nowMs)
      return outcome === 'open' ? nowMs < bid.seenAtMs + bidMs + lateMs : outcome === 'working' || outcome === 'done'
    })
}
