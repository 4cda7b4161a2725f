import { checkOutFolder, describeWait, formatMoney, parseAddress, shortId, writeBundle } from '@scholar-swarm/host'
import { openService } from '@scholar-swarm/host/service'
import { type FinishedBounty, plainLine } from '@scholar-swarm/sdk'
import { describeDocuments } from '@scholar-swarm/sdk/libraries'
import { consentOf } from '../view/consent.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { describeReaders } from '../view/readers.ts'
import { describeRemoval } from '../view/removal.ts'
import { openTerminal } from '../view/terminal.ts'

type Flags = { json?: boolean; out?: string; to?: string; yes?: boolean }

async function open(stack: AsyncDisposableStack, flags: Flags, signal: AbortSignal) {
  if (flags.out) checkOutFolder(flags.out)
  const screen = openTerminal()
  const service = await openService(stack, { screen, consent: consentOf(flags), signal })
  stack.defer(screen.freeze)
  return { service, screen, money: (amount: string) => formatMoney(amount, service.token) }
}

function deliver({ result, bundle }: FinishedBounty, { json, out }: Flags, names?: ReadonlyMap<string, string>): void {
  if (out) writeBundle(out, bundle)
  printResult(result, { json, names })
}

export async function list(flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service, money } = await open(stack, flags, signal)
  const rows = await service.escrows()
  if (flags.json) return console.log(JSON.stringify({ bounties: rows }))
  if (rows.length === 0) console.error('This home has posted no bounty yet. Try: scholar-swarm research --help')
  for (const { bounty, status, question = '', budget, escrowed, refundableAt: from, ...more } of rows) {
    const standing = more.stopped ? (status === 'unfinished' ? 'stopping' : 'stopped') : status
    const held = from ? `(${money(escrowed)} in escrow, refundable from ${from}) ` : ''
    console.log(
      `${shortId(bounty)}  ${standing.padEnd(11)} ${money(budget).padStart(12)}  ${held}${plainLine(question).slice(0, 100)}`,
    )
    if (more.documents.length > 0) console.log(`    ${plainLine(describeDocuments(more))}`)
    const waits = (more.waiting ?? []).map(({ names, ...wait }) => describeWait({ ...wait, agents: names }, String))
    for (const line of more.problem ? [more.problem] : waits) console.log(`    ${plainLine(line)}`)
  }
}

export async function show(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service } = await open(stack, flags, signal)
  deliver(await service.finished(id), flags)
}

async function seeOut({ service, screen }: Awaited<ReturnType<typeof open>>, id: string, flags: Flags): Promise<void> {
  const finished = await service.follow(id, { onEvent: showProgress(screen, service) })
  screen.freeze()
  deliver(finished, flags, service.names)
}

export async function follow(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  await seeOut(await open(stack, flags, signal), id, flags)
}

export async function stop(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const opened = await open(stack, flags, signal)
  const shown = await opened.service.stop(id)
  opened.screen.say(`Stopping bounty ${shortId(shown.id)}. The stop holds even if this command is interrupted.`)
  await seeOut(opened, shown.id, flags)
  // A stop that came before any result is no failure of this command.
  process.exitCode = 0
}

export async function readers(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service } = await open(stack, flags, signal)
  const found = await service.readers(id)
  console.log(flags.json ? JSON.stringify({ readers: found }) : describeReaders(found))
}

export async function rate(id: string, rating: number, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service } = await open(stack, flags, signal)
  const { shown } = await service.rate(id, rating)
  console.log(`Bounty ${shortId(shown.id)} is rated. Only its first rating counts.`)
}

export async function forget(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service } = await open(stack, flags, signal)
  const forgotten = await service.forget(id)
  if (flags.json) return console.log(JSON.stringify(forgotten))
  console.log(describeRemoval(`Bounty ${shortId(forgotten.bounty)} is forgotten.`, forgotten))
}

export async function refund(id: string | undefined, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service, money } = await open(stack, flags, signal)
  const refunds = await service.refund(id)
  const lines = refunds.map(({ bounty, amount }) => `Refunded ${money(amount)} of bounty ${shortId(bounty)}.`)
  console.log(flags.json ? JSON.stringify({ refunds }) : lines.join('\n') || 'No refund is due.')
}

export async function withdraw(flags: Flags, signal: AbortSignal): Promise<void> {
  const to = flags.to === undefined ? undefined : parseAddress('--to', flags.to)
  await using stack = new AsyncDisposableStack()
  const { service, money } = await open(stack, flags, signal)
  const withdrawals = await service.withdraw(to)
  const lines = withdrawals.map((sent) => `Sent ${money(sent.amount)} to ${sent.to}.`)
  console.log(
    flags.json ? JSON.stringify({ withdrawals }) : lines.join('\n') || 'No payment is waiting to be withdrawn.',
  )
}

export async function key(id: string, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service } = await open(stack, {}, signal)
  const found = await service.keyOf(id)
  console.error('If the bounty is private, this key opens its question, evidence and report, and nothing else.')
  console.log(found)
}
