// What a critic's operator decides about contests.

import { resolve } from 'node:path'
import type { Card, Log, Models, Policy } from '@scholar-swarm/sdk'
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

export async function judgeForOperator(stack: AsyncDisposableStack, operator: Operator) {
  const { file, member, settings, wiring, ports, policy, models, cards, log, signal } = operator
  const judge = await loadJudge(file && resolve(file))
  const { network, playMoney, keys } = member
  const accounts = accountsOn(stack, network, signal)
  const isOwn = (entrant: Address) =>
    entrant === settings.payout || member.names().some((name) => keys.address(name) === entrant)
  const node = startJudging(wiring, ports, {
    judge,
    models,
    log,
    cards,
    declines({ publisher, token }) {
      // Judges are unpaid and pay their own gas, so real money is spent on it only by choice.
      if (!(settings.judgesContests ?? playMoney)) return 'It does not judge contests.'
      return policy.declines?.({ poster: publisher, critics: [], token }) ?? policy.unavailable?.(0)
    },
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
