import { type Entrant, entrantProblem, rank } from '../protocol/auction.ts'
import type { Filed } from '../protocol/docket.ts'
import { isReportAuction } from '../protocol/evidence.ts'
import { awardsFor, foundNothing, hasEnded } from '../protocol/stage.ts'
import type { Candidate } from './jobs.ts'
import type { Turn } from './turn.ts'

/** Whom the planner may invite to a round, with their reputation. `undefined` while it finds out. */
export function candidatesFor(turn: Turn, role: 'researcher' | 'synthesizer', round: number): Candidate[] | undefined {
  const found = turn.need('candidates', `${role}/${round}`, { role }, turn.docket.deadlineMs)
  return found && (found.ok ? found.value : [])
}

/**
 * Awards each task of an auction, and awards it again to the runner-up if it is forfeited, or if only one researcher
 * has said that there is nothing to find. Says whether every task has ended.
 * Nobody is hired who would not have a whole turn of work before `endsAtMs`.
 */
export function runAuction(turn: Turn, auction: Filed<'auction'>, endsAtMs: number): boolean {
  const { docket, timing } = turn
  const isReport = isReportAuction(auction)
  const candidates = candidatesFor(turn, isReport ? 'synthesizer' : 'researcher', auction.body.round) ?? []
  // The last award is kept for the report.
  const maxAwards = docket.terms.maxAwards - (isReport ? 0 : 1)
  let index = docket.all('award').length

  const hasTaskEnded = (task: number): boolean => {
    const stages = awardsFor(docket, task).map((award) => turn.stage(award))
    const stage = stages.at(-1)
    if (stage && !hasEnded(stage)) return false
    const firstEmpty = stages.find((each) => foundNothing(docket, each))
    if (stage?.name === 'done' && stage !== firstEmpty) return true
    if (index >= maxAwards || turn.reached(endsAtMs - docket.windows.reserve(timing.workMs))) return true

    const bids = docket.all('bid', (body) => body.task === task)
    const answered = [...bids, ...docket.all('pass', (body) => body.task === task)].map(({ from }) => from)
    const everyone = auction.body.invited.every((worker) => answered.includes(worker))
    if (!everyone && !turn.reached(turn.endOf(auction, timing.bidMs))) return false

    const field = rank(
      candidates
        .flatMap(({ address, good, total }): Entrant[] => {
          const bid = bids.find(({ from }) => from === address)
          return bid ? [{ bid, good, total }] : []
        })
        .filter((entrant) => !entrantProblem(docket, entrant, docket.all('award'))),
    )
    const [winner] = field
    if (!winner) return true
    const recorded = field.map(({ bid, good, total }) => ({ bid: bid.id, good, total }))
    turn.say({ type: 'award', bid: winner.bid.id, index: index++, payee: turn.self.payee, field: recorded })
    return false
  }
  return auction.body.lots.map(({ task }) => hasTaskEnded(task)).every(Boolean)
}
