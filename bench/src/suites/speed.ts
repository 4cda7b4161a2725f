// How long a bounty on the sample library takes, from a cold command and on a warm swarm, and the memory that it needs.
import { join } from 'node:path'
import { openSwarm } from 'scholar-swarm'
import { runCli } from '../cli.ts'
import { answer, peakMbDuring, questions, storage, timeMs } from '../speed/measure.ts'
import { median } from '../stats.ts'
import type { Suite } from '../suite.ts'

export const run: Suite = async ({ data, scratch, engine, report }) => {
  const docs = join(data, 'library/articles')
  const home = join(scratch, 'home')
  const command = (name: string) => ['research', storage, '--docs', docs, '--engine', name, '--json']
  const seconds = (values: number[]) => `${(median(values) / 1000).toFixed(2)} s`
  // The first run bundles the program, which is set-up.
  await runCli(command('lexical'), { home })

  if (engine !== 'local') {
    const help: number[] = []
    const cold: number[] = []
    for (let round = 0; round < 5; round++) {
      help.push(await timeMs(() => runCli(['--help'], { home })))
      cold.push(await timeMs(() => runCli(command('lexical'), { home: join(scratch, `cold-${round}`) })))
    }
    report('--help, median of 5', seconds(help))
    report('lexical: cold command to report in a new home, median of 5', seconds(cold))

    const swarm = await openSwarm({ home, docs: [docs], engine: 'lexical' })
    try {
      const warm: { question: string; took: number }[] = []
      for (let round = 0; round < 6; round++) {
        for (const question of questions) {
          const took = await timeMs(() => answer(swarm, question))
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
  const spawned: number[] = []
  const running = timeMs(() => runCli(command('local'), { home, onSpawn: (pid) => spawned.push(pid) }))
  const peakMb = await peakMbDuring(() => spawned[0], running)
  report('local: command to report, models cached and index warm', seconds([await running]))
  report('local: peak resident memory, summed over all processes', `${Math.round(peakMb)} MB`)
}
