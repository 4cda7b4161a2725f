// A bundle may withhold what its report does not show, and nothing that it does. What it withholds is counted.
import { itemsOf } from '../evidence/draft.ts'
import { isWithheld, isWithheldClaim } from '../evidence/withheld.ts'
import { draftOf } from '../protocol/evidence.ts'
import { readListing } from '../protocol/receipts.ts'
import { bestDraft } from '../protocol/review.ts'
import { type BountyRecord, listingIn } from '../report/buildResult.ts'
import { bodyBlocksOf } from '../report/document.ts'
import { factsIn } from '../report/notes.ts'
import { outlineOf, plural } from '../report/outline.ts'
import type { Findings } from '../report/result.ts'
import type { Audit } from './checks.ts'
import { recordPath } from './files.ts'

/** How many statements that the critics passed are kept out of the report, because they or their claims are withheld. */
function keptOut(record: BountyRecord, withheld: string[]): number {
  const { docket } = record
  const reviews = readListing(docket, listingIn(record)).flatMap((listed) => listed.reviews)
  const best = bestDraft(reviews.filter(({ work }) => draftOf(docket, work)))
  const draft = best && draftOf(docket, best.work)
  if (!draft) return 0
  const passed = itemsOf(draft).filter((item, at) => !item.isHeading && best.tally.items[at]?.verdict === 'approved')
  return passed.filter(
    ({ answer, text, claims }) => isWithheld(answer ?? text) || claims.some((id) => withheld.includes(id)),
  ).length
}

export function checkWithheld(record: BountyRecord, result: Findings, audit: Audit): void {
  const outline = outlineOf(result)
  const printed = [result.question, ...factsIn(bodyBlocksOf(outline, result))]
  if (printed.some(isWithheld) || outline.citations.some(({ claim }) => isWithheldClaim(claim)))
    audit.faults.push({ file: recordPath, problem: 'The bundle withholds a text that its report must show.' })

  const withheld = result.claims.filter(isWithheldClaim)
  const ids = withheld.map(({ id }) => id)
  if (withheld.length > 0)
    audit.unchecked.push(
      `The quotes of ${plural(withheld.length, 'claim')} that the report does not cite, which the bundle withholds. The votes on them were counted.`,
    )
  const count = keptOut(record, ids)
  if (count > 0)
    audit.unchecked.push(
      `Why the bundle withholds ${plural(count, 'sentence')} that the critics passed. A report leaves out only what is over its length, or what its claims do not bear out.`,
    )
}
