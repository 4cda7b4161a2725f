import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { fakeClock, testSwarm } from '@scholar-swarm/sdk/testing'
import { slowDevnet } from '../network/devnet.ts'
import { storage as question } from '../speed/measure.ts'
import { median } from '../stats.ts'
import type { Suite } from '../suite.ts'

const roundTripMs = 100
const runs = 3
const researchers = 20

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`

/** On a simulated clock where only the mesh takes time, a bounty's length is its count of sequential round trips. */
async function countRoundTrips(): Promise<number> {
  const clock = fakeClock()
  const cross = () => new Promise<void>((resolve) => clock.after(roundTripMs / 2, resolve))
  const swarm = await testSwarm({
    clock,
    documents: { dams: 'Dams store water.', cells: 'Batteries hold charge.', salt: 'Molten salt keeps heat.' },
    intercept: (_, deliver) => cross().then(deliver).finally(cross),
  })
  const startMs = clock.nowMs()
  const { result } = await swarm.research('What do dams store; what do batteries hold; what keeps heat')
  swarm.stop()
  if (result.status !== 'answered') throw new Error(`The simulated bounty ended as ${result.status}.`)
  return (clock.nowMs() - startMs) / roundTripMs
}

export const run: Suite = async ({ data, scratch, report }) => {
  report('sequential mesh round trips: three tasks, one search each (simulated)', await countRoundTrips())
  if (process.platform !== 'linux') return report('bounties between processes', 'skipped: they need Linux')

  await using stack = new AsyncDisposableStack()
  const devnet = await slowDevnet(stack, join(scratch, 'home'))
  await devnet.node('librarian', '--docs', join(data, 'library/articles'))
  for (const role of ['planner', 'critic', 'synthesizer', 'researcher']) await devnet.node(role)
  await devnet.node('researcher', '--name', 'second', '--strategy', 'depth')
  // The first bounty registers each node on the chain, and is not counted.
  await devnet.research(question)

  async function timeBounties(delayMs: number, label: string) {
    devnet.line.roundTripMs = delayMs
    const done = []
    for (let count = 0; count < runs; count++) done.push(await devnet.research(question))
    const workMs = median(done.map((each) => each.workMs))
    const wholeMs = median(done.map((each) => each.wholeMs))
    report(`${label}: escrow to report, whole command`, `${seconds(workMs)}, ${seconds(wholeMs)}`)
    return { workMs, bids: done.flatMap((each) => each.bids) }
  }
  const fast = await timeBounties(0, 'bounty with no delay')
  const slow = await timeBounties(roundTripMs, `bounty at ${roundTripMs} ms round trip`)
  report(
    'sequential round trips, mesh and chain, from the difference',
    Math.round((slow.workMs - fast.workMs) / roundTripMs),
  )

  devnet.line.roundTripMs = 0
  const pids = []
  for (let count = 2; count < researchers; count++)
    pids.push((await devnet.node('researcher', '--name', `researcher-${count}`)).pid)
  const kibs = execFileSync('ps', ['-o', 'rss=', '-p', pids.join()], { encoding: 'utf8' }).trim().split(/\s+/)
  report(
    `${researchers} researchers: median memory of one that has just joined`,
    `${Math.round(median(kibs.map(Number)) / 1024)} MiB`,
  )
  const { bids } = await timeBounties(0, `${researchers} researchers`)
  report(`${researchers} researchers: bids on a task, fewest and most`, `${Math.min(...bids)}, ${Math.max(...bids)}`)
}
