import type { Hex } from 'viem'
import { digestOf, domain, hashWords, membersOf, structHasher, type Words } from './eip712.ts'
import type { Award, Ballot, Bid, Close, Consent, Network, Receipt, Terms } from './types.ts'
import * as v1 from './v1.ts'

const fields = {
  Terms:
    'address poster,address funder,bytes32 salt,address token,uint96 budget,uint40 deadline,uint32 graceSeconds,' +
    'uint32 noticeSeconds,address planner,address[] critics,uint96 priceCap,uint8 maxTasks,uint8 maxAwards,' +
    'uint16 plannerBps,uint16 criticsBps,uint16 synthesizerBps,uint96 plannerFloor,uint96 criticFloor,bytes32 details',
  Bid: 'bytes32 bounty,uint8 task,uint16 claims,address worker,address payee,uint96 price,bytes32 details',
  Award: 'bytes32 bid,uint8 index,address payee,bytes32 details',
  Ballot: 'bytes32 award,uint8 attempt,bytes32 work,uint16 count,uint256 yes,uint256 no,address payee,bytes32 details',
  Close: 'bytes32 bounty,bytes32 receipts,bytes32 details',
  Consent: 'bytes32 close,bytes32 details',
  Statement: 'bytes32 bounty,bytes32 details',
}

function digester<Struct extends Words>(struct: keyof typeof fields) {
  const hash = structHasher<Struct>(struct, fields[struct])
  return ({ chainId, factory }: Network, message: Struct) => digestOf(chainId, factory, hash(message))
}

const termsDigest = digester<Omit<Terms, 'version'>>('Terms')

export const bountyId = (network: Network, terms: Terms): Hex =>
  terms.version === 1 ? v1.bountyId(network, terms) : termsDigest(network, terms)
export const bidDigest = digester<Bid>('Bid')
export const awardDigest = digester<Award>('Award')
export const ballotDigest = digester<Ballot>('Ballot')
export const closeDigest = digester<Close>('Close')
export const consentDigest = digester<Consent>('Consent')
/** For every message that the contracts never see. */
export const statementDigest = digester<{ bounty: Hex; details: Hex }>('Statement')

/** A struct as `eth_signTypedData_v4` takes it, for signers that want to show what they sign. */
export function typedData<Message>(network: Network, primaryType: keyof typeof fields, message: Message) {
  return {
    domain: { ...domain, chainId: network.chainId, verifyingContract: network.factory },
    types: { [primaryType]: membersOf(fields[primaryType]) },
    primaryType,
    message,
  }
}

/** A hash chain over every award, review and ballot, in order. It covers all of a receipt but its signatures. */
export function hashReceipts(network: Network, bounty: Hex, receipts: readonly Receipt[]): Hex {
  let chain = bounty
  for (const receipt of receipts) {
    const award = awardDigest(network, { ...receipt.award, bid: bidDigest(network, { ...receipt.bid, bounty }) })
    // The three kinds of link differ in length, so none can pass for another.
    chain = hashWords([chain, award])
    for (const { attempt, work, count, votes } of receipt.reviews) {
      chain = hashWords([chain, attempt, work, count])
      for (const vote of votes) {
        chain = hashWords([chain, vote.critic, ballotDigest(network, { ...vote, award, attempt, work, count })])
      }
    }
  }
  return chain
}
