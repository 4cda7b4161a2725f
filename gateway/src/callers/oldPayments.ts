// Release 0.1.0 took a payer's budget into the node's wallet. This sends back what a home of that release still owes.

import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { openTransfers } from '@scholar-swarm/contracts'
import {
  type BountyRecord,
  type HomePoster,
  lastPaidBlockFile,
  type Service,
  type Swarm,
} from '@scholar-swarm/host/service'
import { lowerHex } from '@scholar-swarm/sdk'
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { type Hex, recoverMessageAddress } from 'viem'
import { Refusal } from './refusal.ts'

type Context = { name: string; service: Service; swarm: Swarm; transfers: ReturnType<typeof openTransfers> }

export type OldPayments = Awaited<ReturnType<typeof oldPaymentsOf>>

/** A later transfer is someone funding the node, and is not theirs to take back. 0 if the gateway never took any. */
async function lastPaidBlockOf({ name, service, transfers }: Context): Promise<number> {
  const path = join(service.gatewaysFolder, name, lastPaidBlockFile)
  if (!existsSync(path)) return 0
  if (readFileSync(path, 'utf8') === '') writeFileSync(path, `${await transfers.head()}`)
  return Number(readFileSync(path, 'utf8'))
}

export async function oldPaymentsOf(context: Context) {
  const { name, service, swarm, transfers } = context
  const lastPaidBlock = await lastPaidBlockOf(context)
  const { signal, history } = service
  const { ledger } = swarm.chain
  const paid = () => history.records.ofGateway(name).filter(({ shown }) => shown.payment)

  /** How much of a budget is in the node's wallet: what came back from escrow, or never went in. An ask has two. */
  async function returnedOf({ bounty, ask, shown }: BountyRecord): Promise<bigint> {
    if (!bounty) return BigInt(shown.budget)
    const { remaining } = await ledger.escrow(bounty, { signal })
    const fee = ask && (await ledger.asks.settlement(ask, { signal }))
    const payouts = [...(await ledger.settlement(bounty, { signal })).payouts, ...(fee?.payouts ?? [])]
    return payouts.reduce(
      (left, { amount }) => left - amount,
      BigInt(shown.budget) - remaining - (fee?.remaining ?? 0n),
    )
  }

  /** What the sender of a transfer paid to one of the home's wallets, while that was the way to pay. */
  async function findTransfer(transaction: Hex, signature: Hex) {
    const message = `Scholar Swarm: send back ${transaction}`
    const payer = await recoverMessageAddress({ message, signature }).then(lowerHex, () => undefined)
    for (const { address: wallet } of await service.posters()) {
      const received = payer && payer !== wallet && (await transfers.received(transaction, payer, wallet))
      if (received && received.amount > 0n && received.block <= lastPaidBlock)
        return { amount: received.amount, payment: { payer, wallet, transaction, block: received.block } }
    }
    const cause = "That is no transfer from the signer to this node's wallet, from before its upgrade."
    throw new Refusal('PaymentRefused', cause, 'Sign with the account that sent it.')
  }

  return {
    /** For a bounty whose escrows are empty. */
    async repay(record: BountyRecord, posters: HomePoster[]): Promise<void> {
      const { payment } = record.shown
      const poster = posters.find(({ address }) => address === payment?.wallet)
      if (!payment || !poster) throw new Error('This home no longer has the wallet that was paid.')
      const due = await returnedOf(record)
      // The embedded swarm mints play money only as far as a budget needs, so the payer's may have gone into another.
      if ((await ledger.balance(swarm.token.address, poster.address, { signal })) < due)
        await swarm.faucet?.(poster.address)
      const others = new Set(paid().map(({ shown }) => shown.payment?.repaid?.transaction))
      const order = { to: lowerHex(payment.payer), fromBlock: payment.block, others, amount: due }
      const transaction = await transfers.sendOnce({ ...poster.sender, ...order })
      history.records.update(record, ({ shown }) => {
        shown.payment = { ...payment, repaid: { amount: `${due}`, transaction } }
      })
    },

    /** Notes as owed a transfer that never bought a bounty, and that only its sender's browser knew of. */
    async claim(given: { transaction: string; signature: string }): Promise<ApiBounty> {
      const { amount, payment } = await findTransfer(lowerHex(given.transaction), lowerHex(given.signature))
      const known = history.list().find(({ shown }) => shown.payment?.transaction === payment.transaction)
      if (known) return known.shown
      const blank = { question: 'A transfer that bought no bounty', critics: 0, documents: [], search: [], names: {} }
      const facts = { id: payment.transaction, postedAtMs: Date.now(), budget: `${amount}`, payment }
      const shown: ApiBounty = { ...blank, ...facts, status: 'running' }
      return history.fail({ key: randomUUID(), gateway: name, shown }, 'It was paid for, and never posted.').shown
    },

    /** Refuses to pay for the node's own bounty with money that it owes. */
    async requireOwnFunds(budget: bigint): Promise<void> {
      const wallet = swarm.poster.card.address
      const unpaid = paid().filter(({ shown }) => shown.payment?.wallet === wallet && !shown.payment.repaid)
      if (swarm.faucet || unpaid.length === 0) return
      let own = await ledger.balance(swarm.token.address, wallet, { signal })
      for (const record of unpaid) own -= await returnedOf(record)
      if (own >= budget) return
      const fix = 'Lower the budget, or have the operator fund the wallet.'
      throw new Refusal('OverCap', "Without what it owes to payers, the node's wallet cannot cover this budget.", fix)
    },
  }
}
