// What a home's nodes have earned, and sending it on.

import { existsSync } from 'node:fs'
import { InputError } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { type Consent, requireConsent } from '../chain/consent.ts'
import { loadConfig } from '../config/config.ts'
import { accountsOn, ensureGasMoney, gasFor } from '../network/funds.ts'
import { type Membership, openMembership } from '../network/membership.ts'
import { formatMoney } from '../text/values.ts'
import { openBook } from './book.ts'
import { roleOfNode } from './roleNames.ts'

const hasBook = (member: Membership, name: string) => existsSync(member.pathOf(name, 'book.sqlite'))

/** Every node, or the one wallet that is named, which may be a poster's. */
function chosen(member: Membership, node: string | undefined): string[] {
  if (node === undefined) return member.names().filter((name) => hasBook(member, name))
  const names = [...new Set(['poster', ...member.names()])]
  if (names.includes(node)) return [node]
  throw new InputError(`This home has no wallet called ${node} on its network.`, {
    fix: `Use one of ${names.join(', ')}.`,
  })
}

async function accountOf(member: Membership, name: string, bidCount: number, signal: AbortSignal) {
  await using stack = new AsyncDisposableStack()
  const { token } = member.network.deployment
  const ledger = member.openLedger(stack, name)
  const isNode = hasBook(member, name)
  // A book on disk marks a wallet as a node's, which a plain `withdraw` empties.
  const book = stack.use(openBook(isNode ? member.pathOf(name, 'book.sqlite') : ':memory:'))
  const address = member.keys.address(name)
  const payout = (isNode && member.config.node?.payout) || address
  const kind = roleOfNode(name)
  const role = kind === 'librarian' || kind === 'keeper' || kind === 'relay' ? undefined : kind
  const [balance, credit, payoutCredit, gas, records] = await Promise.all([
    ledger.balance(token, address, { signal }),
    ledger.credit(token, address, { signal }),
    payout === address ? 0n : ledger.credit(token, payout, { signal }),
    accountsOn(stack, member.network, signal).gasBalance(address),
    role ? ledger.reputation(role, [address], { signal }) : [],
    book.collect(ledger, address, { signal }),
  ])
  const earned = book.earned()
  return {
    node: name,
    isNode,
    role,
    address,
    payout,
    earned: `${earned.amount}`,
    paidBounties: earned.bounties,
    balance: `${balance}`,
    credit: `${credit}`,
    payoutCredit: `${payoutCredit}`,
    gasBalance: `${gas}`,
    costsUsd: { model: book.spentOn('model'), search: book.spentOn('search'), last24Hours: book.spentWithin(24) },
    reputation: records[0],
    outcomes: Object.fromEntries(book.bidCounts().map(({ outcome, n }) => [outcome, n])),
    bids: book.bids(bidCount).map(({ atMs, ...bid }) => ({ at: new Date(atMs).toISOString(), ...bid })),
  }
}

export type NodeAccount = Awaited<ReturnType<typeof accountOf>>

/** The accounts of every node, or of one, each with its latest `bids`. */
export async function earningsOf({ node, bids }: { node?: string; bids: number }, signal: AbortSignal) {
  const member = await openMembership(await loadConfig())
  const { network, playMoney } = member
  const names = chosen(member, node)
  await using stack = new AsyncDisposableStack()
  const token = await member.openLedger(stack, 'poster').token(network.deployment.token, { signal })
  const nodes = await Promise.all(names.map((name) => accountOf(member, name, bids, signal)))
  return { network, playMoney, token, nodes }
}

type Withdrawal = { node?: string; to?: Address; consent: Consent }

/** Sends on the tokens and the credit of every node, or of one wallet, which may be a poster's. */
export async function* withdrawEarnings({ node, to: given, consent }: Withdrawal, signal: AbortSignal) {
  const config = await loadConfig()
  const member = await openMembership(config)
  const { network } = member
  const { chainId } = network.deployment
  const to = given ?? config.node?.payout
  if (!to)
    throw new InputError('There is nowhere to send it.', { fix: 'Give --to ADDRESS, or set payout under [node].' })
  const names = chosen(member, node)

  await using stack = new AsyncDisposableStack()
  const accounts = accountsOn(stack, network, signal)
  const token = await member.openLedger(stack, 'poster').token(network.deployment.token, { signal })
  for (const name of names) {
    const ledger = member.openLedger(stack, name)
    const address = member.keys.address(name)
    const credit = await ledger.credit(token.address, address, { signal })
    const balance = address === to ? 0n : await ledger.balance(token.address, address, { signal })
    if (credit + balance === 0n) continue
    await requireConsent(`${formatMoney(credit + balance, token)} from ${name} to ${to}, and gas`, {
      chainId,
      config,
      ...consent,
    })
    await ensureGasMoney({ network, accounts, signal }, address, gasFor.withdraw)
    await ledger.withdraw(token.address, to, { signal })
    const swept = balance > 0n ? await accounts.sweep(member.sender(name), token.address, to) : 0n
    yield { node: name, to, amount: `${credit + swept}`, token }
  }
}
