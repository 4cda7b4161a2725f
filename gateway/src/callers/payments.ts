// Paying with a wallet other than the node's. A poster signs many messages, so the node's wallet stays the poster:
// the payer transfers the budget to it, and it sends back whatever the bounty did not spend.

import type { openTransfers } from '@scholar-swarm/contracts'
import { formatMoney } from '@scholar-swarm/host'
import type { BountyRecord, HomePoster, Service, Swarm } from '@scholar-swarm/host/service'
import { type AskRequest, bountyId, lowerHex, messageOf, plainLine } from '@scholar-swarm/sdk'
import type { ApiBounty, ApiPosting } from '@scholar-swarm/sdk/api'
import { type Address, recoverMessageAddress } from 'viem'
import { Refusal } from './refusal.ts'

type Context = {
  service: Service
  swarm: Swarm
  transfers: ReturnType<typeof openTransfers>
  /** The records of this gateway's bounties. */
  posted(): BountyRecord[]
  warn(message: string): void
}

type Asked = { question: string; ask?: AskRequest }

export type Payments = ReturnType<typeof paymentsOf>

export function paymentsOf({ service, swarm, transfers, posted, warn }: Context) {
  const { signal } = service
  const wallet = swarm.poster.card.address
  const money = (amount: bigint) => formatMoney(amount, swarm.token)

  /** Transfers are public, so only a signature shows whose question one pays for. */
  const statement = ({ question, ask }: Asked, budget: bigint) =>
    [
      `Scholar Swarm: spend my ${money(budget)} on this question, and send back what is left.`,
      `Question: ${plainLine(question)}`,
      ...(ask ? [plainLine(`Answer, which will be public: ${JSON.stringify(ask.format)}`)] : []),
      `Paid to: ${wallet} on chain ${swarm.chain.deployment.chainId}`,
      'Transfer: ',
    ].join('\n')

  /** How much of a budget is in the node's wallet: what came back from escrow, or never went in. An ask has two. */
  async function returnedOf({ bounty, ask, shown }: BountyRecord): Promise<{ amount: bigint; isFinal: boolean }> {
    if (!bounty) return { amount: BigInt(shown.budget), isFinal: true }
    const { ledger } = swarm.chain
    const { state, remaining } = await ledger.escrow(bounty, { signal })
    const fee = ask && (await ledger.asks.settlement(ask, { signal }))
    const payouts = [...(await ledger.settlement(bounty, { signal })).payouts, ...(fee?.payouts ?? [])]
    const unpaid = payouts.reduce((left, { amount }) => left - amount, BigInt(shown.budget))
    return { amount: unpaid - remaining - (fee?.remaining ?? 0n), isFinal: state !== 'open' && !fee?.remaining }
  }

  /** `undefined` while some of the budget is still in escrow. */
  async function dueOn(record: BountyRecord): Promise<bigint | undefined> {
    const { amount, isFinal } = await returnedOf(record)
    return isFinal ? amount : undefined
  }

  async function releaseIfOverdue({ bounty, ask }: BountyRecord, { ledger, address }: HomePoster): Promise<void> {
    const now = await ledger.now({ signal })
    for (const { terms } of ask ? await ledger.asks.list({ ask, open: true }, { signal }) : [])
      if (now > terms.deadline) await ledger.asks.refund(terms, { signal })
    if (!bounty || (await ledger.escrow(bounty, { signal })).state !== 'open') return
    const open = await ledger.bounties({ poster: address, open: true }, { signal })
    const terms = open.find((each) => bountyId(ledger.network, each) === bounty)
    if (terms && now > terms.deadline + terms.graceSeconds) await ledger.refund(terms, { signal })
  }

  async function repay(record: BountyRecord, posters: HomePoster[]): Promise<void> {
    const { payment } = record.shown
    // After a restart, the node may post from another of the home's wallets than the one that was paid.
    const poster = posters.find(({ address }) => address === payment?.wallet)
    if (!payment || !poster) throw new Error('This home no longer has the wallet that was paid.')
    await releaseIfOverdue(record, poster)
    // The embedded swarm mints play money only as far as a budget needs, so the payer's may have gone into another.
    const held = await poster.ledger.balance(swarm.token.address, poster.address, { signal })
    if (held < ((await dueOn(record)) ?? 0n)) await swarm.faucet?.(poster.address)
    const others = new Set(posted().map(({ shown }) => shown.payment?.repaid?.transaction))
    const order = { to: lowerHex(payment.payer), fromBlock: payment.block, others, amount: () => dueOn(record) }
    const repaid = await transfers.sendOnce({ ...poster.sender, ...order })
    if (!repaid) return
    service.history.records.update(record, ({ shown }) => {
      shown.payment = { ...payment, repaid: { ...repaid, amount: `${repaid.amount}` } }
    })
  }

  async function repayDue(): Promise<void> {
    const due = posted().filter(({ shown }) => shown.status !== 'running' && shown.payment && !shown.payment.repaid)
    if (due.length === 0) return
    const posters = await service.posters()
    for (const record of due) await repay(record, posters).catch(complain)
  }

  function complain(error: unknown): void {
    if (!signal.aborted) warn(`A payer's refund could not be sent yet, and will be tried again: ${messageOf(error)}`)
  }

  let repaying = Promise.resolve()
  return {
    statement,

    async verify(given: NonNullable<ApiPosting['payment']>, asked: Asked, budget: bigint) {
      const transaction = lowerHex(given.transaction)
      const message = statement(asked, budget) + transaction
      const signer = await recoverMessageAddress({ message, signature: lowerHex(given.signature) }).catch(() => {
        throw new Refusal('PaymentRefused', "The payment's signature is malformed.", 'Sign with personal_sign.')
      })
      const payer: Address = lowerHex(signer)
      const received = await transfers.received(transaction, payer, wallet)
      if (!received) {
        const fix = 'Send the same request again once it is.'
        throw new Refusal('PaymentPending', 'The transfer is not confirmed on the chain yet.', fix)
      }
      if (received.amount !== budget || payer === wallet) {
        throw new Refusal(
          'PaymentRefused',
          `The transfer moved ${money(received.amount)} from the signer to ${wallet}, and the budget is ${money(budget)}.`,
          'Post with the amount that was transferred as the budget, and sign with the wallet that sent it.',
        )
      }
      return { payer, wallet, transaction, block: received.block } satisfies ApiBounty['payment']
    },

    /** Refuses to pay for the node's own bounty with money that it owes to payers. */
    async requireOwnFunds(budget: bigint): Promise<void> {
      const unpaid = posted().filter(({ shown }) => shown.payment?.wallet === wallet && !shown.payment.repaid)
      if (swarm.faucet || unpaid.length === 0) return
      let own = await swarm.chain.ledger.balance(swarm.token.address, wallet, { signal })
      for (const record of unpaid) own -= (await returnedOf(record)).amount
      if (own >= budget) return
      const fix = 'Lower the budget, or have the operator fund the wallet.'
      throw new Refusal('OverCap', "Without what it owes to payers, the node's wallet cannot cover this budget.", fix)
    },

    /** Sends back what is due on every bounty that has ended. Safe to repeat, also after a crash. */
    repay(): Promise<void> {
      repaying = repaying.then(repayDue).catch(complain)
      return repaying
    },
  }
}
