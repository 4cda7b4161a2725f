import type { Address } from 'viem'
import { messageOf } from '../errors.ts'
import type { PostedAsk } from '../ports/askLedger.ts'
import { pause } from '../ports/clock.ts'
import type { Ledger } from '../ports/ledger.ts'
import type { Terms } from '../rules/types.ts'
import type { Host } from '../runtime/host.ts'

const sweepEveryMs = 30_000

/** The open bounties whose deadline and grace period have passed. */
async function dueForRefund(
  ledger: Ledger,
  filter: Pick<Parameters<Ledger['bounties']>[0], 'poster'>,
  signal: AbortSignal,
): Promise<Terms[]> {
  const [open, now] = await Promise.all([
    ledger.bounties({ ...filter, open: true }, { signal }),
    ledger.now({ signal }),
  ])
  return open.filter(({ deadline, graceSeconds }) => now > deadline + graceSeconds)
}

/** The asks that still hold money after their deadline. */
export async function asksDueForRefund(
  ledger: Ledger,
  filter: { asker?: Address },
  signal: AbortSignal,
): Promise<PostedAsk[]> {
  const [open, now] = await Promise.all([
    ledger.asks.list({ ...filter, open: true }, { signal }),
    ledger.now({ signal }),
  ])
  return open.filter(({ terms }) => now > terms.deadline)
}

/** Refunds what is due and mirrors reputation to ERC-8004, until the node stops. A rival that is first costs nothing. */
export async function sweep({ ledger, roster, clock, log, signal }: Host): Promise<void> {
  const shrug = (error: unknown) => {
    if (!signal.aborted) log.warn({ cause: messageOf(error) }, 'a sweep failed; the next will try again')
  }
  while (!signal.aborted) {
    for (const terms of (await dueForRefund(ledger, {}, signal).catch(shrug)) ?? [])
      await ledger.refund(terms, { signal }).catch(shrug)
    for (const { terms } of (await asksDueForRefund(ledger, {}, signal).catch(shrug)) ?? [])
      await ledger.asks.refund(terms, { signal }).catch(shrug)
    await ledger
      .mirror(
        roster.reachable().map(({ address }) => address),
        { signal },
      )
      .catch(shrug)
    await pause(clock, sweepEveryMs, signal)
  }
}
