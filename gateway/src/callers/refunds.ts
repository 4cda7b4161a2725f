// A bounty that gets no close is refunded only when someone asks the contracts. The gateway asks for its payers.

import type { BountyRecord, HomePoster, Service } from '@scholar-swarm/host/service'
import { bountyId, messageOf } from '@scholar-swarm/sdk'
import type { OldPayments } from './oldPayments.ts'

type Context = {
  service: Service
  oldPayments: OldPayments
  /** The records of this gateway's bounties. */
  posted(): BountyRecord[]
  warn(message: string): void
}

/** Refunds the escrows whose time is up, and says whether nothing is left in either. */
async function release({ bounty, ask, shown }: BountyRecord, posters: HomePoster[], signal: AbortSignal) {
  // Anyone may send a refund.
  const ledger = posters[0]?.ledger
  if (!bounty || !ledger) return !bounty
  const now = await ledger.now({ signal })
  const { state } = await ledger.escrow(bounty, { signal })
  // A post that seemed to fail may yet be mined.
  let isEmpty = state !== 'unknown' || now * 1000 > (shown.deadlineAtMs ?? 0)
  const openOf = ({ address }: HomePoster) => ledger.bounties({ poster: address, open: true }, { signal })
  const open = state === 'open' ? await Promise.all(posters.map(openOf)) : []
  for (const terms of open.flat().filter((each) => bountyId(ledger.network, each) === bounty)) {
    if (now > terms.deadline + terms.graceSeconds) await ledger.refund(terms, { signal })
    else isEmpty = false
  }
  for (const { terms } of ask ? await ledger.asks.list({ ask, open: true }, { signal }) : []) {
    if (now > terms.deadline) await ledger.asks.refund(terms, { signal })
    else isEmpty = false
  }
  return isEmpty
}

/** Gives the function that sees to every payer whose bounty has ended. It is safe to repeat, also after a crash. */
export function refundsOf({ service, oldPayments, posted, warn }: Context): () => Promise<void> {
  const { signal, history } = service

  async function refund(record: BountyRecord, posters: HomePoster[]): Promise<void> {
    if (!(await release(record, posters, signal))) return
    if (record.shown.payment) await oldPayments.repay(record, posters)
    else history.records.update(record, (known) => Object.assign(known, { released: true }))
  }

  async function refundDue(): Promise<void> {
    const due = posted().filter(
      ({ shown: { status, payer, payment }, released }) =>
        status !== 'running' && (payment ? !payment.repaid : payer && !released),
    )
    const posters = due.length > 0 ? await service.posters() : []
    for (const record of due) await refund(record, posters).catch(complain)
  }

  function complain(error: unknown): void {
    if (!signal.aborted) warn(`A payer's refund could not be made yet, and will be tried again: ${messageOf(error)}`)
  }

  let refunding = Promise.resolve()
  return () => {
    refunding = refunding.then(refundDue).catch(complain)
    return refunding
  }
}
