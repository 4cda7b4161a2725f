export type Verdict = 'approved' | 'rejected' | 'unverifiable'

type Bits = { yes: bigint; no: bigint }

export type ItemTally = {
  yes: number
  no: number
  abstain: number
  /** Critics with no valid ballot. */
  missing: number
  verdict: Verdict
  /** No missing ballot can change the verdict. */
  final: boolean
}

export type Tally = {
  items: ItemTally[]
  approved: number
  rejected: number
  /** Ballots that were handed in and not counted. Their critics are among the missing. */
  invalid: number
}

/** A ballot that votes both ways on an item, or on an item that does not exist, is never counted. */
export function isValidBallot(count: number, { yes, no }: Bits): boolean {
  return (yes & no) === 0n && (yes | no) >> BigInt(count) === 0n
}

export function isMajority(votes: number, panel: number): boolean {
  return votes * 2 > panel
}

/** Counts the ballots on `count` claims or sentences. `votes` holds at most one for each of the `panel` critics. */
export function tally(panel: number, count: number, votes: readonly Bits[]): Tally {
  const valid = votes.filter((vote) => isValidBallot(count, vote))
  const missing = panel - valid.length
  const items = Array.from({ length: count }, (_, index): ItemTally => {
    const bit = 1n << BigInt(index)
    const yes = valid.filter((vote) => vote.yes & bit).length
    const no = valid.filter((vote) => vote.no & bit).length
    const verdict = isMajority(yes, panel) ? 'approved' : isMajority(no, panel) ? 'rejected' : 'unverifiable'
    const final = verdict !== 'unverifiable' || !isMajority(Math.max(yes, no) + missing, panel)
    return { yes, no, abstain: valid.length - yes - no, missing, verdict, final }
  })
  const total = (verdict: Verdict) => items.filter((item) => item.verdict === verdict).length
  return { items, approved: total('approved'), rejected: total('rejected'), invalid: votes.length - valid.length }
}
