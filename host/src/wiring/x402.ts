import { dirname, join } from 'node:path'
import { sqliteJournal } from '@scholar-swarm/providers/storage'
import { buyingChannel, sellingChannel } from '@scholar-swarm/providers/x402'
import { InputError, type Log, type NodeOptions, type Role, type Token } from '@scholar-swarm/sdk'
import { type Address, formatUnits, parseUnits } from 'viem'
import type { X402Settings } from '../config/services.ts'
import type { openPorts } from './ports.ts'
import type { Wiring } from './wiring.ts'

type Trader = {
  role: Role['role']
  wiring: Wiring
  ports: Awaited<ReturnType<typeof openPorts>>['ports']
  token: Token
  payout?: Address
  /** Is told of each payment before it is made, in whole tokens. */
  onPay?(tokens: number): void
  log?: Log
  signal: AbortSignal
}

/** Has a librarian sell its searches, and has any other role buy them. */
export async function openTrade(
  stack: AsyncDisposableStack,
  { searchPrice, maxSearchPrice, bountyBudget }: X402Settings,
  { role, wiring, ports: { channel, ledger, wallet }, token, payout, onPay, log, signal }: Trader,
): Promise<Pick<NodeOptions, 'channel' | 'searchPrice'>> {
  const amount = role === 'librarian' ? searchPrice : bountyBudget
  if (amount === undefined) return { channel }
  function baseUnits(tokens: number): bigint {
    const units = parseUnits(tokens.toFixed(Math.min(token.decimals, 9)), token.decimals)
    if (units > 0n) return units
    throw new InputError(`${tokens} under [x402] is less than the smallest amount of ${token.symbol}.`, {
      fix: 'Raise it.',
    })
  }
  const journal = stack.adopt(sqliteJournal(join(dirname(wiring.journalPath), 'payments.sqlite')), (it) => it.close())
  const market = { account: ledger.account, chainId: ledger.network.chainId, token: token.address, journal }
  if (role === 'librarian') {
    const price = baseUnits(amount)
    const offer = { tool: 'search', price, payTo: payout ?? wallet.address }
    return { channel: await sellingChannel(channel, { ...market, ...offer, log, signal }), searchPrice: price }
  }
  const limits = { maxPrice: baseUnits(maxSearchPrice), budget: baseUnits(amount) }
  const inTokens = (units: bigint) => onPay?.(Number(formatUnits(units, token.decimals)))
  return { channel: buyingChannel(channel, { ...market, ...limits, sign: wallet.sign, onPay: inTokens }) }
}
