import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { fakeClock, testSwarm } from '@scholar-swarm/sdk/testing'
import { slowDevnet } from '../network/devnet.ts'
import { timeToolCalls } from '../network/toolCalls.ts'
import type { Suite } from '../suite.ts'

const roundTripMs = 100
const runs = 3
const researchers = 20
const question = 'Which ways of storing energy suit a grid with a high share of solar and wind, and what limits each?'

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN
const median = (values: number[]) => quantile(values, 0.5)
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
  const times = await timeToolCalls()
  const spread = (ms: number[]) => `${median(ms).toFixed(2)} ms, ${quantile(ms, 0.99).toFixed(2)} ms`
  report('MCP call over the mesh: median, 99th percentile', spread(times.mesh))
  report('MCP call over Streamable HTTP: median, 99th percentile', spread(times.http))
  report('mesh over HTTP, at the median', (median(times.mesh) / median(times.http)).toFixed(2))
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
