// The embedded swarm's agents: a process for each, and the places that they take in a bounty's terms.
import { basename, resolve } from 'node:path'
import { type Card, InputError, limits, messageOf } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import type { Setup } from '../swarm/setup.ts'
import type { RoleSource } from '../wiring/roles.ts'
import { AgentProcess } from './agentProcess.ts'
import type { Orders } from './orders.ts'

type Agent = { source: RoleSource; process: AgentProcess }

/** Makes a named agent's wallet ready for use, and gives the rest of its orders. */
type Equip = (name: string) => Promise<Omit<Orders, 'source'>>

function rolesOf({ critics, with: files, cwd }: Setup): [string, RoleSource][] {
  const stemOf = (file: string) =>
    basename(file)
      .replace(/\.\w+$/, '')
      .replace(/[^\w-]/g, '-')
  return [
    ['planner', { role: 'planner' }],
    ['researcher-breadth', { role: 'researcher', strategy: 'breadth' }],
    ['researcher-depth', { role: 'researcher', strategy: 'depth' }],
    ...Array.from({ length: critics }, (_, at): [string, RoleSource] => [`critic-${at + 1}`, { role: 'critic' }]),
    ['synthesizer', { role: 'synthesizer' }],
    ...files.map((file, at): [string, RoleSource] => [`${stemOf(file)}-own-${at + 1}`, { file: resolve(cwd, file) }]),
  ]
}

/** The user's own planner takes the built-in one's place. The first `builtIn` critics among the cards are not the user's. */
function castOf(cards: Card[], builtIn: number) {
  const all = (role: Card['role']) => cards.filter((card) => card.role === role).map(({ address }) => address)
  const [usual, own, ...more] = all('planner')
  const planner = own ?? usual
  if (!planner || more.length > 0)
    throw new InputError('A bounty has exactly one planner.', { fix: 'Give --with one planner at most.' })
  const critics = all('critic')
  return {
    planner,
    librarians: all('librarian'),
    critics: critics.slice(0, builtIn),
    ownCritics: critics.slice(builtIn),
  }
}

/** The processes begin to load at once, and wait for `start`. They stop when `stack` is disposed of. */
export function spawnAgents(stack: AsyncDisposableStack, setup: Setup, warn: (message: string) => void) {
  const agents: Agent[] = []
  const lost = new AbortController()
  stack.defer(async () => void (await Promise.all(agents.map(({ process }) => process.stop()))))

  function spawn(name: string, source: RoleSource): Agent {
    const agent = { source, process: new AgentProcess(name, warn) }
    agents.push(agent)
    return agent
  }

  async function join({ source, process }: Agent, equip: Equip): Promise<Card> {
    const card = await process.start({ ...(await equip(process.name)), source })
    // The swarm can do without one of the user's own roles.
    process.lost.catch((error) => ('file' in source ? warn(messageOf(error)) : lost.abort(error)))
    return card
  }

  for (const [name, source] of rolesOf(setup)) spawn(name, source)

  /** A planner that finds a bounty waiting acts at once, so whoever may be one joins after those whom it would invite. */
  function joinAll(equip: Equip, isResuming: boolean): Promise<Card[]> {
    const waits = ({ source }: Agent) => isResuming && ('file' in source || source.role === 'planner')
    const first = agents.map((agent) => (waits(agent) ? undefined : join(agent, equip)))
    return Promise.all(agents.map((agent, at) => first[at] ?? Promise.all(first).then(() => join(agent, equip))))
  }

  /** `onCritics` hears how many built-in critics there are, whenever one is added. */
  async function start(equip: Equip, onCritics: (count: number) => void, isResuming: boolean) {
    const cards = await joinAll(equip, isResuming)
    const { planner, librarians, ownCritics, ...cast } = castOf(cards, setup.critics)
    const critics = cast.critics.map((address) => Promise.resolve(address))

    /** The user's own critics take the first places. A panel that is larger than any before it starts further critics, which then stay. */
    async function panelOf(size = setup.critics): Promise<Address[]> {
      const wanted = Math.max(0, Math.min(size, limits.panel) - ownCritics.length)
      while (critics.length < wanted) {
        const count = critics.length + 1
        onCritics(count)
        critics.push(join(spawn(`critic-${count}`, { role: 'critic' }), equip).then(({ address }) => address))
      }
      return [...ownCritics, ...(await Promise.all(critics.slice(0, wanted)))]
    }
    return { planner, librarians, ownCritics, panelOf }
  }

  return { start, lost: lost.signal }
}
