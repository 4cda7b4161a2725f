// The auditor's count. A property test holds it equal to the contract's, which is written quite differently.
import { candidates, type Endorsement, endorsementOf, type Seat, seatsOf, type Votes } from './ballots.ts'
import { lotOf } from './hashes.ts'
import { totalPrizes } from './terms.ts'
import type { Round } from './types.ts'

/** Entries are ordered by `points / ballots`. The four counts of ballots add up to the panel. */
type Ranking = { points: number; ballots: number; abstained: number; conflicts: number; absent: number }

export type Standing = {
  entry: number
  eligible: boolean
  /** Who made it ineligible. The reviewer's last decision overrides the panel. */
  excludedBy?: 'panel' | 'reviewer'
  /** The panel disqualifies an entry when most of the first round's ballots that count for it mark it as harmful. */
  harm: { marks: number; ballots: number }
  endorsement?: Endorsement
  /** For an eligible entry that was in the round for ranking. */
  ranking?: Ranking
  /** From 1, for an entry that qualifies. Entries that share a prize have the same place. */
  place?: number
  /** The last rule that was needed to part it from an entry with the same count. */
  tieBreak?: 'ballots' | 'score' | 'draw' | 'shared'
  prize: bigint
}

export type ContestTally = {
  /** The rounds that the contest has. With fewer than two entries endorsed, there is nothing to rank. */
  seats: { endorse?: Seat[]; rank?: Seat[] }
  /** In the order of entry. */
  standings: Standing[]
  refund: bigint
}

/** How high one ballot puts an entry, or nothing if it does not count for that entry. */
type Heights = (entry: number) => number | undefined

function eligibilityOf({ corrections }: Votes, firstRound: readonly Seat[], entry: number): Standing {
  const ballots = firstRound.flatMap((seat) =>
    seat.status === 'valid' && !seat.ballot.conflicts.includes(entry) ? [seat.ballot] : [],
  )
  const harm = { marks: ballots.filter(({ harmful }) => harmful.includes(entry)).length, ballots: ballots.length }
  const standing = { entry, eligible: true, harm, prize: 0n }
  const decision = corrections.findLast((made) => made.entry === entry && made.type !== 'appeal')
  if (decision?.type === 'reinstate') return standing
  if (decision) return { ...standing, eligible: false, excludedBy: 'reviewer' }
  return harm.marks * 2 > harm.ballots ? { ...standing, eligible: false, excludedBy: 'panel' } : standing
}

function heightsOf({ terms }: Votes, round: Round, seats: readonly Seat[], standings: readonly Standing[]): Heights[] {
  return seats.flatMap((seat): Heights[] => {
    if (seat.status !== 'valid') return []
    const { yes, no, conflicts, ranking } = seat.ballot
    if (round === 'endorse') return [(entry) => (yes.includes(entry) ? 1 : no.includes(entry) ? 0 : undefined)]
    // An ineligible entry is struck out, and those below it move up.
    const ranked = ranking.filter((entry) => standings[entry]?.eligible)
    const points = (entry: number) => (ranked.includes(entry) ? terms.ranks - ranked.indexOf(entry) : 0)
    return [(entry) => (conflicts.includes(entry) ? undefined : points(entry))]
  })
}

function rankingOf(seats: readonly Seat[], heights: readonly Heights[], entry: number): Ranking {
  const given = heights.flatMap((height) => height(entry) ?? [])
  const conflicts = seats.filter((seat) => 'ballot' in seat && seat.ballot.conflicts.includes(entry)).length
  const absent = seats.filter((seat) => !('ballot' in seat)).length
  const abstained = seats.length - given.length - conflicts - absent
  return { points: given.reduce((sum, points) => sum + points, 0), ballots: given.length, abstained, conflicts, absent }
}

function qualifies({ terms }: Votes, { eligible, endorsement, ranking }: Standing): boolean {
  if (endorsement) return eligible && endorsement.passed
  return !!ranking && ranking.points > 0 && ranking.ballots >= terms.quorum
}

/** Splits a group into those that are equal by a measure, highest first. */
function partBy(group: Standing[], measure: (standing: Standing) => number | bigint): Standing[][] {
  const parts = [...Map.groupBy(group, measure)].sort(([a], [b]) => (a < b ? 1 : -1))
  return parts.map(([, part]) => part)
}

/** The qualifying entries, best first, in groups that nothing can part. */
function order(votes: Votes, qualified: Standing[], heights: readonly Heights[]): Standing[][] {
  const { filing, terms } = votes
  const seed = filing?.seed
  const salts = votes.ballots.flatMap(({ revealed }) => revealed?.salt ?? [])
  const margin = (a: number, b: number) =>
    heights.reduce((sum, height) => {
      const [first, second] = [height(a), height(b)]
      return first === undefined || second === undefined ? sum : sum + Math.sign(first - second)
    }, 0)
  const tieBreaks = {
    // Preferences among three can go round in a circle, so each counts the rivals that it beats, less those that beat it.
    ballots: (entry: number, tied: Standing[]) =>
      tied.reduce((sum, rival) => sum + Math.sign(margin(entry, rival.entry)), 0),
    score: (entry: number) => filing?.scores[entry] ?? 0,
    draw: (entry: number) => (seed ? lotOf(seed, salts, entry) : 0),
  }

  let groups =
    terms.rule === 'endorsed'
      ? partBy(qualified, ({ endorsement }) => endorsement?.yes ?? 0).flatMap((group) =>
          partBy(group, ({ endorsement: given }) => (given ? given.yes / (given.yes + given.no) : 0)),
        )
      : partBy(qualified, ({ ranking }) => (ranking?.ballots ? ranking.points / ranking.ballots : 0))
  for (const name of ['ballots', 'score', 'draw'] as const) {
    groups = groups.flatMap((tied) => {
      if (tied.length === 1) return [tied]
      for (const standing of tied) standing.tieBreak = name
      return partBy(tied, ({ entry }) => tieBreaks[name](entry, tied))
    })
  }
  return groups
}

/** What the contract would pay on this record. It is final only once the corrections are over. */
export function tallyContest(votes: Votes): ContestTally {
  const { rule, prizes } = votes.terms
  const toRank = candidates(votes, 'rank')
  const endorse = rule === 'ranked' ? undefined : seatsOf(votes, 'endorse')
  const rank = rule === 'ranked' || (rule === 'both' && toRank.length > 1) ? seatsOf(votes, 'rank') : undefined
  const standings = votes.entries.map((_, entry) => eligibilityOf(votes, endorse ?? rank ?? [], entry))
  const heights = heightsOf(votes, rank ? 'rank' : 'endorse', rank ?? endorse ?? [], standings)
  for (const standing of standings) {
    const { entry, eligible } = standing
    if (endorse) standing.endorsement = endorsementOf(votes, endorse, entry)
    if (rank && eligible && toRank.includes(entry)) standing.ranking = rankingOf(rank, heights, entry)
  }

  let taken = 0
  const qualified = standings.filter((standing) => qualifies(votes, standing))
  for (const group of order(votes, qualified, heights)) {
    const [pool, size] = [totalPrizes({ prizes: prizes.slice(taken, taken + group.length) }), BigInt(group.length)]
    for (const [i, standing] of group.entries()) {
      standing.place = taken + 1
      // The odd base units go to the earliest entries, so that withholding the seed refunds not one of them.
      standing.prize = pool / size + (i < pool % size ? 1n : 0n)
      if (size > 1) standing.tieBreak = 'shared'
    }
    taken += group.length
  }
  const seats = { ...(endorse && { endorse }), ...(rank && { rank }) }
  return { seats, standings, refund: totalPrizes({ prizes: prizes.slice(taken) }) }
}
