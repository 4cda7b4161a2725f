import type { PageReader } from '../ports/library.ts'
import type { ToolChannel } from '../ports/mesh.ts'
import type { Card } from '../protocol/card.ts'
import type { Docket } from '../protocol/docket.ts'
import type { Role } from '../roles/roles.ts'
import { criticStep } from '../steps/critic.ts'
import { keeperStep } from '../steps/keeper.ts'
import { librarianStep } from '../steps/librarian.ts'
import { plannerStep } from '../steps/planner.ts'
import type { Step } from '../steps/turn.ts'
import { workerStep } from '../steps/worker.ts'
import { isChainJob, performOnChain } from './chainJobs.ts'
import { sweep } from './keeper.ts'
import { libraryTools } from './librarian.ts'
import { performRole } from './roleJobs.ts'
import { Runtime, type RuntimeOptions } from './runtime.ts'

export type NodeOptions = RuntimeOptions & {
  role: Role
  channel: ToolChannel
  /** How a critic fetches public pages. Without it, it relies on librarians' sealed snapshots, and says so. */
  pages?: PageReader
}

export type SwarmNode = {
  card: Card
  /** Safe to repeat. Unfinished bounties resume when a node starts on the same journal. */
  stop(): void
}

export function stepOf(role: Role): Step {
  if (role.role === 'researcher' || role.role === 'synthesizer') return workerStep(role.role)
  if (role.role === 'librarian') return librarianStep((bounty) => role.notices?.(bounty) ?? [])
  return { planner: plannerStep, critic: criticStep, keeper: keeperStep }[role.role]
}

/** Runs a role on the swarm. Signing, delivery, retries, deadlines and the journal are the node's business. */
export async function startNode(options: NodeOptions): Promise<SwarmNode> {
  const runtime = await startRuntime(options, stepOf(options.role))
  return { card: runtime.card, stop: () => runtime.stop() }
}

export async function startRuntime(options: NodeOptions, step: Step): Promise<Runtime> {
  const { role, channel, pages, models = {}, wallet } = options
  const named = (docket: Docket) => {
    if (role.role === 'planner') return docket.terms.planner === wallet.address
    if (role.role === 'critic') return docket.terms.critics.includes(wallet.address)
    if (role.role === 'librarian') return docket.posting.body.librarians.includes(wallet.address)
    return !docket.principals.includes(wallet.address)
  }
  const runtime = new Runtime(role.role, options, (self) => ({
    step,
    takesPart: named,
    perform: async (job, session, signal) =>
      isChainJob(job)
        ? { ok: true, value: await performOnChain(self.host, session.docket, job, signal) }
        : performRole(self, { role, channel, models, pages }, job, session, signal),
    async onEnd({ docket }) {
      if (role.role === 'librarian') role.library.release?.(docket.bounty)
    },
  }))
  if (role.role === 'librarian') channel.serve(libraryTools(runtime, role.library))
  await runtime.start()
  if (role.role === 'keeper') void sweep(runtime.host)
  return runtime
}
