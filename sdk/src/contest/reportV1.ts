// What the report of a contest says in a version-1 bundle. It is frozen, as the rest of that version's reader is.
import { formatUnits } from 'viem'
import type { Expected } from '../formats/v1/reportFiles.ts'
import type { ContestEntryResult, ContestResult } from './result.ts'

const vocabulary = `a abstain abstained active an and answer anyone appeal appealed appeals approved are as at author back
ballot ballots be because before breach by can cast chain chosen claim claims closed closes committing computed
conditions conflict contest corrections could count counted covers decided decision deliverable disqualified does down
draw each eligibility eligible endorsed endorsements engine entered entrant entrants entries entry established evidence
final first follows for from froze frozen gave get goes had harmful has have here higher hour hours in invalid is it its
judge judges known labels last least may met minute minutes more most must needs no nobody none not nothing of on once
open or organizer paid panel per place placed point points prize prizes publisher qualifies quality ranked ranking
rankings ranks recompute refunded register required result revealing reviewer rubric ruled s said says score sealed
second seconds seed settled share so standings states stay table takes technical text that the their them then there
these they those tie tied to uncertain until up utc valid vote votes was weight weights what when which whole window with
withheld word words worse wrong yes`

function statementsOf({ conditions, entries, refund, token, uncertain }: ContestResult): string[] {
  const money = (amount: string) => `${formatUnits(BigInt(amount), token.decimals)} ${token.symbol}`
  const some = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`
  const ofEntry = ({ number, content, entrant, eligibility, counts, votes }: ContestEntryResult) => {
    const name = `Entry ${number}${content?.title ? `: ${content.title}` : ''}`
    const { place, endorsement, ranking, prize = '0' } = counts ?? {}
    const yes = endorsement && `${endorsement.yes} of ${endorsement.yes + endorsement.no}`
    const points = ranking && `${ranking.points} from ${some(ranking.ballots, 'ballot')}`
    const row = [
      place ?? (eligibility?.eligible ? 'none' : 'disqualified'),
      name,
      yes,
      points,
      prize !== '0' && money(prize),
    ]
    return [
      `${name} Entered by ${entrant}`,
      counts && row.filter(Boolean).join(' '),
      endorsement && `${endorsement.passed ? 'Endorsed' : 'Not endorsed'}, with ${endorsement.yes} yes`,
      place && `Place ${place}, with ${prize === '0' ? 'no prize' : money(prize)}.`,
      eligibility && `${eligibility.eligible ? 'Eligible' : 'Disqualified'}. ${eligibility.reason}`,
      ...votes.map(
        ({ endorsement: vote }, at) => (vote === 'yes' || vote === 'no') && `Judge ${at + 1}: ${vote.toUpperCase()}`,
      ),
    ].flatMap((statement) => statement || [])
  }
  return [
    `${conditions.title} ${conditions.problem}`,
    `Prizes: ${conditions.prizes.map(money).join(', ')}.`,
    refund && refund !== '0' ? `${money(refund)}, for which no entry qualifies` : '',
    ...entries.flatMap(ofEntry),
    ...uncertain.map(({ note }) => note),
  ]
}

export function expectedReport(result: ContestResult): Expected {
  const styleHash = '0x06c7e02389945a9e62c9ed92b6d983992936596d8f8c30487cdd270bb6b462cb'
  return { result: { ...result, markdown: '' }, statements: () => statementsOf(result), vocabulary, styleHash }
}
