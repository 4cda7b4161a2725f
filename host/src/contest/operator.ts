// What a critic's operator decides about contests.

import { resolve } from 'node:path'
import { type Card, engineOf, type Log, type Models, type Policy } from '@scholar-swarm/sdk'
import type { Judge } from '@scholar-swarm/sdk/contest'
import type { Address } from 'viem'
import type { NodeSettings } from '../config/network.ts'
import { accountsOn, ensureGasMoney } from '../network/funds.ts'
import type { Membership } from '../network/membership.ts'
import { loadJudge, type Ports, startJudging } from '../wiring/contest/judging.ts'
import type { Wiring } from '../wiring/wiring.ts'

/** Enough to reveal a ballot, and for most settlements. */
const judgeGas = 2_000_000n

type Operator = {
  /** The operator's own judge. */
  file?: string
  member: Membership
  settings: NodeSettings
  wiring: Wiring
  ports: Ports
  policy: Policy
  models: Models
  cards(): Card[]
  log: Log
  signal: AbortSignal
}

const wordsOnly = 'Its engine only matches words, so it decides no real prize.'

/** The node's judge, and why it takes no seat on a panel. */
export async function judgeOf({
  file,
  member,
  settings,
  models,
}: Pick<Operator, 'file' | 'member' | 'settings' | 'models'>): Promise<{ judge: Judge; refusal?: string }> {
  // Judges are unpaid and pay their own gas, so real money is spent on it only by choice.
  const refusal = (settings.judgesContests ?? member.playMoney) ? undefined : 'It does not judge contests.'
  if (file || member.playMoney || engineOf(models) !== 'lexical')
    return { judge: await loadJudge(file && resolve(file)), refusal }
  // It may hold seats from when it had a model.
  const assess: Judge['assess'] = async () => ({ vote: 'abstain', reason: wordsOnly, remarks: [] })
  return { judge: { role: 'judge', assess }, refusal: refusal ?? wordsOnly }
}

export async function judgeForOperator(stack: AsyncDisposableStack, operator: Operator) {
  const { member, settings, wiring, ports, policy, models, cards, log, signal } = operator
  const { judge, refusal } = await judgeOf(operator)
  const { network, keys } = member
  const accounts = accountsOn(stack, network, signal)
  const isOwn = (entrant: Address) =>
    entrant === settings.payout || member.names().some((name) => keys.address(name) === entrant)
  const node = startJudging(wiring, ports, {
    judge,
    models,
    log,
    cards,
    declines: ({ publisher, token }) =>
      refusal ?? policy.declines?.({ poster: publisher, critics: [], token }) ?? policy.unavailable?.(0),
    conflict(entrant) {
      if (isOwn(entrant)) return "The entrant is a key of the judge's own operator."
      return settings.conflicts?.includes(entrant)
        ? "The judge's operator has declared a conflict with the entrant."
        : undefined
    },
    ensureGasMoney: () => ensureGasMoney({ network, accounts, signal }, ports.wallet.address, judgeGas),
  })
  return stack.adopt(node, (started) => started.stop())
}
