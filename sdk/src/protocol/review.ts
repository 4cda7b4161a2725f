import type { Address } from 'viem'
import { isMajority, isValidBallot, type Tally, tally } from '../rules/tally.ts'
import { reportTask } from '../rules/types.ts'
import { bidOf } from './admission.ts'
import type { Pin } from './bodies.ts'
import type { Docket, Filed } from './docket.ts'

/** One attempt, its ballots (one per critic, in the panel's order) and their tally. */
export type Reviewed = { work: Filed<'work'>; ballots: Filed<'ballot'>[]; invalid: Address[]; tally: Tally }

export function bitsOf({ body }: Filed<'ballot'>): { yes: bigint; no: bigint } {
  return { yes: BigInt(body.yes), no: BigInt(body.no) }
}

function isCountable(ballot: Filed<'ballot'>, work: Filed<'work'>): boolean {
  return (
    ballot.body.work === work.id &&
    ballot.body.count === work.body.count &&
    isValidBallot(work.body.count, bitsOf(ballot))
  )
}

function reviewed(docket: Docket, work: Filed<'work'>, cast: Filed<'ballot'>[]): Reviewed {
  const countable = cast.filter((ballot) => isCountable(ballot, work))
  const ballots = docket.terms.critics.flatMap((critic) => countable.find(({ from }) => from === critic) ?? [])
  const voted = (among: Filed<'ballot'>[], critic: Address) => among.some(({ from }) => from === critic)
  const seen = docket.all('ballot', (body) => body.work === work.id)
  const invalid = docket.terms.critics.filter(
    (critic) =>
      voted(seen, critic) &&
      !voted(
        seen.filter((ballot) => isCountable(ballot, work)),
        critic,
      ),
  )
  return { work, ballots, invalid, tally: tally(docket.panel, work.body.count, ballots.map(bitsOf)) }
}

/** Counts each critic's first well-formed ballot. */
export function reviewOf(docket: Docket, work: Filed<'work'>): Reviewed {
  return reviewed(
    docket,
    work,
    docket.all('ballot', (body) => body.work === work.id),
  )
}

/** One review per attempt. If the worker handed in rival versions of an attempt, the one with most ballots stands. */
export function reviewsOf(docket: Docket, award: Filed<'award'>): readonly Reviewed[] {
  const reviewOfAttempt = (attempt: number) =>
    docket
      .all('work', (body) => body.award === award.id && body.attempt === attempt)
      .map((work) => reviewOf(docket, work))
      .sort((a, b) => b.ballots.length - a.ballots.length)
      .slice(0, 1)
  return docket.view(`reviews/${award.id}`, () => [1, 2].flatMap(reviewOfAttempt))
}

export function pinOf({ work, ballots }: Reviewed): Pin {
  return { work: work.id, ballots: ballots.map(({ id }) => id) }
}

/** Counts exactly the ballots named. `undefined` while any of them has yet to arrive. */
export function pinnedReview(docket: Docket, pin: Pin): Reviewed | undefined {
  if (docket.find(pin.work)?.body.type !== 'work') return undefined
  if (pin.ballots.some((id) => docket.find(id)?.body.type !== 'ballot')) return undefined
  return reviewed(
    docket,
    docket.get('work', pin.work),
    pin.ballots.map((id) => docket.get('ballot', id)),
  )
}

/** Whether ballots that are still missing could change nothing. */
export function isDecided(docket: Docket, { tally, ballots }: Reviewed): boolean {
  return isMajority(ballots.length, docket.panel) && tally.items.every(({ final }) => final)
}

/** A "nothing found" that a majority has seen. It pays nothing and marks nobody, so its task can be awarded again. */
export function isEmptyFinding(docket: Docket, review: Reviewed): boolean {
  const { award, count } = review.work.body
  return count === 0 && isDecided(docket, review) && bidOf(docket, docket.get('award', award)).body.task !== reportTask
}

/** A finding that pays and may be used, whatever the missing ballots say. */
export function isAccepted(docket: Docket, { tally }: Reviewed): boolean {
  const rejectable = tally.items.filter(({ no, missing }) => isMajority(no + missing, docket.panel)).length
  return tally.approved > 0 && tally.approved >= rejectable
}

/** A finding that is rejected whole, whatever the missing ballots say. */
export function isRejected(docket: Docket, { tally }: Reviewed): boolean {
  return tally.rejected > tally.items.filter(({ yes, missing }) => isMajority(yes + missing, docket.panel)).length
}

/** The attempt at the report in which most sentences passed. */
export function bestDraft(reviews: readonly Reviewed[]): Reviewed | undefined {
  return reviews.reduce<Reviewed | undefined>(
    (best, next) => (!best || next.tally.approved >= best.tally.approved ? next : best),
    undefined,
  )
}
