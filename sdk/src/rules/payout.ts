import type { Address } from 'viem'
import { criticFee, plannerFee } from './fees.ts'
import { isMajority, isValidBallot, tally } from './tally.ts'
import { receiptProblem, sameAddress } from './terms.ts'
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
  const once = (key: string, fee: bigint) => (feesPaid.size < feesPaid.add(key).size ? fee : 0n)
  let plannerPayee: Address | undefined

  function pay(role: PaidRole, agent: Address, payee: Address, amount: bigint) {
    if (amount === 0n) return
    const same = paid.find((p) => p.role === role && sameAddress(p.agent, agent) && sameAddress(p.payee, payee))
    if (same) same.amount += amount
    else paid.push({ role, agent, payee, amount })
  }

  for (const { bid, award, reviews } of receipts.filter((receipt) => !receiptProblem(terms, receipt, receipts))) {
    for (const { count, votes } of reviews) {
      const valid = votes.filter((vote) => isValidBallot(count, vote))
      const hasQuorum = isMajority(valid.length, panel)
      // Only the floor is paid for empty work, and for work that one critic alone could have made up.
      const hadItems = count > 0 && (hasQuorum || basis === 'close')
      for (const { critic, payee } of valid) {
        const [agent, key] = [terms.critics[critic], `${award.index}/${critic}`]
        const floor = criticFee(terms, 0n)
        const aboveFloor = hadItems ? once(`${key}/above`, criticFee(terms, bid.price) - floor) : 0n
        if (agent) pay('critic', agent, payee, once(key, floor) + aboveFloor)
      }
      if (hasQuorum && bid.task !== reportTask) plannerPayee ??= award.payee
    }
    // A task belongs to the first worker that it pays, who can be topped up but never paid twice.
    const amount = workerPay(bid, panel, reviews, basis)
    const before = tasks.get(bid.task) ?? { worker: bid.worker, amount: 0n }
    if (amount > before.amount && sameAddress(before.worker, bid.worker)) {
      tasks.set(bid.task, { worker: bid.worker, amount })
      pay(bid.task === reportTask ? 'synthesizer' : 'researcher', bid.worker, bid.payee, amount - before.amount)
    }
  }
  if (plannerPayee) {
    const researchPaid = paid.reduce((sum, { role, amount }) => (role === 'researcher' ? sum + amount : sum), 0n)
    const floor = basis === 'close' ? terms.plannerFloor : 0n
    pay('planner', terms.planner, plannerPayee, plannerFee(terms, researchPaid, floor))
  }
  return { payouts: paid, refund: paid.reduce((left, { amount }) => left - amount, terms.budget) }
}
