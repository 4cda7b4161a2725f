import type { Address, Hex } from 'viem'
import { hashJson } from '../crypto/hash.ts'
import { signerOf } from '../crypto/wallet.ts'
import type { Clock } from '../ports/clock.ts'
import type { Ledger, Settlement } from '../ports/ledger.ts'
import { bountyId, closeDigest, consentDigest, hashReceipts } from '../rules/digests.ts'
import { type Basis, payouts } from '../rules/payout.ts'
import { isMajority, tally } from '../rules/tally.ts'
import { limits, reviewsProblem, termsProblem } from '../rules/terms.ts'
import {
  type Network,
  type Receipt,
  type Reputation,
  reportTask,
  type SignedClose,
  type Terms,
} from '../rules/types.ts'
import { memoryAsks } from './memoryAsks.ts'

/** Where a test swarm's money is. */
export type TestChain = {
  token: Address
  /** Its calls take no real time, so the clock need not stand still for them. */
  isInMemory?: boolean
  ledgerFor(wallet: { address: Address; privateKey: Hex }): Promise<Ledger>
}

type Held = Settlement & { terms: Terms; claimed: Map<number, Receipt>; notices: number; exitAt?: number }

const network: Network = { chainId: 31_337, factory: '0x00000000000000000000000000000000000fac70' }
const token = { address: '0x000000000000000000000000000000000000c014', symbol: 'TEST', decimals: 6 } as const
const newcomer: Reputation = { good: 0, total: 0, ratings: 0, ratingSum: 0 }

/**
 * The escrow in memory, paying by the rules that the contracts are tested against. It checks a close's signatures but
 * not a receipt's or a funder's, nor who sends a call, and keeps no ratings or credits. Posters have all the money they ask for.
 */
export function memoryChain(clock: Clock): TestChain {
  const bounties = new Map<Hex, Held>()
  const records = new Map<string, Reputation>()
  const now = () => Math.floor(clock.nowMs() / 1000)
  const asks = memoryAsks(network.chainId, now, (bounty, isUnvoted) => {
    const { closed = false, close, exitAt = Number.POSITIVE_INFINITY } = bounties.get(bounty) ?? {}
    return close ? now() >= exitAt : closed && isUnvoted
  })
  const remaining = ({ terms, payouts: paid, refund }: Held) =>
    paid.reduce((left, { amount }) => left - amount, terms.budget - refund)
  const claimsEnded = ({ deadline, graceSeconds }: Terms) => now() > deadline + graceSeconds

  /** Runs a write on an open bounty. On a closed one there is nothing to do, but for a notice about its ask. */
  async function write(terms: Terms, change: (held: Held) => void, isNotice = false): Promise<void> {
    const held = bounties.get(bountyId(network, terms))
    if (!held) throw new Error('No such bounty.')
    if (held.closed) return isNotice && held.close ? change(held) : undefined
    change(held)
    held.transactions.push({ hash: hashJson([terms.salt, held.transactions.length]), gasUsed: 0n })
  }

  function pay(held: Held, receipts: readonly Receipt[], basis: Basis): void {
    if (claimsEnded(held.terms)) throw new Error('The grace period is over.')
    for (const due of payouts(held.terms, receipts, basis).payouts) {
      const paid = held.payouts.find(
        ({ role, agent, payee }) => role === due.role && agent === due.agent && payee === due.payee,
      )
      if (!paid) held.payouts.push(due)
      else if (due.amount > paid.amount) paid.amount = due.amount
    }
  }

  function end(held: Held): void {
    held.refund = remaining(held)
    held.closed = true
    held.exitAt = undefined
  }

  function checkClose(terms: Terms, receipts: readonly Receipt[], signed: SignedClose): Hex {
    const { details, signature, consents } = signed
    const problem = receipts.map((receipt) => reviewsProblem(terms, receipt)).find(Boolean)
    if (problem) throw new Error(problem)
    const bounty = bountyId(network, terms)
    const close = closeDigest(network, { bounty, receipts: hashReceipts(network, bounty, receipts), details })
    const agreed = consents.filter(
      (consent) =>
        signerOf(consentDigest(network, { close, details: consent.details }), consent.signature) ===
        terms.critics[consent.critic],
    )
    if (signerOf(close, signature) !== terms.planner || !isMajority(agreed.length, terms.critics.length))
      throw new Error('The close is not signed.')
    return close
  }

  function mark(terms: Terms, { bid, reviews }: Receipt): void {
    const key = `${bid.task === reportTask ? 'synthesizer' : 'researcher'} ${bid.worker}`
    const record = { ...(records.get(key) ?? newcomer) }
    for (const { approved, rejected } of reviews.map(({ count, votes }) => tally(terms.critics.length, count, votes))) {
      record.good += approved
      record.total += approved + rejected
    }
    records.set(key, reviews.length > 0 ? record : { ...record, total: record.total + bid.claims })
  }

  const ledger: Ledger = {
    network,
    asks,
    async post(terms, { ask, authorization, signal }) {
      const bounty = bountyId(network, terms)
      const problem = bounties.has(bounty) ? undefined : termsProblem(terms, now())
      if (problem) throw new Error(problem)
      if (bounties.has(bounty)) return
      if (terms.funder !== terms.poster && !authorization) throw new Error('The funder has not signed.')
      if (ask) await asks.post(ask.terms, ask.text, { signal })
      const unpaid = { closed: false, payouts: [], refund: 0n, transactions: [] }
      bounties.set(bounty, { terms, claimed: new Map(), notices: 0, ...unpaid })
      await write(terms, () => {})
    },
    claim: (terms, receipts) =>
      write(terms, (held) => {
        const votesIn = (receipt?: Receipt) => receipt?.reviews.flatMap(({ votes }) => votes).length ?? 0
        for (const receipt of receipts)
          if (votesIn(receipt) > votesIn(held.claimed.get(receipt.award.index)))
            held.claimed.set(receipt.award.index, receipt)
        pay(held, [...held.claimed.values()], 'claim')
      }),
    settle: (terms, receipts, signed) =>
      write(terms, (held) => {
        const close = checkClose(terms, receipts, signed)
        pay(held, receipts, 'close')
        for (const receipt of receipts) mark(terms, receipt)
        held.close = close
        end(held)
      }),
    async exit(terms) {
      if (bounties.get(bountyId(network, terms))?.exitAt || claimsEnded(terms)) return
      await write(
        terms,
        (held) => {
          const ends = now() + terms.noticeSeconds * 2 ** held.notices++
          held.exitAt = Math.min(ends, terms.deadline + terms.graceSeconds + 1)
        },
        true,
      )
    },
    async object(terms) {
      if (!bounties.get(bountyId(network, terms))?.exitAt) return
      await write(
        terms,
        (held) => {
          held.exitAt = undefined
        },
        true,
      )
    },
    refund: (terms) =>
      write(terms, (held) => {
        if (held.exitAt ? now() < held.exitAt : !claimsEnded(terms)) throw new Error('The grace period is not over.')
        end(held)
      }),
    async record() {},
    async rate() {},
    async withdraw() {},
    async register() {},
    async mirror() {},
    async escrow(bounty) {
      const held = bounties.get(bounty)
      return held
        ? {
            state: held.closed ? 'closed' : 'open',
            remaining: remaining(held),
            ...(held.exitAt && { exitAt: held.exitAt }),
          }
        : { state: 'unknown', remaining: 0n }
    },
    async settlement(bounty) {
      const { closed = false, payouts: paid = [], refund = 0n, transactions = [], close } = bounties.get(bounty) ?? {}
      return structuredClone({ closed, payouts: paid, refund, transactions, close })
    },
    bounties: async ({ poster, open }) =>
      [...bounties.values()]
        .filter(({ terms, closed }) => (poster ?? terms.poster) === terms.poster && open !== closed)
        .map(({ terms }) => terms),
    reputation: async (role, agents) => agents.map((agent) => records.get(`${role} ${agent}`) ?? newcomer),
    token: async () => token,
    balance: async () => limits.budget,
    credit: async () => 0n,
    now: async () => now(),
  }
  return { token: token.address, isInMemory: true, ledgerFor: async () => ledger }
}
