// Each hash here is the contract's, word for word.
import { type Address, encodeAbiParameters, type Hex, hexToBytes, parseAbiParameters, toHex } from 'viem'
import { keccak } from '../../crypto/hash.ts'
import {
  type ContestBallot,
  type ContestNetwork,
  type ContestRecord,
  type ContestTerms,
  decisionRules,
  type OpenBallot,
  type Round,
  rounds,
} from './types.ts'

const hashHex = (hex: Hex) => keccak(hexToBytes(hex))

const hash = (types: string, ...values: unknown[]) => hashHex(encodeAbiParameters(parseAbiParameters(types), values))

/** A set of entries as the contract holds it, one bit for each. */
export const maskOf = (entries: readonly number[]) => entries.reduce((mask, entry) => mask | (1n << BigInt(entry)), 0n)

export const packTerms = (terms: ContestTerms) => ({ ...terms, rule: decisionRules.indexOf(terms.rule) })

export const packBallot = ({ yes, no, harmful, conflicts, ranking }: ContestBallot) => ({
  yes: maskOf(yes),
  no: maskOf(no),
  harmful: maskOf(harmful),
  conflicts: maskOf(conflicts),
  ranking: toHex(Uint8Array.from(ranking)),
})

const termsType =
  '(address publisher, address token, uint96[] prizes, uint40 opensAt, uint40 closesAt, uint32 stepSeconds, ' +
  'uint32 judgingSeconds, uint32 correctionSeconds, address[] judges, address reviewer, uint8 rule, uint8 ranks, ' +
  'uint8 quorum, uint16 thresholdBps, uint8 maxEntries, address[] invited, uint32 minApproved, bytes32 seedHash, ' +
  'bytes32 conditions)'

const ballotType = '(uint128 yes, uint128 no, uint128 harmful, uint128 conflicts, bytes ranking)'

export function contestId({ chainId, contests }: ContestNetwork, terms: ContestTerms): Hex {
  return hash(`uint256, address, ${termsType}`, chainId, contests, packTerms(terms))
}

/** The one of a network's contracts in which these terms have this id. */
export function homeOf(
  network: ContestNetwork,
  { id, terms }: { id: Hex; terms: ContestTerms },
): ContestNetwork | undefined {
  const { chainId, previous } = network
  const homes = [network, ...(previous ? [previous] : [])].map(({ contests }) => ({ chainId, contests }))
  return homes.find((home) => contestId(home, terms) === id)
}

/** A seed is 32 secret bytes, not all zero. */
export const seedHash = (seed: Hex): Hex => hashHex(seed)

/** It names the contest, the round and the judge, so that a copy can never be revealed. */
export function ballotCommitment(contest: Hex, round: Round, judge: Address, ballot: OpenBallot): Hex {
  const types = `bytes32, uint8, address, ${ballotType}, bytes32, bytes32`
  return hash(types, contest, rounds.indexOf(round), judge, packBallot(ballot), ballot.salt, hashHex(ballot.note))
}

/** Covers every entry, and the technical scores. The seed's hash is in the terms. */
export function registerHash({ id, entries, filing }: Pick<ContestRecord, 'id' | 'entries' | 'filing'>): Hex {
  let chain = id
  for (const { entrant, note } of entries) chain = hash('bytes32, address, bytes32', chain, entrant, hashHex(note))
  return filing ? hash('bytes32, uint32[]', chain, filing.scores) : chain
}

/**
 * An entry's lot in the draw, of which the higher wins. The salts of the revealed ballots are mixed in, so that not even
 * an entrant who was told the seed can choose a lucky place in the order of entry.
 */
export function lotOf(seed: Hex, salts: readonly Hex[], entry: number): bigint {
  const mixed = salts.reduce((sum, salt) => sum ^ BigInt(salt), BigInt(seed))
  return BigInt(hash('uint256, uint256', mixed, entry)) >> 128n
}
