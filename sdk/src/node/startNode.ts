import type { Hex } from 'viem'
import { isChainJob, performOnChain } from '../jobs/chainJobs.ts'
import { isLookout, lookOut } from '../jobs/lookouts.ts'
import { engagementIn, inquiry, type Policy, quotedWork } from '../jobs/policy.ts'
import { performRole } from '../jobs/roleJobs.ts'
import { libraryTools } from '../librarian/librarian.ts'
import type { PageReader } from '../ports/library.ts'
import type { ToolChannel } from '../ports/mesh.ts'
import type { ServiceCatalog } from '../protocol/attestation.ts'
import type { Card } from '../protocol/card.ts'
import type { Docket } from '../protocol/docket.ts'
import type { Role } from '../roles/roles.ts'
import { bidRecords, hasStake } from '../runtime/holdings.ts'
import { Runtime, type RuntimeOptions } from '../runtime/runtime.ts'
import { serve } from '../runtime/wire.ts'
import { type MemoryMirror, shareMemory } from '../runtime/workingMemory.ts'
import { criticStep } from '../steps/critic.ts'
import { keeperStep } from '../steps/keeper.ts'
import { librarianStep } from '../steps/librarian.ts'
import { plannerStep } from '../steps/planner.ts'
import { spendingStep } from '../steps/spending.ts'
import type { Step } from '../steps/turn.ts'
import { workerStep } from '../steps/worker.ts'
import { sweep } from './keeper.ts'

export type NodeOptions = RuntimeOptions & {
  role: Role
  channel: ToolChannel
  /** How a critic fetches public pages. Without it, it relies on librarians' sealed snapshots, and says so. */
  pages?: PageReader
  /** Where a critic checks who signed a model's reply. Without it, it declines terms that require attestation. */
  catalog?: ServiceCatalog
  /** Where a researcher keeps a copy of what it adds to each bounty's working memory. Nothing waits for it. */
  mirror?: MemoryMirror
  /** The operator's limits. Without any, the node works for anyone, at whatever its role asks. */
  policy?: Policy
}

export type SwarmNode = {
  card: Card
  /** The nodes that are known to be on the swarm. */
  nodes(): Card[]
  /** The unsettled bounties in which this node owes work or is owed for it. */
  holding(): Hex[]
  /** Why its journal cannot be written, if it cannot. */
  problem(): string | undefined
  /** Safe to repeat. Unfinished bounties resume when a node starts on the same journal. */
  stop(): void
}

export function stepOf(role: Role): Step {
  if (role.role === 'keeper') return keeperStep
  if (role.role === 'librarian') return librarianStep((bounty) => role.notices?.(bounty) ?? [])
  const step = role.role === 'planner' ? plannerStep : role.role === 'critic' ? criticStep : workerStep(role.role)
  return (turn) => {
    spendingStep(turn)
    step(turn)
  }
}

/** Runs a role on the swarm. Signing, delivery, retries, deadlines and the journal are the node's business. */
export async function startNode(options: NodeOptions): Promise<SwarmNode> {
  const runtime = await startRuntime(options, stepOf(options.role))
  return {
    card: runtime.card,
    nodes: () => runtime.host.roster.reachable(),
    holding: () => holdingOf(runtime),
    problem: () => runtime.host.disk.problem(),
    stop: () => runtime.stop(),
  }
}

function holdingOf({ sessions, card, host }: Runtime): Hex[] {
  return [...sessions].flatMap(([bounty, { isOver, docket }]) =>
    !isOver && hasStake(docket, card, host.clock.nowMs()) ? [bounty] : [],
  )
}

export async function startRuntime(options: NodeOptions, step: Step): Promise<Runtime> {
  const { role, channel, pages, catalog, models = {}, policy = {}, wallet } = options
  const named = (docket: Docket) => {
    if (role.role === 'planner') return docket.terms.planner === wallet.address
    if (role.role === 'critic') return docket.terms.critics.includes(wallet.address)
    if (role.role === 'librarian') return docket.posting.body.librarians.includes(wallet.address)
    return docket.mayHire(wallet.address)
  }
  const isWorker = role.role === 'researcher' || role.role === 'synthesizer'
  // Workers and critics follow a bounty that they decline in order to say so. Their silence would hold it up.
  const answersAlways = isWorker || role.role === 'critic'
  const runtime: Runtime = new Runtime(role.role, options, (self) => ({
    step,
    takesPart: (docket) => named(docket) && (answersAlways || !policy.declines?.(engagementIn(docket.terms))),
    isAway: (bounty) => policy.isAway?.(bounty) ?? false,
    async perform(job, session, signal) {
      if (isChainJob(job)) return { ok: true, value: await performOnChain(self.host, session.docket, job, signal) }
      if (isLookout(job)) return { ok: true, value: await lookOut(self.host, session.docket, job, signal) }
      return performRole(self, { role, channel, models, pages, policy, catalog, memoryOf }, job, session, signal)
    },
    onChange: ({ docket }) =>
      policy.onChange?.(docket.bounty, bidRecords(docket, wallet.address, self.host.clock.nowMs()), docket.ask?.id),
    async onEnd({ docket }) {
      policy.onEnd?.(docket.bounty)
      if (role.role === 'librarian') role.library.release?.(docket.bounty)
    },
  }))
  const memoryOf = role.role === 'researcher' ? shareMemory(runtime, options.mirror) : undefined
  if (role.role === 'librarian') channel.serve(libraryTools(runtime, role.library, policy.onRead))
  serve(options.mesh, inquiry, async ({ searchPrice = '0', ...engagement }) => ({
    cost: policy.cost?.({ ...quotedWork(role.role), searchPrice: BigInt(searchPrice) }).toString(),
    declines:
      (runtime.host.disk.problem() && 'It cannot write to its disk.') ??
      policy.declines?.(engagement) ??
      policy.unavailable?.(isWorker ? runtime.load : holdingOf(runtime).length),
  }))
  await runtime.start()
  if (role.role === 'keeper') void sweep(runtime.host, policy)
  return runtime
}
