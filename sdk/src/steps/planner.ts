import type { Hex } from 'viem'
import type { Task } from '../evidence/work.ts'
import { maxClaimsPerFinding } from '../evidence/work.ts'
import { bidOf, withReferences } from '../protocol/admission.ts'
import { tasksSchema } from '../protocol/contents.ts'
import {
  acceptedPins,
  auctionsOf,
  evidenceOf,
  inFull,
  isReportAuction,
  tasksOf,
  withEvidence,
} from '../protocol/evidence.ts'
import { agreedClose, consentsTo, hashListing, listingOf } from '../protocol/receipts.ts'
import { reviewsOf } from '../protocol/review.ts'
import { awardsFor, confirmedAtMs, hasEnded } from '../protocol/stage.ts'
import { sumUsage } from '../protocol/usage.ts'
import { reportTask } from '../rules/types.ts'
import { isHeld } from './absence.ts'
import { candidatesFor, runAuction } from './awarding.ts'
import { claim, endWhenOver, settle } from './ending.ts'
import type { Step, Turn } from './turn.ts'

/** Plans, auctions round after round, hires the synthesizer, closes and settles. */
export const plannerStep: Step = (turn) => {
  const { docket } = turn
  distribute(turn)
  if (endWhenOver(turn)) return
  const close = agreedClose(docket)
  if (close) {
    if (settle(turn, close)) turn.say({ type: 'settled' })
  } else if (turn.reached(docket.deadlineMs)) {
    claim(turn, listingOf(docket))
  } else if (docket.readable) {
    const closing = docket.first('close')?.body ?? advance(turn)
    if (closing) proposeClose(turn, closing.failed)
  }
}

/** Moves the work on. Returns something once no more is to be awarded. */
function advance(turn: Turn): { failed: boolean } | undefined {
  const { docket, timing } = turn
  const auctions = auctionsOf(docket)
  const latest = auctions.at(-1)
  const isReporting = latest && isReportAuction(latest)
  // The report needs no sources.
  const lacksSources = !isReporting && isHeld(turn)
  if (docket.first('stop')) return { failed: true }
  if (lacksSources) return undefined
  if (isReporting) return runAuction(turn, latest, docket.deadlineMs) ? { failed: false } : undefined
  if (!latest) return openResearch(turn)

  const roundMs = docket.windows.reserve(timing.bidMs + timing.workMs + timing.reviewMs)
  const researchEndsMs = docket.deadlineMs - roundMs - docket.windows.reserve(timing.lateMs)
  if (!turn.reached(researchEndsMs) && !runAuction(turn, latest, researchEndsMs)) return undefined

  const evidence = acceptedPins(docket, turn.nowMs)
  const claims = inFull(docket, evidenceOf(docket, evidence) ?? [])
  const tasks = auctions.flatMap((auction) => [...tasksOf(docket, auction).values()])
  const round = auctions.length
  const room = Math.min(docket.terms.maxTasks - tasks.length, docket.terms.maxAwards - docket.all('award').length - 1)
  const wantsReport = claims.length > 0 && !docket.ask
  const writers = wantsReport ? candidatesFor(turn, 'synthesizer', round) : []

  if (room > 0 && !turn.reached(researchEndsMs - roundMs)) {
    const more = turn.need('followUp', round, { tasks, claims, room }, researchEndsMs)
    if (!more) return undefined
    if (more.ok && more.value.length > 0) return auctionTasks(turn, more.value.slice(0, room))
  }
  if (!wantsReport) return { failed: false }
  if (!writers) return undefined
  const lots = [{ task: reportTask, claims: Math.min(claims.length, maxClaimsPerFinding) }]
  turn.say(
    { type: 'auction', round, lots, invited: writers.map(({ address }) => address), evidence },
    tasks,
    planningOf(turn, round),
  )
  return undefined
}

/** The job that led to a round's auction. */
function planningOf({ outcomes }: Turn, round: number) {
  return outcomes.get(round === 0 ? 'plan/0' : `followUp/${round}`)
}

function openResearch(turn: Turn): { failed: boolean } | undefined {
  const { docket, timing } = turn
  const room = docket.terms.maxTasks
  candidatesFor(turn, 'researcher', 0)
  const plan = turn.need('plan', 0, { room }, turn.endOf(docket.posting, timing.workMs))
  if (!plan) return undefined
  if (!plan.ok) return { failed: true }
  let tasks = plan.value
  if (docket.posting.body.reviewPlan) {
    const proposal = docket.first('proposal')
    const amendment = docket.first('amendment')
    if (!proposal) turn.say({ type: 'proposal' }, tasks)
    if (!proposal || (!amendment && !turn.reached(turn.endOf(proposal, timing.workMs)))) return undefined
    tasks = (amendment && docket.content(amendment, tasksSchema)) ?? tasks
  }
  return tasks.length === 0 ? { failed: false } : auctionTasks(turn, tasks.slice(0, room))
}

function auctionTasks(turn: Turn, tasks: Task[]): undefined {
  const earlier = auctionsOf(turn.docket)
  const researchers = candidatesFor(turn, 'researcher', earlier.length)
  if (!researchers) return
  const first = 1 + earlier.flatMap(({ body }) => body.lots).length
  const lots = tasks.map(({ claims }, at) => ({ task: first + at, claims }))
  const invited = researchers.map(({ address }) => address)
  turn.say(
    { type: 'auction', round: earlier.length, lots, invited, evidence: acceptedPins(turn.docket, turn.nowMs) },
    tasks,
    planningOf(turn, earlier.length),
  )
}

/** Lists every receipt, and lists them again whenever a critic brings one that was missing. */
function proposeClose(turn: Turn, failed: boolean): void {
  const { docket } = turn
  const awards = docket.all('award')
  if (!awards.map((award) => turn.stage(award)).every(hasEnded)) return

  // A decided majority has held nothing up so far. Only the close waits for a slow critic, so that it can earn its fee.
  const voting = docket.panel - docket.all('recusal').length
  const reviews = awards
    .filter((award) => confirmedAtMs(docket, award) !== undefined)
    .flatMap((award) => reviewsOf(docket, award))
  if (reviews.some(({ ballots, invalid }) => ballots.length + invalid.length < voting)) {
    const lastWorkMs = Math.max(...reviews.map(({ work }) => work.seenAtMs))
    const lastBallotMs = Math.max(lastWorkMs, ...docket.all('ballot').map(({ seenAtMs }) => seenAtMs))
    const patienceMs = Math.min(lastBallotMs + turn.timing.lateMs, lastWorkMs + turn.timing.reviewMs)
    if (!turn.reached(Math.min(patienceMs, docket.deadlineMs - turn.timing.lateMs))) return
  }

  const listing = listingOf(docket)
  const receipts = hashListing(docket, listing)
  if (docket.first('close', (body) => body.receipts === receipts)) return
  const usage = sumUsage([...turn.outcomes.values()].map((outcome) => (outcome.ok ? outcome.usage : undefined)))
  turn.say({ type: 'close', receipts, awards: listing, failed, usage })
}

/** The planner is the hub: it sees to it that each party has what its own decisions rest on. */
function distribute(turn: Turn): void {
  const { docket } = turn
  const { poster, critics } = docket.terms

  turn.share([poster], [...docket.all('proposal'), ...docket.all('auction'), ...docket.all('pass')])
  for (const auction of docket.all('auction')) {
    turn.share(auction.body.invited, [auction])
    // Poster and critics have the findings already, and ask for any that a ballot shows them to lack.
    turn.share(
      [poster, ...critics],
      withEvidence(docket, auction).filter(({ body }) => body.type !== 'work'),
    )
  }
  for (const award of docket.all('award')) {
    const bid = bidOf(docket, award)
    const auction = docket.get('auction', bid.body.auction)
    const rivals = docket.all('bid', (body) => body.task === bid.body.task).map(({ from }) => from)
    // A librarian follows the awards only to know which researchers to serve.
    const named = isReportAuction(auction) ? [poster, ...critics] : docket.principals
    turn.share(
      [...named, ...rivals],
      [auction, ...award.body.field.map((entry) => docket.get('bid', entry.bid)), award],
    )
    // With all that the evidence refers to, or the worker would have to ask for it.
    turn.share([bid.from], withReferences(docket, withEvidence(docket, auction)))
    turn.effects.keyHolders.add(bid.from)
    // An award to the runner-up comes with what shows that the task was forfeited.
    const earlier = awardsFor(docket, bid.body.task)
      .filter(({ body }) => body.index < award.body.index)
      .map(({ id }) => id)
    const aboutEarlier = (body: { award: Hex }) => earlier.includes(body.award)
    for (const type of ['ballot', 'release', 'silence'] as const)
      turn.share([poster, ...critics], docket.all(type, aboutEarlier))
  }
  const closes = docket.all('close')
  if (closes.length > 0)
    turn.share(
      [poster, ...critics],
      [...docket.all('ack'), ...docket.all('release'), ...docket.all('silence'), ...closes],
    )
  const agreed = agreedClose(docket)
  if (agreed) turn.share([poster], consentsTo(docket, agreed))
  const invited = docket.all('auction').flatMap(({ body }) => body.invited)
  const settled = docket.all('settled')
  if (settled.length > 0) turn.share([...docket.principals, ...invited, ...turn.keepers], settled)
}
