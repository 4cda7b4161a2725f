// What the protocol itself costs: real processes, mesh and chain, with roles that answer at once.
import { join } from 'node:path'
import { openSwarm } from 'scholar-swarm'
import { timeToolCalls } from '../network/toolCalls.ts'
import { answer, instant, timeMs } from '../speed/measure.ts'
import { median, quantile } from '../stats.ts'
import type { Suite } from '../suite.ts'

const question = '3 tasks of 3 claims'
const warmUps = 20
const atOnce = 10

export const run: Suite = async ({ scratch, limit: count = 100, report }) => {
  const roles = instant('planner', 'researcher', 'critic', 'synthesizer', 'librarian')
  const swarm = await openSwarm({ home: join(scratch, 'home'), engine: 'lexical', with: roles })
  try {
    const times: number[] = []
    for (let done = 0; done < warmUps + count; done++) times.push(await timeMs(() => answer(swarm, question)))
    const spread = [0.5, 0.9].map((share) => `${Math.round(quantile(times.slice(warmUps), share))} ms`).join(', ')
    report(`post to settled, ${count} in a row: median, 90th percentile`, spread)

    let left = count
    const poster = async () => {
      while (left-- > 0) await answer(swarm, question)
    }
    const togetherMs = await timeMs(() => Promise.all(Array.from({ length: atOnce }, poster)))
    report(`bounties a second, ${atOnce} at a time`, ((count * 1000) / togetherMs).toFixed(1))
  } finally {
    await swarm.close()
  }

  const calls = await timeToolCalls()
  const spread = (ms: number[]) => `${median(ms).toFixed(2)} ms, ${quantile(ms, 0.99).toFixed(2)} ms`
  report('MCP call over the mesh: median, 99th percentile', spread(calls.mesh))
  report('MCP call over Streamable HTTP: median, 99th percentile', spread(calls.http))
  report('mesh over HTTP, at the median', (median(calls.mesh) / median(calls.http)).toFixed(2))
}
