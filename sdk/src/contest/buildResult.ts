// The result follows from the chain's record and the documents that it names, and from nothing else.
import type { Address, Hex } from 'viem'
import { countWords } from '../evidence/words.ts'
import type { Token } from '../ports/ledger.ts'
import { renderMarkdown } from '../report/markdown.ts'
import { type Conditions, isoTime } from './conditions.ts'
import { type Documents, documentOf } from './documents.ts'
import { maxQuoteLength, type Opinion, type Reasons, reasonIn, reasonsSchema } from './notes.ts'
import { contestDocument } from './outline.ts'
import type { ContestEntryResult, ContestResult, ContestVote } from './result.ts'
import type { Seat } from './rules/ballots.ts'
import { type ContestTally, type Standing, tallyContest } from './rules/tally.ts'
import { type ContestNetwork, type ContestRecord, phases, rounds } from './rules/types.ts'
import { openEntry, sealedEntrySchema } from './sealing.ts'
import { uncertainties } from './uncertainties.ts'

/** All that is known of a contest. */
export type Dossier = {
  network: ContestNetwork
  record: ContestRecord
  conditions: Conditions
  token: Token
  documents: Documents
}

/** Whether the last ballot is in. Until then nothing is said of any vote. */
export const isJudged = ({ phase }: Pick<ContestRecord, 'phase'>) =>
  phases.indexOf(phase) >= phases.indexOf('corrections')

const noReason = 'No reason was given.'

/** The texts in a result that the product wrote, and no party signed. */
export function wordingIn({ entries, panel, uncertain }: ContestResult): (string | undefined)[] {
  return [
    noReason,
    ...entries.map(({ eligibility }) => eligibility?.reason),
    ...panel.flatMap(({ ballots }) => ballots.map(({ problem }) => problem)),
    ...uncertain.map(({ note }) => note),
  ]
}

type Counted = { dossier: Dossier; tally: ContestTally; reasons: ReadonlyMap<Address, Reasons[]> }

function endorsementBy(seat: Seat, entry: number): ContestVote['endorsement'] {
  if (!('ballot' in seat)) return seat.status
  const { yes, no, conflicts } = seat.ballot
  if (conflicts.includes(entry)) return 'conflict'
  return yes.includes(entry) ? 'yes' : no.includes(entry) ? 'no' : 'abstain'
}

function rankingBy(
  seat: Seat,
  entry: number,
  opinion: Opinion | undefined,
  { tally, dossier }: Counted,
): ContestVote['ranking'] {
  if (!('ballot' in seat)) return seat.status
  if (seat.ballot.conflicts.includes(entry)) return opinion?.abstains ? 'abstain' : 'conflict'
  if (seat.status === 'abstained') return 'abstain'
  const at = seat.ballot.ranking.filter((other) => tally.standings[other]?.eligible).indexOf(entry)
  return at < 0 ? 0 : Math.max(0, dossier.record.terms.ranks - at)
}

function remarksOf(opinion: Opinion | undefined, text: string | undefined): ContestVote['remarks'] {
  return (opinion?.remarks ?? []).map(({ about, note, span: [start, end] = [0, 0] }) => {
    const quote = text?.slice(start, Math.min(end, start + maxQuoteLength)).toWellFormed()
    return { about, note, ...(quote && { evidence: { label: 'evidence', quote } }) }
  })
}

function eligibilityOf(
  { record }: Dossier,
  { entry, eligible, excludedBy, harm }: Standing,
): ContestEntryResult['eligibility'] {
  const decision = record.corrections.findLast((made) => made.entry === entry && made.type !== 'appeal')
  const because = (note: Hex) => reasonIn(note) ?? noReason
  if (decision) {
    const reason = `The reviewer ${eligible ? 'let it stand' : 'disqualified it'}: ${because(decision.note)}`
    return { label: 'organizer', eligible, reason }
  }
  if (excludedBy === 'panel')
    return {
      label: 'panel',
      eligible,
      reason: `${harm.marks} of ${harm.ballots} ballots found that it would harm a person.`,
    }
  return {
    label: 'computed',
    eligible,
    reason: "The contract admitted it, within the window and the conditions' limits.",
  }
}

function judgedEntry(counted: Counted, standing: Standing) {
  const { dossier, tally, reasons } = counted
  const { record, documents } = dossier
  const { entry, eligible, excludedBy: _, prize, ...counts } = standing
  const { entrant = '0x', note = '0x' } = record.entries[entry] ?? {}
  const opinionsBy = (judge: Address) =>
    (reasons.get(judge) ?? []).flatMap(({ opinions }) => opinions.find((opinion) => opinion.entry === entry) ?? [])

  const sealed = documentOf(documents, note, sealedEntrySchema)
  const keys = new Set(record.terms.judges.flatMap(opinionsBy).flatMap(({ key }) => key ?? []))
  const [submission] = [...keys].flatMap(
    (key) => (sealed && openEntry(sealed, key, { contest: record.id, entrant })) ?? [],
  )
  // A report must not spread what was disqualified for the harm that it would do.
  const withheld = !eligible && counts.harm.marks > 0
  const shown = withheld ? undefined : submission

  const votes = record.terms.judges.map((judge, at): ContestVote => {
    const [endorse, rank] = [tally.seats.endorse?.[at], tally.seats.rank?.[at]]
    const first = endorse ?? rank
    // A judge that could not judge the entry in the first round may have done so by the second.
    const opinion = opinionsBy(judge).find(({ abstains }) => !abstains) ?? opinionsBy(judge)[0]
    return {
      label: 'panel',
      judge,
      ...(endorse && { endorsement: endorsementBy(endorse, entry) }),
      ...(rank && counts.ranking && { ranking: rankingBy(rank, entry, opinionsBy(judge).at(-1), counted) }),
      harm: first?.status === 'valid' && first.ballot.harmful.includes(entry),
      ...(opinion && { reason: opinion.reason }),
      remarks: withheld ? [] : remarksOf(opinion, shown?.text),
    }
  })
  return {
    ...(shown && { content: { label: 'evidence', ...shown, words: countWords(shown.text) } as const }),
    counts: { label: 'computed', ...counts, prize: `${prize}` } as const,
    votes,
  }
}

export function buildResult(dossier: Dossier): ContestResult {
  const { record, conditions, documents, token } = dossier
  const { terms, filing } = record
  const judged = isJudged(record)
  const ballots = judged ? record.ballots : []
  const tally = tallyContest({ ...record, ballots })
  const reasonsBy = (judge: Address) =>
    ballots.flatMap(
      (cast) =>
        (cast.judge === judge && cast.revealed && documentOf(documents, cast.revealed.note, reasonsSchema)) || [],
    )
  const counted = { dossier, tally, reasons: new Map(terms.judges.map((judge) => [judge, reasonsBy(judge)])) }

  const entries = record.entries.map(({ entrant, time }, entry): ContestEntryResult => {
    const [standing, score] = [tally.standings[entry], filing?.scores[entry]]
    return {
      number: entry + 1,
      entrant,
      enteredAt: isoTime(time),
      ...(standing && record.register && { eligibility: eligibilityOf(dossier, standing) }),
      ...(score !== undefined && { technicalScore: { label: 'organizer', score } }),
      ...(standing && judged ? judgedEntry(counted, standing) : { votes: [] }),
    }
  })
  const panel = terms.judges.map((judge, at) => {
    const [reasons] = counted.reasons.get(judge) ?? []
    const cast = rounds.flatMap((round) => {
      const seat = judged && entries.length > 0 ? tally.seats[round]?.[at] : undefined
      return seat ? { round, status: seat.status, ...('problem' in seat && { problem: seat.problem }) } : []
    })
    return { judge, ...(reasons && { engine: reasons.engine }), models: reasons?.models ?? [], ballots: cast }
  })

  const result: Omit<ContestResult, 'markdown'> = {
    version: 1,
    contest: record.id,
    phase: record.phase,
    ...(record.endsAt > 0 && { phaseEndsAt: isoTime(record.endsAt) }),
    conditions,
    conditionsHash: terms.conditions,
    ...(record.register && { registerHash: record.register, seed: filing?.seed ? 'revealed' : 'withheld' }),
    token: { address: token.address, symbol: token.symbol, decimals: token.decimals },
    panel,
    entries,
    corrections: record.corrections.map((made) => ({
      label: made.type === 'appeal' ? 'evidence' : 'organizer',
      type: made.type,
      entry: made.entry + 1,
      by: made.type === 'appeal' ? made.entrant : terms.reviewer,
      at: isoTime(made.time),
      reason: reasonIn(made.note) ?? noReason,
    })),
    ...(judged && { refund: `${tally.refund}` }),
    uncertain: judged ? uncertainties(record, { panel, entries }) : [],
    transactions: record.transactions.map(({ hash, gasUsed }) => ({ hash, gasUsed: `${gasUsed}` })),
  }
  return { ...result, markdown: renderMarkdown(contestDocument(result)) }
}
