import type { Result } from '@scholar-swarm/sdk'
import { formatTokens, shortId } from '../values.ts'

const order = ['planner', 'researcher', 'critic', 'synthesizer']

/** Who was paid what, as a Markdown table that also lines up in a terminal. */
function payoutTable({ settlement, usage, bounty }: Result, names: ReadonlyMap<string, string>): string {
  const { token, payouts, refund, budget, state, transactions } = settlement
  const money = (amount: bigint | string) => formatTokens(amount, token)
  const left = payouts.reduce((rest, { amount }) => rest - BigInt(amount), BigInt(budget))
  const rows = [
    ['Paid to', 'Address', token.symbol],
    ...payouts
      .toSorted((a, b) => order.indexOf(a.role) - order.indexOf(b.role))
      .map(({ role, address, amount }) => [names.get(address) ?? role, shortId(address), money(amount)]),
    state === 'closed' ? ['refund to you', '', money(refund)] : ['still in escrow', '', money(left)],
    ['budget', '', money(budget)],
  ]
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)))
  const line = (cells: string[]) =>
    `| ${cells.map((cell, at) => (at === 2 ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0))).join(' | ')} |`
  const [head = '', ...body] = rows.map(line)
  const rule = line(widths.map((width, at) => `${'-'.repeat(width - 1)}${at === 2 ? ':' : '-'}`))
  const cost = usage?.costUsd === undefined ? '' : `, costing about $${usage.costUsd.toFixed(4)}`
  const remarks = [
    `Bounty ${shortId(bounty)} took ${transactions.length} transaction${transactions.length === 1 ? '' : 's'}.`,
    usage && `Chat models read ${usage.inputTokens} tokens and wrote ${usage.outputTokens}${cost}.`,
    state === 'open' && 'After the grace period, `scholar-swarm bounties refund` returns what is left.',
  ]
  return ['## Payouts', '', head, rule, ...body, '', remarks.filter(Boolean).join(' ')].join('\n')
}

/** Prints a result on stdout, and sets the exit code if the bounty expired. */
export function printResult(
  result: Result,
  { json, id, names = new Map() }: { json?: boolean; id?: string | number; names?: ReadonlyMap<string, string> },
): void {
  if (result.status === 'expired') process.exitCode = 1
  if (json) console.log(JSON.stringify({ id, ...result }))
  else
    console.log(
      `${process.stdout.isTTY ? '\n' : ''}${result.report.markdown}\n${payoutTable(result, names)}${id === undefined ? '' : '\n'}`,
    )
}
