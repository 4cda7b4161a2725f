// What the contracts of version 1 did otherwise, as released. It is frozen: their escrows and bundles are read by it.
import type { Hex } from 'viem'
import { digestOf, structHasher } from './eip712.ts'
import { limits, shares } from './terms.ts'
import type { Network, Terms } from './types.ts'

type FirstTerms = Omit<Terms, 'version' | 'funder' | 'noticeSeconds' | 'plannerFloor' | 'criticFloor'>
type FirstClose = { bounty: Hex; receipts: Hex; details: Hex }

const hashTerms = structHasher<FirstTerms>(
  'Terms',
  'address poster,bytes32 salt,address token,uint96 budget,uint40 deadline,uint32 graceSeconds,address planner,' +
    'address[] critics,uint96 priceCap,uint8 maxTasks,uint8 maxAwards,uint16 plannerBps,uint16 criticsBps,' +
    'uint16 synthesizerBps,bytes32 details',
)
const hashClose = structHasher<FirstClose>('Close', 'bytes32 bounty,bytes32 receipts,bytes32 details')

/** The contracts that version 1 was posted to. A bundle, or a network that has not been upgraded, names no others. */
export function networkOf({ chainId, factory, previous }: Network): Network {
  return { chainId, factory: previous?.factory ?? factory }
}

/** In today's shape. The poster paid, there was no early exit, and the fees were fixed. */
export function upgradeTerms(terms: FirstTerms): Terms {
  const added = { funder: terms.poster, noticeSeconds: limits.graceSeconds, plannerFloor: 0n, criticFloor: 0n }
  return { ...terms, ...added, version: 1 }
}

export function bountyId(network: Network, terms: FirstTerms): Hex {
  return digestOf(network.chainId, networkOf(network).factory, hashTerms(terms))
}

export function closeDigest(network: Network, close: FirstClose): Hex {
  return digestOf(network.chainId, networkOf(network).factory, hashClose(close))
}

export const plannerFee = (terms: Terms) => shares(terms).planner

export const criticFee = (terms: Terms) => shares(terms).critics / BigInt(terms.critics.length * terms.maxAwards)
