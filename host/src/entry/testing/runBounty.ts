import { critic } from '@scholar-swarm/agents'
import type { AnswerFormat, BountyEvent, Models, Result, Role } from '@scholar-swarm/sdk/public'
import { testSwarm } from '@scholar-swarm/sdk/testing'
import { z } from 'zod'
import { requireRole } from '../../wiring/roleShape.ts'
import { type Fields, optionsOf } from '../options.ts'
import { openLibrarian } from './librarian.ts'

/** The built-in roles are not under test, so a slow machine must not make them miss a window. */
const builtInPatienceMs = 30_000

export type TestBounty = {
  question: string
  /** By name. Where none of them has the role, the critic and the librarian are the built-in ones, and the others plain. */
  roles?: Record<string, Role>
  /** Files by name, which are read as `--docs` reads them. The name's ending decides the format. */
  documents?: Record<string, string | Uint8Array>
  /** What every role finds in `context.models`. With none, the built-in critic judges as with `--engine lexical`. */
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
  /** What the nodes logged, such as the error that a role threw, and any bid that was too high to be sent. */
  warnings: string[]
}

const fields = {
  question: z.string(),
  roles: z.record(z.string(), z.unknown(), 'expected roles by name, such as { mine }').optional(),
  documents: z
    .record(
      z.string(),
      z.union([z.string(), z.instanceof(Uint8Array)], 'expected a text or bytes'),
      "expected the contents of files by name, such as { 'a.txt': 'Dams hold water.' }",
    )
    .optional(),
  models: z.object({}).optional(),
  words: z.number().optional(),
  format: z.object({ type: z.string() }).optional(),
  patienceMs: z.number().optional(),
} satisfies Fields<TestBounty>

/**
 * Runs one bounty through the real protocol, in memory and on a clock that skips every wait.
 *
 * @example
 * const { earned } = await runBounty({ question: 'dams', roles: { mine }, documents: { 'a.txt': 'Dams hold water.' } })
 */
export async function runBounty(bounty: TestBounty): Promise<TestOutcome> {
  optionsOf('runBounty', fields, bounty)
  const { question, words, format, documents = {}, roles: given = {}, ...options } = bounty
  for (const [name, role] of Object.entries(given)) requireRole(role, `roles.${name}`)
  const lacks = (role: Role['role']) => !Object.values(given).some((own) => own.role === role)
  const opened = lacks('librarian') && Object.keys(documents).length > 0 ? await openLibrarian(documents) : undefined
  const builtIn = [...(lacks('critic') ? [critic()] : []), ...(opened ? [opened.librarian] : [])]
  const roles = Object.fromEntries(builtIn.map((role) => [role.role, { ...role, patienceMs: builtInPatienceMs }]))
  let swarm: Awaited<ReturnType<typeof testSwarm>> | undefined
  try {
    swarm = await testSwarm({
      ...options,
      roles: { ...roles, ...given },
      policyOf: (name) => ({
        price(asked, { priceCap }) {
          if (asked > priceCap)
            swarm?.warnings.push(`${name}: its bid of ${asked} was not sent, because priceCap is ${priceCap}.`)
          return asked
        },
      }),
    })
    const { research, node, warnings } = swarm
    const events: BountyEvent[] = []
    const { result } = await research(
      question,
      { words, ask: format && { format } },
      { onEvent: (event) => events.push(event) },
    )
    const paidTo = (name: string) =>
      result.settlement.payouts.reduce(
        (sum, { address, amount }) => (address === node(name).address ? sum + BigInt(amount) : sum),
        0n,
      )
    const earned = Object.fromEntries(Object.keys(given).map((name) => [name, paidTo(name)]))
    return { result, events, earned, warnings }
  } finally {
    swarm?.stop()
    await opened?.close()
  }
}
