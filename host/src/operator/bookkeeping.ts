import { type BidRecord, type Log, type Policy, plural, type Token } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { formatMoney, formatTokens, shortId } from '../text/values.ts'
import type { BidRow, Book } from './book.ts'

type Unit = Omit<Token, 'address'>

function whyLost({ winner, own }: BidRecord & { outcome: 'lost' }, token: Unit): string {
  const rival = shortId(winner.worker)
  const theirs = `${rival} won at ${formatTokens(winner.price, token)}`
  const record = ({ good, total }: typeof winner) => (total === 0 ? 'no record' : `${good} of ${total} approved`)
  if (!own) return `${theirs}. This bid was not in the running: it came late, or the terms ruled it out.`
  if (own.score === winner.score) return `${theirs}, by the draw that breaks a tie.`
  // Scores are in proportion to prices, so this is the price that would have tied.
  const tying = (own.price * winner.score) / own.score
  const enough = `A bid under ${formatTokens(tying, token)} would have won.`
  if (winner.price < own.price) return `${theirs}, a lower price. ${enough}`
  return `${theirs}, on a better record (${record(winner)}, against ${record(own)}). ${enough}`
}

export function explainBid(bid: BidRecord, token: Unit): string {
  switch (bid.outcome) {
    case 'open':
      return 'The auction has not been decided.'
    case 'working':
      return 'Won, and under way.'
    case 'done':
      return bid.task === 0
        ? `Won, with ${plural(bid.approved, 'sentence')} passed.`
        : `Won, with ${plural(bid.approved, 'claim')} approved. The full price takes ${bid.asked}.`
    case 'void':
      return 'Won, but no majority of critics acknowledged the award.'
    case 'forfeited':
      return 'Won, and forfeited: the work was rejected, failed or came late.'
    case 'lost':
      return whyLost(bid, token)
  }
}

type Keeping = {
  book: Book
  token: Unit
  log: Log
  /** Planners and critics are paid for being named, and workers for what they win. */
  isPaidByFee: boolean
  onEnd(bounty: Hex): void
}

/** Writes what happens in a node's bounties into its book and its log. */
export function bookkeeping({ book, token, log, isPaidByFee, onEnd }: Keeping) {
  const open = new Set<Hex>()
  function note(row: BidRow): void {
    const money = row.price === null ? undefined : formatMoney(row.price, token)
    if (book.noteBid(row)) log.info({ ...row, money }, row.task === null ? 'passed' : 'bid')
  }
  return {
    onPass: (bounty, why) => note({ bounty, task: null, price: null, outcome: 'passed', why }),
    onChange(bounty, bids, ask?) {
      if (!open.has(bounty)) {
        open.add(bounty)
        log.info({ bounty }, 'following a bounty')
        if (isPaidByFee) book.expectPayment(bounty, ask)
      }
      for (const bid of bids) {
        note({ bounty, task: bid.task, price: `${bid.price}`, outcome: bid.outcome, why: explainBid(bid, token) })
        if (bid.outcome !== 'open' && bid.outcome !== 'lost') book.expectPayment(bounty)
      }
    },
    onEnd(bounty) {
      open.delete(bounty)
      book.closeBids(bounty, 'The bounty ended with no award for the task that this node heard of.')
      log.info({ bounty }, 'a bounty ended')
      onEnd(bounty)
    },
  } satisfies Policy
}
