// Ten times the claims, and ten times the bounties. `indexing` has ten times the documents.
import { join } from 'node:path'
import { openSwarm, type Swarm, type SwarmOptions } from 'scholar-swarm'
import { answer, instant, peakMbDuring, timeMs } from '../speed/measure.ts'
import type { Suite } from '../suite.ts'

export const run: Suite = async ({ data, scratch, report }) => {
  /** Each size gets a swarm of its own, warmed by the smaller one. */
  async function compare(
    noun: string,
    options: SwarmOptions,
    size: number,
    work: (swarm: Swarm, size: number) => Promise<unknown>,
  ) {
    const measure = async (count: number) => {
      const swarm = await openSwarm({ home: join(scratch, `${noun}-${count}`), engine: 'lexical', ...options })
      try {
        await work(swarm, size)
        const working = timeMs(() => work(swarm, count))
        const peakMb = await peakMbDuring(() => process.pid, working)
        const ms = await working
        report(
          `${count} ${noun}: time, and peak memory of all processes`,
          `${(ms / 1000).toFixed(2)} s, ${Math.round(peakMb)} MB`,
        )
        return { ms, peakMb }
      } finally {
        await swarm.close()
      }
    }
    const [small, large] = [await measure(size), await measure(10 * size)]
    report(
      `ten times the ${noun}: times the time, and the memory`,
      `${(large.ms / small.ms).toFixed(1)}, ${(large.peakMb / small.peakMb).toFixed(1)}`,
    )
  }

  // The built-in critic and synthesizer compare claims with each other, so they are the ones to put to this test.
  const onLibrary = { docs: [join(data, 'library/articles')], with: instant('planner', 'researcher') }
  await compare('claims', onLibrary, 24, async (swarm, claims) => {
    const { result } = await (await swarm.post(`8 tasks of ${claims / 8} claims on energy`, { words: 5000 })).finished
    if (result.claims.length < claims) throw new Error(`Only ${result.claims.length} of ${claims} claims were made.`)
  })

  const allInstant = { with: instant('planner', 'researcher', 'critic', 'synthesizer', 'librarian') }
  await compare('bounties', allInstant, 50, async (swarm, bounties) => {
    for (let done = 0; done < bounties; done++) await answer(swarm, '3 tasks of 3 claims')
  })
}
