import { itemsOf } from '../evidence/draft.ts'
import { type ApprovedClaim, type Draft, draftSchema, type Task } from '../evidence/work.ts'
import { reportTask } from '../rules/types.ts'
import { bidOf } from './admission.ts'
import type { Pin } from './bodies.ts'
import { type Annex, annexSchema, type Finding, findingSchema, tasksSchema } from './contents.ts'
import type { Docket, Filed } from './docket.ts'
import { shownClaim, wholeClaim } from './finding.ts'
import { isAccepted, pinnedReview, pinOf, type Reviewed } from './review.ts'
import { stageOf } from './stage.ts'

export function auctionsOf(docket: Docket): Filed<'auction'>[] {
  return docket.all('auction').sort((a, b) => a.body.round - b.body.round)
}

export function isReportAuction(auction: Filed<'auction'>): boolean {
  return auction.body.lots[0]?.task === reportTask
}

/** The research tasks that an auction sells, by number. The report's auction holds all the bounty's tasks instead. */
export function tasksOf(docket: Docket, auction: Filed<'auction'>): Map<number, Task> {
  const tasks = isReportAuction(auction) ? [] : (docket.content(auction, tasksSchema) ?? [])
  return new Map(auction.body.lots.flatMap(({ task }, at): [number, Task][] => (tasks[at] ? [[task, tasks[at]]] : [])))
}

/** The bid that won the award that some work answers. */
export function bidBehind(docket: Docket, work: Filed<'work'>): Filed<'bid'> {
  return bidOf(docket, docket.get('award', work.body.award))
}

export function taskOf(docket: Docket, bid: Filed<'bid'>): Task | undefined {
  return tasksOf(docket, docket.get('auction', bid.body.auction)).get(bid.body.task)
}

/** `undefined` when the finding is malformed, or does not hold as many claims as its message says. */
export function findingOf(docket: Docket, work: Filed<'work'>): Finding | undefined {
  const finding = docket.content(work, findingSchema)
  return finding?.claims.length === work.body.count ? finding : undefined
}

const noAnnex: Annex = []

export function annexOf(docket: Docket, work: Filed<'work'>): Annex {
  return docket.annex(work, annexSchema) ?? noAnnex
}

/** `undefined` when the draft is malformed, or does not hold as many items as its message says. */
export function draftOf(docket: Docket, work: Filed<'work'>): Draft | undefined {
  const draft = docket.content(work, draftSchema)
  return draft && itemsOf(draft).length === work.body.count ? draft : undefined
}

/** The findings that are accepted so far, in the order of their tasks. */
export function acceptedPins(docket: Docket, nowMs: number): Pin[] {
  return docket
    .all('award')
    .map((award) => ({ task: bidOf(docket, award).body.task, stage: stageOf(docket, award, nowMs) }))
    .sort((a, b) => a.task - b.task)
    .flatMap(({ task, stage }) =>
      task !== reportTask && stage.name === 'done' && isAccepted(docket, stage.review) ? [pinOf(stage.review)] : [],
    )
}

/** An approved claim as a bundle shows it, and where it stands in which finding. */
export type Evidence = { claim: ApprovedClaim; review: Reviewed; at: number }

/**
 * The approved claims of the pinned findings, numbered c1, c2... Nobody takes the planner's word for them: a finding
 * that its pinned ballots do not accept gives none. `undefined` while a pinned message has yet to arrive.
 */
export function evidenceOf(docket: Docket, pins: readonly Pin[]): Evidence[] | undefined {
  const evidence: Evidence[] = []
  for (const [position, pin] of pins.entries()) {
    const review = pinnedReview(docket, pin)
    if (!review) return undefined
    const finding = findingOf(docket, review.work)
    const task = taskOf(docket, bidBehind(docket, review.work))
    const repeated = pins.findIndex(({ work }) => work === pin.work) < position
    if (!finding || !task || repeated || !isAccepted(docket, review)) continue
    for (const [at, claim] of finding.claims.entries()) {
      if (review.tally.items[at]?.verdict !== 'approved') continue
      const { shown, fault } = shownClaim(claim, finding)
      // Not even a lying majority can bring in a quote, a cell or a sum that its own excerpts do not bear out.
      if (!shown || fault) continue
      evidence.push({ claim: { id: `c${evidence.length + 1}`, ...shown, task }, review, at })
    }
  }
  return evidence
}

/** Approved claims as roles are given them: with their whole passages. */
export function inFull(docket: Docket, evidence: readonly Evidence[]): ApprovedClaim[] {
  return evidence.map(({ claim, review: { work }, at }) => {
    const finding = findingOf(docket, work)
    const made = finding?.claims[at]
    return { ...claim, ...(made && wholeClaim(made, finding, annexOf(docket, work))) }
  })
}

/** An auction, and the findings and ballots of its evidence as far as this node has them. */
export function withEvidence(docket: Docket, auction: Filed<'auction'>): Filed[] {
  const pinned = auction.body.evidence.flatMap(({ work, ballots }) => [work, ...ballots])
  return [auction, ...pinned.flatMap((id) => docket.find(id) ?? [])]
}

/** The claims that were approved before an auction opened. */
export function knownAt(docket: Docket, auction: Filed<'auction'>): ApprovedClaim[] | undefined {
  const evidence = evidenceOf(docket, auction.body.evidence)
  return evidence && inFull(docket, evidence)
}
