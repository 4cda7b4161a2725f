import type { Address } from 'viem'
import type { ContestBallot, ContestRecord, ContestTerms, Round } from './types.ts'

/** The part of a contest's record that decides it. */
export type Votes = Pick<ContestRecord, 'filing' | 'ballots' | 'corrections'> & {
  terms: Pick<ContestTerms, 'prizes' | 'judges' | 'rule' | 'ranks' | 'quorum' | 'thresholdBps'>
  entries: readonly unknown[]
}

/** What became of one judge's ballot in one round. One that was committed and never revealed is missing. */
export type Seat = { judge: Address } & (
  | { status: 'missing' }
  | { status: 'invalid'; problem: string }
  | { status: 'valid' | 'abstained'; ballot: ContestBallot }
)

/** The five counts add up to the panel. `absent` is the ballots that were missing or invalid. */
export type Endorsement = {
  yes: number
  no: number
  abstained: number
  conflicts: number
  absent: number
  passed: boolean
}

const revealedBy = ({ ballots }: Votes, round: Round, judge: Address) =>
  ballots.find((cast) => cast.round === round && cast.judge === judge)?.revealed

/** A ballot as it is counted. In a second round, earlier conflicts still hold, and harm has been settled. */
function asCounted(votes: Votes, round: Round, judge: Address, ballot: ContestBallot): ContestBallot {
  const { yes, no, harmful, conflicts, ranking } = ballot
  if (round === 'endorse' || votes.terms.rule === 'ranked') return { yes, no, harmful, conflicts, ranking }
  const earlier = revealedBy(votes, 'endorse', judge)?.conflicts ?? []
  return { yes, no, harmful: [], conflicts: [...new Set([...earlier, ...conflicts])], ranking }
}

export function endorsementOf({ terms }: Votes, seats: readonly Seat[], entry: number): Endorsement {
  const ballots = seats.flatMap((seat) => ('ballot' in seat ? [seat.ballot] : []))
  const count = (list: keyof ContestBallot) => ballots.filter((ballot) => ballot[list].includes(entry)).length
  const [yes, no, conflicts] = [count('yes'), count('no'), count('conflicts')]
  const passed = yes + no >= terms.quorum && yes * 10_000 >= terms.thresholdBps * (yes + no)
  const abstained = ballots.length - yes - no - conflicts
  return { yes, no, abstained, conflicts, absent: seats.length - ballots.length, passed }
}

/** The entries that a ballot may name: all of them or, when ranking follows endorsing, those endorsed. */
export function candidates(votes: Votes, round: Round): number[] {
  const all = [...votes.entries.keys()]
  if (round === 'endorse' || votes.terms.rule === 'ranked') return all
  const seats = seatsOf(votes, 'endorse')
  return all.filter((entry) => endorsementOf(votes, seats, entry).passed)
}

function problemAmong(allowed: readonly number[], votes: Votes, round: Round, ballot: ContestBallot) {
  const { yes, no, harmful, conflicts, ranking } = ballot
  if (round === 'endorse' && ranking.length > 0) return 'It ranks entries in the round for endorsing them.'
  if (round === 'rank' && yes.length + no.length > 0) return 'It says yes or no in the round for ranking.'
  const named = [...new Set(yes), ...new Set(no), ...ranking]
  if (new Set(named).size < named.length) return 'It names an entry twice.'
  named.push(...harmful)
  if (named.some((entry) => !allowed.includes(entry))) return 'It names an entry that is not in this round.'
  if (named.some((entry) => conflicts.includes(entry))) return 'It votes on an entry despite a declared conflict.'
  if (ranking.length > votes.terms.ranks) return `It ranks more than ${votes.terms.ranks} entries.`
  return undefined
}

/** Why a ballot would be invalid. An invalid ballot counts for nothing, on any entry. */
export function ballotProblem(votes: Votes, round: Round, judge: Address, ballot: ContestBallot): string | undefined {
  return problemAmong(candidates(votes, round), votes, round, asCounted(votes, round, judge, ballot))
}

/** In the order of the panel. */
export function seatsOf(votes: Votes, round: Round): Seat[] {
  const allowed = candidates(votes, round)
  return votes.terms.judges.map((judge) => {
    const revealed = revealedBy(votes, round, judge)
    if (!revealed) return { judge, status: 'missing' }
    const ballot = asCounted(votes, round, judge, revealed)
    const problem = problemAmong(allowed, votes, round, ballot)
    if (problem) return { judge, status: 'invalid', problem }
    const voted = [ballot.yes, ballot.no, ballot.harmful, ballot.ranking].some((list) => list.length > 0)
    return { judge, status: voted ? 'valid' : 'abstained', ballot }
  })
}
