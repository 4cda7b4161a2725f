import { hash } from 'node:crypto'
import { basename, join, resolve } from 'node:path'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import {
  type BountyRequest,
  type Card,
  InputError,
  limits,
  messageOf,
  type Peer,
  startNode,
  startPoster,
  walletOf,
} from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { archive } from '../archive.ts'
import { loadConfig } from '../config.ts'
import { chooseEngines } from '../engine.ts'
import { openPorts, type Wiring, warningLog } from '../ports.ts'
import { isUrl } from '../sources/hosts.ts'
import { openSources } from '../sources.ts'
import { type Posting, type Swarm, shelves, type Unfinished } from '../swarm.ts'
import type { Screen } from '../view/screen.ts'
import { AgentProcess } from './agentProcess.ts'
import type { RoleSource } from './orders.ts'
import { beginRun, journalPath, pruneRuns, type Run, type Setup, withSetup } from './runs.ts'
import { chainFolder, takeSeat, transactionsPath } from './seat.ts'

/** The embedded chain's play money. */
export const playToken = { symbol: 'pUSD', decimals: 6 }

const faucetTokens = 1000n * 10n ** BigInt(playToken.decimals)

/** Every agent is at hand, so a few seconds are enough to claim in. */
const graceSeconds = 5

/** A refund costs less gas if the post has not emptied the wallet. */
const spare = 1_000_000_000n

function castOf({ critics, with: files, cwd }: Setup): [string, RoleSource][] {
  return [
    ['planner', { role: 'planner' }],
    ['researcher-breadth', { role: 'researcher', strategy: 'breadth' }],
    ['researcher-depth', { role: 'researcher', strategy: 'depth' }],
    ...Array.from({ length: critics }, (_, at): [string, RoleSource] => [`critic-${at + 1}`, { role: 'critic' }]),
    ['synthesizer', { role: 'synthesizer' }],
    ...files.map((file, at): [string, RoleSource] => [
      `${basename(file)
        .replace(/\.\w+$/, '')
        .replace(/[^\w-]/g, '-')}-own-${at + 1}`,
      { file: resolve(cwd, file) },
    ]),
  ]
}

/**
 * Starts the swarm on this machine: a chain, a process for each agent, and in this process the poster and its librarian.
 * All that it starts is put on `stack`, and stops when that is disposed of.
 */
export async function startEmbeddedSwarm(
  stack: AsyncDisposableStack,
  {
    home,
    screen,
    signal,
    unfinished,
    ...start
  }: { home: string; screen: Screen; signal: AbortSignal; unfinished?: Unfinished } & ({ setup: Setup } | { run: Run }),
): Promise<Swarm> {
  const setup = 'run' in start ? start.run.setup : start.setup
  const config = await loadConfig()
  const seat = stack.adopt(takeSeat(home, 'run' in start ? start.run.seat : undefined), (taken) => taken.release())
  stack.defer(() => pruneRuns(seat))
  const run = 'run' in start ? start.run : beginRun(seat, setup)

  const joining = joinLocalChain(chainFolder(home))
  joining.catch(() => {})
  stack.defer(() =>
    joining.then(
      (chain) => chain.leave(),
      () => {},
    ),
  )
  const cast = castOf(setup).map(([name, source]) => ({ source, agent: new AgentProcess(name, screen.warn) }))
  stack.defer(async () => void (await Promise.all(cast.map(({ agent }) => agent.stop()))))

  const { env } = process
  const docs =
    setup.cwd === process.cwd() ? setup.docs : setup.docs.map((path) => (isUrl(path) ? path : resolve(setup.cwd, path)))
  const sources = await openSources({
    ...setup,
    docs,
    config: config.search,
    home,
    env,
    signal,
    onProgress: screen.indexing,
  })
  stack.defer(() => sources.close())
  for (const { subject, message } of sources.notices) screen.notice(subject, message)
  const { plans, disclosures } = await chooseEngines({
    ...setup,
    config: config.models,
    env,
    hasDocuments: sources.isPrivate || setup.takesDocuments === true,
    signal,
    onNotice: screen.warn,
    onProgress: screen.downloading,
  })
  for (const line of disclosures) screen.say(line)

  const chain = await joining
  const addressOf = (name: string) => walletOf(seat.identity(name).privateKey).address
  const wiring = (name: string, bootstrap: Peer[]): Wiring => ({
    config,
    identity: seat.identity(name),
    rpcUrl: chain.rpcUrl,
    deployment: chain.deployment,
    bootstrap,
    storeFolder: join(home, 'store'),
    journalPath: journalPath(run, name),
    transactionsPath: transactionsPath(seat, name),
  })
  const names = new Map(['poster', ...cast.map(({ agent }) => agent.name)].map((name) => [addressOf(name), name]))
  await chain.fund([...names.keys()].map((address) => ({ address })))

  const open = async (name: string, bootstrap: Peer[]) => {
    const { ports } = stack.adopt(await openPorts(wiring(name, bootstrap)), (opened) => opened.close())
    return { ...ports, log: warningLog((message) => screen.warn(`${name}: ${message}`)) }
  }
  const posterPorts = await open('poster', [])
  const poster = stack.adopt(
    await startPoster({ ...posterPorts, keep: (finished) => archive(home, finished) }),
    (started) => started.stop(),
  )
  const bootstrap = [poster.card.peer]
  const starting = Promise.all(
    cast.map(({ agent, source }) =>
      agent.start({ ...wiring(agent.name, bootstrap), source, plans, allowHosts: sources.allowHosts }),
    ),
  )
  starting.catch(() => {})
  const { role, shelve } = shelves(sources)
  for (const [bounty, own] of unfinished ?? []) if (own) shelve(bounty, own)
  const librarian = stack.adopt(await startNode({ ...(await open('librarian', bootstrap)), role }), (started) =>
    started.stop(),
  )
  const cards = await starting
  // The user's own librarian takes the place of the default search services, and what it serves is taken to be private.
  const ownSourcesOnly = docs.length + setup.search.length === 0 && cards.some((card) => card.role === 'librarian')
  const named = namedInTerms(ownSourcesOnly ? cards : [librarian.card, ...cards], setup.critics)
  if (!ownSourcesOnly) for (const line of sources.disclosures) screen.say(line)

  const lost = new AbortController()
  // The swarm can do without one of the user's own roles.
  for (const { agent, source } of cast)
    agent.lost.catch((error) => ('file' in source ? screen.warn(messageOf(error)) : lost.abort(error)))

  let builtInCritics = setup.critics
  const addedCritics: Promise<Address>[] = []
  async function addCritic(): Promise<Address> {
    const agent = new AgentProcess(`critic-${++builtInCritics}`, screen.warn)
    const source = { role: 'critic' } as const
    cast.push({ source, agent })
    agent.lost.catch((error) => lost.abort(error))
    // Whoever picks up this run must start it too.
    withSetup(run, { ...setup, critics: builtInCritics })
    names.set(addressOf(agent.name), agent.name)
    await chain.fund([{ address: addressOf(agent.name) }])
    const card = await agent.start({ ...wiring(agent.name, bootstrap), source, plans, allowHosts: sources.allowHosts })
    return card.address
  }

  /** A panel that is larger than any before it starts its further critics, which then stay. */
  async function panelOf(size = named.critics.length): Promise<Address[]> {
    while (named.critics.length + addedCritics.length < Math.min(size, limits.panel)) addedCritics.push(addCritic())
    const added = await Promise.all(addedCritics.slice(0, Math.max(0, size - named.critics.length)))
    return [...named.critics, ...added].slice(0, size)
  }

  async function requestFor({ critics, sources: own = sources, ask, ...question }: Posting): Promise<BountyRequest> {
    // The same keys serve with any engine and beside any roles, so an answer is reused only if those are the same too.
    const library = hash('sha256', JSON.stringify([own.fingerprint, plans, setup.with]))
    return {
      ...question,
      ...named,
      ask: ask && { ...ask, library },
      critics: await panelOf(critics),
      token: chain.deployment.token,
      private: own.isPrivate || ownSourcesOnly,
      domains: own.domains,
      graceSeconds,
    }
  }

  let unposted = 0n
  return {
    poster,
    token: { ...playToken, address: chain.deployment.token },
    playMoney: true,
    chain: { rpcUrl: chain.rpcUrl, deployment: chain.deployment, ledger: posterPorts.ledger },
    faucet: (address) => chain.fund([{ address, tokens: faucetTokens }]),
    disclosures,
    names,
    lost: lost.signal,
    requestFor,
    async post(posting, watcher) {
      unposted += posting.budget
      try {
        await chain.fund([{ address: poster.card.address, tokens: unposted + spare }])
        const posted = await poster.post(await requestFor(posting), watcher)
        shelve(posted.bounty, posting.sources ?? sources)
        return posted
      } finally {
        unposted -= posting.budget
      }
    },
  }
}

/** The user's own planner takes the built-in one's place, and their critics take the first places on the panel. */
function namedInTerms(cards: Card[], panel: number): Pick<BountyRequest, 'planner' | 'critics' | 'librarians'> {
  const all = (role: Card['role']) => cards.filter((card) => card.role === role).map(({ address }) => address)
  const [builtIn, own, ...more] = all('planner')
  const planner = own ?? builtIn
  if (!planner || more.length > 0)
    throw new InputError('A bounty has exactly one planner.', { fix: 'Give --with one planner at most.' })
  const ownCritics = all('critic').slice(panel)
  return {
    planner,
    critics: [...ownCritics, ...all('critic')].slice(0, Math.max(panel, ownCritics.length)),
    librarians: all('librarian'),
  }
}
