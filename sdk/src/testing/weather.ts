// What goes wrong in a simulation through nobody's ill will: the network, the processes and the disks.
import type { Chance } from './chance.ts'
import type { Interceptor } from './memoryMesh.ts'
import type { TestSwarm } from './testSwarm.ts'

const outagesMs = [500, 5000, 120_000, 400_000] as const

export type Weather = ReturnType<typeof weatherOf>

export function weatherOf({ random, pick, sleep }: Chance) {
  const [loss, delayMs] = [pick(0, 0.05, 0.2), pick(5, 200, 3000)]
  const frozen = new Map<string, Promise<void>>()
  const weather = {
    isOn: false,
    counts: { requests: 0, restarts: 0, diskFaults: 0 },
    /** The nodes that have crashed, frozen or had a disk fail. */
    struck: new Set<string>(),
    /** Those of them that never come back, and those that have lost writes. */
    dead: new Set<string>(),
    cut: new Set<string>(),
    /** Some time into the bounty, which the network's delays draw out. */
    aWhile: () => sleep(pick(100, 5000, 20_000) + 10 * delayMs),
  }

  const intercept: Interceptor = async ({ kind, from, to }, deliver) => {
    if (!weather.isOn) return deliver()
    if (kind === 'request') weather.counts.requests++
    await sleep(delayMs)
    if (frozen.size > 0) await Promise.all([frozen.get(from), frozen.get(to)])
    const lose = () => (random() < 0.2 ? new Promise<never>(() => {}) : Promise.reject(new Error('Lost.')))
    if (random() < loss / 2) return lose()
    if (random() < loss)
      sleep(10 * delayMs)
        .then(deliver)
        .catch(() => {})
    const reply = await deliver()
    return random() < loss / 2 ? lose() : reply
  }

  async function strike(name: string): Promise<boolean> {
    await weather.aWhile()
    if (weather.isOn) weather.struck.add(name)
    return weather.isOn
  }

  async function fillDisk(swarm: TestSwarm, name: string): Promise<void> {
    if (!(await strike(name))) return
    weather.counts.diskFaults++
    swarm.node(name).journal.isFull = true
    await sleep(pick(...outagesMs))
    swarm.node(name).journal.isFull = false
  }

  /** Its traffic hangs, and then arrives late. */
  async function freeze(name: string): Promise<void> {
    if (await strike(name)) frozen.set(name, sleep(pick(...outagesMs)))
  }

  async function crash(swarm: TestSwarm, name: string, isForGood: boolean): Promise<void> {
    if (!(await strike(name))) return
    swarm.halt(name)
    if (isForGood) return void weather.dead.add(name)
    await sleep(pick(...outagesMs))
    weather.counts.restarts++
    // A poster that has lost its terms has only its peers to get them from, and they may be gone for good.
    if (name !== 'poster' && random() < 0.2) {
      weather.counts.diskFaults++
      weather.cut.add(name)
      swarm.node(name).journal.cut(random())
    }
    while (weather.isOn && !swarm.node(name).mesh) {
      await swarm.start(name).catch(() => swarm.halt(name))
      await sleep(1000)
    }
  }

  /** The poster always comes back, to collect its report. Anyone else may be gone for good. */
  function begin(swarm: TestSwarm, agents: string[]): void {
    weather.isOn = true
    const anyone = () => pick('poster', 'librarian', ...agents)
    const critics = agents.filter((name) => name.startsWith('critic'))
    const doomed = random() < 0.25 ? pick(['planner'], critics.slice(-2), ['planner', ...critics.slice(-1)]) : []
    for (const name of new Set([...doomed, ...Array.from({ length: pick(0, 1, 2, 4) }, anyone)]))
      void crash(swarm, name, doomed.includes(name) || (name !== 'poster' && random() < 0.15))
    if (random() < 0.3) void fillDisk(swarm, anyone())
    if (random() < 0.15) void freeze(anyone())
  }

  return Object.assign(weather, { intercept, begin })
}
