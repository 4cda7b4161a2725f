import { existsSync } from 'node:fs'
import { formatMoney, formatTokens, loadConfig, parseAddress, requireConsent, shortId } from '@scholar-swarm/host'
import {
  accountsOn,
  ensureGasMoney,
  formatCoin,
  gasFor,
  type Membership,
  openMembership,
} from '@scholar-swarm/host/network'
import { openBook } from '@scholar-swarm/host/operator'
import { roleOfNode } from '@scholar-swarm/host/role-names'
import { describeRecord } from '@scholar-swarm/host/service'
import { InputError, type Token } from '@scholar-swarm/sdk'
import { consentOf } from '../view/consent.ts'

type Flags = { node?: string; bids?: number; to?: string; yes?: boolean; json?: boolean }

const hasBook = (member: Membership, name: string) => existsSync(member.pathOf(name, 'book.sqlite'))

function chosen(names: string[], node: string | undefined): string[] {
  if (node === undefined || names.includes(node)) return node ? [node] : names
  throw new InputError(`This home has no wallet called ${node} on its network.`, {
    fix: names.length > 0 ? `Use one of ${names.join(', ')}.` : 'Start one: scholar-swarm node --role researcher',
  })
}

async function accountOf(member: Membership, name: string, bidCount: number, signal: AbortSignal) {
  await using stack = new AsyncDisposableStack()
  const { token } = member.network.deployment
  const ledger = member.openLedger(stack, name)
  const book = stack.use(openBook(member.pathOf(name, 'book.sqlite')))
  const address = member.keys.address(name)
  const payout = member.config.node?.payout ?? address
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

function describe(account: Awaited<ReturnType<typeof accountOf>>, token: Token, chainId: number): string {
  const { address, payout, role, reputation, costsUsd: costs, outcomes } = account
  const money = (amount: string) => formatMoney(amount, token)
  const dollars = (usd: number) => `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`
  const tally = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`)
  const rows = {
    earned: `${money(account.earned)} in ${account.paidBounties} ${account.paidBounties === 1 ? 'bounty' : 'bounties'}${payout === address ? '' : `; payouts go to ${payout}`}`,
    costs: `${dollars(costs.model)} on models, ${dollars(costs.search)} on searches; ${dollars(costs.last24Hours)} in the last 24 hours`,
    wallet: `${money(account.balance)}, and ${formatCoin(BigInt(account.gasBalance), chainId)} for gas`,
    credit:
      account.payoutCredit === '0'
        ? `${money(account.credit)}${account.credit === '0' ? '' : ', which `earnings withdraw` collects'}`
        : `${money(account.credit)}; and ${money(account.payoutCredit)} that only the payout address can withdraw`,
    record: role && reputation && describeRecord(role, reputation),
    bids: tally.join(', '),
  }
  const bids = account.bids.map(({ at, bounty, task, price, outcome, why }) => {
    const lot = task === null ? '' : task === 0 ? 'report' : `task ${task}`
    const when = at.slice(0, 16).replace('T', ' ')
    return `    ${when}  ${shortId(bounty)}  ${lot.padEnd(7)} ${(price ? formatTokens(price, token) : '').padStart(8)}  ${outcome.padEnd(9)} ${why}`
  })
  const facts = Object.entries(rows).flatMap(([label, text]) => (text ? `  ${label.padEnd(8)}${text}` : []))
  return [`${account.node}  ${address}`, ...facts, ...bids].join('\n')
}

export async function show({ node, bids = 20, json }: Flags, signal: AbortSignal): Promise<void> {
  const member = await openMembership(await loadConfig())
  const { network, playMoney } = member
  const names = chosen(
    member.names().filter((name) => hasBook(member, name)),
    node,
  )
  await using stack = new AsyncDisposableStack()
  const token = await member.openLedger(stack, 'poster').token(network.deployment.token, { signal })
  const nodes = await Promise.all(names.map((name) => accountOf(member, name, bids, signal)))
  if (json) return console.log(JSON.stringify({ network: network.name, playMoney, token, nodes }))
  const head = `On ${network.name}, ${token.symbol} is ${playMoney ? 'play' : 'REAL'} money.`
  const accounts = nodes.map((account) => describe(account, token, network.deployment.chainId))
  console.log([head, ...(accounts.length > 0 ? accounts : ['This home has run no node there yet.'])].join('\n\n'))
}

/** Sends on the tokens and the credit of every node, or of one wallet, which may be a poster's. */
export async function withdraw({ node, to: given, yes, json }: Flags, signal: AbortSignal): Promise<void> {
  const config = await loadConfig()
  const member = await openMembership(config)
  const { network } = member
  const { chainId } = network.deployment
  const to = given === undefined ? config.node?.payout : parseAddress('--to', given)
  if (!to)
    throw new InputError('There is nowhere to send it.', { fix: 'Give --to ADDRESS, or set payout under [node].' })
  const names = node
    ? chosen([...new Set(['poster', ...member.names()])], node)
    : member.names().filter((name) => hasBook(member, name))

  await using stack = new AsyncDisposableStack()
  const accounts = accountsOn(stack, network, signal)
  const token = await member.openLedger(stack, 'poster').token(network.deployment.token, { signal })
  const withdrawals = []
  for (const name of names) {
    const ledger = member.openLedger(stack, name)
    const address = member.keys.address(name)
    const credit = await ledger.credit(token.address, address, { signal })
    const balance = address === to ? 0n : await ledger.balance(token.address, address, { signal })
    if (credit + balance === 0n) continue
    const money = (amount: bigint) => formatMoney(amount, token)
    await requireConsent(`${money(credit + balance)} from ${name} to ${to}, and gas`, {
      chainId,
      config,
      ...consentOf({ yes }),
    })
    await ensureGasMoney({ network, accounts, signal }, address, gasFor.withdraw)
    await ledger.withdraw(token.address, to, { signal })
    const swept = balance > 0n ? await accounts.sweep(member.sender(name), token.address, to) : 0n
    withdrawals.push({ node: name, to, amount: `${credit + swept}` })
    if (!json) console.log(`Sent ${money(credit + swept)} from ${name} to ${to}.`)
  }
  if (json) console.log(JSON.stringify({ withdrawals }))
  else if (withdrawals.length === 0) console.log('There is nothing to withdraw.')
}
