import type { Address } from 'viem'
import type { Notice } from '../evidence/source.ts'
import { likeliestFirst } from '../evidence/unread.ts'
import { bidOf, maxNotices } from '../protocol/admission.ts'
import { briefSchema } from '../protocol/contents.ts'
import type { Docket, Filed } from '../protocol/docket.ts'
import { confirmedAtMs } from '../protocol/stage.ts'
import { reportTask } from '../rules/types.ts'
import { endWhenOver } from './ending.ts'
import type { Step } from './turn.ts'

/** A librarian follows the awards, to know whom to serve, and tells the poster what it had to leave out. */
export function librarianStep(noticesFor: (bounty: string) => readonly Notice[]): Step {
  return (turn) => {
    const { docket } = turn
    const given = docket.readable && turn.own().length === 0 ? noticesFor(docket.bounty) : []
    const question = given.length > 0 ? docket.content(docket.posting, briefSchema)?.question : undefined
    const notices = likeliestFirst(given, question ?? '')
    // Half of the room is kept for what happens during the research.
    for (const notice of notices.slice(0, maxNotices / 2)) turn.say({ type: 'notice' }, notice)
    const more = notices.length - maxNotices / 2
    if (more > 0)
      turn.say(
        { type: 'notice' },
        { kind: 'skipped', subject: `${more} more`, message: 'These could not be read, or not whole, either.' },
      )
    turn.share([docket.terms.poster], turn.own())
    endWhenOver(turn)
  }
}

/** The bids of the hired researchers. Not even a planner and a majority can bring in one that the poster has left out. */
export function hiredBids(docket: Docket): Filed<'bid'>[] {
  const { workers } = docket.posting.body.hiring
  return docket
    .all('award')
    .filter((award) => confirmedAtMs(docket, award) !== undefined)
    .map((award) => bidOf(docket, award))
    .filter(({ from, body }) => body.task !== reportTask && (workers?.includes(from) ?? true))
}

/** Who may read the sources: planner, critics, and the researchers whose award a majority has acknowledged. */
export function readersOf(docket: Docket): Address[] {
  return [docket.terms.planner, ...docket.terms.critics, ...hiredBids(docket).map(({ from }) => from)]
}
