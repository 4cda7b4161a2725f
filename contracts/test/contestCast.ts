import { type ContestTerms, type OpenBallot, seedHash } from '@scholar-swarm/sdk/contest'
import { type Address, stringToHex } from 'viem'
import { actor, randomHash } from './cast.ts'

/** The keys of one contest, and terms with long phases, so that no deadline passes by itself. */
export function contestCast(token: Address, size: { judges: number; entrants: number }, now: number) {
  const [publisher, reviewer, seed] = [actor(), actor(), randomHash()]
  const judges = Array.from({ length: size.judges }, actor)
  const entrants = Array.from({ length: size.entrants }, actor)
  const terms: ContestTerms = {
    publisher: publisher.address,
    token,
    prizes: [600n, 300n, 100n],
    opensAt: 0,
    closesAt: now + 3600,
    stepSeconds: 3600,
    judgingSeconds: 3600,
    correctionSeconds: 3600,
    judges: judges.map(({ address }) => address),
    reviewer: reviewer.address,
    rule: 'both',
    ranks: 3,
    quorum: Math.ceil(size.judges / 2),
    thresholdBps: 5000,
    maxEntries: size.entrants,
    invited: [],
    minApproved: 0,
    seedHash: seedHash(seed),
    conditions: randomHash(),
  }
  return { publisher, reviewer, judges, entrants, seed, terms }
}

export function ballotOf(votes: Partial<OpenBallot>): OpenBallot {
  const blank = { yes: [], no: [], harmful: [], conflicts: [], ranking: [] }
  return { ...blank, salt: randomHash(), note: stringToHex('reasons'), ...votes }
}
