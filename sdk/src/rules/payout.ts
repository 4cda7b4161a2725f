import type { Address } from 'viem'
import { isMajority, isValidBallot, tally } from './tally.ts'
import { receiptProblem, sameAddress, shares } from './terms.ts'
import { type Bid, type PaidRole, type Payout, type Receipt, reportTask, type Terms } from './types.ts'

/**
 * How ballots that are not there are treated. A `close` lists all there are. In a `claim` more may exist, so it pays
 * only what none of them could take away.
 */
export type Basis = 'close' | 'claim'

type Priced = Pick<Bid, 'task' | 'claims' | 'price'>
type Counted = { count: number; votes: readonly { yes: bigint; no: bigint }[] }

function attemptPay(bid: Priced, panel: number, { count, votes }: Counted, basis: Basis): bigint {
  const { items, approved, rejected } = tally(panel, count, votes)
  if (approved === 0) return 0n
  if (bid.task === reportTask) return (bid.price * BigInt(approved)) / BigInt(count)
  const against =
    basis === 'close' ? rejected : items.filter(({ no, missing }) => isMajority(no + missing, panel)).length
  if (against > approved) return 0n
  return (bid.price * BigInt(Math.min(approved, bid.claims))) / BigInt(bid.claims)
}

/** What an award has earned its worker: the pay of its best attempt. */
export function workerPay(bid: Priced, panel: number, reviews: readonly Counted[], basis: Basis = 'close'): bigint {
  let best = 0n
  for (const review of reviews) {
    const pay = attemptPay(bid, panel, review, basis)
    if (pay > best) best = pay
  }
  return best
}

/** What one critic earns for balloting on one award, whatever its verdict. */
export function criticFee(terms: Terms): bigint {
  return shares(terms).critics / BigInt(terms.critics.length * terms.maxAwards)
}

/**
 * What the contracts pay for these receipts, with one payout per role, agent and payee, and what is left of the budget.
 * Signatures are not checked here.
 */
export function payouts(
  terms: Terms,
  receipts: readonly Receipt[],
  basis: Basis = 'close',
): { payouts: Payout[]; refund: bigint } {
  const panel = terms.critics.length
  const paid: Payout[] = []
  const tasks = new Map<number, { worker: Address; amount: bigint }>()
  const feesPaid = new Set<string>()
  let plannerPaid = false

  function pay(role: PaidRole, agent: Address, payee: Address, amount: bigint) {
    if (amount === 0n) return
    const same = paid.find((p) => p.role === role && sameAddress(p.agent, agent) && sameAddress(p.payee, payee))
    if (same) same.amount += amount
    else paid.push({ role, agent, payee, amount })
  }

  for (const { bid, award, reviews } of receipts.filter((receipt) => !receiptProblem(terms, receipt, receipts))) {
    for (const { count, votes } of reviews) {
      const valid = votes.filter((vote) => isValidBallot(count, vote))
      for (const { critic, payee } of valid) {
        const agent = terms.critics[critic]
        if (agent && !feesPaid.has(`${award.index}/${critic}`)) pay('critic', agent, payee, criticFee(terms))
        feesPaid.add(`${award.index}/${critic}`)
      }
      if (!plannerPaid && bid.task !== reportTask && isMajority(valid.length, panel)) {
        plannerPaid = true
        pay('planner', terms.planner, award.payee, shares(terms).planner)
      }
    }
    // A task belongs to the first worker that it pays, who can be topped up but never paid twice.
    const amount = workerPay(bid, panel, reviews, basis)
    const before = tasks.get(bid.task) ?? { worker: bid.worker, amount: 0n }
    if (amount > before.amount && sameAddress(before.worker, bid.worker)) {
      tasks.set(bid.task, { worker: bid.worker, amount })
      pay(bid.task === reportTask ? 'synthesizer' : 'researcher', bid.worker, bid.payee, amount - before.amount)
    }
  }
  return { payouts: paid, refund: paid.reduce((left, { amount }) => left - amount, terms.budget) }
}
