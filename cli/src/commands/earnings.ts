import { formatMoney, formatTokens, parseAddress, shortId } from '@scholar-swarm/host'
import { formatCoin } from '@scholar-swarm/host/network'
import { earningsOf, type NodeAccount, withdrawEarnings } from '@scholar-swarm/host/operator'
import { describeRecord } from '@scholar-swarm/host/service'
import type { Token } from '@scholar-swarm/sdk'
import { consentOf } from '../view/consent.ts'

type Flags = { node?: string; bids?: number; to?: string; yes?: boolean; json?: boolean }

function describe(account: NodeAccount, token: Token, chainId: number): string {
  const { address, payout, isNode, role, reputation, costsUsd: costs, outcomes } = account
  const money = (amount: string) => formatMoney(amount, token)
  const dollars = (usd: number) => `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`
  const tally = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`)
  const rows = {
    earned:
      isNode &&
      `${money(account.earned)} in ${account.paidBounties} ${account.paidBounties === 1 ? 'bounty' : 'bounties'}${payout === address ? '' : `; payouts go to ${payout}`}`,
    costs:
      isNode &&
      `${dollars(costs.model)} on models, ${dollars(costs.search)} on searches; ${dollars(costs.last24Hours)} in the last 24 hours`,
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
  const { network, playMoney, token, nodes } = await earningsOf({ node, bids }, signal)
  if (json) return console.log(JSON.stringify({ network: network.name, playMoney, token, nodes }))
  const head = `On ${network.name}, ${token.symbol} is ${playMoney ? 'play' : 'REAL'} money.`
  const accounts = nodes.map((account) => describe(account, token, network.deployment.chainId))
  console.log([head, ...(accounts.length > 0 ? accounts : ['This home has run no node there yet.'])].join('\n\n'))
}

export async function withdraw({ node, to: given, yes, json }: Flags, signal: AbortSignal): Promise<void> {
  const to = given === undefined ? undefined : parseAddress('--to', given)
  const withdrawals = []
  for await (const { token, ...sent } of withdrawEarnings({ node, to, consent: consentOf({ yes }) }, signal)) {
    withdrawals.push(sent)
    if (!json) console.log(`Sent ${formatMoney(sent.amount, token)} from ${sent.node} to ${sent.to}.`)
  }
  if (json) console.log(JSON.stringify({ withdrawals }))
  else if (withdrawals.length === 0) console.log('There is nothing to withdraw.')
}
