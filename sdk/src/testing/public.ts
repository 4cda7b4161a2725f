// What `scholar-swarm/testing` offers.
import './olderNode.ts'
import type { AnswerFormat } from '../answer/format.ts'
import type { Models } from '../ports/models.ts'
import type { BountyEvent } from '../poster/bountyEvent.ts'
import type { Result } from '../report/result.ts'
import type { Role } from '../roles/roles.ts'
import { testSwarm } from './testSwarm.ts'

export { describeMesh } from './describeMesh.ts'
export { describeBlobStore, describeJournal, describeLibrary } from './suites.ts'

export type TestBounty = {
  question: string
  /** By name. A plain planner, researcher, critic, synthesizer or librarian fills any role that none of them has. */
  roles?: Record<string, Role>
  /** What the plain librarian serves: texts by name, with a passage for each paragraph. */
  documents?: Record<string, string>
  /** What every role finds in `context.models`. */
  models?: Models
  words?: number
  /** Makes it an ask, whose outcome is `result.ask`. */
  format?: AnswerFormat
  /** How long, in real time, a role's function may take before the clock moves on without it: 2000 by default. */
  patienceMs?: number
}

export type TestOutcome = {
  result: Result
  events: BountyEvent[]
  /** What each role earned, in base units, by name. */
  earned: Record<string, bigint>
  /** What the nodes logged, such as the error that a role threw. */
  warnings: string[]
}

/**
 * Runs one bounty through the real protocol, in memory and on a clock that skips every wait.
 *
 * @example
 * const { earned } = await runBounty({ question: 'dams', roles: { mine }, documents: { 'a.txt': 'Dams hold water.' } })
 */
export async function runBounty({ question, words, format, ...options }: TestBounty): Promise<TestOutcome> {
  const swarm = await testSwarm(options)
  try {
    const events: BountyEvent[] = []
    const { result } = await swarm.research(
      question,
      { words, ask: format && { format } },
      { onEvent: (event) => events.push(event) },
    )
    const paidTo = (name: string) =>
      result.settlement.payouts.reduce(
        (sum, { address, amount }) => (address === swarm.node(name).address ? sum + BigInt(amount) : sum),
        0n,
      )
    const earned = Object.fromEntries(Object.keys(options.roles ?? {}).map((name) => [name, paidTo(name)]))
    return { result, events, earned, warnings: swarm.warnings }
  } finally {
    swarm.stop()
  }
}
