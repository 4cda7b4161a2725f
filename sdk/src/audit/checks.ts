import { messageOf } from '../errors.ts'
import type { Ledger } from '../ports/ledger.ts'
import { bidOf } from '../protocol/admission.ts'
import type { AttestationCheck } from '../protocol/attestation.ts'
import { awardProblem } from '../protocol/auction.ts'
import { consentsTo, hashListing, readListing, receiptsOf } from '../protocol/receipts.ts'
import { confirmedAtMs } from '../protocol/stage.ts'
import { type BountyRecord, closeOf, listingIn } from '../report/buildResult.ts'
import { plural } from '../report/outline.ts'
import { payouts } from '../rules/payout.ts'
import { isMajority } from '../rules/tally.ts'
import type { Payout } from '../rules/types.ts'
import { recordPath } from './files.ts'

/** One model reply that a bundle keeps. */
export type Inference = AttestationCheck & { file: string; author: string; route: string; model?: string }

/** A bundle is sound when there are no `faults`. */
export type Audit = {
  bounty?: string
  poster?: string
  faults: { file: string; problem: string }[]
  checked: string[]
  unchecked: string[]
  /** Present when the bundle keeps model replies, or its terms require them. */
  inference?: Inference[]
}

/** Runs a check, and notes what it confirmed unless it found a fault. */
export function check(audit: Audit, run: (fault: (problem: string, file?: string) => void) => string): void {
  const before = audit.faults.length
  const confirmed = run((problem, file = recordPath) => audit.faults.push({ file, problem }))
  if (audit.faults.length === before) audit.checked.push(confirmed)
}

export function checkAwards(record: BountyRecord, audit: Audit): void {
  const { docket } = record
  check(audit, (fault) => {
    const listed = readListing(docket, listingIn(record))
    for (const { award } of listed) {
      const problem =
        confirmedAtMs(docket, award) === undefined
          ? 'No majority of critics acknowledged it.'
          : awardProblem(
              docket,
              award,
              listed.map((other) => other.award).filter(({ body }) => body.index < award.body.index),
            )
      if (problem) fault(`The award of task ${bidOf(docket, award).body.task} cannot stand. ${problem}`)
    }
    return `${plural(listed.length, 'award')} went to the best recorded bid, and the critics acknowledged each.`
  })
}

const keyOf = ({ role, agent, payee }: Payout) => `${role} ${agent} ${payee}`.toLowerCase()
export const spell = (list: readonly Payout[]) =>
  list
    .map((payout) => `${keyOf(payout)} ${payout.amount}`)
    .sort()
    .join()

const claimedElsewhere = 'Payments that were claimed with ballots that the poster was never shown.'

export function checkPayouts(record: BountyRecord, audit: Audit): void {
  const { docket, settlement } = record
  const close = closeOf(record)
  check(audit, (fault) => {
    const due = payouts(docket.terms, receiptsOf(docket, listingIn(record)))
    const paid = settlement.payouts.reduce((sum, { amount }) => sum + amount, settlement.refund)
    if (settlement.closed ? paid !== docket.terms.budget : paid > docket.terms.budget)
      fault('Payouts and refund do not add up to the budget.')
    if (close) {
      if (close.body.receipts !== hashListing(docket, close.body.awards))
        fault('The close does not list the receipts that it signs.')
      if (!isMajority(consentsTo(docket, close).length, docket.panel))
        fault('No majority of critics consented to the close.')
      const paidTo = (list: readonly Payout[], { role, agent }: Payout) =>
        list.reduce((sum, other) => (other.role === role && other.agent === agent ? sum + other.amount : sum), 0n)
      const short = due.payouts.some((payout) => paidTo(settlement.payouts, payout) < paidTo(due.payouts, payout))
      if (spell(due.payouts) !== spell(settlement.payouts)) {
        // Beyond the post and the settlement, someone may have handed in a ballot that they showed to nobody else.
        if (short || settlement.transactions.length <= 2)
          fault('The payouts are not those that follow from the ballots.')
        audit.unchecked.push(claimedElsewhere)
        return 'Everyone was paid at least what the tallies of the ballots earn, and with the refund it equals the budget.'
      }
      return 'The payouts follow from the tallies of the ballots, and with the refund they equal the budget.'
    }
    const earned = (payout: Payout) => due.payouts.find((other) => keyOf(other) === keyOf(payout))?.amount ?? 0n
    const beyond = settlement.payouts.some((payout) => payout.amount > earned(payout))
    if (beyond) audit.unchecked.push(claimedElsewhere)
    audit.unchecked.push('Whether the record is complete, because no close ended this bounty.')
    return beyond ? 'The payouts fit the budget.' : 'Nobody was paid more than the tallies of the ballots earn.'
  })
}

export async function checkAgainstChain(
  { docket, settlement, token }: BountyRecord,
  ledger: Ledger | undefined,
  audit: Audit,
  signal: AbortSignal,
): Promise<void> {
  const skip = (why: string) => void audit.unchecked.push(`The settlement on chain ${docket.network.chainId}: ${why}`)
  if (!ledger) return skip('the chain is not in reach.')
  const read = await Promise.all([
    ledger.settlement(docket.bounty, { signal }),
    ledger.token(docket.terms.token, { signal }),
  ]).catch((error) => skip(messageOf(error)))
  if (!read) return
  const [onChain, tokenOnChain] = read
  check(audit, (fault) => {
    const sent = settlement.transactions.every(({ hash, gasUsed }) =>
      onChain.transactions.some((other) => other.hash === hash && other.gasUsed === gasUsed),
    )
    const same =
      spell(onChain.payouts) === spell(settlement.payouts) &&
      onChain.refund === settlement.refund &&
      onChain.close === settlement.close
    if (!sent || onChain.transactions.length === 0) fault('The chain does not have the recorded transactions.')
    // A bounty that was still open when its bundle was made may have paid more since.
    else if (settlement.closed && !(onChain.closed && same))
      fault('The chain shows another settlement than the record does.')
    if (token.symbol !== tokenOnChain.symbol || token.decimals !== tokenOnChain.decimals)
      fault('The chain shows another token than the record does.')
    return settlement.closed ? 'The chain shows the same settlement.' : 'The chain shows the recorded transactions.'
  })
}
