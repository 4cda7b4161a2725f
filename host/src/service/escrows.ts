// The money of a home's bounties: what is still in escrow, refunds, withdrawals and ratings. None of it needs a swarm.

import { asksDueForRefund, type Escrow, InputError, keyFor, SwarmError, walletOf } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { type Consent, requireConsent } from '../chain/consent.ts'
import { recordOnChain } from '../history/adoption.ts'
import type { BountyRecord } from '../history/records.ts'
import { researchedBy } from '../history/researched.ts'
import { shortId } from '../text/values.ts'
import type { Context } from './context.ts'
import { bountiesOf, escrowOf, findBounty, type HomeBounty, type HomePoster } from './posters.ts'

/** The Unix second at which its grace period, or a notice of an early exit, runs out. */
const dueAt = ({ terms }: HomeBounty, { exitAt }: Escrow) => exitAt ?? terms.deadline + terms.graceSeconds + 1
const refundableAt = (found: HomeBounty, escrow: Escrow) => new Date(dueAt(found, escrow) * 1000).toISOString()

/** An `id` may be cut short, as long as it names one bounty. */
export function escrowsOf(
  context: Context,
  { posters, consent }: { posters(): Promise<HomePoster[]>; consent?: Consent },
) {
  const { history, screen, signal } = context
  const find = async (id: string) => findBounty(await posters(), id, signal)

  async function consentToGas(poster: HomePoster): Promise<void> {
    if (!('member' in poster)) return
    const { chainId } = poster.ledger.network
    await requireConsent('gas for a transaction', { ...consent, chainId, config: poster.member.config })
  }

  return {
    onChain: find,

    /** The history's bounties with what each holds in escrow, in the order of the chain. */
    async escrows() {
      const rows = []
      for (const found of await bountiesOf(await posters(), signal)) {
        const record = recordOnChain(context, found)
        const { outcome, forgotten } = record
        const shown = history.show(record)
        const escrow = await escrowOf(found, signal)
        const { state, remaining } = escrow
        rows.push({
          bounty: found.bounty,
          status: forgotten ? 'forgotten' : outcome ? shown.status : state === 'open' ? 'unfinished' : 'uncollected',
          stopped: shown.stopped,
          /** Why an unfinished bounty is not going on. */
          problem: state === 'open' && !outcome ? shown.problem : undefined,
          waiting: shown.waiting?.map((wait) => ({
            ...wait,
            names: wait.agents.map((agent) => shown.names[agent] ?? shortId(agent)),
          })),
          question: shown.question || undefined,
          ...researchedBy(record),
          budget: shown.budget,
          escrowed: `${remaining}`,
          refundableAt: state === 'open' ? refundableAt(found, escrow) : undefined,
        })
      }
      return rows
    },

    /** Only a bounty's first rating counts. */
    async rate(id: string, rating: number): Promise<BountyRecord> {
      if (rating < 1 || rating > 5) throw new InputError(`${rating} is not a rating.`, { fix: 'Choose from 1 to 5.' })
      const found = await find(id)
      const record = recordOnChain(context, found)
      if (record.shown.rating !== undefined) return record
      await consentToGas(found.poster)
      await found.poster.ledger.rate(found.terms, rating, { signal })
      return history.records.update(record, ({ shown }) => {
        shown.rating ??= rating
      })
    },

    /** Takes back what is left of one bounty, or of all whose grace period has passed. */
    async refund(id?: string): Promise<{ bounty: string; amount: string }[]> {
      const refunds = []
      for (const found of id === undefined ? await bountiesOf(await posters(), signal) : [await find(id)]) {
        const { bounty, terms, poster, ask } = found
        const escrow = await escrowOf(found, signal)
        if (escrow.state !== 'open') continue
        if ((await poster.ledger.now({ signal })) >= dueAt(found, escrow)) {
          await consentToGas(poster)
          await poster.ledger.refund(terms, { signal })
          if (ask) await poster.ledger.asks.refund(ask.terms, { signal })
          refunds.push({ bounty, amount: `${escrow.remaining}` })
          continue
        }
        const early = `Bounty ${shortId(bounty)} cannot be refunded before ${refundableAt(found, escrow)}, because approved work can be claimed until then.`
        if (id !== undefined)
          throw new SwarmError(early, {
            fix: `To end it sooner: scholar-swarm bounties ${ask ? 'follow' : 'stop'} ${shortId(bounty)}`,
          })
        screen.say(early)
      }
      // A panel's share can outlast its bounty.
      for (const poster of id === undefined ? await posters() : []) {
        for (const { ask, terms } of await asksDueForRefund(poster.ledger, { asker: poster.address }, signal)) {
          const { remaining } = await poster.ledger.asks.state(ask, { signal })
          await consentToGas(poster)
          await poster.ledger.asks.refund(terms, { signal })
          refunds.push({ bounty: terms.bounty, amount: `${remaining}` })
        }
      }
      return refunds
    },

    /** Collects the payments that the token refused to deliver, for `to` or for the wallets that they were meant for. */
    async withdraw(to?: Address): Promise<{ to: Address; amount: string }[]> {
      const withdrawals = []
      for (const poster of await posters()) {
        const { ledger, token, address } = poster
        const credit = await ledger.credit(token, address, { signal })
        if (credit === 0n) continue
        await consentToGas(poster)
        await ledger.withdraw(token, to ?? address, { signal })
        withdrawals.push({ to: to ?? address, amount: `${credit}` })
      }
      return withdrawals
    },

    /** The key that opens a private bounty. */
    async keyOf(id: string): Promise<string> {
      const { terms, poster } = await find(id)
      return keyFor(walletOf(poster.sender.privateKey), terms.salt)
    },
  }
}
