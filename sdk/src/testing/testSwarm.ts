import type { Address, Hex } from 'viem'
import { hashJson } from '../crypto/hash.ts'
import { type Wallet, walletOf } from '../crypto/wallet.ts'
import { type NodeOptions, startRuntime, stepOf } from '../node/startNode.ts'
import type { Clock } from '../ports/clock.ts'
import type { Ledger } from '../ports/ledger.ts'
import type { Log } from '../ports/log.ts'
import type { Mesh } from '../ports/mesh.ts'
import { type FinishedBounty, type Poster, startPosterWith, type Watcher } from '../poster/poster.ts'
import type { BountyRequest } from '../poster/terms.ts'
import type { Role } from '../roles/roles.ts'
import { questionHash } from '../rules/ask.ts'
import type { Runtime } from '../runtime/runtime.ts'
import { posterStep } from '../steps/poster.ts'
import type { Step, Turn } from '../steps/turn.ts'
import { type FakeClock, fakeClock } from './fakeClock.ts'
import { memoryChain, type TestChain } from './memoryChain.ts'
import { type Interceptor, memoryNetwork } from './memoryMesh.ts'
import { frailJournal, memoryLibrary, memoryStore, plainChannel } from './memoryPorts.ts'
import { plainRoles } from './plainRoles.ts'

/** Stands in for a node's protocol step, to make it lie or stall. `honest` takes the step that it should have taken. */
export type Tamper = (turn: Turn, honest: Step) => void

export type TestSwarmOptions = Pick<NodeOptions, 'models' | 'pages' | 'catalog'> & {
  /** By name. A plain planner, researcher, critic, synthesizer or librarian fills any role that none of them has. */
  roles?: Record<string, Role & { tamper?: Tamper; patienceMs?: number } & Pick<NodeOptions, 'policy'>>
  /** What the plain librarian serves: texts by name. */
  documents?: Record<string, string>
  tamperPoster?: Tamper
  clock?: FakeClock
  chain?: TestChain
  /** Sees all traffic, and may delay, drop or repeat it. */
  intercept?: Interceptor
  /** For a node whose role brings no policy. */
  policyOf?(name: string): NodeOptions['policy']
  /** How far a node's clock is off. */
  skewMs?(name: string): number
  /** How long, in real time, the clock waits for a role's function before it treats it as hung: 2000 by default. */
  patienceMs?: number
  /** Keys and salts follow from it, so that a run can be repeated. */
  seed?: string | number
}

export type TestNode = {
  name: string
  address: Address
  wallet: Wallet
  privateKey: Hex
  ledger: Ledger
  mesh?: Mesh
  runtime?: Runtime
}

export type TestSwarm = Awaited<ReturnType<typeof testSwarm>>

/** The same object, but the clock stands still while one of its functions is at work. */
function holding<T extends object>(target: T, clock: FakeClock, patienceMs?: number): T {
  return new Proxy(target, {
    get(_, name) {
      const member: unknown = Reflect.get(target, name)
      if ((name === 'library' || name === 'asks') && member instanceof Object) return holding(member, clock, patienceMs)
      if (name === 'kinds' && Array.isArray(member)) return member.map((kind) => holding(kind, clock, patienceMs))
      if (typeof member !== 'function') return member
      return (...args: unknown[]) => {
        const result: unknown = member.apply(target, args)
        return result instanceof Promise && patienceMs !== 0 ? clock.hold(result, patienceMs) : result
      }
    },
  })
}

/**
 * A whole swarm in memory: the real protocol, on a clock that skips every wait.
 *
 * @example
 * const swarm = await testSwarm({ roles: { mine }, documents: { 'dams.txt': 'Dams store water.' } })
 * const { result } = await swarm.research('What do dams store?')
 */
export async function testSwarm(options: TestSwarmOptions = {}) {
  const {
    clock = fakeClock(),
    chain = memoryChain(clock),
    seed = Math.random(),
    patienceMs = 2000,
    models,
    pages,
  } = options
  const given = options.roles ?? {}
  const fillers = [
    ...Object.values(plainRoles),
    { role: 'librarian', library: memoryLibrary(options.documents ?? {}) } as const,
  ]
  const roles: NonNullable<TestSwarmOptions['roles']> = {
    ...Object.fromEntries(
      fillers
        .filter(({ role }) => !Object.values(given).some((own) => own.role === role))
        .map((role) => [role.role, role]),
    ),
    ...given,
  }
  const network = memoryNetwork({ intercept: options.intercept })
  const store = memoryStore()
  const warnings: string[] = []
  const finished = new Map<string, PromiseWithResolvers<FinishedBounty>>()
  const finishedOf = (bounty: string) => {
    const entry = finished.get(bounty) ?? Promise.withResolvers<FinishedBounty>()
    finished.set(bounty, entry)
    return entry
  }

  const nodes = new Map<string, TestNode & { journal: ReturnType<typeof frailJournal> }>()
  for (const name of ['poster', ...Object.keys(roles)]) {
    const privateKey = hashJson([seed, name])
    const wallet = walletOf(privateKey)
    const ledger = holding(
      await chain.ledgerFor({ address: wallet.address, privateKey }),
      clock,
      chain.isInMemory ? 0 : undefined,
    )
    nodes.set(name, { name, address: wallet.address, wallet, privateKey, ledger, journal: frailJournal() })
  }
  function node(name: string) {
    const found = nodes.get(name)
    if (!found) throw new Error(`The swarm has no node called ${name}.`)
    return found
  }

  let poster: Poster | undefined
  let posts = 0

  /** Starts a node that is not running, on the journal that it had. */
  async function start(name: string, { holdsWhileDown = false } = {}): Promise<void> {
    const self = node(name)
    const skewMs = options.skewMs?.(name) ?? 0
    const own: Clock = { nowMs: () => clock.nowMs() + skewMs, after: clock.after }
    const log: Log = { info() {}, warn: ({ cause }, message) => void warnings.push(`${name}: ${message}: ${cause}`) }
    const bootstrap = [...nodes.values()].flatMap(({ mesh }) => mesh?.self() ?? [])
    const mesh = network.join(name)
    self.mesh = mesh
    const ports = {
      wallet: self.wallet,
      ledger: self.ledger,
      journal: self.journal,
      mesh,
      store,
      bootstrap,
      clock: own,
      log,
    }
    const role = roles[name]
    const tampered = (honest: Step, tamper?: Tamper): Step => (tamper ? (turn) => tamper(turn, honest) : honest)
    if (role) {
      const parts = {
        role: holding(role, clock, role.patienceMs ?? patienceMs),
        channel: plainChannel(mesh),
        models,
        pages,
        catalog: options.catalog,
        policy: role.policy ?? options.policyOf?.(name),
        holdsWhileDown,
      }
      self.runtime = await startRuntime({ ...ports, ...parts }, tampered(stepOf(role), role.tamper))
    } else {
      const keep = async (made: FinishedBounty) => finishedOf(made.result.bounty).resolve(made)
      poster = await startPosterWith({ ...ports, keep }, tampered(posterStep, options.tamperPoster))
    }
  }

  /** Stops a node dead, as a crash would. */
  function halt(name: string): void {
    const self = node(name)
    ;(name === 'poster' ? poster : self.runtime)?.stop()
    void self.mesh?.stop()
    self.mesh = undefined
  }

  const addressesOf = (role: Role['role']) =>
    Object.keys(roles)
      .filter((name) => roles[name]?.role === role)
      .map((name) => node(name).address)

  /** A request that names the first planner, and all the critics and librarians. */
  function requestFor(question: string, request: Partial<BountyRequest>) {
    const [planner] = addressesOf('planner')
    if (!poster || !planner) throw new Error('The swarm has no poster or no planner.')
    const named = { planner, critics: addressesOf('critic'), librarians: addressesOf('librarian') }
    const usual = {
      budget: 50_000_000n,
      token: chain.token,
      graceSeconds: 600,
      salt: hashJson([seed, 'salt', posts++]),
    }
    return { poster, request: { question, ...usual, ...named, ...request } }
  }

  /** The clock is the caller's to drive. */
  async function post(question: string, given: Partial<BountyRequest> = {}, watcher?: Watcher) {
    const { poster, request } = requestFor(question, given)
    const { bounty } = await poster.post(request, watcher)
    return { bounty, finished: finishedOf(bounty).promise }
  }

  for (const name of nodes.keys()) await clock.drive(start(name))
  return {
    clock,
    store,
    /** What the nodes have logged, such as the error that a role threw. */
    warnings,
    node,
    start,
    halt,
    post,
    async questionHash(question: string, given: Partial<BountyRequest>): Promise<Hex> {
      const { poster, request } = requestFor(question, given)
      return questionHash(await poster.queryOf(request))
    },
    /** Watches a bounty again, after the poster has been halted and started. */
    follow: (bounty: Hex, watcher: Watcher) => poster?.follow(bounty, watcher),
    stopBounty: (bounty: Hex) => poster?.stopBounty(bounty),
    /** Runs a bounty to its end. */
    research: (...args: Parameters<typeof post>): Promise<FinishedBounty> =>
      clock.drive(post(...args).then((posted) => posted.finished)),
    stop(): void {
      for (const name of nodes.keys()) halt(name)
    },
  }
}
