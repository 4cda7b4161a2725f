import {
  archivedBounty,
  archivedResult,
  checkOutFolder,
  formatTokens,
  homeFolder,
  parseAddress,
  requireConsent,
  shortId,
  writeBundle,
} from '@scholar-swarm/host'
import {
  bountiesOf,
  escrowOf,
  findBounty,
  followOnNetwork,
  type HomeBounty,
  type HomePoster,
  homeToken,
  openPosters,
  playToken,
  runOf,
  startEmbeddedSwarm,
  waitForBounty,
} from '@scholar-swarm/host/service'
import {
  asksDueForRefund,
  type FinishedBounty,
  InputError,
  keyFor,
  plainLine,
  SwarmError,
  type Token,
  walletOf,
} from '@scholar-swarm/sdk'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { openTerminal } from '../view/terminal.ts'

type Flags = { json?: boolean; out?: string; to?: string; yes?: boolean }

const refundableAt = ({ terms }: HomeBounty) => new Date((terms.deadline + terms.graceSeconds + 1) * 1000).toISOString()

async function moneyFormat(signal: AbortSignal) {
  const token = await homeToken(signal)
  return (amount: string) => `${formatTokens(amount, token)} ${token.symbol}`
}

async function consentToGas(poster: HomePoster, { yes }: Flags): Promise<void> {
  if (!('member' in poster)) return
  const { chainId } = poster.ledger.network
  await requireConsent('gas for a transaction', { chainId, config: poster.member.config, yes, mayAsk: true })
}

function deliver({ result, bundle }: FinishedBounty, { json, out }: Flags, names?: ReadonlyMap<string, string>): void {
  if (out) writeBundle(out, bundle)
  printResult(result, { json, names })
}

export async function list({ json }: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const rows = []
  for (const entry of await bountiesOf(await openPosters(stack, homeFolder()), signal)) {
    const { bounty, terms, ask } = entry
    const result = archivedResult(homeFolder(), bounty)
    const { state, remaining } = await escrowOf(entry, signal)
    const status = result?.status ?? (state === 'open' ? 'unfinished' : 'uncollected')
    rows.push({
      bounty,
      status,
      question: result?.question,
      budget: `${terms.budget + (ask?.terms.fee ?? 0n)}`,
      escrowed: `${remaining}`,
      refundableAt: state === 'open' ? refundableAt(entry) : undefined,
    })
  }
  if (json) return console.log(JSON.stringify({ bounties: rows }))
  if (rows.length === 0) console.error('This home has posted no bounty yet. Try: scholar-swarm research --help')
  const money = await moneyFormat(signal)
  for (const { bounty, status, question = '', budget, escrowed, refundableAt: from } of rows) {
    const held = from ? `(${money(escrowed)} in escrow, refundable from ${from}) ` : ''
    console.log(
      `${shortId(bounty)}  ${status.padEnd(11)} ${money(budget).padStart(12)}  ${held}${plainLine(question).slice(0, 100)}`,
    )
  }
}

export async function show(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  if (flags.out) checkOutFolder(flags.out)
  await using stack = new AsyncDisposableStack()
  const { bounty } = await findBounty(await openPosters(stack, homeFolder()), id, signal)
  const finished = archivedBounty(homeFolder(), bounty)
  if (!finished)
    throw new SwarmError(`Bounty ${shortId(bounty)} has no report yet.`, {
      fix: `Run: scholar-swarm bounties follow ${shortId(bounty)}`,
    })
  deliver(finished, flags)
}

export async function follow(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  if (flags.out) checkOutFolder(flags.out)
  const home = homeFolder()
  await using stack = new AsyncDisposableStack()
  const { bounty, terms, poster } = await findBounty(await openPosters(stack, home), id, signal)
  const archived = archivedBounty(home, bounty)
  if (archived) return deliver(archived, flags)

  const gone = new SwarmError(`This home no longer has the journal of bounty ${shortId(bounty)}.`, {
    fix: 'After its deadline, `scholar-swarm bounties refund` returns what is left.',
  })
  const screen = openTerminal()
  stack.defer(screen.freeze)
  if ('member' in poster) {
    const watch = (token: Token) => ({ onEvent: showProgress(screen, { names: new Map(), token }) })
    const collected = await followOnNetwork(stack, { ...poster, bounty, terms, watch, screen, signal })
    if (!collected) throw gone
    screen.freeze()
    return deliver(collected, flags)
  }
  const run = runOf(poster.seat, bounty)
  if (!run) throw gone
  const { poster: resumed, names, lost } = await startEmbeddedSwarm(stack, { home, run, screen, signal })
  const following = resumed.follow(bounty, { onEvent: showProgress(screen, { names, token: playToken }) })
  // It may have ended while the swarm was starting.
  const finished = following ? await waitForBounty(following, { lost, screen, signal }) : archivedBounty(home, bounty)
  if (!finished) throw gone
  screen.freeze()
  deliver(finished, flags, names)
}

export async function rate(id: string, rating: number, flags: Flags, signal: AbortSignal): Promise<void> {
  if (rating < 1 || rating > 5) throw new InputError(`${rating} is not a rating.`, { fix: 'Choose from 1 to 5.' })
  await using stack = new AsyncDisposableStack()
  const { bounty, terms, poster } = await findBounty(await openPosters(stack, homeFolder()), id, signal)
  await consentToGas(poster, flags)
  await poster.ledger.rate(terms, rating, { signal })
  console.log(`Bounty ${shortId(bounty)} is rated. Only its first rating counts.`)
}

export async function refund(id: string | undefined, { json, yes }: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const posters = await openPosters(stack, homeFolder())
  const refunds = []
  for (const entry of id === undefined ? await bountiesOf(posters, signal) : [await findBounty(posters, id, signal)]) {
    const { bounty, terms, poster, ask } = entry
    const { state, remaining } = await escrowOf(entry, signal)
    if (state !== 'open') continue
    if ((await poster.ledger.now({ signal })) > terms.deadline + terms.graceSeconds) {
      await consentToGas(poster, { yes })
      await poster.ledger.refund(terms, { signal })
      if (ask) await poster.ledger.asks.refund(ask.terms, { signal })
      refunds.push({ bounty, amount: `${remaining}` })
      continue
    }
    const early = `Bounty ${shortId(bounty)} cannot be refunded before ${refundableAt(entry)}, because approved work can be claimed until then.`
    if (id !== undefined)
      throw new SwarmError(early, { fix: `To finish it sooner: scholar-swarm bounties follow ${shortId(bounty)}` })
    console.error(early)
  }
  // A post can fail between an ask's two escrows, which leaves the panel's share with no bounty.
  for (const poster of id === undefined ? posters : []) {
    for (const { ask, terms } of await asksDueForRefund(poster.ledger, { asker: poster.address }, signal)) {
      const { remaining } = await poster.ledger.asks.state(ask, { signal })
      await consentToGas(poster, { yes })
      await poster.ledger.asks.refund(terms, { signal })
      refunds.push({ bounty: terms.bounty, amount: `${remaining}` })
    }
  }
  if (json) return console.log(JSON.stringify({ refunds }))
  const money = await moneyFormat(signal)
  console.log(
    refunds.map(({ bounty, amount }) => `Refunded ${money(amount)} of bounty ${shortId(bounty)}.`).join('\n') ||
      'No refund is due.',
  )
}

export async function withdraw({ json, yes, to: given }: Flags, signal: AbortSignal): Promise<void> {
  const to = given === undefined ? undefined : parseAddress('--to', given)
  await using stack = new AsyncDisposableStack()
  const withdrawals = []
  for (const poster of await openPosters(stack, homeFolder())) {
    const { ledger, token, address } = poster
    const credit = await ledger.credit(token, address, { signal })
    if (credit === 0n) continue
    await consentToGas(poster, { yes })
    await ledger.withdraw(token, to ?? address, { signal })
    withdrawals.push({ to: to ?? address, amount: `${credit}` })
  }
  if (json) return console.log(JSON.stringify({ withdrawals }))
  const money = await moneyFormat(signal)
  console.log(
    withdrawals.map((sent) => `Sent ${money(sent.amount)} to ${sent.to}.`).join('\n') ||
      'No payment is waiting to be withdrawn.',
  )
}

export async function key(id: string, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { terms, poster } = await findBounty(await openPosters(stack, homeFolder()), id, signal)
  const { privateKey } = 'member' in poster ? poster.member.keys.identity(poster.name) : poster.seat.identity('poster')
  console.error('If the bounty is private, this key opens its question, evidence and report, and nothing else.')
  console.log(keyFor(walletOf(privateKey), terms.salt))
}
