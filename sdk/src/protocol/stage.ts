import { isMajority } from '../rules/tally.ts'
import { reportTask } from '../rules/types.ts'
import { bidOf } from './admission.ts'
import type { Docket, Filed } from './docket.ts'
import { bestDraft, isAccepted, isDecided, isEmptyFinding, isRejected, type Reviewed, reviewsOf } from './review.ts'

/** Where an award stands. Every stage that waits has a time at which it stops waiting. */
export type Stage =
  /** Waiting for a majority of critics to acknowledge it. */
  | { name: 'offered'; untilMs: number }
  /** It was never acknowledged, so nobody worked and nobody is marked. */
  | { name: 'void' }
  | { name: 'working'; untilMs: number; attempt: 1 | 2; previous?: Reviewed }
  | { name: 'reviewing'; untilMs: number; review: Reviewed }
  /** The award is over, whether the review accepted the work, found it empty or could not decide. */
  | { name: 'done'; review: Reviewed }
  /** Nothing can be paid for it, so the task may go to the runner-up. */
  | { name: 'forfeited' }

export function awardsFor(docket: Docket, task: number): Filed<'award'>[] {
  return docket
    .all('award')
    .filter((award) => bidOf(docket, award).body.task === task)
    .sort((a, b) => a.body.index - b.body.index)
}

/** When a majority of critics had acknowledged the award. */
export function confirmedAtMs(docket: Docket, award: Filed<'award'>): number | undefined {
  return docket.all('ack', (body) => body.award === award.id)[Math.floor(docket.panel / 2)]?.seenAtMs
}

/** Whether a majority of critics found that the worker gave no sign of life during an attempt. */
export function isSilent(docket: Docket, award: Filed<'award'>, attempt: number): boolean {
  const found = docket.all('silence', (body) => body.award === award.id && body.attempt === attempt)
  return isMajority(new Set(found.map(({ from }) => from)).size, docket.panel)
}

export function hasEnded(stage: Stage): stage is Exclude<Stage, { untilMs: number }> {
  return !('untilMs' in stage)
}

export function foundNothing(docket: Docket, stage: Stage): boolean {
  return stage.name === 'done' && isEmptyFinding(docket, stage.review)
}

export function stageOf(docket: Docket, award: Filed<'award'>, nowMs: number): Stage {
  const { workMs, reviewMs } = docket.posting.body.timing
  const due = (fromMs: number, windowMs: number) => Math.min(docket.windows.end(fromMs, windowMs), docket.deadlineMs)
  const { task } = bidOf(docket, award).body

  const startedAtMs = confirmedAtMs(docket, award)
  if (startedAtMs === undefined) {
    const against = [...docket.all('refusal', (body) => body.award === award.id), ...docket.all('recusal')]
    const possible = isMajority(docket.panel - new Set(against.map(({ from }) => from)).size, docket.panel)
    const untilMs = due(award.seenAtMs, reviewMs)
    return possible && nowMs < untilMs ? { name: 'offered', untilMs } : { name: 'void' }
  }
  const replaced = (other: Filed<'award'>) =>
    other.body.index > award.body.index && confirmedAtMs(docket, other) !== undefined
  const reviews = reviewsOf(docket, award)
  if (awardsFor(docket, task).some(replaced)) {
    const empty = reviews.find((review) => isEmptyFinding(docket, review))
    return empty ? { name: 'done', review: empty } : { name: 'forfeited' }
  }

  const released = docket.first('release', (body) => body.award === award.id)
  const last = reviews.at(-1)
  if (!last) {
    const untilMs = due(startedAtMs, workMs)
    const isOver = released || nowMs >= untilMs || isSilent(docket, award, 1)
    return isOver ? { name: 'forfeited' } : { name: 'working', untilMs, attempt: 1 }
  }

  const hopeless = task !== reportTask && isRejected(docket, last)
  const reviewEndsMs = due(last.work.seenAtMs, reviewMs)
  if (!hopeless && !isDecided(docket, last) && nowMs < reviewEndsMs) {
    return { name: 'reviewing', untilMs: reviewEndsMs, review: last }
  }

  const needsRework = task === reportTask ? last.tally.rejected > 0 : hopeless
  if (needsRework && last.work.body.attempt === 1 && !released && !isSilent(docket, award, 2)) {
    const untilMs = due(Math.max(...last.ballots.map(({ seenAtMs }) => seenAtMs)), workMs)
    if (nowMs < untilMs) return { name: 'working', untilMs, attempt: 2, previous: last }
  }

  if (task === reportTask) {
    const allFailed = reviews.every(({ tally }) => tally.rejected > 0 && tally.rejected === tally.items.length)
    return allFailed ? { name: 'forfeited' } : { name: 'done', review: bestDraft(reviews) ?? last }
  }
  const standing =
    reviews.findLast((review) => isAccepted(docket, review)) ??
    reviews.findLast((review) => !isRejected(docket, review))
  return standing ? { name: 'done', review: standing } : { name: 'forfeited' }
}
