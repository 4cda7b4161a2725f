// Who may sign what, tallies and payouts are the contracts' rules, and the same in every version. What the artifacts
// hold is not. An edition reads them.
import type { Cited } from '../answer/cited.ts'
import { standardSpelling } from '../answer/spelling.ts'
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
  /** An ask's question, as its hash covers it. */
  spell(question: string): string
  approved(): (Cited & { id: string })[]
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
    spell: standardSpelling,
    approved,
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
    spell: (question) => question,
    approved: () => v1.approvedIn(docket, listingIn(record)).map(({ id, quote }) => ({ id, quote })),
    evidenceFile: () => v1.evidenceFile(docket, listingIn(record)),
    result: () => endedResult(record),
  }
}

export const editionOf = (record: BountyRecord) => (record.docket.version === 1 ? first(record) : newest(record))
