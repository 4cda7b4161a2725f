// Who may sign what, tallies and payouts are the contracts' rules, and the same in every version. What the artifacts
// hold is not. An edition reads them.
import * as v1 from '../formats/v1/claims.ts'
import { contentOf } from '../formats/v1/contents.ts'
import { endedResult } from '../formats/v1/upgrade.ts'
import { evidenceFile } from '../protocol/ask.ts'
import { type Brief, briefSchema, type Grounds, groundsSchema } from '../protocol/contents.ts'
import type { Filed } from '../protocol/docket.ts'
import { approvedIn } from '../protocol/receipts.ts'
import { type BountyRecord, buildResult, listingIn } from '../report/buildResult.ts'
import type { Findings } from '../report/result.ts'

export type Edition = {
  brief: Brief | undefined
  groundsOf(answer: Filed<'answer'>): Grounds | undefined
  approvedIds(): string[]
  /** The file whose Merkle root an ask's answer names. A bounty that wants a report has none. */
  evidenceFile(): Uint8Array | undefined
  result(): Findings
}

function newest(record: BountyRecord): Edition {
  const { docket } = record
  const brief = docket.content(docket.posting, briefSchema)
  const approved = () => approvedIn(docket, listingIn(record)).map(({ claim }) => claim)
  return {
    brief,
    groundsOf: (answer) => docket.content(answer, groundsSchema),
    approvedIds: () => approved().map(({ id }) => id),
    evidenceFile() {
      const claims = brief?.ask ? approved() : []
      return claims.length > 0 ? evidenceFile(claims, brief?.ask?.salt) : undefined
    },
    result: () => buildResult(record),
  }
}

function first(record: BountyRecord): Edition {
  const { docket } = record
  return {
    brief: contentOf(docket, docket.posting, 'brief'),
    groundsOf: (answer) => contentOf(docket, answer, 'grounds'),
    approvedIds: () => v1.approvedIn(docket, listingIn(record)).map(({ id }) => id),
    evidenceFile: () => v1.evidenceFile(docket, listingIn(record)),
    result: () => endedResult(record),
  }
}

export const editionOf = (record: BountyRecord) => (record.docket.version === 1 ? first(record) : newest(record))
