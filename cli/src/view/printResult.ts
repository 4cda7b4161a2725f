import { formatTokens, shortId } from '@scholar-swarm/host'
import type { Result } from '@scholar-swarm/sdk'

const order = ['planner', 'researcher', 'critic', 'synthesizer', 'panel']

/** Who was paid what, as a Markdown table that also lines up in a terminal. */
function payoutTable({ settlement, usage, bounty, ask }: Result, names: ReadonlyMap<string, string>): string {
  const { token, payouts, refund, budget, state, transactions } = settlement
  const money = (amount: bigint | string) => formatTokens(amount, token)
  const left = payouts.reduce((rest, { amount }) => rest - BigInt(amount), BigInt(budget) - BigInt(refund))
  const nameOf = (role: string, address: string) =>
    role === 'panel' ? `${names.get(address) ?? 'critic'}, for its answer` : (names.get(address) ?? role)
  const rows = [
    ['Paid to', 'Address', token.symbol],
    ...payouts
      .toSorted((a, b) => order.indexOf(a.role) - order.indexOf(b.role))
      .map(({ role, address, amount }) => [nameOf(role, address), shortId(address), money(amount)]),
    ...(state === 'closed' || refund !== '0' ? [['refund to you', '', money(refund)]] : []),
    ...(state === 'open' ? [['still in escrow', '', money(left)]] : []),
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
    ask && `Its question hash is ${ask.questionHash}.`,
    usage && `Chat models read ${usage.inputTokens} tokens and wrote ${usage.outputTokens}${cost}.`,
    state === 'open' && 'After the grace period, `scholar-swarm bounties refund` returns what is left.',
  ]
  return ['## Payouts', '', head, rule, ...body, '', remarks.filter(Boolean).join(' ')].join('\n')
}

type Options = {
  json?: boolean
  asJson?: object
  id?: string | number
  names?: ReadonlyMap<string, string>
  /** The reader has just typed the question, so an answer needs no title before it. */
  isAsked?: boolean
}

/** Prints a result on stdout, and sets the exit code if the bounty expired. */
export function printResult(
  result: Result,
  { json, id, isAsked, names = new Map(), asJson = { id, ...result } }: Options,
): void {
  if (result.status === 'expired') process.exitCode = 1
  const { markdown, answer } = result.report
  const report = isAsked && answer && !result.followUp ? markdown.replace(/^# .*\n+/, '') : markdown
  if (json) console.log(JSON.stringify(asJson))
  else
    console.log(
      `${process.stdout.isTTY ? '\n' : ''}${report}\n${payoutTable(result, names)}${id === undefined ? '' : '\n'}`,
    )
}
