import { randomBytes } from 'node:crypto'
import {
  awardDigest,
  ballotDigest,
  bidDigest,
  bountyId,
  closeDigest,
  consentDigest,
  hashReceipts,
  type Network,
  type Receipt,
  type SignedClose,
  type Terms,
  walletOf,
} from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'

export type Actor = ReturnType<typeof actor>

type VoteSpec = { critic: number; yes: bigint; no: bigint; payee?: Address }

export type ReceiptSpec = {
  worker: Actor
  task: number
  index: number
  price: bigint
  claims?: number
  payee?: Address
  reviews: { attempt: number; count: number; votes: VoteSpec[] }[]
}

export const randomHash = (): Hex => `0x${randomBytes(32).toString('hex')}`

export function actor() {
  const privateKey = randomHash()
  return { privateKey, ...walletOf(privateKey) }
}

/** The keys of one bounty's agents, and what they would sign. */
export function castOf(network: Network & { token: Address }, panel = 1) {
  const [poster, planner, ada, ben, synthesizer] = [actor(), actor(), actor(), actor(), actor()]
  const critics = Array.from({ length: panel }, actor)
  const seated = (seat: number) => critics[seat] ?? planner

  function terms(changes: Partial<Terms> = {}): Terms {
    return {
      poster: poster.address,
      funder: changes.poster ?? poster.address,
      salt: randomHash(),
      token: network.token,
      budget: 50_000_000n,
      deadline: Math.floor(Date.now() / 1000) + 3600,
      graceSeconds: 600,
      noticeSeconds: 120,
      planner: planner.address,
      critics: critics.map((critic) => critic.address),
      priceCap: 7_000_000n,
      maxTasks: 5,
      maxAwards: 10,
      plannerBps: 1500,
      criticsBps: 1000,
      synthesizerBps: 500,
      plannerFloor: 2000n,
      criticFloor: 1000n,
      details: randomHash(),
      ...changes,
    }
  }

  function receipt(terms: Terms, { worker, task, index, price, claims = 3, payee, reviews }: ReceiptSpec): Receipt {
    const bid = { task, claims, worker: worker.address, payee: payee ?? worker.address, price, details: randomHash() }
    const bidHash = bidDigest(network, { ...bid, bounty: bountyId(network, terms) })
    const award = { index, payee: planner.address, details: randomHash() }
    const awardHash = awardDigest(network, { ...award, bid: bidHash })
    return {
      bid: { ...bid, signature: worker.sign(bidHash) },
      award: { ...award, signature: planner.sign(awardHash) },
      reviews: reviews.map(({ attempt, count, votes }) => {
        const review = { attempt, count, work: randomHash() }
        const signed = votes.map((spec) => {
          const vote = { ...spec, payee: spec.payee ?? seated(spec.critic).address, details: randomHash() }
          const signature = seated(spec.critic).sign(ballotDigest(network, { ...review, ...vote, award: awardHash }))
          return { ...vote, signature }
        })
        return { ...review, votes: signed }
      }),
    }
  }

  /** Three tasks and a report, each with six items that the whole panel approves. */
  function goodWork(terms: Terms): Receipt[] {
    const votes = critics.map((_, critic) => ({ critic, yes: 0b111111n, no: 0n }))
    const reviews = [{ attempt: 1, count: 6, votes }]
    return [
      receipt(terms, { worker: ada, task: 1, index: 0, price: 6_000_000n, reviews }),
      receipt(terms, { worker: ben, task: 2, index: 1, price: 5_000_000n, reviews }),
      receipt(terms, { worker: ada, task: 3, index: 2, price: 4_000_000n, reviews }),
      receipt(terms, { worker: synthesizer, task: 0, index: 3, price: 2_000_000n, reviews }),
    ]
  }

  /** Signed by the planner and the smallest majority of critics. */
  function close(terms: Terms, receipts: readonly Receipt[]): SignedClose {
    const [bounty, details] = [bountyId(network, terms), randomHash()]
    const digest = closeDigest(network, {
      bounty,
      receipts: hashReceipts(network, bounty, receipts),
      details,
    })
    const consents = critics.slice(0, Math.floor(panel / 2) + 1).map((critic, seat) => ({
      critic: seat,
      details,
      signature: critic.sign(consentDigest(network, { close: digest, details })),
    }))
    return { details, signature: planner.sign(digest), consents }
  }

  return { poster, planner, ada, ben, synthesizer, critics, terms, receipt, goodWork, close }
}
