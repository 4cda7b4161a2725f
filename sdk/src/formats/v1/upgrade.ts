// From version 1 to today's shapes. This is the one file here that changes when they do.
import type { Notice } from '../../evidence/source.ts'
import { answersOf } from '../../protocol/ask.ts'
import type { Docket } from '../../protocol/docket.ts'
import { type BountyRecord, closeOf } from '../../report/buildResult.ts'
import type { Findings } from '../../report/result.ts'
import { resultOf } from './result.ts'

/** It only adds and renames, so that it serves for a stored result as for one that is worked out again. */
export function upgradeResult<Stored extends { version: number; report: object }>(stored: Stored) {
  const { version: _, report: __, ...rest } = stored
  const report: Stored['report'] = stored.report
  return { version: 2, ...rest, report: { ...report, answer: null } } as const
}

/** What the poster is told of a bounty that an upgrade has ended. */
function upgradeNotice(docket: Docket, isRefunded: boolean): Notice {
  const from = new Date(docket.expiresAtMs).toISOString()
  const rest = isRefunded ? 'is refunded' : `can be refunded from ${from}, with \`scholar-swarm bounties refund\``
  return {
    kind: 'down',
    subject: 'The rest of the research',
    message: `An earlier release posted this bounty, and this one cannot go on with it. Approved work that was handed in by the deadline is paid, and the rest of the budget ${rest}. Post the question again for a full answer.`,
  }
}

/** The result of a bounty that version 1 began and this release ended. */
export function endedResult(record: BountyRecord): Findings {
  const { docket, settlement, ask } = record
  const result = upgradeResult(resultOf(record))
  const wasDone = closeOf(record) && (!ask || ask.answer || answersOf(docket).length === docket.panel)
  const notice = upgradeNotice(docket, settlement.closed && !ask?.remaining)
  return wasDone ? result : { ...result, notices: [notice, ...result.notices] }
}
