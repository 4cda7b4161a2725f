// How long a bounty on the sample library takes, from a cold command and on a warm swarm, and the memory that it needs.
import { join } from 'node:path'
import { openSwarm } from 'scholar-swarm'
import { runCli } from '../cli.ts'
import { processTree } from '../processes.ts'
import { median } from '../stats.ts'
import type { Suite } from '../suite.ts'

const storage = 'Which ways of storing energy suit a grid with a high share of solar and wind, and what limits each?'
const questions = [
  storage,
  'What are the environmental impacts of coal?',
  'How does net metering work, and who pays for it?',
  'Compare geothermal energy and hydroelectricity: cost, capacity, risks',
  'Why do lithium-ion batteries degrade?',
]

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAtMs = performance.now()
  await work()
  return (performance.now() - startedAtMs) / 1000
}

export const run: Suite = async ({ data, scratch, engine, report }) => {
  const docs = join(data, 'library/articles')
  const home = join(scratch, 'home')
  const command = (name: string) => ['research', storage, '--docs', docs, '--engine', name, '--json']
  const seconds = (values: number[]) => `${median(values).toFixed(2)} s`
  // The first run bundles the program, which is set-up.
  await runCli(command('lexical'), { home })

  if (engine !== 'local') {
    const help: number[] = []
    const cold: number[] = []
    for (let round = 0; round < 5; round++) {
      help.push(await timed(() => runCli(['--help'], { home })))
      cold.push(await timed(() => runCli(command('lexical'), { home: join(scratch, `cold-${round}`) })))
    }
    report('--help, median of 5', seconds(help))
    report('lexical: cold command to report in a new home, median of 5', seconds(cold))

    const swarm = await openSwarm({ home, docs: [docs], engine: 'lexical' })
    try {
      const warm: { question: string; took: number }[] = []
      for (let round = 0; round < 6; round++) {
        for (const question of questions) {
          const took = await timed(async () => (await swarm.post(question)).finished)
          if (round > 0) warm.push({ question, took })
        }
      }
      report('lexical: a bounty on a warm swarm, median of 5 questions 5 times', seconds(warm.map(({ took }) => took)))
      report(
        'lexical: the storage question alone',
        seconds(warm.filter(({ question }) => question === storage).map(({ took }) => took)),
      )
    } finally {
      await swarm.close()
    }
  }

  if (engine === 'lexical') return
  // Downloading the models is set-up too.
  await runCli(['research', 'What is coal?', '--docs', docs, '--engine', 'local', '--words', '30', '--json'], { home })
  let peakMb = 0
  let sampler: NodeJS.Timeout | undefined
  const onSpawn = (pid: number) => {
    sampler = setInterval(() => {
      peakMb = Math.max(
        peakMb,
        processTree(pid).reduce((sum, { residentMb }) => sum + residentMb, 0),
      )
    }, 500)
  }
  const took = await timed(() => runCli(command('local'), { home, onSpawn }).finally(() => clearInterval(sampler)))
  report('local: command to report, models cached and index warm', seconds([took]))
  report('local: peak resident memory, summed over all processes', `${Math.round(peakMb)} MB`)
}
