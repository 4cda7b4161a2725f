import { itemsOf } from '../evidence/draft.ts'
import type { Draft } from '../evidence/work.ts'
import { bidOf } from '../protocol/admission.ts'
import { priceCapOf } from '../protocol/auction.ts'
import { isCarrying, underPlannedTasks } from '../protocol/carried.ts'
import { type Finding, notesSchema, tasksSchema } from '../protocol/contents.ts'
import type { Docket, Filed } from '../protocol/docket.ts'
import { draftOf, findingOf, isReportAuction, knownAt, taskOf, tasksOf } from '../protocol/evidence.ts'
import { listingOf } from '../protocol/receipts.ts'
import { bitsOf, type Reviewed } from '../protocol/review.ts'
import { awardsFor, type Stage } from '../protocol/stage.ts'
import type { Rejection } from '../roles/roles.ts'
import { isHeld } from './absence.ts'
import { claim, endWhenOver, watchEscrow } from './ending.ts'
import type { Outcome } from './jobs.ts'
import type { Step, Turn } from './turn.ts'

/** A researcher's or synthesizer's part: bid, work once the critics have acknowledged the award, and get paid. */
export function workerStep(role: 'researcher' | 'synthesizer'): Step {
  return (turn) => {
    const { docket, self } = turn
    const won = docket.all('award').filter((award) => bidOf(docket, award).from === self.address)
    distribute(turn)
    const escrow = won.length > 0 ? watchEscrow(turn) : undefined
    if (endWhenOver(turn, escrow)) return
    const isLate = turn.reached(docket.deadlineMs)
    if (isLate || escrow?.exitAt) {
      claim(
        turn,
        listingOf(docket).filter(({ award }) => won.some(({ id }) => id === award)),
      )
    }
    if (isLate) return
    for (const auction of docket.all('auction', (body) => body.invited.includes(self.address))) {
      answerAuction(turn, auction, isReportAuction(auction) === (role === 'synthesizer'))
    }
    for (const award of won) {
      const stage = turn.stage(award)
      if (stage.name !== 'offered' && stage.name !== 'working') continue
      turn.effects.load++
      const lacksSources = role === 'researcher' && isHeld(turn)
      if (stage.name === 'working' && !lacksSources) work(turn, award, stage)
    }
  }
}

function answerAuction(turn: Turn, auction: Filed<'auction'>, suits: boolean): void {
  const { docket, self } = turn
  const closesAtMs = turn.endOf(auction, turn.timing.bidMs)
  const tasks = tasksOf(docket, auction)
  const offers = auction.body.lots.map(({ task, claims }) => ({
    claims,
    priceCap: priceCapOf(docket, task),
    task: tasks.get(task),
  }))
  const prices = suits ? turn.need('bid', auction.id, { offers }, closesAtMs) : { ok: false as const }
  if (!prices) return

  for (const [at, { task, claims }] of auction.body.lots.entries()) {
    const mine = (body: { task: number }, from: string) => body.task === task && from === self.address
    const price = prices.ok ? prices.value[at] : undefined
    if (docket.first('bid', mine)) {
      if (awardsFor(docket, task).length === 0 && !turn.reached(closesAtMs)) turn.effects.load++
    } else if (typeof price === 'string') {
      turn.say({ type: 'bid', auction: auction.id, task, claims, price, payee: self.payee, engine: self.engine })
    } else if (!docket.first('pass', mine)) {
      turn.say({ type: 'pass', auction: auction.id, task, ...price })
    }
  }
}

/** Does the work, or gives the task back if it cannot be done. */
function work(turn: Turn, award: Filed<'award'>, stage: Stage & { name: 'working' }): void {
  const made = make(turn, award, stage)
  if (made?.ok) {
    const count = 'sentences' in made.value ? itemsOf(made.value).length : made.value.claims.length
    const { engine, models } = turn.self
    turn.say(
      { type: 'work', award: award.id, attempt: stage.attempt, count, engine, models, usage: made.usage },
      made.value,
      made,
    )
  } else if (made) {
    turn.say({ type: 'release', award: award.id })
  }
}

function make(
  turn: Turn,
  award: Filed<'award'>,
  stage: Stage & { name: 'working' },
): Outcome<Finding | Draft> | undefined {
  const { docket } = turn
  const bid = bidOf(docket, award)
  const auction = docket.get('auction', bid.body.auction)
  const known = docket.readable ? knownAt(docket, auction) : undefined
  // Stopping early leaves time to deliver, or to give the task back.
  const dueAtMs = stage.untilMs - docket.windows.reserve(turn.timing.workMs) / 20
  const unreadable = { ok: false, error: 'The task cannot be read.' } as const
  if (!known) return turn.reached(dueAtMs) ? unreadable : undefined

  const name = `${award.id}/${stage.attempt}`
  const first = stage.previous
  const rejections = first ? rejectionsIn(docket, first) : []
  const task = taskOf(docket, bid)
  if (task) {
    const kept =
      first && findingOf(docket, first.work)?.claims.filter((_, at) => first.tally.items[at]?.verdict === 'approved')
    const carrying = isCarrying(docket, bid.body.task) && { carries: true as const }
    return turn.need('research', name, { task, known, rejections, ...(kept && { kept }), ...carrying }, dueAtMs)
  }
  const previous = first && draftOf(docket, first.work)
  const tasks = isReportAuction(auction) ? docket.content(auction, tasksSchema) : undefined
  return tasks
    ? turn.need(
        'write',
        name,
        { ...underPlannedTasks(docket, tasks, known), rejections, ...(previous && { previous }) },
        dueAtMs,
      )
    : unreadable
}

function rejectionsIn(docket: Docket, { work, ballots, tally }: Reviewed): Rejection[] {
  const draft = draftOf(docket, work)
  const items = draft ? itemsOf(draft) : (findingOf(docket, work)?.claims ?? [])
  return items.flatMap(({ text }, at) => {
    if (tally.items[at]?.verdict === 'approved') return []
    const against = ballots.find((ballot) => !(bitsOf(ballot).yes & (1n << BigInt(at))))
    return [
      { text, reason: (against && docket.content(against, notesSchema)?.[at]?.reason) ?? 'No majority approved it.' },
    ]
  })
}

function distribute(turn: Turn): void {
  const { poster, planner, critics } = turn.docket.terms
  for (const message of turn.own()) {
    const sealed = message.body.type === 'bid' || message.body.type === 'pass'
    turn.share(sealed ? [planner] : [...critics, planner, poster], [message])
  }
}
