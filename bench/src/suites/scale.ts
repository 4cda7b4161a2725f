// Many bounties on one swarm of real processes: 100 at once, and then 1,000 in a row (or as many as `--limit` says).
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openSwarm } from 'scholar-swarm'
import { processTree } from '../processes.ts'
import type { Suite } from '../suite.ts'

const question = 'What limits pumped hydro?'

export const run: Suite = async ({ scratch, limit: inARow = 1000, report }) => {
  const docs = join(scratch, 'docs')
  mkdirSync(docs)
  writeFileSync(
    join(docs, 'Pumped hydro.txt'),
    'Pumped hydro is limited by the need for two reservoirs at different heights.',
  )
  const swarm = await openSwarm({ home: join(scratch, 'home'), docs: [docs], engine: 'lexical' })
  const answered = async () => (await (await swarm.post(question)).finished).result.status === 'answered'
  const agents = () => processTree(process.pid).filter(({ command }) => command.includes('role.process'))
  const largestMb = () => `${Math.round(Math.max(...agents().map(({ residentMb }) => residentMb)))} MB`
  try {
    report('resident memory of the largest agent, idle and with no models', largestMb())
    let lost = 0
    const startedAtMs = performance.now()
    for (let done = 1; done <= inARow; done++) {
      if (!(await answered())) lost++
      if (done % Math.ceil(inARow / 5) === 0) report(`the same after ${done} bounties`, largestMb())
    }
    report(
      `${inARow} one-task bounties in a row: not answered, and time for each`,
      `${lost}, ${Math.round((performance.now() - startedAtMs) / inARow)} ms`,
    )

    const togetherAtMs = performance.now()
    const outcomes = await Promise.all(Array.from({ length: 100 }, answered))
    report(
      '100 at once: not answered, and time for all',
      `${outcomes.filter((ok) => !ok).length}, ${((performance.now() - togetherAtMs) / 1000).toFixed(1)} s`,
    )
  } finally {
    await swarm.close()
  }
}
